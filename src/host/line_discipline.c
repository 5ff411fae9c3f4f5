// Waiting for what is typed at a terminal that stays in its ordinary mode between the waits.
#include "host/line_discipline.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"

bool host_is_interactive(int descriptor) {
    return isatty(descriptor);
}

// Returns early if a signal is pending on `signals`, which may be -1.
static bool is_readable(int descriptor, int signals, bool waits) {
    struct pollfd watched[] = {{descriptor, POLLIN, 0}, {signals, POLLIN, 0}};
    while (poll(watched, 2, waits ? -1 : 0) < 0)
        if (errno != EINTR) return true; // the read will say what is wrong
    return watched[0].revents != 0;
}

// A signal that would end or stop the process is held back until the terminal is as it was.
static bool await_in_mode(int descriptor, const struct termios *usual, InputManner manner) {
    sigset_t endings, before;
    sigemptyset(&endings);
    static const int held[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(held); i++) sigaddset(&endings, held[i]);
    sigprocmask(SIG_BLOCK, &endings, &before);
    int signals = signalfd(-1, &endings, SFD_CLOEXEC);

    struct termios mode = *usual;
    if (!manner.echoes) mode.c_lflag &= ~(tcflag_t)ECHO;
    if (manner.takes_keys) {
        mode.c_lflag &= ~(tcflag_t)ICANON;
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
    }
    tcsetattr(descriptor, TCSANOW, &mode);
    bool is_ready = is_readable(descriptor, signals, manner.waits);
    tcsetattr(descriptor, TCSANOW, usual); // keys that are waiting now count as a whole line

    if (signals >= 0) close(signals);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_ready;
}

bool host_await_input(int descriptor, InputManner manner) {
    struct termios usual;
    if (tcgetattr(descriptor, &usual) != 0) return is_readable(descriptor, -1, manner.waits);
    while (!await_in_mode(descriptor, &usual, manner))
        if (!manner.waits) return false;
    return true;
}
