// libFuzzer's way in. FUZZ_TARGET names the target, and FUZZ_SECONDS limits the processor time, which libFuzzer's own
// options do not count. Paths among the arguments must be absolute.
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fuzz.h"
#include "host/file.h"

enum { RUN_MICROSECONDS = 5000 };

static FuzzTarget *target;
static long last_second;

// So that libFuzzer sees what the debugger's workers cover. The pages at the two ends hold other data too.
static void share_counters(void) {
    extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
    uintptr_t page = (uintptr_t)getpagesize();
    uint8_t *start = __start___sancov_cntrs + -(uintptr_t)__start___sancov_cntrs % page;
    size_t size = (size_t)(__stop___sancov_cntrs - start) / page * page;
    if (mmap(start, size, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED)
        fuzz_fail("cannot share the counters", host_cause());
}

static long processor_seconds(int whose) {
    struct rusage usage;
    getrusage(whose, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET"), *seconds = getenv("FUZZ_SECONDS");
    target = target_named(name ? name : "set FUZZ_TARGET");
    last_second = seconds ? strtol(seconds, NULL, 10) : 0;
    share_counters();
    program_allow_microseconds(RUN_MICROSECONDS);
    folder_enter();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target_try(target, (Code){bytes, (uint32_t)size});
    // At this signal, libFuzzer gives its figures and ends.
    if (last_second && processor_seconds(RUSAGE_SELF) + processor_seconds(RUSAGE_CHILDREN) >= last_second)
        (void)raise(SIGUSR1);
    return 0;
}
