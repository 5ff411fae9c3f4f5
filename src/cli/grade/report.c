// The verdicts as a table, as JSON and as JUnit XML. docs/grading.md describes them.
#include "base/utf8.h"
#include "cli/grade/grade.h"
#include "cli/json.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "inspect/text.h"

static const char *const verdict_names[VERDICT_COUNT] = {
    [VERDICT_PASSED] = "passed",
    [VERDICT_COMPILE_ERROR] = "compile error",
    [VERDICT_WRONG_OUTPUT] = "wrong output",
    [VERDICT_RUNTIME_ERROR] = "run-time error",
    [VERDICT_LIMIT] = "limit reached",
    [VERDICT_NOT_RUN] = "not run",
};

static double seconds_of(const Result *result) {
    return (double)result->processor_microseconds / 1e6;
}

// Such as "run-time error 201 at sum.pas:7: range check error".
static void summarise(const Result *result, Buffer *out) {
    const Failure *failure = &result->failure;
    buffer_puts(out, verdict_names[result->verdict]);
    if (failure->code) buffer_printf(out, " %d", failure->code);
    if (failure->line) buffer_printf(out, " at %s:%u", failure->file, failure->line);
    if (*failure->text) buffer_printf(out, ": %s", failure->text);
}

static void put_printable(Buffer *out, const char *text) {
    text_append_printable(out, text, strlen(text));
}

// Each failure gets a line, and the first of each kind its detail too.
static void describe_failures(const Grading *grading, uint32_t program, Buffer *out) {
    bool is_shown[VERDICT_COUNT] = {false};
    for (uint32_t test = 0; test < grading->cases.cases.count; test++) {
        Buffer *returned = grading_result(grading, program, test);
        const Result *result = result_of(returned);
        Verdict verdict = result->verdict;
        if (verdict == VERDICT_PASSED) continue;
        bool was_run = returned != &grading->compiled[program];
        Buffer line = {0};
        buffer_puts(&line, grading->request->test.programs.items[program]);
        if (was_run) buffer_printf(&line, ", case %s", grading->cases.cases.items[test].name);
        buffer_puts(&line, ": ");
        summarise(result, &line);
        output_lines(out, "", buffer_text(&line));
        buffer_free(&line);
        if (!is_shown[verdict]) output_lines(out, "    ", detail_of(returned));
        is_shown[verdict] = true;
        if (!was_run) break;
    }
}

static int width_of(const char *name) {
    Buffer shown = {0};
    put_printable(&shown, name);
    int width = 0;
    for (size_t i = 0; i < shown.size; i++) width += !utf8_is_continuation(shown.bytes[i]);
    buffer_free(&shown);
    return width;
}

static void put_row(const Grading *grading, uint32_t program, int width, Buffer *out) {
    const char *name = grading->request->test.programs.items[program], *separator = "";
    uint32_t cases = grading->cases.cases.count;
    put_printable(out, name);
    buffer_printf(out, "%*s  %3u/%-3u  ", width - width_of(name), "", grading_count(grading, program, VERDICT_PASSED),
                  cases);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        uint32_t count = grading_count(grading, program, verdict);
        if (count == 0 || (verdict == VERDICT_PASSED && count < cases)) continue;
        buffer_printf(out, "%s%s", separator, verdict_names[verdict]);
        if (count < cases) buffer_printf(out, " (%u)", count);
        separator = ", ";
    }
    buffer_byte(out, '\n');
}

void report_table(const Grading *grading, Buffer *out) {
    const StringList *programs = &grading->request->test.programs;
    int width = width_of("Program");
    for (uint32_t program = 0; program < programs->count; program++) {
        size_t before = out->size;
        describe_failures(grading, program, out);
        if (out->size > before) buffer_byte(out, '\n');
        if (width_of(programs->items[program]) > width) width = width_of(programs->items[program]);
    }
    buffer_printf(out, "%-*s   Score   Verdict\n", width, "Program");
    for (uint32_t program = 0; program < programs->count; program++) put_row(grading, program, width, out);
}

static json_t *unless_empty(const char *text) {
    return json_text_or_null(*text ? text : NULL);
}

static json_t *unless_zero(int64_t number) {
    return number ? json_integer(number) : json_null();
}

static json_t *case_to_json(const char *name, Buffer *returned) {
    json_t *detail = unless_empty(detail_of(returned));
    const Result *result = result_of(returned);
    // clang-format off
    return json_pack("{so ss so so so so ss? si sf so}",
                     "case", json_text_or_null(name),
                     "verdict", verdict_names[result->verdict],
                     "message", unless_empty(result->failure.text),
                     "code", unless_zero(result->failure.code),
                     "file", unless_empty(result->failure.file),
                     "line", unless_zero(result->failure.line),
                     "limit", limit_name(result->limit),
                     "status", result->status,
                     "seconds", seconds_of(result),
                     "detail", detail);
    // clang-format on
}

void report_json(const Grading *grading, Buffer *out) {
    json_t *all = json_array();
    for (uint32_t program = 0; program < grading->request->test.programs.count; program++) {
        json_t *cases = json_array();
        Verdict first_fault = VERDICT_PASSED;
        for (uint32_t test = 0; test < grading->cases.cases.count; test++) {
            Buffer *returned = grading_result(grading, program, test);
            json_array_append_new(cases, case_to_json(grading->cases.cases.items[test].name, returned));
            if (first_fault == VERDICT_PASSED) first_fault = result_of(returned)->verdict;
        }
        json_array_append_new(all, json_pack("{so ss si si so}", "program",
                                             json_text_or_null(grading->request->test.programs.items[program]),
                                             "verdict", verdict_names[first_fault], "passed",
                                             (int)grading_count(grading, program, VERDICT_PASSED), "total",
                                             (int)grading->cases.cases.count, "cases", cases));
    }
    json_print(all, out);
}

// Control characters, which XML cannot hold, become their pictures.
static void put_xml(Buffer *out, const char *before, const char *text, const char *after) {
    Buffer shown = {0};
    output_lines(&shown, "", text);
    buffer_puts(out, before);
    const char *characters = buffer_text(&shown);
    for (size_t i = 0; i + 1 < shown.size; i++) {
        bool is_non_character = strncmp(characters + i, "\xEF\xBF", 2) == 0 && shown.bytes[i + 2] >= 0xBE;
        if (is_non_character) shown.bytes[i + 2] = 0xBD;
        if (strchr("<>&\"", characters[i]))
            buffer_printf(out, "&#%d;", characters[i]);
        else
            buffer_byte(out, shown.bytes[i]);
    }
    buffer_puts(out, after);
    buffer_free(&shown);
}

static void case_to_xml(const char *program, const char *name, Buffer *returned, Buffer *out) {
    const char *detail = detail_of(returned);
    const Result *result = result_of(returned);
    put_xml(out, "    <testcase classname=\"", program, "\"");
    put_xml(out, " name=\"", name, "\"");
    buffer_printf(out, " time=\"%.3f\"%s>\n", seconds_of(result), result->verdict == VERDICT_PASSED ? "/" : "");
    if (result->verdict == VERDICT_PASSED) return;
    const char *element = result->verdict == VERDICT_NOT_RUN ? "error" : "failure";
    Buffer summary = {0};
    summarise(result, &summary);
    buffer_printf(out, "      <%s type=\"%s\"", element, verdict_names[result->verdict]);
    put_xml(out, " message=\"", buffer_text(&summary), "\"");
    put_xml(out, ">", detail, "");
    buffer_printf(out, "</%s>\n    </testcase>\n", element);
    buffer_free(&summary);
}

void report_junit(const Grading *grading, Buffer *out) {
    uint32_t cases = grading->cases.cases.count;
    buffer_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (uint32_t program = 0; program < grading->request->test.programs.count; program++) {
        const char *name = grading->request->test.programs.items[program];
        uint32_t errors = grading_count(grading, program, VERDICT_NOT_RUN);
        put_xml(out, "  <testsuite name=\"", name, "\"");
        buffer_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"%u\">\n", cases,
                      cases - errors - grading_count(grading, program, VERDICT_PASSED), errors);
        for (uint32_t test = 0; test < cases; test++)
            case_to_xml(name, grading->cases.cases.items[test].name, grading_result(grading, program, test), out);
        buffer_puts(out, "  </testsuite>\n");
    }
    buffer_puts(out, "</testsuites>\n");
}
