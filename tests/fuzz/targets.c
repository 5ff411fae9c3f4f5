// Finding a target by its name, and trying it on one input.
#include <signal.h>
#include <sys/time.h>

#include "fuzz.h"

static void report_hang(int number) {
    (void)number;
    abort();
}

void target_try(FuzzTarget *target, Code input) {
    (void)signal(SIGVTALRM, report_hang);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = HANG_SECONDS}, NULL);
    target(input);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    folder_empty();
}

FuzzTarget *target_named(const char *name) {
#define X(target) \
    if (strcmp(name, #target) == 0) return fuzz_##target;
    FUZZ_TARGETS(X)
#undef X
    fuzz_fail("there is no such target", name);
}
