// A timer that interrupts code which does nothing but compare with a word of memory. One exists at a time.
#ifndef MPA_HOST_ALARM_H
#define MPA_HOST_ALARM_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

// A zeroed one is stopped.
typedef struct {
    timer_t timer;
    bool exists;
    int64_t due;
} Alarm;

// From `due` on, by host_steady_nanoseconds, `*word` is raised above any address. It is raised again and again, so that
// a store of the owner's cannot hide it.
void alarm_watch(Alarm *alarm, int64_t due, volatile uintptr_t *word);
// Whether it is set for `due` and has yet to ring, which takes less time to ask than the clock does.
bool alarm_is_waiting_for(const Alarm *alarm, int64_t due);
void alarm_look_away(void);
void alarm_stop(Alarm *alarm);

#endif
