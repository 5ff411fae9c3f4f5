// The commands for breakpoints and watchpoints.
#include <ctype.h>
#include <strings.h>

#include "cli/debug/session.h"
#include "cli/output.h"

// Ends the text before its `if`, and returns what follows that.
static const char *split_condition(char *text) {
    for (char *at = text; *at; at++) {
        if ((at > text && !isblank((uint8_t)at[-1])) || strncasecmp(at, "if", 2) != 0 || !strchr(" \t(", at[2]))
            continue;
        const char *condition = at[2] ? at + 2 : "(";
        do *at = 0;
        while (at > text && isblank((uint8_t) * --at));
        return condition;
    }
    return "";
}

static void describe(Session *session, const Point *point) {
    const Image *image = session->target.image;
    Buffer text = {0};
    if (point->kind == POINT_WATCH)
        buffer_printf(&text, "Watchpoint %u on %s", point->id, point->watched.name);
    else
        buffer_printf(&text, "Breakpoint %u at %s:%u, in %s", point->id, image->files[point->file], point->line,
                      image->routines[point->at.routine].name);
    if (*point->condition) buffer_printf(&text, ", if %s", point->condition);
    if (point->is_disabled) buffer_puts(&text, " (disabled)");
    output_lines(&session->out, "", buffer_text(&text));
    buffer_free(&text);
}

// place = [[file ':'] line | routine]. A line alone is in the selected frame's file.
Point *session_add_break(Session *session, char *rest) {
    const char *condition = split_condition(rest), *file = session->last.line.file;
    char *colon = strrchr(rest, ':');
    uint64_t line = session->last.line.line;
    if (*rest && !colon && !isdigit((uint8_t)*rest)) return points_add_routine(session->debugger, rest, condition);
    if (*rest && !session_number(session, colon ? colon + 1 : rest, &line)) return NULL;
    if (colon) *colon = 0, file = rest;
    return points_add_line(session->debugger, file, line < UINT32_MAX ? (uint32_t)line : UINT32_MAX, condition);
}

bool act_break(Session *session, char *rest, int variant) {
    (void)variant;
    const Point *point = session_add_break(session, rest);
    if (point) describe(session, point);
    return point;
}

bool act_watch(Session *session, char *rest, int variant) {
    (void)variant;
    Debugger *debugger = session->debugger;
    const char *condition = split_condition(rest);
    Watched watched;
    if (!debugger_ask(debugger, scene_find_watched, session->selection, rest)) return false;
    memcpy(&watched, debugger->answer.bytes, sizeof watched);
    const Point *point = points_add_watch(debugger, &watched, condition);
    if (point) describe(session, point);
    return point;
}

static Point *numbered_point(Session *session, const char *text) {
    uint64_t id;
    if (!session_number(session, text, &id)) return NULL;
    Point *point = id <= UINT32_MAX ? points_find(session->debugger, (uint32_t)id) : NULL;
    if (!point) debugger_refuse(session->debugger, "there is no breakpoint or watchpoint %s", text);
    return point;
}

bool act_condition(Session *session, char *rest, int variant) {
    (void)variant;
    char *condition = rest + strcspn(rest, " \t");
    if (*condition) *condition++ = 0;
    Point *point = numbered_point(session, rest);
    if (!point || !points_set_condition(session->debugger, point, condition)) return false;
    describe(session, point);
    return true;
}

bool act_delete(Session *session, char *rest, int variant) {
    (void)variant;
    Point *point = *rest ? numbered_point(session, rest) : NULL;
    if (point) points_remove(session->debugger, point);
    if (!*rest) session->debugger->ledger->point_count = 0;
    return point || !*rest;
}

bool act_enable(Session *session, char *rest, int enables) {
    Point *point = numbered_point(session, rest);
    if (point) point->is_disabled = !enables;
    return point;
}

bool act_points(Session *session, char *rest, int variant) {
    (void)rest, (void)variant;
    const Ledger *ledger = session->debugger->ledger;
    for (uint32_t i = 0; i < ledger->point_count; i++) describe(session, &ledger->points[i]);
    if (!ledger->point_count) buffer_puts(&session->out, "There are no breakpoints or watchpoints.\n");
    return true;
}
