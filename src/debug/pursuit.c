// The reasons to stop. Each depends only on the machine and on the previous site, so a search backward finds exactly
// the moments that a run forward does.
#include "debug/pursuit.h"

#include <stdio.h>

#include "system/error_texts.h"

enum { VALUE_ROOM = 160 };

static void note(Pursuit *pursuit, StopReason reason, Moment moment, const Point *point) {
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

// A condition that cannot be evaluated stops the program, and leaves the reason in the text.
static bool condition_allows(Pursuit *pursuit, const Point *point) {
    if (!point || !*point->condition) return true;
    Scene *scene = pursuit->scene;
    Viewpoint viewpoint = {scene->inspector, top_of(pursuit), &scene->arena};
    Buffer problem = {0};
    bool holds;
    scene_settle(scene, &viewpoint.activation);
    bool is_known = expression_test(viewpoint, point->condition, &holds, &problem);
    if (!is_known) buffer_printf(&pursuit->text, "Its condition cannot be evaluated: %s. ", buffer_text(&problem));
    buffer_free(&problem);
    arena_reset(&scene->arena);
    return holds || !is_known;
}

static bool exists(const Pursuit *pursuit, const Watched *watched) {
    if (watched->owner == NOT_LOCAL) return true;
    Activation top = scene_top(pursuit->scene, watched->process);
    if (!top.frames || (uint32_t)watched->owner > top.index) return false;
    const Frame *frame = &top.frames[watched->owner];
    return frame->bp == watched->frame.bp && frame->at.routine == watched->frame.at.routine;
}

static const uint8_t *bytes_of(const Pursuit *pursuit, const Watched *watched) {
    return machine_at(pursuit->scene->machine, watched->datum.address);
}

void pursuit_accept_changes(Pursuit *pursuit) {
    ARRAY_EACH (watch, pursuit->watches) {
        memcpy(watch->known, bytes_of(pursuit, watch->watched), watch->watched->size);
        watch->existed = exists(pursuit, watch->watched);
    }
}

static bool heeds_points(const Pursuit *pursuit) {
    return pursuit->goal.aim != AIM_MOMENT && pursuit->goal.aim != AIM_WRITE;
}

static void add_watch(Pursuit *pursuit, const Point *point, const Watched *watched) {
    uint8_t *known = alloc_zeroed(watched->size + sizeof(uint64_t));
    ARRAY_PUSH(pursuit->watches, (Watch){point, watched, known, false});
    ARRAY_PUSH(pursuit->probe->wires, (Tripwire){bytes_of(pursuit, watched), known, watched->size});
}

void pursuit_start(Pursuit *pursuit, const Goal *goal) {
    const Ledger *ledger = pursuit->scene->ledger;
    pursuit->goal = *goal;
    pursuit->found = (Stop){.reason = STOP_LIMIT};
    ARRAY_EACH (watch, pursuit->watches) free(watch->known);
    pursuit->watches.count = pursuit->probe->wires.count = 0;
    pursuit->latest_look = pursuit->scene->now;
    pursuit->expects_store = false;
    pursuit->process = scene_running_process(pursuit->scene);
    if (goal->aim == AIM_WRITE) add_watch(pursuit, NULL, &pursuit->goal.watched);
    for (const Point *point = ledger->points; heeds_points(pursuit) && point < ledger->points + ledger->point_count;
         point++)
        if (point->kind == POINT_WATCH && !point->is_disabled) add_watch(pursuit, point, &point->watched);
    pursuit_accept_changes(pursuit);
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

static Passage previous_passage(const Pursuit *pursuit, Event event) {
    return event_is_counted(event) ? pursuit->probe->previous : pursuit->probe->latest;
}

// Whether the variable existed at the previous moment. If that went unseen, the process that ran then has been running
// since the latest look, and the probe knows how deep it was.
static bool existed_before(const Pursuit *pursuit, const Watch *watch, Event event) {
    const Watched *watched = watch->watched;
    if (watched->owner == NOT_LOCAL || pursuit->latest_look + 1 == pursuit->scene->now ||
        watched->process != pursuit->process)
        return watch->existed;
    Passage passage = previous_passage(pursuit, event);
    const Frame *frames = scene_top(pursuit->scene, watched->process).frames;
    if (!frames || passage.frame < frames + watched->owner) return false;
    return passage.frame > frames + watched->owner || passage.at.routine == watched->frame.at.routine;
}

// The statement that has just run; or if that is in a standard unit, the one that called it.
static SourceLine previous_line(const Pursuit *pursuit, Event event) {
    const Image *image = pursuit->scene->machine->image;
    Position at = previous_passage(pursuit, event).at;
    const Routine *routine = &image->routines[at.routine];
    if (!(routine->flags & ROUTINE_STANDARD)) return image_source_line(image, routine, at.pc);
    Activation activation = scene_top(pursuit->scene, pursuit->process);
    return scene_settle(pursuit->scene, &activation) ? scene_line(pursuit->scene, activation) : (SourceLine){0};
}

// Of a structure, the smallest part that holds every changed byte.
static Datum changed_part(Pursuit *pursuit, const Watch *watch) {
    Inspector *inspector = pursuit->scene->inspector;
    const Watched *watched = watch->watched;
    const uint8_t *bytes = bytes_of(pursuit, watched);
    uint32_t first = 0, end = watched->size;
    while (bytes[first] == watch->known[first]) first++;
    while (bytes[end - 1] == watch->known[end - 1]) end--;
    buffer_puts(&pursuit->text, watched->name);
    return inspect_narrow(inspector, watched->datum, machine_linear(inspector->machine, watched->datum.address) + first,
                          end - first, &pursuit->text);
}

static void note_change(Pursuit *pursuit, const Watch *watch, Event event) {
    Inspector *inspector = pursuit->scene->inspector;
    Buffer *text = &pursuit->text;
    bool is_backward = pursuit->goal.is_backward;
    Datum after = changed_part(pursuit, watch), before = after;
    uint32_t offset = far_offset(after.address - watch->watched->datum.address);
    before.bytes = (Code){watch->known + offset, watch->watched->size - offset};
    buffer_puts(text, is_backward ? " is about to change from " : " changed from ");
    datum_text(inspector, before, VALUE_ROOM, text);
    buffer_puts(text, " to ");
    datum_text(inspector, after, VALUE_ROOM, text);
    SourceLine line = is_backward ? (SourceLine){0} : previous_line(pursuit, event);
    if (line.file) buffer_printf(text, " at %s:%u", line.file, line.line);
    if (line.file && scene_has_processes(pursuit->scene)) buffer_printf(text, ", in process %u", pursuit->process);
    note(pursuit, STOP_WATCHPOINT, pursuit->scene->now - is_backward, watch->point);
}

// If the store has changed the value, note_change says so instead. A process may lose its turn before the store.
static void confirm_store(Pursuit *pursuit, Event event) {
    const Watched *watched = &pursuit->goal.watched;
    pursuit->expects_store = false;
    if (event == EVENT_ERROR || scene_running_process(pursuit->scene) != pursuit->process) return;
    buffer_printf(&pursuit->text, "%s is about to be set, and stays ", watched->name);
    datum_text(pursuit->scene->inspector, watched->datum, VALUE_ROOM, &pursuit->text);
    note(pursuit, STOP_WATCHPOINT, pursuit->scene->now - 1, NULL);
}

void pursuit_look_back(Pursuit *pursuit, Event event) {
    if (pursuit->expects_store) confirm_store(pursuit, event);
    ARRAY_EACH (watch, pursuit->watches) {
        const Watched *watched = watch->watched;
        bool existed = existed_before(pursuit, watch, event);
        watch->existed = exists(pursuit, watched);
        if (!watch->point && !existed && watch->existed) {
            buffer_printf(&pursuit->text, "%s is not written between this entry and there", watched->name);
            note(pursuit, STOP_WATCHPOINT, pursuit->scene->now, NULL);
        }
        if (memcmp(watch->known, bytes_of(pursuit, watched), watched->size) == 0) continue;
        if (existed && watch->existed && condition_allows(pursuit, watch->point)) note_change(pursuit, watch, event);
        memcpy(watch->known, bytes_of(pursuit, watched), watched->size);
    }
    pursuit->latest_look = pursuit->scene->now;
    if (pursuit->watches.count) pursuit->process = scene_running_process(pursuit->scene);
}

// Works out the statement's expressions, which have no effects, to see where its store will go.
static bool is_about_to_store(Pursuit *pursuit, const Watched *watched) {
    Machine *machine = pursuit->scene->machine;
    Probe *probe = machine->probe;
    Pace pace = machine->pace;
    machine->probe = NULL;
    if (!pursuit->stepper) pursuit->stepper = stepper_new(machine, (StepObserver){0});
    ExpressionStack *stack = &pursuit->stack;
    stack->depth = 0;
    const Instruction *next = stepper_next(pursuit->stepper, stack);
    while (next && pcode_pushes(next) != '-') {
        bool has_failed = stepper_run(pursuit->stepper, stack, &(int64_t){1}).reason != PAUSE_GUARD;
        next = has_failed ? NULL : stepper_next(pursuit->stepper, stack);
    }
    MemoryAccess access = {(Far)stack->values[0].i, 1, true}; // a string or a block is known by its start
    if (next) stepper_next_access(pursuit->stepper, stack, &access);
    machine->probe = probe;
    machine->pace = pace;
    uint32_t start = machine_linear(machine, access.address), wanted = machine_linear(machine, watched->datum.address);
    return next && start < wanted + watched->size && wanted < start + access.size;
}

static void look_for_write(Pursuit *pursuit, const Site *site) {
    const Watched *watched = &pursuit->goal.watched;
    pursuit->expects_store = site->may_store && exists(pursuit, watched) && is_about_to_store(pursuit, watched);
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
        if (!arrives || !condition_allows(pursuit, point)) continue;
        note(pursuit, STOP_BREAKPOINT, pursuit->scene->now, point);
        return true;
    }
    return false;
}

// The frame has only just gone, so its bytes are still there.
static void describe_result(Pursuit *pursuit) {
    Inspector *inspector = pursuit->scene->inspector;
    const Frame *frame = &pursuit->goal.frame;
    const ImageSymbol *result = inspect_routine_scope(inspector, frame->at.routine);
    Activation top = top_of(pursuit);
    if (pursuit->goal.is_backward || top.index + 2 != pursuit->goal.depth || !result ||
        !(result->flags & NAME_IS_RESULT))
        return;
    buffer_printf(&pursuit->text, "%s returned ", result->name);
    datum_text(inspector, inspect_symbol(inspector, (Activation){frame, 0, top.stack_segment, NULL}, result),
               VALUE_ROOM, &pursuit->text);
}

static void look_for_step(Pursuit *pursuit, const Site *site) {
    const Goal *goal = &pursuit->goal;
    const Machine *machine = pursuit->scene->machine;
    bool is_seen =
        site->line && !(machine->image->routines[pursuit->probe->latest.at.routine].flags & ROUTINE_STANDARD);
    if (goal->aim < AIM_LINE || !is_seen) return;
    if (scene_running_process(pursuit->scene) != goal->process) {
        // Any other will do while its own process does not exist; and for a step into things, while that waits.
        bool is_away = goal->aim == AIM_LINE ? !scene_process_can_run(pursuit->scene, goal->process)
                                             : !scene_top(pursuit->scene, goal->process).frames;
        if (is_away && site->starts_line) note(pursuit, STOP_STEP, pursuit->scene->now, NULL);
        return;
    }
    bool is_in_caller = goal->aim != AIM_LINE && machine->depth < goal->depth;
    bool counts_lines = goal->aim == AIM_LINE || (goal->aim == AIM_NEXT && machine->depth == goal->depth);
    if (!is_in_caller && !(counts_lines && enters_line(pursuit, site))) return;
    if (is_in_caller) describe_result(pursuit);
    note(pursuit, STOP_STEP, pursuit->scene->now, NULL);
}

static void note_error(Pursuit *pursuit) {
    const Machine *machine = pursuit->scene->machine;
    const RunErrorText *known = run_error_text(machine->error);
    buffer_printf(&pursuit->text, "Runtime error %d", (uint16_t)machine->error);
    if (known) buffer_printf(&pursuit->text, ": %s", known->title);
    if (*machine->error_text) buffer_printf(&pursuit->text, ": %s", machine->error_text);
    pursuit->found.status = (uint16_t)machine->error;
    note(pursuit, STOP_ERROR, pursuit->scene->now, NULL);
}

void pursuit_look_here(Pursuit *pursuit, Event event) {
    const Scene *scene = pursuit->scene;
    if (event == EVENT_END) {
        pursuit->found.status = scene->machine->exit_status;
        note(pursuit, STOP_END, scene->now, NULL);
    }
    if (event == EVENT_ERROR && heeds_points(pursuit) && !scene->ledger->passes_errors) note_error(pursuit);
    if (!event_is_counted(event) || pursuit->goal.aim == AIM_MOMENT) return;
    const Site *site = sites_at(pursuit->sites, pursuit->probe->latest.at);
    if (pursuit->goal.aim == AIM_WRITE)
        look_for_write(pursuit, site);
    else if (event == EVENT_SITE && (!site->is_armed || !look_for_breakpoint(pursuit, site)))
        look_for_step(pursuit, site);
}
