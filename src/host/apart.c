// The child that does the work, and the parent that waits for it.
#include "host/apart.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/sandbox.h"

bool host_run_apart(int (*work)(void *context), void *context, Ending *ending) {
    sigset_t signals = host_watched_signals(), before;
    sigprocmask(SIG_BLOCK, &signals, &before);
    (void)fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        sigprocmask(SIG_SETMASK, &before, NULL);
        exit(work(context));
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
        int received = sigwaitinfo(&signals, NULL);
        if (received > 0 && received != SIGCHLD) kill(child, received);
    }
    // Ctrl-C comes to both processes, and the child may have ended of it first.
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0) continue;
    sigprocmask(SIG_SETMASK, &before, NULL);
    *ending = WIFSIGNALED(status) ? (Ending){128 + WTERMSIG(status), true} : (Ending){WEXITSTATUS(status), false};
    return child > 0;
}

void host_send_output_to_errors(void) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
}
