// mpa test: compiles every program, runs each on every case, and reports.
#include "cli/commands.h"
#include "cli/grade/grade.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "host/folder.h"
#include "host/jobs.h"
#include "host/process.h"
#include "host/processor.h"

enum { MOST_RUNS = 1000000 };

Buffer *grading_result(const Grading *grading, uint32_t program, uint32_t test) {
    Buffer *run = &grading->runs[program * grading->cases.cases.count + test];
    return run->size ? run : &grading->compiled[program];
}

uint32_t grading_count(const Grading *grading, uint32_t program, Verdict verdict) {
    uint32_t count = 0;
    for (uint32_t test = 0; test < grading->cases.cases.count; test++)
        count += result_of(grading_result(grading, program, test))->verdict == verdict;
    return count;
}

static int report(const Grading *grading) {
    const Request *request = grading->request;
    Buffer text = {0};
    (request->test.wants_junit ? report_junit : request->wants_json ? report_json : report_table)(grading, &text);
    int status = output_result(&text);
    for (uint32_t program = 0; program < request->test.programs.count; program++)
        if (grading_count(grading, program, VERDICT_PASSED) < grading->cases.cases.count) status = STATUS_FAILED;
    return status;
}

static void free_results(Buffer *results, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) buffer_free(&results[i]);
    free(results);
}

static int grade(Grading *grading) {
    const TestOptions *options = &grading->request->test;
    uint32_t programs = options->programs.count, workers = options->jobs ? options->jobs : host_processor_count();
    if ((uint64_t)programs * grading->cases.cases.count > MOST_RUNS)
        return output_failure("that would be more than %d runs", MOST_RUNS);
    uint32_t runs = programs * grading->cases.cases.count;
    grading->cases_folder = host_true_folder(grading->request->operand);
    grading->folders = alloc_zeroed(programs * sizeof(char *));
    for (uint32_t i = 0; i < programs; i++) grading->folders[i] = grade_true_folder(options->programs.items[i]);
    grading->compiled = alloc_zeroed(programs * sizeof(Buffer));
    grading->runs = alloc_zeroed(runs * sizeof(Buffer));
    bool is_whole = host_run_jobs(workers, grade_compile, grading, programs, grading->compiled) &&
                    host_run_jobs(workers, grade_run, grading, runs, grading->runs);
    int status =
        is_whole ? report(grading) : output_failure("a process that was grading could not start, or was ended");
    free(grading->cases_folder);
    for (uint32_t i = 0; i < programs; i++) free(grading->folders[i]);
    free(grading->folders);
    free_results(grading->compiled, programs);
    free_results(grading->runs, runs);
    return status;
}

int command_test(Request *request) {
    if (request->wants_json && request->test.wants_junit)
        return output_mistake("test", "give --json or --junit, not both");
    Grading grading = {.request = request, .limits = limits_with_defaults(request->limits)};
    int status = cases_find(request->operand, &grading.cases) ? grade(&grading) : STATUS_USAGE;
    cases_free(&grading.cases);
    return status;
}
