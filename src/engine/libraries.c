// Where a run's native code comes from.
#include "engine/libraries.h"

#include "base/bounds.h"
#include "host/processor.h"
#include "pcode/image_file.h"

// Bytes of P-code. Above the first, cc works on several parts at once; above each, it optimises less, so that it ends
// in reasonable time.
enum { THOROUGH_CODE_SIZE = 64 << 10, CAREFUL_CODE_SIZE = 400 << 10, PART_SIZE = 32 << 10 };

// A part of this size takes cc about a fifth of a second. Code made in parts is up to a tenth slower.
enum { SHORT_PART_SIZE = 1 << 10, MOST_SHORT_PARTS = 100 };

static const char library_kind[] = "so";

CacheKey library_key(const Image *image, bool counts_polls) {
    Buffer identity = {0};
    image_file_write(image, &identity);
    host_describe_build(&identity);
    buffer_byte(&identity, counts_polls);
    CacheKey key = host_cache_key(identity.bytes, identity.size);
    buffer_free(&identity);
    return key;
}

typedef struct {
    const Image *image;
    TranslateOptions options;
} Translation;

static void write_source(const void *context, Buffer *source) {
    const Translation *translation = context;
    native_translate(translation->image, translation->options, source);
}

bool library_start_build(HostBuild *build, const Image *image, TranslateOptions options, LibraryTarget target,
                         Buffer *problem) {
    size_t size = native_code_size(image, options.chosen);
    options.parts = size <= THOROUGH_CODE_SIZE ? 1 : (uint32_t)(size / PART_SIZE);
    if (target == FOR_SHORT_RUNS)
        options.parts = (uint32_t)most(options.parts, least((int64_t)size / SHORT_PART_SIZE, MOST_SHORT_PARTS));
    const char *const flags[] = {
        size <= THOROUGH_CODE_SIZE  ? "-O3"
        : size <= CAREFUL_CODE_SIZE ? "-O2"
                                    : "-O1",
        target == FOR_X86_64_V3 ? "-march=x86-64-v3" : "-march=native",
        "-fno-tree-slp-vectorize", // it joins neighbouring stores, which the next load then waits for
        "-fno-gcse",               // these three passes take a twelfth of the time, and the code is no faster for them
        "-fno-gcse-after-reload",
        "-fno-schedule-insns2",
        "-std=gnu11",
        "-fwrapv",
        "-ffp-contract=off",
        "-fno-math-errno",
        "-fvisibility=hidden",
        "-fno-plt",
        "-fno-stack-protector",
        "-fcf-protection=none",
        "-fno-asynchronous-unwind-tables",
        NULL};
    BuildOrder order = {write_source, &(Translation){image, options}, flags, options.parts, target == FOR_SHORT_RUNS};
    return host_build_start(build, order, problem);
}

Runner *library_from_cache(Machine *machine, CacheKey key) {
    Buffer library = {0}, ignored = {0};
    Runner *runner = NULL;
    if (host_cache_read(key, library_kind, &library))
        runner = runner_new(machine, (Code){library.bytes, (uint32_t)library.size}, &ignored);
    buffer_free(&library);
    buffer_free(&ignored);
    return runner;
}

Runner *library_from_build(Machine *machine, CacheKey key, HostBuild *build, Buffer *problem) {
    Buffer library = {0};
    Runner *runner = NULL;
    if (host_build_finish(build, &library, problem))
        runner = runner_new(machine, (Code){library.bytes, (uint32_t)library.size}, problem);
    if (runner) host_cache_write(key, library_kind, library.bytes, library.size);
    buffer_free(&library);
    return runner;
}
