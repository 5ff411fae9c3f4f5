// The OS-9 front ends: pascaln, pascals and pascalt.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/diagnostics.h"
#include "cli/load.h"
#include "cli/names.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "link/link.h"
#include "os9/command_line.h"
#include "os9/report.h"

static void print_report(Buffer *report) {
    (void)fputs(buffer_text(report), stderr);
    buffer_free(report);
}

// Frees `problem`, and returns the number.
static int refuse(int number, Buffer *problem) {
    Buffer report = {0};
    os9_report_number(number, buffer_text(problem), &report);
    print_report(&report);
    buffer_free(problem);
    return number;
}

// Returns 0, or an error number with its cause in `problem`. Only a file that is named as source is compiled.
static int load_pcode(const Request *request, Image **image, Buffer *problem) {
    static const int numbers[] = {[LOAD_UNREADABLE] = OS9_NO_ACCESS,
                                  [LOAD_BAD_IMAGE] = OS9_NOT_PCODE,
                                  [LOAD_BAD_SOURCE] = OS9_COMPILE_ERRORS,
                                  [LOAD_NO_SWAP_FILE] = OS9_NO_MEMORY};
    bool is_source = name_has_extension(request->operand, ".pas");
    LoadFailure failure;
    CompileResult result = load_file_or_fail(request, LOAD_PROGRAM | (is_source ? 0 : LOAD_ONLY_IMAGE), &failure);
    *image = result.image;
    if (!*image && failure == LOAD_BAD_SOURCE)
        diagnostics_print(&result, false, 0);
    else if (!*image)
        buffer_printf(problem, "%s: %s", request->operand, result.diagnostics.items[0].message);
    compile_result_free(&result);
    return *image ? 0 : numbers[failure];
}

// The words of the parameter string are also the arguments of a Turbo Pascal program.
static int run_parsed(const Image *image, RunOptions options, const Os9CommandLine *parsed) {
    MemoryUsage usage;
    Words arguments = dos_split_words(parsed->parameter);
    options.command.arguments = arguments.items;
    options.command.argument_count = (int)arguments.count;
    options.command.reporter = os9_report_error;
    options.os9 = parsed->settings;
    options.usage = parsed->reports_usage == OS9_ON ? &usage : NULL;
    Buffer text = {0};
    int status;
    if (engine_run(image, &options, &status, &text)) {
        if (options.usage) os9_report_usage(image, &usage, &text);
        print_report(&text);
        run_report_paging(image, true);
    } else {
        status = refuse(pager_has_broken_down(image) ? OS9_NO_ACCESS : OS9_BAD_OPTION, &text);
    }
    ARRAY_FREE(arguments);
    return status;
}

static int parse(const CommandLine *command, Os9CommandLine *parsed, Buffer *problem) {
    return os9_parse_command_line(command->arguments, command->argument_count, parsed, problem);
}

static int interpret(Request *request, EngineKind engine) {
    Os9CommandLine parsed = {0};
    Buffer problem = {0};
    Image *image = NULL;
    int error = parse(&request->run.command, &parsed, &problem);
    request->run.engine = engine;
    request->run.switch_every = 0;
    request->paging.takes_request = true;
    request->paging.wants_counts = parsed.reports_usage == OS9_ON;
    if (requests_have(&parsed.requests, REQUEST_SWAP))
        request->paging.buffers = pager_buffers_for(parsed.requests.sizes[REQUEST_SWAP]);
    if (!error) error = load_pcode(request, &image, &problem);
    if (!error) error = os9_grant_memory(image, &parsed.requests, &problem);
    int status = error                                        ? refuse(error, &problem)
                 : overlays_prepare_run(image, &request->run) ? run_parsed(image, request->run, &parsed)
                                                              : STATUS_FAILED;
    image_free(image);
    buffer_free(&parsed.line);
    return status;
}

int command_pascaln(Request *request) {
    return interpret(request, ENGINE_INTERP);
}

int command_pascals(Request *request) {
    return interpret(request, ENGINE_PAGED);
}

// Native code has its addresses built in, so memory is granted now.
int command_pascalt(Request *request) {
    Buffer text = {0};
    Image *image = NULL;
    int error = load_pcode(request, &image, &text);
    if (!error) error = os9_grant_memory(image, &(MemoryRequests){0}, &text);
    if (error) {
        image_free(image);
        return refuse(error, &text);
    }
    if (image->stack_size < MIN_STACK_SIZE) // a stored image may have no less
        os9_grant_memory(image, &(MemoryRequests){1U << REQUEST_LOCAL, {MIN_STACK_SIZE}}, &text);
    buffer_printf(&text, "%s.native", request->operand);
    if (!request->output && !*name_extension(request->operand)) request->output = buffer_text(&text);
    request->wants_native = request->wants_os9_manners = true;
    int status = build_image(request, image);
    buffer_free(&text);
    return status;
}

int os9_run_translated(Image *image, const RunOptions *options) {
    Os9CommandLine parsed = {0};
    Buffer problem = {0};
    int error = parse(&options->command, &parsed, &problem);
    int status = error ? refuse(error, &problem) : run_parsed(image, *options, &parsed);
    image_free(image);
    buffer_free(&parsed.line);
    return status;
}
