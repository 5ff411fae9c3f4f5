// What a program can learn from the host without a file: the time and the environment.
#ifndef MPA_HOST_SURROUNDINGS_H
#define MPA_HOST_SURROUNDINGS_H

#include <stdint.h>
#include <time.h>

uint64_t host_microseconds(void);    // since the start of 1970, in UTC
struct tm host_calendar(void);       // the local date and time
char *const *host_environment(void); // NAME=value strings, and then NULL

#endif
