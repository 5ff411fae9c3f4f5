// `mpa explore`: searches every schedule of a program, and saves the one that fails.
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "cli/commands.h"
#include "cli/load.h"
#include "cli/names.h"
#include "cli/output.h"
#include "explore/explore.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/surroundings.h"
#include "host/terminal.h"
#include "process/scheduler.h"

#define ERASE_LINE "\r\x1B[K"

typedef struct {
    int64_t due;
    bool is_shown;
} Progress;

enum { PROGRESS_NANOSECONDS = 250000000 };

static void show_progress(void *context, const Exploration *exploration) {
    Progress *progress = context;
    int64_t now = host_steady_nanoseconds();
    if (now < progress->due) return;
    *progress = (Progress){now + PROGRESS_NANOSECONDS, true};
    (void)fprintf(stderr, ERASE_LINE "Exploring: %" PRIu64 " states, %u preemptions, %" PRIu64 " MB",
                  exploration->states, exploration->preemptions, exploration->memory >> 20);
}

// A file that the user has not named is replaced only if it is a schedule.
static bool may_replace(const Request *request, const Image *image, const char *path) {
    if (name_is_input(path, request, image)) return false;
    if (request->output || !host_examine(NULL, path, &(FileFacts){0})) return true;
    Buffer text = {0}, problem = {0};
    Schedule old = {0};
    bool is_schedule = host_read_file(path, MAX_FILE_SIZE, &text) && schedule_read(buffer_text(&text), &old, &problem);
    ARRAY_FREE(old.moves);
    buffer_free(&text);
    buffer_free(&problem);
    return is_schedule;
}

static void put_replay(const Request *request, const char *command, const char *schedule, Buffer *out) {
    Buffer option = {0};
    buffer_printf(&option, "--replay=%s", schedule);
    buffer_printf(out, "mpa %s", command);
    buffer_append(out, request->compile_words.bytes, request->compile_words.size);
    output_shell_word(out, buffer_text(&option));
    bool has_dash = *request->operand == '-';
    ARRAY_EACH (argument, request->arguments) has_dash = has_dash || **argument == '-';
    if (has_dash) output_shell_word(out, "--");
    output_shell_word(out, request->operand);
    ARRAY_EACH (argument, request->arguments) output_shell_word(out, *argument);
    buffer_free(&option);
}

static void put_advice(const Request *request, const char *schedule, Buffer *out) {
    Buffer advice = {0};
    buffer_puts(&advice, "To repeat it: ");
    put_replay(request, "run", schedule, &advice);
    buffer_puts(&advice, "\nTo watch it:  ");
    put_replay(request, "trace", schedule, &advice);
    output_lines(out, "", buffer_text(&advice));
    buffer_free(&advice);
}

static void save_schedule(const Request *request, const Image *image, const Schedule *schedule, Buffer *out) {
    Buffer path = {0}, text = {0};
    name_beside(request->operand, ".schedule", &path);
    schedule_write(schedule, &text);
    const char *name = request->output ? request->output : buffer_text(&path);
    if (!may_replace(request, image, name))
        output_failure("the schedule is not saved, since %s is something else; choose another name with -o", name);
    else if (!host_replace_file(name, text.bytes, text.size, false))
        output_failure("cannot write %s: %s; choose another name with -o", name, strerror(errno));
    else
        put_advice(request, name, out);
    buffer_free(&path);
    buffer_free(&text);
}

static int conclude(const Request *request, const Image *image, Exploration *exploration) {
    if (exploration->verdict == VERDICT_REFUSED)
        return output_failure("cannot explore %s: %s, and that cannot be taken back to try another schedule",
                              request->operand, buffer_text(&exploration->report));
    Buffer text = {0}, *sources = load_sources(image);
    exploration_describe(exploration, image, sources, &text);
    load_free_sources(image, sources);
    if (exploration->verdict == VERDICT_FAILURE) save_schedule(request, image, &exploration->schedule, &text);
    int status = output_result(&text);
    if (exploration->verdict == VERDICT_FAILURE)
        return exploration->error & 0xFF ? exploration->error & 0xFF : STATUS_FAILED;
    return exploration->verdict == VERDICT_CUT ? ERROR_STEP_LIMIT : status;
}

// A proof about a file that the program does not have would be worth nothing.
static bool finds_critical_lines(const Request *request, const Image *image) {
    ARRAY_EACH (lines, request->explore.critical) {
        if (!lines->file || sources_find_range(image, *lines).file) continue;
        output_failure("--critical: %.*s is not one of the program's sources", (int)lines->file_length, lines->file);
        return false;
    }
    return true;
}

int command_explore(Request *request) {
    if (request->replay_path) return command_run(request);
    Image *image = load_program(request, LOAD_SYMBOLS);
    if (!image) return STATUS_FAILED;
    if (!finds_critical_lines(request, image)) {
        image_free(image);
        return STATUS_FAILED;
    }
    Progress progress = {host_steady_nanoseconds() + PROGRESS_NANOSECONDS, false};
    Exploration exploration = {&request->explore, terminal_styles_errors() ? show_progress : NULL,
                               .context = &progress};
    exploration_prepare(&exploration, &request->run);
    Buffer problem = {0};
    int status;
    bool has_run = engine_run(image, &request->run, &status, &problem);
    if (progress.is_shown) (void)fputs(ERASE_LINE, stderr);
    status = has_run ? conclude(request, image, &exploration) : output_failure("%s", buffer_text(&problem));
    exploration_free(&exploration);
    buffer_free(&problem);
    image_free(image);
    return status;
}
