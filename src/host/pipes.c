// Listening to what other processes, or this one, write.
#include "host/pipes.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "host/fence.h"
#include "host/process.h"

enum { PIPE_SIZE = 0x10000, MOST_AWAITED = 4 };

bool pipe_open(int ends[2]) {
    return pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

void pipe_take(int descriptor, Buffer *text) {
    ssize_t size = read(descriptor, buffer_reserve(text, PIPE_SIZE), PIPE_SIZE);
    if (size > 0) text->size += (size_t)size;
}

bool pipes_await(const int *descriptors, size_t count) {
    struct pollfd watched[MOST_AWAITED] = {{-1, 0, 0}};
    for (size_t i = 0; i < count; i++) watched[i] = (struct pollfd){descriptors[i], POLLIN, 0};
    return poll(watched, count, -1) > 0 && watched[0].revents;
}

void pipes_doze(int milliseconds) {
    poll(NULL, 0, milliseconds);
}

bool host_with_errors_in(Buffer *text, bool (*work)(void *context), void *context) {
    int capture = host_capture_new(), usual = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(capture, STDERR_FILENO);
    bool is_done = work(context);
    dup2(usual, STDERR_FILENO);
    close(usual);
    if (!host_capture_take(capture, text)) buffer_printf(text, "cannot collect the messages: %s\n", host_cause());
    return is_done;
}
