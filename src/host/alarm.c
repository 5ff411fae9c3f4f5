// The alarm is a POSIX timer with a signal of its own.
#include "host/alarm.h"

#include <signal.h>

#include "host/surroundings.h"

enum { REPEAT_AFTER = 50 * MILLISECOND };

static volatile uintptr_t *volatile watched;
static volatile sig_atomic_t has_rung;

static void ring(int number) {
    (void)number;
    has_rung = true;
    if (watched) *watched = UINTPTR_MAX / 2;
}

static bool create(Alarm *alarm) {
    sigaction(SIGRTMIN, &(struct sigaction){.sa_handler = ring, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMIN};
    return timer_create(CLOCK_MONOTONIC, &event, &alarm->timer) == 0;
}

void alarm_watch(Alarm *alarm, int64_t due, volatile uintptr_t *word) {
    watched = word;
    if (due == alarm->due) return;
    alarm->due = due;
    has_rung = false;
    if (!alarm->exists) alarm->exists = create(alarm);
    struct itimerspec times = {.it_value = {due / SECOND, due % SECOND}, .it_interval = {0, REPEAT_AFTER}};
    if (alarm->exists) timer_settime(alarm->timer, TIMER_ABSTIME, &times, NULL);
}

bool alarm_is_waiting_for(const Alarm *alarm, int64_t due) {
    return alarm->exists && alarm->due == due && !has_rung;
}

void alarm_look_away(void) {
    watched = NULL;
}

void alarm_stop(Alarm *alarm) {
    if (alarm->exists) timer_delete(alarm->timer);
    *alarm = (Alarm){0};
}
