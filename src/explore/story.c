// Running a failure again, to write down its schedule and what each process did.
#include <stdio.h>

#include "engine/pauses.h"
#include "explore/state.h"
#include "system/state.h"

enum { MOST_EFFECT_BYTES = 100, VALUE_ROOM = 20 };

static Episode *last_episode(const Explorer *explorer) {
    const Exploration *exploration = explorer->exploration;
    return &exploration->episodes.items[exploration->episodes.count - 1];
}

static bool is_same_place(const Episode *a, const Episode *b) {
    return a->process == b->process && a->source.line == b->source.line && a->source.file == b->source.file;
}

// Steps that touch only a process's own variables have no episode. One in a standard unit is told at its call.
void story_note_step(Explorer *explorer, const Process *process, const Stepped *first, uint32_t wake_choice) {
    const Image *image = explorer->machine->image;
    bool is_alone = explorer->scheduler->live == 1;
    Schedule *schedule = &explorer->exploration->schedule;
    schedule->steps_alone = is_alone ? schedule->steps_alone + 1 : 0;
    if (!is_alone) schedule_add_step(schedule, process->number, wake_choice);
    explorer->is_told =
        first->is_boundary && !first->is_loop_end && (process->slot || explorer->scheduler->has_started);
    if (!explorer->is_told) return;
    Activation activation = process_activation(explorer->machine, process);
    activation_settle(image, &activation);
    Episode episode = {.process = process->number, .source = activation_line(image, activation)};
    if (explorer->exploration->episodes.count && is_same_place(last_episode(explorer), &episode)) return;
    process_name(explorer->narrator, process, &episode.name);
    ARRAY_PUSH(explorer->exploration->episodes, episode);
}

// Returns NULL if there is no room for another.
static Buffer *begin_effect(const Explorer *explorer, const char *verb) {
    Buffer *effects = explorer->is_told ? &last_episode(explorer)->effects : NULL;
    if (!effects || effects->size > MOST_EFFECT_BYTES) return NULL;
    buffer_printf(effects, "%s%s ", effects->size ? ", " : "", verb);
    return effects;
}

void story_note_access(Explorer *explorer, MemoryAccess access) {
    Buffer name = {0};
    Datum datum = process_name_place(explorer->narrator, access.address, access.size, &name);
    Buffer *effects = datum.type ? begin_effect(explorer, access.is_store ? "sets" : "reads") : NULL;
    if (effects) {
        buffer_printf(effects, "%s = ", buffer_text(&name));
        datum_text(explorer->narrator, datum, VALUE_ROOM, effects);
    }
    buffer_free(&name);
}

void story_note_object(Explorer *explorer, const char *verb, Far object) {
    Buffer *effects = begin_effect(explorer, verb);
    if (effects) process_name_object(explorer->narrator, object, effects);
}

// The reduced search has left them standing before their waits.
static void let_waiters_block(Explorer *explorer) {
    ARRAY_EACH (slot, explorer->scheduler->slots)
        if (process_can_run(*slot) && !sharing_is_enabled(explorer, *slot)) explorer_step(explorer, *slot, 0);
}

static void raise_fault(Explorer *explorer, Fault fault) {
    Machine *machine = explorer->machine;
    Schedule *schedule = &explorer->exploration->schedule;
    if (fault != FAULT_CRITICAL) let_waiters_block(explorer);
    if (machine->system->report.size) return;
    if (fault == FAULT_DEADLOCK) scheduler_raise_deadlock(explorer->scheduler);
    if (fault == FAULT_STUCK)
        machine_error(machine, ERROR_DEADLOCK,
                      "every process that can run only goes round a loop, waiting for another");
    if (fault == FAULT_CRITICAL) machine_error(machine, ERROR_ASSERTION, "two processes are on critical lines at once");
    if (fault != FAULT_DEADLOCK) {
        schedule->error = machine->error;
        (void)snprintf(schedule->error_text, sizeof schedule->error_text, "%s", machine->error_text);
    }
    scheduler_prepare_error(explorer->scheduler, &explorer->stack);
    pause_settle(machine, explorer->interp, (Pause){.reason = PAUSE_ERROR});
}

void story_tell(Explorer *explorer, const Choice *choices, uint32_t count, Fault fault) {
    Exploration *exploration = explorer->exploration;
    Machine *machine = explorer->machine;
    explorer->narrator = inspector_new(machine->image, machine);
    for (const Choice *choice = choices; count; count--, choice++)
        explorer_move(explorer, explorer->scheduler->slots.items[choice->slot], choice->wake_choice);
    if (fault != FAULT_ERROR) raise_fault(explorer, fault);
    exploration->verdict = VERDICT_FAILURE;
    exploration->error = machine->system->raised;
    exploration->schedule.program = schedule_fingerprint(machine->image);
    buffer_puts(&exploration->report, buffer_text(&machine->system->report));
    inspector_free(explorer->narrator);
    explorer->narrator = NULL;
}
