// A program under the debugger, as a front end drives it. ledger.h says how it works.
#ifndef MPA_DEBUG_DEBUGGER_H
#define MPA_DEBUG_DEBUGGER_H

#include "debug/checkpoints.h"
#include "debug/scene.h"
#include "engine/engine.h"
#include "host/copies.h"

typedef struct {
    const Image *image;
    const RunOptions *options;
    int standard[3]; // the program's streams
    // If set, it is called in place of waiting for a worker. It returns soon after the link can be read, or false to
    // give up.
    bool (*attend)(void *context, int link);
    void *context;
} DebugSetup;

typedef struct {
    DebugSetup setup;
    Ledger *ledger;
    uint8_t *ring;
    Copies made;
    Copy present, shown; // `shown` is `present`, or a copy of its own
    Checkpoints checkpoints;
    Stop stop;        // why it is where it is
    bool has_ended;   // at the present
    uint32_t last_id; // of a point
    Buffer answer;    // to the last question; or why a function below has returned false
} Debugger;

Debugger *debugger_new(DebugSetup setup);
void debugger_free(Debugger *debugger);
// Starts the program afresh, and stops it at its first statement. The points stay.
bool debugger_start(Debugger *debugger);

// Puts the reason in Debugger.answer, and returns false.
bool debugger_refuse(Debugger *debugger, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool debugger_is_in_past(const Debugger *debugger) {
    return debugger->shown.link != debugger->present.link;
}

bool debugger_ask(Debugger *debugger, Query *query, Question question, const char *text);

// Makes a goal for the question's frame. `move` is an Aim, perhaps plus BACKWARD. `variable` is for AIM_WRITE.
enum { BACKWARD = 0x100 };
bool debugger_plan(Debugger *debugger, int move, Question question, const char *variable, Goal *goal);
// Goes forward or backward until there is a reason to stop, and sets Debugger.stop. With AIM_MOMENT, it goes as near to
// `until` as it can. With AIM_WRITE and no write, it stays, and fails.
bool debugger_pursue(Debugger *debugger, Goal goal);

// points.c. These return the new point, which lasts until the next removal, or NULL.
// A line without code stands for the next that has some. `file` may be a path or its end; NULL is the main source.
Point *points_add_line(Debugger *debugger, const char *file, uint32_t line, const char *condition);
Point *points_add_routine(Debugger *debugger, const char *name, const char *condition);
Point *points_add_watch(Debugger *debugger, const Watched *watched, const char *condition);
bool points_set_condition(Debugger *debugger, Point *point, const char *condition);
Point *points_find(const Debugger *debugger, uint32_t id);
void points_remove(Debugger *debugger, Point *point);

#endif
