// What the fuzzing targets share. A target takes any bytes, and fails by ending the process. See docs/testing.md.
#ifndef MPA_TESTS_FUZZ_H
#define MPA_TESTS_FUZZ_H

#include "compiler/compiler.h"
#include "engine/engine.h"

// ---- targets.c

// clang-format off
#define FUZZ_TARGETS(X) \
    X(tp7) X(os9) X(baci) X(assembler) X(object) X(image) X(overlay) X(font) X(schedule) X(expression) X(framing) \
    X(editor) X(adapter) X(machine)
// clang-format on

#define X(name) void fuzz_##name(Code input);
FUZZ_TARGETS(X)
#undef X

typedef void FuzzTarget(Code input);
FuzzTarget *target_named(const char *name); // ends the process if there is none
enum { HANG_SECONDS = 10 };                 // of processor time, for one input
void target_try(FuzzTarget *target, Code input);

// ---- folder.c: the scratch folder, which is the current one and is all that a target can reach

void folder_enter(void);
void folder_empty(void);
void folder_put(const char *name, Code contents);
CompileOptions folder_fenced_options(void);

// ---- programs.c

_Noreturn void fuzz_fail(const char *what, const char *why);

// These take a file of tests/fuzz/programs, which must be correct.
Buffer program_read(const char *name);
Image *program_compile(const char *name, CompileOptions options);
// Gives a stored image, with any overlay file after it, to the pager.
Image *program_page(Code stored);
// Keeps a run to the scratch folder. The allowance must last as long as the run.
void program_fence(RunOptions *options, Allowance *allowance);
// Runs an image in the scratch folder, with its overlay file there, until it ends or its time is up.
void program_run(const Image *image, RunOptions options);
void program_allow_microseconds(uint64_t microseconds);

// ---- images.c

// Makes the listings of an image, and its C.
void image_look_at(const Image *image);

// ---- Inputs

static inline Code code_of(Buffer buffer) {
    return (Code){buffer.bytes, (uint32_t)buffer.size};
}

// Takes the first byte off an input. An empty one gives 0.
static inline uint8_t take_byte(Code *input) {
    if (!input->size) return 0;
    input->size--;
    return *input->bytes++;
}

// Takes what comes before a separator off an input, and the separator too. Without one, it takes all.
static inline Code take_until(Code *input, const char *separator) {
    const uint8_t *found = input->size ? memmem(input->bytes, input->size, separator, strlen(separator)) : NULL;
    Code taken = {input->bytes, found ? (uint32_t)(found - input->bytes) : input->size};
    uint32_t passed = taken.size + (found ? (uint32_t)strlen(separator) : 0);
    if (passed) *input = (Code){input->bytes + passed, input->size - passed};
    return taken;
}

// The caller frees it.
static inline char *text_of(Code code) {
    return alloc_present(strndup(code.size ? (const char *)code.bytes : "", code.size));
}

#endif
