// Deciding, at each moment of a run, whether its goal has been met.
#ifndef MPA_DEBUG_PURSUIT_H
#define MPA_DEBUG_PURSUIT_H

#include "debug/scene.h"
#include "debug/sites.h"
#include "machine/probe.h"
#include "step/stepper.h"

typedef enum {
    EVENT_SITE = PROBE_SITE,
    EVENT_RESUME = PROBE_RESUME,
    EVENT_ERROR = PROBE_ERROR,
    EVENT_END = PROBE_END,
    EVENT_WAIT
} Event;

// Whether the probe itself has counted it.
static inline bool event_is_counted(Event event) {
    return event == EVENT_SITE || event == EVENT_RESUME;
}

typedef struct {
    const Point *point; // NULL for the goal's own
    const Watched *watched;
    uint8_t *known; // its bytes at the previous moment
    bool existed;   // at the latest look
} Watch;

typedef struct {
    Scene *scene;
    Sites *sites;
    Probe *probe;
    Goal goal;
    Stop found;           // the latest reason to stop; STOP_LIMIT if there has been none
    ARRAY(Watch) watches; // each has its tripwire in the probe
    Moment latest_look;
    uint32_t process;   // that ran at the previous moment, if anything is watched
    bool expects_store; // by that, to the goal's variable
    Stepper *stepper;   // NULL until a store's address is needed
    ExpressionStack stack;
    Buffer text;
} Pursuit;

enum { VALUE_ROOM = 160 }; // in the text of a stop

static inline bool pursuit_heeds_points(const Pursuit *pursuit) {
    return pursuit->goal.aim != AIM_MOMENT && pursuit->goal.aim != AIM_WRITE;
}

// pursuit.c
void pursuit_start(Pursuit *pursuit, const Goal *goal);
// Sets `found` if this moment is a reason to stop.
void pursuit_look_here(Pursuit *pursuit, Event event);
// Sets `found`, and moves `text` there.
void pursuit_note(Pursuit *pursuit, StopReason reason, Moment moment, const Point *point);
// A condition that cannot be evaluated stops the program, and leaves the reason in `text`. The point may be NULL.
bool pursuit_condition_allows(Pursuit *pursuit, const Point *point);
// Which moments it needs to see, besides those at breakpoints and tripwires.
bool pursuit_needs_every_site(const Pursuit *pursuit);
const Frame *pursuit_floor(const Pursuit *pursuit);

// watches.c
void watches_start(Pursuit *pursuit);
// Sets `found` if what has happened since the previous moment is a reason to stop.
void watches_look_back(Pursuit *pursuit, Event event);
void watches_look_for_write(Pursuit *pursuit, const Site *site);
// The user's own changes are no reason to stop.
void watches_accept_changes(Pursuit *pursuit);

#endif
