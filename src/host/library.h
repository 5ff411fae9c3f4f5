// Running generated machine code in this process.
#ifndef MPA_HOST_LIBRARY_H
#define MPA_HOST_LIBRARY_H

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    void *handle;
    int descriptor;
} HostLibrary;

// Loads a shared library from memory and returns one of its symbols; or NULL, with the reason in `problem`.
const void *host_library_load(HostLibrary *library, const void *bytes, size_t size, const char *symbol,
                              Buffer *problem);
void host_library_unload(HostLibrary library);

// Lets the C stack grow to `wanted` bytes if the host allows it. Returns its limit.
size_t host_reserve_stack(size_t wanted);

#endif
