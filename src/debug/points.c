// Breakpoints and watchpoints: from what the user names to what the workers test.
#include <stdio.h>
#include <strings.h>

#include "debug/debugger.h"
#include "debug/sites.h"
#include "inspect/listing.h"
#include "inspect/sources.h"

#define REFUSE(...) (debugger_refuse(__VA_ARGS__), NULL)

Point *points_find(const Debugger *debugger, uint32_t id) {
    Ledger *ledger = debugger->ledger;
    for (Point *point = ledger->points; point < ledger->points + ledger->point_count; point++)
        if (point->id == id) return point;
    return NULL;
}

void points_remove(Debugger *debugger, Point *point) {
    Ledger *ledger = debugger->ledger;
    memmove(point, point + 1, (size_t)(ledger->points + --ledger->point_count - point) * sizeof *point);
}

bool points_set_condition(Debugger *debugger, Point *point, const char *condition) {
    condition += strspn(condition, " \t");
    if (strlen(condition) >= sizeof point->condition) return debugger_refuse(debugger, "the condition is too long");
    Question question = {.numbers = {point->at.routine, point->at.pc}};
    if (*condition && point->kind != POINT_WATCH && !debugger_ask(debugger, scene_check_condition, question, condition))
        return false;
    (void)snprintf(point->condition, sizeof point->condition, "%s", condition);
    return true;
}

static Point *add(Debugger *debugger, Point point, const char *condition) {
    Ledger *ledger = debugger->ledger;
    if (ledger->point_count == MOST_POINTS) return REFUSE(debugger, "there are %d points already", MOST_POINTS);
    if (!points_set_condition(debugger, &point, condition)) return NULL;
    point.id = ++debugger->last_id;
    ledger->points[ledger->point_count] = point;
    return &ledger->points[ledger->point_count++];
}

Point *points_add_line(Debugger *debugger, const char *file, uint32_t line, const char *condition) {
    const Image *image = debugger->setup.image;
    int32_t number = sources_find_file(image, file);
    if (number < 0) return REFUSE(debugger, "%s is not one of the program's sources", file ? file : "that");
    Point point = {.kind = POINT_LINE, .file = (uint32_t)number};
    point.line = sources_find_code(image, point.file, line, ENTRY_PC, &point.at);
    if (!point.line) return REFUSE(debugger, "there is no code at or after %s:%u", image->files[number], line);
    return add(debugger, point, condition);
}

// One that has exactly this name is preferred to methods and nested routines that end with it.
static uint32_t find_routines(const Image *image, const char *name, bool exactly, Point *point, Buffer *names) {
    Buffer full = {0};
    uint32_t count = 0;
    for (uint32_t number = 0; number < image->routine_count; number++) {
        const Routine *routine = &image->routines[number];
        full.size = 0;
        listing_put_routine(&full, image, routine);
        bool matches = exactly ? routine->parent == NO_ROUTINE && strcasecmp(routine->name, name) == 0
                               : sources_ends_with(buffer_text(&full), name, '.');
        if (!matches || (routine->flags & ROUTINE_STANDARD)) continue;
        buffer_printf(names, "%s%s", count++ ? ", " : "", buffer_text(&full));
        point->at = (Position){number, ENTRY_PC};
    }
    buffer_free(&full);
    return count;
}

Point *points_add_routine(Debugger *debugger, const char *name, const char *condition) {
    const Image *image = debugger->setup.image;
    Point point = {.kind = POINT_ROUTINE};
    Buffer names = {0};
    uint32_t count = find_routines(image, name, true, &point, &names);
    if (!count) count = find_routines(image, name, false, &point, &names);
    if (!count) debugger_refuse(debugger, "the program calls no routine '%s'", name);
    if (count > 1) debugger_refuse(debugger, "'%s' could be %s", name, buffer_text(&names));
    buffer_free(&names);
    if (count != 1) return NULL;
    for (LineEntry row = {0}; image_next_line(image, &image->routines[point.at.routine], &row) && row.pc <= ENTRY_PC;)
        point.file = row.file, point.line = row.line;
    return point.line ? add(debugger, point, condition) : REFUSE(debugger, "%s has no line numbers", name);
}

Point *points_add_watch(Debugger *debugger, const Watched *watched, const char *condition) {
    return add(debugger, (Point){.kind = POINT_WATCH, .watched = *watched}, condition);
}
