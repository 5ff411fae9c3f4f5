// Compiling one program, and running it on one case, each in a sandbox.
#include <stdio.h>

#include "cli/diagnostics.h"
#include "cli/grade/grade.h"
#include "cli/limits.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/block.h"
#include "host/file.h"
#include "host/path.h"
#include "host/process.h"
#include "host/tree.h"
#include "pcode/image_file.h"
#include "pcode/overlay_file.h"

enum { LONGEST_DETAIL = 4000 };

typedef struct {
    const Grading *grading;
    uint32_t program;
    const Case *test; // NULL while compiling
    Buffer folder;    // the run's own
    int output_capture, error_capture;
    Result *shared; // with the sandbox
    Result result;
    Buffer output, detail;
} Trial;

static __attribute__((format(printf, 3, 4))) void conclude(Result *result, Verdict verdict, const char *format, ...) {
    result->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result->failure.text, sizeof result->failure.text, format, arguments);
    va_end(arguments);
}

static int give_up(Result *result, const char *action) {
    conclude(result, VERDICT_NOT_RUN, "cannot %s: %s", action, host_cause());
    return STATUS_FAILED;
}

static const char *program_path(const Grading *grading, uint32_t program) {
    return grading->request->test.programs.items[program];
}

// Does the work, and takes what it wrote. A verdict that it did not reach by itself is left as VERDICT_PASSED.
static void try_in_sandbox(Trial *trial, SandboxWork work) {
    Result *result = &trial->result;
    trial->output_capture = host_capture_new();
    trial->error_capture = host_capture_new();
    trial->shared = host_shared_new(sizeof *trial->shared);
    SandboxOutcome outcome = {0};
    if (!sandbox_run(&trial->grading->limits, work, trial, &outcome)) give_up(trial->shared, "start a sandbox");
    *result = *trial->shared;
    host_shared_free(trial->shared, sizeof *trial->shared);
    if (!host_capture_take(trial->output_capture, &trial->output)) give_up(result, "read the program's output");
    if (!host_capture_take(trial->error_capture, &trial->detail)) give_up(result, "read the program's errors");
    // An error's report comes last, and the first diagnostic first.
    if (trial->detail.size > LONGEST_DETAIL) {
        if (trial->test)
            memmove(trial->detail.bytes, trial->detail.bytes + trial->detail.size - LONGEST_DETAIL, LONGEST_DETAIL);
        trial->detail.size = LONGEST_DETAIL;
    }
    result->status = outcome.status;
    result->limit = outcome.limit;
    result->processor_microseconds = outcome.processor_microseconds;
    if (outcome.limit) {
        Buffer text = {0};
        limit_describe(&trial->grading->limits, outcome.limit, &text);
        conclude(result, VERDICT_LIMIT, "%s%s", buffer_text(&text), trial->test ? "" : " while compiling");
        buffer_free(&text);
    } else if (outcome.signal) {
        conclude(result, VERDICT_NOT_RUN, "mpa was ended by a signal: %s", strsignal(outcome.signal));
    }
}

static void hand_in(Trial *trial, const Buffer *rest, Buffer *returned) {
    buffer_append(returned, &trial->result, sizeof trial->result);
    if (rest && rest->size) buffer_append(returned, rest->bytes, rest->size);
    buffer_free(&trial->folder);
    buffer_free(&trial->output);
    buffer_free(&trial->detail);
}

static char *folder_of(const char *path) {
    char *folder = alloc_string(path), *slash = strrchr(folder, '/');
    *(slash ? slash + 1 : folder) = 0;
    return folder;
}

char *grade_true_folder(const char *program) {
    char *folder = folder_of(program), *path = host_true_folder(folder);
    free(folder);
    return path;
}

// Whether `inner` is, or lies in, `outer`. Both are true paths.
static bool lies_in(const char *inner, const char *outer) {
    return inner && path_within(outer, inner);
}

// From a folder that holds the cases or a rival, {$I} could fetch an answer.
static bool has_folder_to_itself(const Grading *grading, uint32_t program) {
    const char *own = grading->folders[program];
    bool is_alone = own && !lies_in(grading->cases_folder, own);
    for (uint32_t other = 0; is_alone && other < grading->request->test.programs.count; other++)
        is_alone = other == program || !lies_in(grading->folders[other], own);
    return is_alone;
}

static void note_diagnostic(const Diagnostic *first, Result *result) {
    conclude(result, VERDICT_COMPILE_ERROR, "%s", first->message);
    result->failure.code = first->code;
    result->failure.line = first->line;
    (void)snprintf(result->failure.file, sizeof result->failure.file, "%s", first->file ? first->file : "");
}

// The process ends with this, so nothing is freed.
static int compile_confined(void *context, Allowance *allowance) {
    (void)allowance;
    Trial *trial = context;
    if (!host_redirect("/dev/null", trial->output_capture, trial->error_capture))
        return give_up(trial->shared, "capture the output");
    Request request = *trial->grading->request;
    request.operand = program_path(trial->grading, trial->program);
    char *folder = folder_of(request.operand);
    Fence named = {0}, with_own = {0};
    limit_fence_options(&named, &request.compile);
    limit_fence_options(&with_own, &request.compile);
    fence_add(&with_own, folder);
    request.compile.unit_fence = &with_own;
    request.compile.include_fence = has_folder_to_itself(trial->grading, trial->program) ? &with_own : &named;
    free(folder);

    request.run.engine = ENGINE_INTERP; // the image is wanted whole
    CompileResult compiled = load_file(&request, LOAD_PROGRAM);
    diagnostics_print(&compiled, false, request.compile.code_page);
    if (!compiled.image) {
        note_diagnostic(compiled.diagnostics.items, trial->shared);
        return STATUS_FAILED;
    }
    Buffer image = {0};
    image_file_write(compiled.image, &image);
    if (!overlays_fetch(compiled.image, request.operand)) return STATUS_FAILED;
    buffer_append(&image, compiled.image->overlay_file.bytes, compiled.image->overlay_file.size);
    bool is_kept = host_write_all(trial->output_capture, image.bytes, image.size) == image.size;
    return is_kept ? STATUS_OK : give_up(trial->shared, "keep the compiled program");
}

void grade_compile(void *context, uint32_t number, Buffer *returned) {
    Trial trial = {.grading = context, .program = number};
    try_in_sandbox(&trial, compile_confined);
    hand_in(&trial, trial.result.verdict == VERDICT_PASSED ? &trial.output : &trial.detail, returned);
}

static bool furnish_folder(const Trial *trial) {
    const Case *test = trial->test;
    const char *input_file = trial->grading->request->test.input_file;
    return (!test->files || host_copy_tree(test->files, ".")) &&
           (!input_file || host_copy_file(test->input ? test->input : "/dev/null", input_file));
}

static int run_confined(void *context, Allowance *allowance) {
    Trial *trial = context;
    const Case *test = trial->test;
    Buffer line = {0}, problem = {0};
    if (!host_redirect(test->input ? test->input : "/dev/null", trial->output_capture, trial->error_capture) ||
        (test->arguments && !host_read_file(test->arguments, MAX_FILE_SIZE, &line)) ||
        !host_enter_folder(buffer_text(&trial->folder)) || !furnish_folder(trial))
        return give_up(trial->shared, "set up the case");
    Words arguments = dos_split_words((char *)buffer_text(&line));

    RunOptions options = trial->grading->request->run;
    options.command.program = basename(program_path(trial->grading, trial->program));
    options.command.arguments = arguments.items;
    options.command.argument_count = (int)arguments.count;
    options.command.dos.sandbox = allowance;
    options.command.failure = &trial->shared->failure;
    const Buffer *compiled = &trial->grading->compiled[trial->program];
    Code stored = {compiled->bytes + sizeof(Result), (uint32_t)(compiled->size - sizeof(Result))};
    Code overlays = overlay_file_detach(&stored);
    Image *image = load_stored(trial->grading->request, (ImageInput){stored, -1}, &(LoadFailure){0}, &problem);
    if (image) image->overlay_file = overlays;
    if (image && !overlays_prepare_run(image, &options)) return give_up(trial->shared, "write the overlay file");
    int status = STATUS_FAILED;
    if (!image || !engine_run(image, &options, &status, &problem))
        conclude(trial->shared, VERDICT_NOT_RUN, "%s", buffer_text(&problem));
    return status;
}

// Replaces the captured output. The program chose the file's spelling.
static bool take_output_file(Trial *trial, const char *name) {
    Fence fence = {0};
    fence_add(&fence, buffer_text(&trial->folder));
    Buffer path = {0};
    trial->output.size = 0;
    bool exists =
        host_find_path(&(PathRules){.fence = &fence}, buffer_text(&trial->folder), name, &path) == PATH_FOUND &&
        host_read_file_within(&fence, buffer_text(&path), SIZE_MAX, &trial->output);
    buffer_free(&path);
    fence_free(&fence);
    return exists;
}

static void judge(Trial *trial) {
    const TestOptions *options = &trial->grading->request->test;
    Result *result = &trial->result;
    Buffer expected = {0};
    int status;
    if (!case_expectation(trial->test, &expected, &status)) {
        give_up(result, "read the expected output");
    } else if (result->failure.code && (uint8_t)result->failure.code != (status ? status : -1)) {
        result->verdict = VERDICT_RUNTIME_ERROR;
    } else if (result->status != status) {
        conclude(result, VERDICT_RUNTIME_ERROR, "the exit status is %d, not %d", result->status, status);
    } else if (options->output_file && !take_output_file(trial, options->output_file)) {
        conclude(result, VERDICT_WRONG_OUTPUT, "the program did not write %s", options->output_file);
    } else {
        trial->detail.size = 0;
        result->failure = (Failure){0};
        uint32_t line = compare_outputs(&expected, &trial->output, options->is_exact, &trial->detail);
        if (line) conclude(result, VERDICT_WRONG_OUTPUT, "line %u differs", line);
    }
    buffer_free(&expected);
}

void grade_run(void *context, uint32_t number, Buffer *returned) {
    const Grading *grading = context;
    uint32_t count = grading->cases.cases.count;
    Trial trial = {.grading = grading, .program = number / count, .test = &grading->cases.cases.items[number % count]};
    if (result_of(&grading->compiled[trial.program])->verdict != VERDICT_PASSED) return;
    if (host_make_temporary_folder(&trial.folder)) {
        try_in_sandbox(&trial, run_confined);
        if (trial.result.verdict == VERDICT_PASSED) judge(&trial);
        host_remove_tree(buffer_text(&trial.folder));
    } else {
        give_up(&trial.result, "make a temporary folder");
    }
    hand_in(&trial, &trial.detail, returned);
}
