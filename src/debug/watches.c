// Watchpoints, and the search for the latest write to a variable.
#include "debug/pursuit.h"
#include "inspect/sources.h"
#include "step/code.h"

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

void watches_accept_changes(Pursuit *pursuit) {
    ARRAY_EACH (watch, pursuit->watches) {
        memcpy(watch->known, bytes_of(pursuit, watch->watched), watch->watched->size);
        watch->existed = exists(pursuit, watch->watched);
    }
}

static void add_watch(Pursuit *pursuit, const Point *point, const Watched *watched) {
    uint8_t *known = alloc_zeroed(watched->size + sizeof(uint64_t));
    ARRAY_PUSH(pursuit->watches, (Watch){point, watched, known, false});
    ARRAY_PUSH(pursuit->probe->wires, (Tripwire){bytes_of(pursuit, watched), known, watched->size});
}

void watches_start(Pursuit *pursuit) {
    const Ledger *ledger = pursuit->scene->ledger;
    ARRAY_EACH (watch, pursuit->watches) free(watch->known);
    pursuit->watches.count = pursuit->probe->wires.count = 0;
    pursuit->latest_look = pursuit->scene->now;
    pursuit->expects_store = false;
    pursuit->process = scene_running_process(pursuit->scene);
    if (pursuit->goal.aim == AIM_WRITE) add_watch(pursuit, NULL, &pursuit->goal.watched);
    for (const Point *point = ledger->points; point < ledger->points + ledger->point_count; point++)
        if (pursuit_heeds_points(pursuit) && point->kind == POINT_WATCH && !point->is_disabled)
            add_watch(pursuit, point, &point->watched);
    watches_accept_changes(pursuit);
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
    if (!inspect_is_standard(image, at.routine)) return sources_line_at(image, at);
    Activation activation = scene_top(pursuit->scene, pursuit->process);
    return activation_settle(image, &activation) ? activation_line(image, activation) : (SourceLine){0};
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
    pursuit_note(pursuit, STOP_WATCHPOINT, pursuit->scene->now - is_backward, watch->point);
}

// If the store has changed the value, note_change says so instead. A process may lose its turn before the store.
static void confirm_store(Pursuit *pursuit, Event event) {
    const Watched *watched = &pursuit->goal.watched;
    pursuit->expects_store = false;
    if (event == EVENT_ERROR || scene_running_process(pursuit->scene) != pursuit->process) return;
    buffer_printf(&pursuit->text, "%s is about to be set, and stays ", watched->name);
    datum_text(pursuit->scene->inspector, watched->datum, VALUE_ROOM, &pursuit->text);
    pursuit_note(pursuit, STOP_WATCHPOINT, pursuit->scene->now - 1, NULL);
}

void watches_look_back(Pursuit *pursuit, Event event) {
    if (pursuit->expects_store) confirm_store(pursuit, event);
    ARRAY_EACH (watch, pursuit->watches) {
        const Watched *watched = watch->watched;
        bool existed = existed_before(pursuit, watch, event);
        watch->existed = exists(pursuit, watched);
        if (!watch->point && !existed && watch->existed) {
            buffer_printf(&pursuit->text, "Nothing has written to %s since this call began", watched->name);
            pursuit_note(pursuit, STOP_WATCHPOINT, pursuit->scene->now, NULL);
        }
        if (memcmp(watch->known, bytes_of(pursuit, watched), watched->size) == 0) continue;
        if (existed && watch->existed && pursuit_condition_allows(pursuit, watch->point))
            note_change(pursuit, watch, event);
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
    const Stepped *next = stepper_upcoming(pursuit->stepper, stack);
    while (next && !stepped_ends_statement(next)) {
        bool has_failed = stepper_run(pursuit->stepper, stack, &(int64_t){1}).reason != PAUSE_GUARD;
        next = has_failed ? NULL : stepper_upcoming(pursuit->stepper, stack);
    }
    MemoryAccess access = {(Far)stack->values[0].i, 1, true}; // a string or a block is known by its start
    if (next) stepper_next_access(pursuit->stepper, stack, &access);
    machine->probe = probe;
    machine->pace = pace;
    uint32_t start = machine_linear(machine, access.address), wanted = machine_linear(machine, watched->datum.address);
    return next && start < wanted + watched->size && wanted < start + access.size;
}

void watches_look_for_write(Pursuit *pursuit, const Site *site) {
    const Watched *watched = &pursuit->goal.watched;
    pursuit->expects_store = site->may_store && exists(pursuit, watched) && is_about_to_store(pursuit, watched);
}
