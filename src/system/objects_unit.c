// The one built-in of unit Objects: how ForEach, FirstThat and LastThat call a routine that is local to their caller.
#include "machine/frames.h"
#include "system/state.h"

static bool is_active(const Machine *machine, uint32_t routine) {
    uint32_t bp = machine_linear(machine, machine->display[machine->image->routines[routine].level]);
    for (uint32_t i = machine->depth; i-- > 0;)
        if (machine->frames[i].bp == bp) return machine->frames[i].at.routine == routine;
    return false;
}

// TP7 pushes the item and then the frame, so a global routine can take that as a further Word.
const char *system_objection_to_local_call(const Machine *machine, const Routine *routine) {
    uint32_t bytes = routine_parameter_bytes(routine);
    if (!(routine->flags & ROUTINE_FAR)) return "is not far: declare it far, or use {$F+}";
    if (bytes != sizeof(Far) && (routine->level > 1 || bytes != sizeof(Far) + 2)) return "does not take one pointer";
    if (routine->level > 1 && !is_active(machine, routine->parent))
        return "is not local to the routine that calls them";
    return NULL;
}

Step builtin_call_local(Machine *machine) {
    int32_t stage = machine->call.stage;
    if (stage == 0) return STEP_DECLINED; // it needs the frames
    if (stage != STAGE_PAUSED) return done_with(machine, (uint8_t)machine->call.answer);
    const Routine *routine = frames_routine_at(machine, far_argument(machine, 0));
    const char *problem = routine ? system_objection_to_local_call(machine, routine) : NULL;
    if (problem)
        return machine_error(machine, ERROR_PROTECTION, "%s was given to ForEach, FirstThat or LastThat, but it %s",
                             routine->name, problem);
    Step step =
        machine_callback(machine, STAGE_ANSWERED, far_argument(machine, 0), integer_argument(machine, 1), sizeof(Far));
    machine->callback.is_local = routine && !(routine->flags & ROUTINE_INTERRUPT);
    return step;
}
