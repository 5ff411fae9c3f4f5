// The time and the environment.
#include "host/surroundings.h"

#include <time.h>
#include <unistd.h>

uint64_t host_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

int64_t host_steady_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

int64_t host_local_microseconds(void) {
    return (int64_t)host_microseconds() + host_calendar().tm_gmtoff * 1000000;
}

struct tm host_calendar(void) {
    time_t seconds = (time_t)(host_microseconds() / 1000000);
    struct tm calendar = {0};
    localtime_r(&seconds, &calendar);
    return calendar;
}

char *const *host_environment(void) {
    return environ;
}
