// The confined process, and the one that watches it.
#include "host/sandbox.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "host/block.h"
#include "host/fence.h"
#include "host/surroundings.h"

enum {
    MILLION = 1000000,
    GRACE = MILLION, // microseconds for the work to save its output and restore the terminal
    // The C compiler inherits the kernel's limits, and needs this much of them whatever the program may use.
    COMPILER_SECONDS = 5,
    COMPILER_FILE_BYTES = 64 << 20
};

void allowance_spend(Allowance *allowance, Limit limit, int64_t amount) {
    if (!allowance) return;
    if (amount <= allowance->left.of[limit]) {
        allowance->left.of[limit] -= amount;
        return;
    }
    allowance->reached = limit;
    (void)raise(SIGTERM);
    _exit(1);
}

static struct timespec to_timespec(int64_t microseconds) {
    return (struct timespec){microseconds / MILLION, microseconds % MILLION * 1000};
}

static int64_t monotonic_microseconds(void) {
    return host_steady_nanoseconds() / MICROSECOND;
}

static void lower_limit(int resource, int64_t most) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    if (limit.rlim_cur > (rlim_t)most) limit.rlim_cur = (rlim_t)most;
    limit.rlim_max = limit.rlim_cur;
    setrlimit(resource, &limit);
}

static int64_t size_of(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? status.st_size : 0;
}

static void set_limits(const Limits *limits) {
    const int64_t *most = limits->of;
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGXCPU};
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){.it_value = to_timespec(most[LIMIT_PROCESSOR])}, NULL);
    lower_limit(RLIMIT_CPU, most[LIMIT_PROCESSOR] / MILLION + COMPILER_SECONDS);
    lower_limit(RLIMIT_FSIZE, most[LIMIT_DISK] + most[LIMIT_OUTPUT] + COMPILER_FILE_BYTES + size_of(STDOUT_FILENO) +
                                  size_of(STDERR_FILENO));
    lower_limit(RLIMIT_CORE, 0);
#ifndef __SANITIZE_ADDRESS__ // which reserves terabytes
    lower_limit(RLIMIT_AS, most[LIMIT_MEMORY]);
#endif
}

static _Noreturn void confine(pid_t parent, const sigset_t *blocked, SandboxWork work, void *context,
                              Allowance *allowance) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) _exit(1);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    (void)signal(SIGTERM, SIG_DFL);
    (void)signal(SIGXCPU, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, blocked, NULL);
    // Without these there is no cache. Its keys are not proof against forgery, and a verdict must not depend on it.
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    set_limits(&allowance->left);
    int status = work(context, allowance);
    (void)fflush(NULL);
    allowance->has_returned = true;
    _exit(status);
}

// Waits for the child's end, and hastens it at the deadline or on a signal. Returns that signal, or 0.
static int watch(pid_t child, const sigset_t *signals, Allowance *allowance, int64_t deadline) {
    int interruption = 0;
    for (bool is_warned = false;;) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid) return interruption;
        int64_t now = monotonic_microseconds();
        struct timespec patience = to_timespec(deadline > now ? deadline - now : 0);
        int received = sigtimedwait(signals, NULL, &patience);
        if (received == SIGCHLD || (received < 0 && errno == EINTR)) continue;
        if (received > 0)
            interruption = received;
        else if (!is_warned && !allowance->reached)
            allowance->reached = LIMIT_WALL;
        kill(child, is_warned ? SIGKILL : SIGTERM);
        is_warned = true;
        deadline = monotonic_microseconds() + GRACE;
    }
}

static SandboxOutcome reap(pid_t child, const Limits *limits, const Allowance *allowance) {
    int status = 0;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    SandboxOutcome outcome = {.limit = allowance->reached,
                              .status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                              .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                              .processor_microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * MILLION +
                                                        usage.ru_utime.tv_usec + usage.ru_stime.tv_usec};
    if (outcome.limit || allowance->has_returned) return outcome;
    if (outcome.signal == SIGXCPU || (outcome.signal && outcome.processor_microseconds > limits->of[LIMIT_PROCESSOR]))
        outcome.limit = LIMIT_PROCESSOR;
    else if (outcome.status == ALLOC_FAILURE_STATUS)
        outcome.limit = LIMIT_MEMORY;
    return outcome;
}

static bool kernel_has_fences(void) {
    Fence fence = {0};
    fence_add(&fence, "/");
    int descriptor = fence_open(&fence, "/", O_PATH);
    fence_free(&fence);
    return descriptor >= 0 && host_close_after(descriptor, true);
}

sigset_t host_watched_signals(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    (void)signal(SIGCHLD, SIG_DFL);
    sigaddset(&signals, SIGCHLD);
    struct sigaction action;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals, fatal[i]);
    return signals;
}

bool sandbox_run(const Limits *limits, SandboxWork work, void *context, SandboxOutcome *outcome) {
    if (!kernel_has_fences()) return false;
    Allowance *allowance = host_shared_new(sizeof *allowance);
    allowance->left = *limits;
    sigset_t signals = host_watched_signals(), before;
    sigprocmask(SIG_BLOCK, &signals, &before);
    pid_t parent = getpid(), child = fork();
    if (child == 0) confine(parent, &signals, work, context, allowance);
    if (child > 0) {
        int interruption = watch(child, &signals, allowance, monotonic_microseconds() + limits->of[LIMIT_WALL]);
        *outcome = reap(child, limits, allowance);
        if (interruption) (void)raise(interruption);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    host_shared_free(allowance, sizeof *allowance);
    return child > 0;
}
