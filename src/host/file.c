// Reading and writing whole files.
#include "host/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool host_read_descriptor(int descriptor, size_t limit, Buffer *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return false;
    size_t start = contents->size;
    for (size_t known = (size_t)status.st_size; known <= limit; known = contents->size - start) {
        size_t wanted = contents->size == start ? known + 4096 : 4096;
        ssize_t got = read(descriptor, buffer_reserve(contents, wanted), wanted);
        if (got == 0) return true;
        if (got < 0 && errno != EINTR) return false;
        if (got > 0) contents->size += (size_t)got;
    }
    errno = EFBIG;
    return false;
}

bool host_read_file_within(const Fence *fence, const char *path, size_t limit, Buffer *contents) {
    errno = ENOENT;
    int descriptor = *path ? fence_open(fence, path, O_RDONLY) : -1;
    return descriptor >= 0 && host_close_after(descriptor, host_read_descriptor(descriptor, limit, contents));
}

bool host_read_file(const char *path, size_t limit, Buffer *contents) {
    return host_read_file_within(NULL, path, limit, contents);
}

bool host_write_file(const char *path, const void *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_TRUNC, 0666);
    return descriptor >= 0 && host_close_after(descriptor, host_write_all(descriptor, bytes, size) == size);
}

bool host_copy_file(const char *source, const char *target) {
    Buffer contents = {0};
    bool copied = host_read_file(source, SIZE_MAX, &contents) && host_write_file(target, contents.bytes, contents.size);
    buffer_free(&contents);
    return copied;
}
