// Running programs that may never end, in this process, so that libFuzzer sees what they cover.
//
// The linker sends three of the engine's calls here. Once a run has had its processor time, the next poll ends it.
#include <stdio.h>

#include "fuzz.h"
#include "host/file.h"
#include "host/processor.h"
#include "paging/pager.h"
#include "pcode/overlay_file.h"

enum { SWAP_BUFFERS = 16 };

static uint64_t allowed, deadline = UINT64_MAX;

void fuzz_fail(const char *what, const char *why) {
    (void)fprintf(stderr, "%s: %s\n", what, why);
    abort();
}

void program_allow_microseconds(uint64_t microseconds) {
    allowed = microseconds;
}

static bool is_late(void) {
    return host_processor_microseconds() > deadline;
}

bool __real_pc_needs_attention(Machine *machine);
Step __real_pc_attend(Machine *machine, uint8_t *line);

bool __wrap_pc_needs_attention(Machine *machine) {
    return is_late() || __real_pc_needs_attention(machine);
}

Step __wrap_pc_attend(Machine *machine, uint8_t *line) {
    return is_late() ? STEP_EXIT : __real_pc_attend(machine, line);
}

// Sleep would use none of the time.
bool __wrap_terminal_wait(int64_t nanoseconds, bool wants_input) {
    (void)nanoseconds, (void)wants_input;
    return false;
}

static Buffer path_of(const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/../tests/fuzz/programs/%s", MPA_SOURCE_DIR, name);
    return path;
}

Buffer program_read(const char *name) {
    Buffer path = path_of(name), contents = {0};
    if (!host_read_file(buffer_text(&path), UINT32_MAX, &contents)) fuzz_fail(name, host_cause());
    buffer_free(&path);
    return contents;
}

Image *program_compile(const char *name, CompileOptions options) {
    Buffer path = path_of(name), source = program_read(name);
    options.wants_warnings = true;
    CompileResult result = compile(buffer_text(&path), code_of(source), &options);
    if (!result.image) fuzz_fail(name, result.diagnostics.items[result.diagnostics.count - 1].message);
    compile_result_free(&result);
    buffer_free(&source);
    buffer_free(&path);
    return result.image;
}

Image *program_page(Code stored) {
    Buffer problem = {0};
    SwapFileOutcome outcome;
    Code overlays = overlay_file_detach(&stored);
    Image *image = pager_load((ImageInput){stored, -1}, &(PagingOptions){.buffers = SWAP_BUFFERS}, &outcome, &problem);
    if (image && overlays.size) overlay_file_keep(image, overlays);
    buffer_free(&problem);
    return image;
}

void program_fence(RunOptions *options, Allowance *allowance) {
    *allowance = (Allowance){.left.of = {[LIMIT_OUTPUT] = INT64_MAX / 2, [LIMIT_DISK] = INT64_MAX / 2}};
    options->command.dos.sandbox = allowance;
}

void program_run(const Image *image, RunOptions options) {
    program_fence(&options, &(Allowance){0});
    options.command.program = "main.pas";
    options.command.pc.clock = options.engine == ENGINE_NATIVE ? CLOCK_IS_REAL : CLOCK_IS_FIXED;
    options.overlays.program = "";
    if (image->overlay_file.size) folder_put(image->overlay_name, image->overlay_file);
    deadline = options.driver.run ? UINT64_MAX : host_processor_microseconds() + allowed; // a driver stops by itself
    Buffer problem = {0};
    int status;
    engine_run(image, &options, &status, &problem);
    buffer_free(&problem);
}
