// The progress line.
#include "host/progress.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "host/file.h"
#include "host/surroundings.h"
#include "host/terminal.h"

enum { INTERVAL = 1000 }; // milliseconds

// A job in the background must not write over the shell's line. One that wraps could not be erased.
static bool show(Buffer *line) {
    if (tcgetpgrp(STDERR_FILENO) != getpgrp()) return false;
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col && line->size > window.ws_col)
        line->size = window.ws_col;
    buffer_puts(line, "\033[K");
    return host_write_all(STDERR_FILENO, line->bytes, line->size);
}

void progress_watch(int child, void (*describe)(const void *context, Buffer *line), const void *context) {
    int ending = terminal_styles_errors() ? (int)syscall(SYS_pidfd_open, child, 0) : -1;
    if (ending < 0) return;
    int64_t start = host_steady_nanoseconds();
    Buffer line = {0};
    bool is_shown = false;
    for (bool has_ended = false; !has_ended;) {
        has_ended = host_is_readable(ending, INTERVAL);
        line.size = 0;
        buffer_byte(&line, '\r');
        if (!has_ended) {
            describe(context, &line);
            buffer_printf(&line, " (%d s)", (int)((host_steady_nanoseconds() - start) / SECOND));
        }
        if (is_shown || !has_ended) is_shown = show(&line);
    }
    buffer_free(&line);
    close(ending);
}
