// Telling the user where the program is, and choosing the frame and the lines to look at.
#include "cli/debug/session.h"

#include <ctype.h>
#include <stdio.h>

#include "cli/output.h"
#include "inspect/sources.h"
#include "inspect/text.h"

enum { LISTED_LINES = 10 };

bool session_number(Session *session, const char *text, uint64_t *number) {
    char *end;
    *number = strtoull(text, &end, 10);
    return (isdigit((uint8_t)*text) && !*end && *number <= INT64_MAX) ||
           debugger_refuse(session->debugger, "'%s' is not a number", text);
}

bool session_show(Session *session, Query *query, int64_t number, const char *text) {
    Question question = session->selection;
    question.numbers[0] = number;
    if (!debugger_ask(session->debugger, query, question, text)) return false;
    output_lines(&session->out, "", buffer_text(&session->debugger->answer));
    return true;
}

void session_flush(Session *session) {
    if (output_result(&session->out) != STATUS_OK) session->is_over = true;
}

// Returns how many of the lines there are.
static uint32_t put_lines(Session *session, SourceLine first, uint32_t count, uint32_t marked) {
    SourceLines lines = quotes_file(&session->quotes, first.file);
    uint32_t shown = 0;
    for (uint32_t line = first.line; line - 1 < lines.count && shown < count; line++, shown++) {
        buffer_printf(&session->out, "%5u%c ", line, line == marked ? '>' : ' ');
        text_append_printable(&session->out, (const char *)lines.items[line - 1].bytes, lines.items[line - 1].size);
        buffer_byte(&session->out, '\n');
    }
    return shown;
}

bool session_locate(Session *session, const char *heading, bool is_full) {
    Buffer *answer = &session->debugger->answer;
    if (!debugger_ask(session->debugger, view_place, session->selection, "")) return false;
    Whereabouts place, *last = &session->last;
    memcpy(&place, answer->bytes, sizeof place);
    bool is_elsewhere = place.routine != last->routine || place.depth != last->depth ||
                        place.process != last->process || place.line.file != last->line.file;
    *last = place;
    session->listed = (SourceLine){0};
    if (!is_full && !is_elsewhere && put_lines(session, place.line, 1, 0)) return true;
    buffer_puts(&session->out, heading);
    output_lines(&session->out, "", buffer_text(answer) + sizeof place);
    put_lines(session, place.line, 1, 0);
    return true;
}

static void show_display(Session *session, const char *expression) {
    if (!session_show(session, view_value, SHOW_PLAIN, expression))
        buffer_printf(&session->out, "%s: %s\n", expression, buffer_text(&session->debugger->answer));
}

bool session_announce(Session *session) {
    const Stop *stop = &session->debugger->stop;
    Buffer *out = &session->out;
    session->selection = (Question){.process = stop->process};
    Ledger *ledger = session->debugger->ledger;
    if (ledger->is_within_line && session->target.terminal < 0) buffer_byte(out, '\n');
    ledger->is_within_line = false;
    if (stop->reason == STOP_END) {
        buffer_printf(out, "The program has ended with status %d.\n", stop->status);
        session->last = (Whereabouts){0};
        return true;
    }
    if (stop->reason == STOP_START && stop->moment > FIRST_MOMENT)
        buffer_puts(out, "The run is not remembered from further back.\n");
    if (stop->reason == STOP_WATCHPOINT && stop->point) buffer_printf(out, "Watchpoint %u: ", stop->point);
    output_lines(out, "", stop->text);
    Buffer heading = {0};
    if (stop->reason == STOP_BREAKPOINT && stop->point) buffer_printf(&heading, "Breakpoint %u, ", stop->point);
    if (stop->reason == STOP_PAUSE) buffer_puts(&heading, "Paused in ");
    if (stop->reason == STOP_START && stop->moment == FIRST_MOMENT) buffer_puts(&heading, "At the start of ");
    bool is_done = session_locate(session, buffer_text(&heading), stop->reason != STOP_STEP);
    buffer_free(&heading);
    ARRAY_EACH (display, session->displays) show_display(session, *display);
    return is_done;
}

bool act_display(Session *session, char *rest, int variant) {
    (void)variant;
    ARRAY_PUSH(session->displays, alloc_string(rest));
    show_display(session, rest);
    return true;
}

bool act_undisplay(Session *session, char *rest, int variant) {
    (void)rest, (void)variant;
    while (session->displays.count) free(session->displays.items[--session->displays.count]);
    return true;
}

bool act_list(Session *session, char *rest, int variant) {
    (void)variant;
    const Image *image = session->target.image;
    SourceLine first = session->listed.file ? session->listed : session->last.line;
    char *colon = strrchr(rest, ':');
    uint64_t line = first.line;
    if (colon) {
        *colon = 0;
        int32_t file = sources_find_file(image, rest);
        if (file < 0) return debugger_refuse(session->debugger, "%s is not one of the program's sources", rest);
        first.file = image->files[file];
    }
    if (!first.file) first.file = image_source_line(image, &image->routines[image->main], 0).file;
    if ((colon || *rest) && !session_number(session, colon ? colon + 1 : rest, &line)) return false;
    unsigned long long asked = line;
    if (*rest || !session->listed.file) line = line > LISTED_LINES / 2 ? line - LISTED_LINES / 2 : 1;
    first.line = line < UINT32_MAX ? (uint32_t)line : UINT32_MAX;
    uint32_t shown =
        put_lines(session, first, LISTED_LINES, first.file == session->last.line.file ? session->last.line.line : 0);
    session->listed = (SourceLine){first.file, first.line + shown};
    return shown || debugger_refuse(session->debugger, "%s has no line %llu, or cannot be read",
                                    first.file ? first.file : "the source", asked);
}

static bool select_frame(Session *session, uint64_t process, uint64_t frame) {
    if (process > UINT32_MAX || frame > UINT32_MAX) return debugger_refuse(session->debugger, "there is no such frame");
    Question before = session->selection;
    char heading[16];
    (void)snprintf(heading, sizeof heading, "#%u ", (uint32_t)frame);
    session->selection = (Question){(uint32_t)process, (uint32_t)frame, {0}};
    if (session_locate(session, heading, true)) return true;
    session->selection = before;
    return false;
}

// `direction` is 0 if the number is the frame's own.
bool act_frame(Session *session, char *rest, int direction) {
    uint64_t frame = session->selection.frame, number = direction ? 1 : frame;
    if (*rest && !session_number(session, rest, &number)) return false;
    return select_frame(session, session->selection.process,
                        !direction      ? number
                        : direction > 0 ? frame + number
                                        : frame - number);
}

bool act_process(Session *session, char *rest, int variant) {
    (void)variant;
    uint64_t number;
    return session_number(session, rest, &number) && select_frame(session, number, 0);
}
