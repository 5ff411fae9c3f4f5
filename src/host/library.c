// Running generated machine code in this process.
#include "host/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "host/descriptor.h"

const void *host_library_load(HostLibrary *library, const void *bytes, size_t size, const char *symbol,
                              Buffer *problem) {
    // The descriptor stays open: the loader takes a name that it has seen for a library that it has.
    *library = (HostLibrary){.descriptor = memfd_create("mpa-native", MFD_CLOEXEC)};
    const void *found = NULL;
    if (library->descriptor < 0 || host_write_all(library->descriptor, bytes, size) != size) {
        buffer_printf(problem, "cannot load native code: %s", strerror(errno));
    } else {
        char path[DESCRIPTOR_PATH_SIZE];
        host_descriptor_path(library->descriptor, path);
        library->handle = dlopen(path, RTLD_NOW);
        found = library->handle ? dlsym(library->handle, symbol) : NULL;
        if (!found) buffer_printf(problem, "cannot load native code: %s", dlerror());
    }
    if (!found) host_library_unload(*library);
    return found;
}

void host_library_unload(HostLibrary library) {
    if (library.handle) dlclose(library.handle);
    host_close(library.descriptor);
}

size_t host_reserve_stack(size_t wanted) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    if (limit.rlim_cur >= wanted) return wanted;
    struct rlimit raised = {limit.rlim_max < wanted ? limit.rlim_max : wanted, limit.rlim_max};
    return setrlimit(RLIMIT_STACK, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}
