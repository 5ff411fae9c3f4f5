// Files that are read by position.
#include "host/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "host/file.h"

const char *host_scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

int host_scratch_new(void) {
    Buffer name = {0};
    buffer_printf(&name, "%s/mpa-swap-XXXXXX", host_scratch_folder());
    char *path = (char *)buffer_text(&name);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0) unlink(path);
    buffer_free(&name);
    return descriptor;
}

bool host_scratch_hold(const void *bytes, size_t size, char path[DESCRIPTOR_PATH_SIZE]) {
    int descriptor = host_scratch_new();
    bool is_held = descriptor >= 0 && host_write_all(descriptor, bytes, size) == size;
    if (is_held)
        host_descriptor_path(descriptor, path);
    else
        host_close(descriptor);
    return is_held;
}

int host_open_regular(const char *path, uint32_t limit, uint32_t *size) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > limit) return -1;
    *size = (uint32_t)status.st_size;
    return open(path, O_RDONLY | O_CLOEXEC);
}

bool host_read_at(int descriptor, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0) errno = EIO;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

const void *host_map(int descriptor, size_t size) {
    const void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void host_release_memory(void) {
    malloc_trim(0);
}
