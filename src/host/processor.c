// The processors' number, features and time.
#include "host/processor.h"

#include <sched.h>
#include <sys/platform/x86.h>
#include <sys/stat.h>
#include <time.h>

#include "base/alloc.h"
#include "host/process.h"

uint32_t host_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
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
