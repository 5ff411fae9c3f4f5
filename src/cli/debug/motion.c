// The commands that move through the run.
#include <inttypes.h>

#include "cli/debug/session.h"

static bool pursue(Session *session, Goal goal) {
    session_flush(session);
    return debugger_pursue(session->debugger, goal);
}

// A repeated move ends early at anything but what it was looking for.
bool act_move(Session *session, char *rest, int variant) {
    Debugger *debugger = session->debugger;
    Aim aim = (Aim)(variant % BACKWARD);
    uint64_t count = 1;
    if (*rest && !session_number(session, rest, &count)) return false;
    while (count--) {
        Goal goal;
        if (!debugger_plan(debugger, variant, session->selection, "", &goal)) return false;
        if (!pursue(session, goal)) return false;
        session->selection = (Question){.process = debugger->stop.process};
        if (aim == AIM_NOTHING ? !debugger->stop.point : debugger->stop.reason != STOP_STEP) break;
    }
    return session_announce(session);
}

bool act_run(Session *session, char *rest, int goes_on) {
    (void)rest;
    Debugger *debugger = session->debugger;
    bool is_fresh = debugger->present.moment == FIRST_MOMENT && goes_on;
    return (is_fresh || target_restart(&session->target)) &&
           (!goes_on || pursue(session, (Goal){AIM_NOTHING, .includes_now = true})) && session_announce(session);
}

bool act_until(Session *session, char *rest, int variant) {
    (void)variant;
    Debugger *debugger = session->debugger;
    Point *point = session_add_break(session, rest);
    if (!point) return false;
    point->id = 0;
    debugger->last_id--;
    bool is_done = pursue(session, (Goal){.aim = AIM_NOTHING});
    points_remove(debugger, point);
    return is_done && session_announce(session);
}

bool act_who(Session *session, char *rest, int variant) {
    (void)variant;
    Goal goal;
    if (!debugger_plan(session->debugger, BACKWARD + AIM_WRITE, session->selection, rest, &goal)) return false;
    return pursue(session, goal) && session_announce(session);
}

bool act_goto(Session *session, char *rest, int variant) {
    (void)variant;
    Moment moment = strcmp(rest, "present") == 0 ? session->debugger->present.moment : 0;
    if (!moment && strcmp(rest, "start") != 0 && !session_number(session, rest, &moment)) return false;
    return pursue(session, (Goal){AIM_MOMENT, .until = moment}) && session_announce(session);
}

bool act_when(Session *session, char *rest, int variant) {
    (void)rest, (void)variant;
    const Debugger *debugger = session->debugger;
    buffer_printf(&session->out, "Moment %" PRIu64 " of %" PRIu64 ".\n", debugger->shown.moment,
                  debugger->present.moment);
    return true;
}
