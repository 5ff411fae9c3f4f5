// What a program can learn from the host without a file: the time and the environment.
#ifndef MPA_HOST_SURROUNDINGS_H
#define MPA_HOST_SURROUNDINGS_H

#include <stdint.h>
#include <time.h>

enum { MICROSECOND = 1000, MILLISECOND = 1000000, SECOND = 1000000000 }; // in nanoseconds

int64_t host_steady_nanoseconds(void); // since some moment in the past
int64_t host_local_microseconds(void); // since the start of 1970, by the clock on the wall
uint64_t host_microseconds(void);      // since the start of 1970, in UTC
struct tm host_calendar(void);         // the local date and time
char *const *host_environment(void);   // NAME=value strings, and then NULL

#endif
