// Running generated machine code in this process.
#include "host/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/platform/x86.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/process.h"

const void *host_library_load(HostLibrary *library, const void *bytes, size_t size, const char *symbol,
                              Buffer *problem) {
    // The descriptor stays open: the loader takes a name that it has seen for a library that it has.
    *library = (HostLibrary){.descriptor = memfd_create("mpa-native", MFD_CLOEXEC)};
    const void *found = NULL;
    if (library->descriptor < 0 || host_write_all(library->descriptor, bytes, size) != size) {
        buffer_printf(problem, "cannot load native code: %s", strerror(errno));
    } else {
        char path[32];
        (void)snprintf(path, sizeof path, "/proc/self/fd/%d", library->descriptor);
        library->handle = dlopen(path, RTLD_NOW);
        found = library->handle ? dlsym(library->handle, symbol) : NULL;
        if (!found) buffer_printf(problem, "cannot load native code: %s", dlerror());
    }
    if (!found) host_library_unload(*library);
    return found;
}

void host_library_unload(HostLibrary library) {
    if (library.handle) dlclose(library.handle);
    if (library.descriptor >= 0) close(library.descriptor);
}

size_t host_reserve_stack(size_t wanted) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    if (limit.rlim_cur >= wanted) return wanted;
    struct rlimit raised = {limit.rlim_max < wanted ? limit.rlim_max : wanted, limit.rlim_max};
    return setrlimit(RLIMIT_STACK, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

// The C library has asked the processor already; asking again is slow in a virtual machine.
bool host_processor_is_x86_64_v3(void) {
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) &&
           CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(F16C) && CPU_FEATURE_ACTIVE(LZCNT) &&
           CPU_FEATURE_ACTIVE(MOVBE);
}

void host_describe_build(Buffer *description) {
    struct stat program = {0};
    stat(OWN_EXECUTABLE, &program);
    buffer_printf(description, "%s %lld %lld.%ld", MPA_VERSION, (long long)program.st_size,
                  (long long)program.st_mtim.tv_sec, program.st_mtim.tv_nsec);
    const unsigned leaves[] = {CPUID_INDEX_1, CPUID_INDEX_7, CPUID_INDEX_80000001, CPUID_INDEX_7_ECX_1};
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        const struct cpuid_feature *features = __x86_get_cpuid_feature_leaf(leaves[i]);
        buffer_append(description, features->active_array, sizeof features->active_array);
    }
}

uint64_t host_processor_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}
