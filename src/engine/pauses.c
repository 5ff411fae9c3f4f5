// Returns, callbacks and errors in their general form.
#include "engine/pauses.h"

#include "machine/frames.h"
#include "os9/runtime/rules.h"
#include "overlay/overlay.h"
#include "system/system.h"

// A built-in that has run up to `step`.
typedef struct {
    Builtin builtin;
    bool checks_io;
    Step step;
} Progress;

static void advance(Machine *machine) {
    Frame *frame = frames_top(machine);
    frame->at.pc = frames_statement_end(machine->image, frame->at).next;
}

static bool start_callback(Machine *machine, Interp *interp, Progress progress) {
    Callback callback = machine->callback;
    int32_t callee = frames_find_callee(machine, callback.routine);
    if (callee == NO_ROUTINE) return false;
    uint32_t sp = interp_stack_pointer(interp);
    uint32_t size = callback.argument_size + routine_linkage_bytes(&machine->image->routines[callee]);
    if (sp < frames_stack_base(machine->image) + size) {
        machine_error(machine, ERROR_STACK_OVERFLOW, "there is no stack left to call %s",
                      machine->image->routines[callee].name);
        return false;
    }
    memcpy(machine->memory + sp - callback.argument_size, &callback.argument, callback.argument_size);
    ARRAY_PUSH(machine->suspended, (Suspended){machine->call, progress.builtin, progress.checks_io, machine->depth});
    frames_push(machine, (uint32_t)callee, sp - size);
    machine->is_at_closed_stub = machine->overlays && machine->closed_stubs[far_segment(callback.routine)];
    return true;
}

static bool finish_builtin(Machine *machine, Interp *interp, Progress progress) {
    for (;;) {
        if (progress.step == STEP_EXIT) return false;
        if (progress.step == STEP_CALLBACK && start_callback(machine, interp, progress)) return true;
        if (progress.step == STEP_DONE && progress.builtin == BUILTIN_OVERLAY_TRAP) return true;
        if (progress.step == STEP_DONE) {
            if (!progress.checks_io || load_u16(machine_anchor(machine, ANCHOR_IN_OUT_RES)) == 0) {
                advance(machine);
                return true;
            }
            system_io_error(machine);
        }
        os9_prepare_error(machine);
        system_raise(machine);
        progress = (Progress){BUILTIN_HALT, false, builtin_halt(machine)};
    }
}

static bool finish_return(Machine *machine, Interp *interp) {
    if (machine->depth == 1) return false;
    if (!frames_pop(machine)) return finish_builtin(machine, interp, (Progress){.step = STEP_ERROR});
    uint32_t waiting = machine->suspended.count;
    if (waiting == 0 || machine->suspended.items[waiting - 1].depth != machine->depth) {
        advance(machine);
        return true;
    }
    const Suspended *suspended = &machine->suspended.items[--machine->suspended.count];
    machine->call = suspended->call;
    machine->call.answer = machine->result.i;
    Progress progress = {suspended->builtin, suspended->checks_io, builtin_functions[suspended->builtin](machine)};
    return finish_builtin(machine, interp, progress);
}

static bool settle(Machine *machine, Interp *interp, Pause pause) {
    switch (pause.reason) {
    case PAUSE_RETURN: return finish_return(machine, interp);
    case PAUSE_ERROR: return finish_builtin(machine, interp, (Progress){.step = STEP_ERROR});
    case PAUSE_BUILTIN: {
        Instruction call = frames_statement_end(machine->image, frames_top(machine)->at);
        if (pause.step == STEP_DECLINED) {
            machine->call.stage = STAGE_PAUSED;
            pause.step = builtin_functions[call.operands[0]](machine);
        }
        return finish_builtin(machine, interp, (Progress){call.operands[0], call.op == OP_BUILTIN_IO, pause.step});
    }
    default: return true;
    }
}

bool pause_settle(Machine *machine, Interp *interp, Pause pause) {
    bool goes_on = settle(machine, interp, pause);
    while (goes_on && machine->overlays && overlay_intercepts(machine)) {
        machine->call.stage = STAGE_PAUSED;
        goes_on =
            finish_builtin(machine, interp, (Progress){BUILTIN_OVERLAY_TRAP, false, builtin_overlay_trap(machine)});
    }
    return goes_on;
}
