// Checks and stores the options of the scheduler and the explorer.
#include "cli/schedule_options.h"

#include <ctype.h>
#include <errno.h>

#include "cli/load.h"
#include "cli/output.h"
#include "host/file.h"

const char *value_policy(const char *value, void *field) {
    return parse_choice(value, "random", "fifo", field) ? NULL : "random or fifo";
}

const char *value_cpus(const char *value, void *field) {
    return value_count(value, field) || *(uint32_t *)field > MOST_CPUS ? "a number from 1 to 256" : NULL;
}

const char *value_large_count(const char *value, void *field) {
    long long number;
    if (!parse_number_within(value, 1, INT64_MAX, &number)) return "a number from 1 up";
    *(uint64_t *)field = (uint64_t)number;
    return NULL;
}

const char *value_schedule_seed(const char *value, void *field) {
    ScheduleOptions *options = field;
    PcOptions given = {0};
    const char *choices = value_seed(value, &given);
    options->has_seed = given.has_seed;
    options->seed = given.seed;
    return choices;
}

static uint32_t take_line_number(const char **text) {
    char *end = (char *)*text;
    unsigned long number = isdigit((uint8_t) * *text) ? strtoul(*text, &end, 10) : 0;
    *text = end;
    return number > INT32_MAX ? 0 : (uint32_t)number;
}

// [FILE:]LINE[-LINE], in `length` bytes.
static bool parse_lines(const char *text, size_t length, LineRange *lines) {
    const char *colon = memrchr(text, ':', length), *at = colon ? colon + 1 : text;
    *lines = (LineRange){colon && colon != text ? text : NULL, colon ? (uint32_t)(colon - text) : 0,
                         take_line_number(&at), 0};
    lines->last = lines->first;
    if (*at == '-') at++, lines->last = take_line_number(&at);
    return lines->first && lines->first <= lines->last && at == text + length;
}

const char *value_dump_place(const char *value, void *field) {
    ScheduleOptions *options = field;
    options->dumps_stacks = true;
    return !value || parse_lines(value, strlen(value), &options->dump_place) ? NULL : "FILE:LINE, or a line's number";
}

const char *value_critical(const char *value, void *field) {
    LineRanges *ranges = field;
    for (size_t length;; value += length + 1) {
        LineRange lines;
        length = strcspn(value, ",");
        if (!parse_lines(value, length, &lines)) return "lines or ranges of lines, as in 12,20-23 or lock.pas:7";
        ARRAY_PUSH(*ranges, lines);
        if (!value[length]) return NULL;
    }
}

const char *value_preemptions(const char *value, void *field) {
    ExploreOptions *options = field;
    long long number;
    options->bounds_preemptions = parse_number_within(value, 0, INT32_MAX, &number);
    options->most_preemptions = (uint32_t)number;
    return options->bounds_preemptions ? NULL : "a number from 0 up";
}

const char *value_search_memory(const char *value, void *field) {
    return value_size(value, field) || *(int64_t *)field > MOST_MEMORY ? "a size up to 4G, such as 500M" : NULL;
}

static int read_replay(Request *request) {
    Buffer text = {0}, problem = {0};
    bool is_read = host_read_file(request->replay_path, MAX_FILE_SIZE, &text);
    if (!is_read) buffer_puts(&problem, strerror(errno));
    if (!is_read || !schedule_read(buffer_text(&text), &request->replay, &problem))
        output_failure("cannot replay %s: %s", request->replay_path, buffer_text(&problem));
    int status = problem.size ? STATUS_FAILED : STATUS_OK;
    buffer_free(&text);
    buffer_free(&problem);
    return status;
}

int schedule_options_finish(Request *request) {
    ScheduleOptions *options = &request->run.scheduling;
    PcOptions *pc = &request->run.command.pc;
    if (pc->has_seed) {
        options->has_seed = true;
        options->seed = pc->seed;
    }
    if (!request->replay_path) return STATUS_OK;
    int status = read_replay(request);
    options->replay = &request->replay;
    pc->has_seed = true;
    pc->seed = request->replay.seed;
    return status;
}
