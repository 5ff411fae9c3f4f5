// Whole files, for the compiler and the commands. Failures leave their cause in errno.
#ifndef MPA_HOST_FILE_H
#define MPA_HOST_FILE_H

#include <stdbool.h>

#include "base/buffer.h"
#include "host/fence.h"

// Appends the file to `contents`. A file of more than `limit` bytes fails with EFBIG.
bool host_read_file(const char *path, size_t limit, Buffer *contents);
bool host_read_file_within(const Fence *fence, const char *path, size_t limit, Buffer *contents);
bool host_read_descriptor(int descriptor, size_t limit, Buffer *contents);

// Writes in place, so a failure leaves a part.
bool host_write_file(const char *path, const void *bytes, size_t size);
// Writes the whole file or leaves the old one as it was, even if the process is killed.
bool host_replace_file(const char *path, const void *bytes, size_t size, bool executable);

bool host_copy_file(const char *source, const char *target);

#endif
