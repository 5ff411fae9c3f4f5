// Waiting for a descriptor, writing to it and closing it.
#include "host/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

bool host_is_readable(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) > 0;
}

size_t host_write_all(int descriptor, const void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written > 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    return done;
}

void host_descriptor_path(int descriptor, char path[DESCRIPTOR_PATH_SIZE]) {
    (void)snprintf(path, DESCRIPTOR_PATH_SIZE, "/proc/self/fd/%d", descriptor);
}

void host_close(int descriptor) {
    if (descriptor >= 0) close(descriptor);
}

bool host_close_after(int descriptor, bool succeeded) {
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded) errno = cause;
    return succeeded && closed;
}
