// Gives files to a target, without libFuzzer: replay TARGET FILE...
#include <stdio.h>

#include "fuzz.h"
#include "host/file.h"

enum { RUN_MICROSECONDS = 100000 };

int main(int count, char **arguments) {
    if (count < 3) fuzz_fail("usage", "replay TARGET FILE...");
    FuzzTarget *target = target_named(arguments[1]);
    Buffer *inputs = alloc_zeroed((size_t)count * sizeof *inputs);
    for (int i = 2; i < count; i++)
        if (!host_read_file(arguments[i], UINT32_MAX, &inputs[i])) fuzz_fail(arguments[i], host_cause());
    program_allow_microseconds(RUN_MICROSECONDS);
    folder_enter();
    for (int i = 2; i < count; i++) {
        (void)fprintf(stderr, "replay: %s\n", arguments[i]);
        // With no room to spare, so that the sanitizer sees a read past the end.
        inputs[i].bytes = alloc_resize(inputs[i].bytes, inputs[i].size);
        target_try(target, code_of(inputs[i]));
        buffer_free(&inputs[i]);
    }
    free(inputs);
    return 0;
}
