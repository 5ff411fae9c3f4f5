// The terminal's modes. All of the state is static, because signal handlers need it.
#include "host/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/surroundings.h"

static const int caught[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1,
                             SIGUSR2, SIGABRT, SIGSEGV, SIGBUS,  SIGTSTP, SIGCONT, SIGWINCH};

static struct {
    bool catches_signals, has_keyboard, is_lent;
    struct sigaction before[NSIG];
    struct termios cooked, raw;
    char farewells[2][256]; // a handler may read one while the other is being written
    volatile sig_atomic_t farewell, is_disturbed;
} terminal;

bool terminal_is_input(void) {
    return isatty(STDIN_FILENO);
}

bool terminal_shows_errors(void) {
    return isatty(STDERR_FILENO);
}

bool terminal_styles_errors(void) {
    const char *kind = getenv("TERM");
    return terminal_shows_errors() && !(kind && strcmp(kind, "dumb") == 0);
}

// A job in the background must leave the terminal alone, or it would be stopped instead of ending.
static bool is_in_background(void) {
    pid_t owner = tcgetpgrp(terminal.has_keyboard ? STDIN_FILENO : STDOUT_FILENO);
    return owner > 0 && owner != getpgrp();
}

static void restore(void) {
    if (terminal.is_lent || is_in_background()) return;
    const char *farewell = terminal.farewells[terminal.farewell];
    host_write_all(STDOUT_FILENO, farewell, strlen(farewell));
    if (terminal.has_keyboard) tcsetattr(STDIN_FILENO, TCSANOW, &terminal.cooked);
}

// Lets the signal do what it did before. This returns if the process is only stopped.
static void pass_on(int number) {
    struct sigaction ours;
    sigaction(number, &terminal.before[number], &ours);
    (void)raise(number);
    if (number == SIGTSTP) sigaction(number, &ours, NULL);
}

static void on_signal(int number) {
    int cause = errno;
    if (number != SIGCONT && number != SIGWINCH) {
        restore();
        pass_on(number);
    }
    bool goes_on = (number == SIGCONT || number == SIGTSTP) && !terminal.is_lent;
    if (goes_on && terminal.has_keyboard && !is_in_background()) tcsetattr(STDIN_FILENO, TCSANOW, &terminal.raw);
    terminal.is_disturbed = true;
    errno = cause;
}

static void catch_signals(void) {
    if (terminal.catches_signals) return;
    terminal.catches_signals = true;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NODEFER};
    for (const int *number = caught; number < caught + COUNT_OF(caught); number++) {
        sigaction(*number, NULL, &terminal.before[*number]);
        if (terminal.before[*number].sa_handler != SIG_IGN) sigaction(*number, &action, NULL);
    }
}

void terminal_take_keyboard(void) {
    if (terminal.has_keyboard || tcgetattr(STDIN_FILENO, &terminal.cooked) != 0) return;
    terminal.raw = terminal.cooked;
    terminal.raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    terminal.raw.c_iflag &= ~(tcflag_t)(IXON | ICRNL | INLCR | ISTRIP);
    terminal.raw.c_cc[VINTR] = _POSIX_VDISABLE;
    terminal.raw.c_cc[VMIN] = 1;
    terminal.raw.c_cc[VTIME] = 0;
    catch_signals();
    terminal.has_keyboard = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.raw);
}

void terminal_set_farewell(const char *text) {
    catch_signals();
    (void)snprintf(terminal.farewells[!terminal.farewell], sizeof terminal.farewells[0], "%s", text);
    terminal.farewell = !terminal.farewell;
}

void terminal_give_back(void) {
    if (!terminal.catches_signals) return;
    restore();
    for (size_t i = 0; i < COUNT_OF(caught); i++) sigaction(caught[i], &terminal.before[caught[i]], NULL);
    memset(&terminal, 0, sizeof terminal);
}

// The farewell goes below the last picture, so it is not repeated until there has been another.
void terminal_lend(void) {
    if (!terminal.catches_signals) return;
    restore();
    terminal.farewells[terminal.farewell][0] = 0;
    terminal.is_lent = true;
    terminal.is_disturbed = true;
}

void terminal_reclaim(void) {
    if (terminal.is_lent && terminal.has_keyboard) tcsetattr(STDIN_FILENO, TCSANOW, &terminal.raw);
    terminal.is_lent = false;
}

bool terminal_was_disturbed(void) {
    if (!terminal.is_disturbed) return false;
    terminal.is_disturbed = false;
    return true;
}

// The whole job gets it, so that a script which runs the program stops too.
void terminal_interrupt(void) {
    kill(tcgetpgrp(STDIN_FILENO) == getpgrp() ? 0 : getpid(), SIGINT);
}

bool terminal_input_has_bytes(void) {
    int count = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 && count > 0;
}

bool terminal_wait(int64_t nanoseconds, bool watches_input) {
    struct timespec span = {nanoseconds / SECOND, nanoseconds % SECOND};
    return ppoll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, watches_input, &span, NULL) > 0;
}
