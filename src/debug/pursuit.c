// The reasons to stop. Each depends only on the machine and on the previous site, so a search backward finds exactly
// the moments that a run forward does.
#include "debug/pursuit.h"

#include <stdio.h>

#include "system/error_texts.h"

void pursuit_note(Pursuit *pursuit, StopReason reason, Moment moment, const Point *point) {
    Stop *found = &pursuit->found;
    found->moment = moment;
    found->reason = reason;
    found->point = point ? point->id : 0;
    (void)snprintf(found->text, sizeof found->text, "%s", buffer_text(&pursuit->text));
    pursuit->text.size = 0;
}

static Activation top_of(const Pursuit *pursuit) {
    return scene_top(pursuit->scene, scene_running_process(pursuit->scene));
}

// The condition of a watchpoint on a local is about that variable's routine, whichever has written to it.
static Activation place_of_condition(const Pursuit *pursuit, const Point *point) {
    if (point->kind != POINT_WATCH || point->watched.owner == NOT_LOCAL) return top_of(pursuit);
    Activation owner = scene_top(pursuit->scene, point->watched.process);
    owner.index = (uint32_t)point->watched.owner;
    return owner;
}

bool pursuit_condition_allows(Pursuit *pursuit, const Point *point) {
    if (!point || !*point->condition) return true;
    Scene *scene = pursuit->scene;
    Viewpoint viewpoint = {scene->inspector, place_of_condition(pursuit, point), &scene->arena};
    Buffer problem = {0};
    bool holds;
    activation_settle(scene->machine->image, &viewpoint.activation);
    bool is_known = expression_test(viewpoint, point->condition, &holds, &problem);
    if (!is_known) buffer_printf(&pursuit->text, "Its condition cannot be evaluated: %s. ", buffer_text(&problem));
    buffer_free(&problem);
    arena_reset(&scene->arena);
    return holds || !is_known;
}

void pursuit_start(Pursuit *pursuit, const Goal *goal) {
    pursuit->goal = *goal;
    pursuit->found = (Stop){.reason = STOP_LIMIT};
    watches_start(pursuit);
    sites_arm(pursuit->sites);
}

bool pursuit_needs_every_site(const Pursuit *pursuit) {
    Aim aim = pursuit->goal.aim;
    return aim == AIM_WRITE || aim == AIM_LINE || (aim > AIM_LINE && pursuit->scene->machine->scheduler);
}

const Frame *pursuit_floor(const Pursuit *pursuit) {
    const Goal *goal = &pursuit->goal;
    if ((goal->aim != AIM_NEXT && goal->aim != AIM_CALLER) || pursuit_needs_every_site(pursuit)) return NULL;
    return pursuit->scene->machine->frames + goal->depth - 1 - (goal->aim == AIM_CALLER);
}

// A jump may also lead to the middle of a line.
static bool enters_line(Pursuit *pursuit, const Site *site) {
    const Probe *probe = pursuit->probe;
    if (!site->is_statement || site->starts_line) return site->starts_line;
    return probe->previous.frame == probe->latest.frame &&
           sites_at(pursuit->sites, probe->previous.at)->line != site->line;
}

static bool look_for_breakpoint(Pursuit *pursuit, const Site *site) {
    const Ledger *ledger = pursuit->scene->ledger;
    const Probe *probe = pursuit->probe;
    for (const Point *point = ledger->points; point < ledger->points + ledger->point_count; point++) {
        if (!point_is_at(point, site, probe->latest.at)) continue;
        // A routine may start with a loop.
        bool arrives =
            point->kind == POINT_ROUTINE ? probe->previous.frame != probe->latest.frame : enters_line(pursuit, site);
        if (!arrives || !pursuit_condition_allows(pursuit, point)) continue;
        pursuit_note(pursuit, STOP_BREAKPOINT, pursuit->scene->now, point);
        return true;
    }
    return false;
}

// The frame has only just gone, so its bytes are still there.
static void describe_result(Pursuit *pursuit) {
    const Scene *scene = pursuit->scene;
    Activation top = top_of(pursuit), ended = {&pursuit->goal.frame, 0, top.stack_segment, NULL};
    if (pursuit->goal.is_backward || top.index + 2 != pursuit->goal.depth) return;
    Buffer value = {0};
    const ImageSymbol *result =
        activation_result_text(scene->inspector, ended, scene->machine->result.i, VALUE_ROOM, &value);
    if (result) buffer_printf(&pursuit->text, "%s returned %s", result->name, buffer_text(&value));
    buffer_free(&value);
}

static void look_for_step(Pursuit *pursuit, const Site *site) {
    const Goal *goal = &pursuit->goal;
    const Machine *machine = pursuit->scene->machine;
    bool is_seen = site->line && !inspect_is_standard(machine->image, pursuit->probe->latest.at.routine);
    if (goal->aim < AIM_LINE || !is_seen) return;
    if (scene_running_process(pursuit->scene) != goal->process) {
        // Any other will do while its own process does not exist; and for a step into things, while that waits.
        bool is_away = goal->aim == AIM_LINE ? !scene_process_can_run(pursuit->scene, goal->process)
                                             : !scene_top(pursuit->scene, goal->process).frames;
        if (is_away && site->starts_line) pursuit_note(pursuit, STOP_STEP, pursuit->scene->now, NULL);
        return;
    }
    bool is_in_caller = goal->aim != AIM_LINE && machine->depth < goal->depth;
    bool counts_lines = goal->aim == AIM_LINE || (goal->aim == AIM_NEXT && machine->depth == goal->depth);
    if (!is_in_caller && !(counts_lines && enters_line(pursuit, site))) return;
    if (is_in_caller) describe_result(pursuit);
    pursuit_note(pursuit, STOP_STEP, pursuit->scene->now, NULL);
}

static void note_error(Pursuit *pursuit) {
    const Machine *machine = pursuit->scene->machine;
    const RunErrorText *known = run_error_text(machine->error);
    buffer_printf(&pursuit->text, "Runtime error %d", (uint16_t)machine->error);
    if (known) buffer_printf(&pursuit->text, ": %s", known->title);
    if (*machine->error_text) buffer_printf(&pursuit->text, ": %s", machine->error_text);
    pursuit->found.status = (uint16_t)machine->error;
    pursuit_note(pursuit, STOP_ERROR, pursuit->scene->now, NULL);
}

void pursuit_look_here(Pursuit *pursuit, Event event) {
    const Scene *scene = pursuit->scene;
    if (event == EVENT_END) {
        pursuit->found.status = scene->machine->exit_status;
        pursuit_note(pursuit, STOP_END, scene->now, NULL);
    }
    if (event == EVENT_ERROR && pursuit_heeds_points(pursuit) && !scene->ledger->passes_errors) note_error(pursuit);
    if (!event_is_counted(event) || pursuit->goal.aim == AIM_MOMENT) return;
    const Site *site = sites_at(pursuit->sites, pursuit->probe->latest.at);
    if (pursuit->goal.aim == AIM_WRITE)
        watches_look_for_write(pursuit, site);
    else if (event == EVENT_SITE && (!site->is_armed || !look_for_breakpoint(pursuit, site)))
        look_for_step(pursuit, site);
}
