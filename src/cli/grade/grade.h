// The parts of `mpa test`: cases, one compilation or run, the comparison of outputs, and the reports.
#ifndef MPA_CLI_GRADE_GRADE_H
#define MPA_CLI_GRADE_GRADE_H

#include "cli/options.h"

// Absolute paths, or NULL for what it does not have.
typedef struct {
    const char *name;
    const char *expected, *input, *arguments, *files;
} Case;

typedef struct {
    Arena text;
    ARRAY(Case) cases;
} Cases;

// `cases` starts zeroed. Returns false, having said why, if the folder is unreadable or a case is incomplete.
bool cases_find(const char *folder, Cases *cases);
void cases_free(Cases *cases);
// Gives the output and exit status that a case expects. `output` starts empty.
bool case_expectation(const Case *test, Buffer *output, int *status);

typedef enum {
    VERDICT_PASSED,
    VERDICT_COMPILE_ERROR,
    VERDICT_WRONG_OUTPUT,
    VERDICT_RUNTIME_ERROR,
    VERDICT_LIMIT,
    VERDICT_NOT_RUN, // through no fault of the program
    VERDICT_COUNT
} Verdict;

// What a job returns. The detail, or a compiled program's image, follows it in the same Buffer.
typedef struct {
    Verdict verdict;
    Limit limit;
    int status;
    int64_t processor_microseconds;
    Failure failure; // `text` sums up any verdict but VERDICT_PASSED
} Result;

static inline const Result *result_of(const Buffer *returned) {
    return (const Result *)returned->bytes;
}
static inline const char *detail_of(Buffer *returned) {
    return buffer_text(returned) + sizeof(Result);
}

typedef struct {
    const Request *request;
    Limits limits;
    Cases cases;
    char *cases_folder; // its true path
    char **folders;     // for each program, the true path of its folder, or NULL
    Buffer *compiled;   // for each program
    Buffer *runs;       // for each program, for each case; empty where it did not compile
} Grading;

// Returns the true path of the folder that holds a program, for the caller to free, or NULL.
char *grade_true_folder(const char *program);

// Jobs, with a Grading as their context.
void grade_compile(void *context, uint32_t number, Buffer *returned);
void grade_run(void *context, uint32_t number, Buffer *returned);

// Returns 0 if the outputs agree. Otherwise appends the first difference, and returns its line.
uint32_t compare_outputs(const Buffer *expected, const Buffer *actual, bool is_exact, Buffer *difference);

// What became of a program on a case, which is its compilation's result if that failed.
Buffer *grading_result(const Grading *grading, uint32_t program, uint32_t test);
uint32_t grading_count(const Grading *grading, uint32_t program, Verdict verdict);

void report_table(const Grading *grading, Buffer *out);
void report_json(const Grading *grading, Buffer *out);
void report_junit(const Grading *grading, Buffer *out);

#endif
