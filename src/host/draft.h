// A file that is written whole before it takes its name. Failures leave their cause in errno.
#ifndef MPA_HOST_DRAFT_H
#define MPA_HOST_DRAFT_H

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    const char *path;
    Buffer temporary; // the name by which it gets there; empty if it went straight to a device or a pipe
    int descriptor;   // while it has no name at all; otherwise -1
} Draft;

// Whatever is at `path` stays as it is. If this succeeds, one of the next two must follow.
bool draft_write(Draft *draft, const char *path, const void *bytes, size_t size, bool executable);
bool draft_publish(Draft *draft);
void draft_discard(Draft *draft);

#endif
