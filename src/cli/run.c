// Running a program, from a file or from a built executable.
#include <inttypes.h>
#include <stdio.h>

#include "cli/commands.h"
#include "cli/limits.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/process.h"
#include "pcode/image_file.h"

void run_report_paging(const Image *image, bool is_os9) {
    const Pager *pager = pager_of(image);
    if (!pager || !pager->trials) return;
    Buffer table = {0};
    uint32_t enough = swap_trials_describe(pager->trials, &table);
    if (is_os9 && enough * PAGE_BYTES <= UINT16_MAX)
        buffer_printf(&table, "Ask for %u buffers: S%u\n", enough, enough * PAGE_BYTES);
    else
        buffer_printf(&table, "Ask for %u buffers: %s--buffers %u\n", enough, is_os9 ? "mpa run " : "", enough);
    (void)fprintf(stderr, "The program has %u pages. This run had %u buffers, and read %" PRIu64 " pages.\n%s",
                  pager->file.page_count, pager->buffers.limit, pager->buffers.reads, buffer_text(&table));
    buffer_free(&table);
}

int run_image(Image *image, const RunOptions *options) {
    Buffer problem = {0};
    int status;
    if (!engine_run(image, options, &status, &problem)) status = output_failure("%s", buffer_text(&problem));
    run_report_paging(image, false);
    buffer_free(&problem);
    image_free(image);
    return status;
}

static int load_and_run(const Request *request) {
    bool needs_symbols = watch_checks(&request->watch) || request->run.scheduling.dumps_stacks;
    Image *image = load_program(request, needs_symbols ? LOAD_SYMBOLS : 0);
    if (!image) return STATUS_FAILED;
    RunOptions options = request->run;
    if (!overlays_prepare_run(image, &options)) {
        image_free(image);
        return STATUS_FAILED;
    }
    if (watch_checks(&request->watch)) return watch_run_checked(request, image, &options);
    return watch_profiles(&request->watch) ? watch_run_profiled(request, image, &options) : run_image(image, &options);
}

static int run_confined(void *context, Allowance *allowance) {
    Request request = *(Request *)context;
    Fence fence = {0};
    limit_fence_compiler(&fence, &request.compile);
    request.run.command.dos.sandbox = allowance;
    int status = load_and_run(&request);
    fence_free(&fence);
    return status;
}

int command_run(Request *request) {
    int status = watch_check_options(request);
    if (status != STATUS_OK) return status;
    return request->wants_sandbox ? run_in_sandbox(request, run_confined, request) : load_and_run(request);
}

int run_in_sandbox(const Request *request, SandboxWork work, void *context) {
    Limits limits = limits_with_defaults(request->limits);
    SandboxOutcome outcome;
    if (!sandbox_run(&limits, work, context, &outcome))
        return output_failure("this system cannot provide a sandbox: %s", host_cause());
    if (!outcome.limit) return outcome.signal ? 128 + outcome.signal : outcome.status;
    Buffer message = {0};
    limit_describe(&limits, outcome.limit, &message);
    output_note("%s; %s changes it", buffer_text(&message), limit_option(outcome.limit));
    buffer_free(&message);
    return STATUS_LIMIT;
}

int command_run_bundle(const Bundle *bundle, const CommandLine *command) {
    RunOptions options = {.engine = ENGINE_NATIVE, .command = *command, .native_library = bundle->library};
    int status = options_read_environment(&options);
    if (status != STATUS_OK) return status;
    Buffer problem = {0};
    Image *image = image_file_read(bundle->image, &problem);
    // Through PATH, the name of the executable does not say where it is.
    char *own_path = host_own_path();
    if (own_path && !strchr(command->program, '/')) options.command.program = own_path;
    options.overlays.program = own_path;
    status = image ? (bundle->is_os9 ? os9_run_translated : run_image)(image, &options)
                   : output_failure("%s: %s", command->program, buffer_text(&problem));
    free(own_path);
    buffer_free(&problem);
    return status;
}
