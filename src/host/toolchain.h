// Building a shared library with the system's C compiler, while the caller goes on.
// The work dies with this process, however that ends, and leaves no file behind outside the cache.
#ifndef MPA_HOST_TOOLCHAIN_H
#define MPA_HOST_TOOLCHAIN_H

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    int worker;  // its process, or 0 if there is no build
    int outcome; // a capture
    uint32_t parts;
    volatile uint32_t *finished; // runs of cc, in memory that is shared with the worker
} HostBuild;

typedef struct {
    void (*write_source)(const void *context, Buffer *source); // called in the worker, on a copy of our memory
    const void *context;
    const char *const *options; // for cc; ends with NULL
    uint32_t parts;             // the source is compiled this many times, with FILE_PART defined as 0, 1 and so on
    // The caller is busy and is likely to end first. So it is left a processor, and each part is kept in the cache.
    bool is_resumable;
} BuildOrder;

bool host_build_start(HostBuild *build, BuildOrder order, Buffer *problem);
bool host_build_is_done(const HostBuild *build);
// Waits for the build, with a progress line if that takes long. Appends the library, or else the reason why there is
// none.
bool host_build_finish(HostBuild *build, Buffer *library, Buffer *problem);
void host_build_cancel(HostBuild *build);

#endif
