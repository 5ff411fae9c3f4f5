// libFuzzer's way in. FUZZ_TARGET names the target, and FUZZ_SECONDS limits the processor time, which libFuzzer's own
// options do not count. Paths among the arguments must be absolute.
#include <signal.h>

#include "fuzz.h"
#include "host/library.h"

enum { RUN_MICROSECONDS = 5000 };

static Target *target;
static double last_microsecond;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *name = getenv("FUZZ_TARGET"), *seconds = getenv("FUZZ_SECONDS");
    target = target_named(name ? name : "set FUZZ_TARGET");
    last_microsecond = seconds ? strtod(seconds, NULL) * 1e6 : 0;
    program_allow_microseconds(RUN_MICROSECONDS);
    folder_enter();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target_try(target, (Code){bytes, (uint32_t)size});
    // At this signal, libFuzzer gives its figures and ends.
    if (last_microsecond > 0 && (double)host_processor_microseconds() > last_microsecond) (void)raise(SIGUSR1);
    return 0;
}
