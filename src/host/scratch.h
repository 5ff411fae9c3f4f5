// Files that are read by position: a temporary one, or one that is too large to hold. Failures leave errno set.
#ifndef MPA_HOST_SCRATCH_H
#define MPA_HOST_SCRATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/descriptor.h"

// $TMPDIR, or /tmp.
const char *host_scratch_folder(void);
// A new file there, whose name is gone already, so that nothing is left however the process ends. Returns -1 on
// failure.
int host_scratch_new(void);
// Puts bytes in such a file for as long as the process lasts, and gives a path by which it can open them.
bool host_scratch_hold(const void *bytes, size_t size, char path[DESCRIPTOR_PATH_SIZE]);
// Returns -1 unless the path names a regular file of at most `limit` bytes that can be read.
int host_open_regular(const char *path, uint32_t limit, uint32_t *size);
// A file that ends too soon fails with EIO.
bool host_read_at(int descriptor, uint64_t offset, void *bytes, size_t size);
// The first `size` bytes, which stay until the process ends; or NULL.
const void *host_map(int descriptor, size_t size);

// Gives the memory that has been freed back to the system.
void host_release_memory(void);

#endif
