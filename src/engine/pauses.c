// What each kind of pause calls for.
#include "engine/pauses.h"

#include "engine/progress.h"
#include "gate/gate.h"
#include "machine/frames.h"
#include "overlay/overlay.h"
#include "pc/run.h"
#include "system/system.h"

static bool fail(Machine *machine, Interp *interp) {
    return progress_finish(machine, interp, (Progress){.step = STEP_ERROR});
}

static bool finish_return(Machine *machine, Interp *interp) {
    if (machine->depth == 1) return false;
    if (machine->image->routines[frames_top(machine)->at.routine].flags & ROUTINE_INTERRUPT)
        frames_restore_registers(machine);
    if (!frames_pop(machine)) return gate_return_elsewhere(machine) || fail(machine, interp);
    return progress_resume_caller(machine, interp);
}

// A call through a pointer may lead to machine code, or to an interrupt's handler, which is how a program chains to it.
static bool chain_or_fail(Machine *machine, Interp *interp) {
    Far address = machine->refused_callee;
    bool is_call = machine->error == ERROR_PROTECTION &&
                   frames_statement_end(machine->image, frames_top(machine)->at).op == OP_CALL_INDIRECT;
    bool is_machine_code = is_call && gate_call_by_pointer(machine, address);
    if (!is_machine_code && !(is_call && pc_is_handler(machine, address))) return fail(machine, interp);
    machine->error_text[0] = 0;
    machine->call = (BuiltinCall){.arguments[0].p = address};
    machine->refused_callee = 0;
    return is_machine_code || progress_finish(machine, interp, progress_start(machine, BUILTIN_CHAIN));
}

// The statement is a call of a built-in or of machine code, which has got as far as `step`.
static bool finish_call(Machine *machine, Interp *interp, Step step) {
    Instruction call = frames_statement_end(machine->image, frames_top(machine)->at);
    if (runs_machine_code(call.op) && step == STEP_WAIT) return true;
    if (step == STEP_DECLINED) {
        machine->call.stage = STAGE_PAUSED;
        step = builtin_functions[call.operands[0]](machine);
    }
    Builtin builtin = runs_machine_code(call.op) ? BUILTIN_CHAIN : (Builtin)call.operands[0];
    return progress_finish(machine, interp, (Progress){builtin, call.op == OP_BUILTIN_IO, step});
}

static bool settle(Machine *machine, Interp *interp, Pause pause) {
    switch (pause.reason) {
    case PAUSE_RETURN: return finish_return(machine, interp);
    case PAUSE_POLL:
        return !pc_needs_attention(machine) ||
               progress_finish(machine, interp, (Progress){NO_BUILTIN, false, STEP_WAIT});
    case PAUSE_ERROR: return chain_or_fail(machine, interp);
    case PAUSE_BUILTIN: return finish_call(machine, interp, pause.step);
    default: return true;
    }
}

static bool run_machine_code(Machine *machine, Interp *interp) {
    Step step;
    switch (gate_run(machine, &step)) {
    case GATE_LEFT: return true;
    case GATE_RETURNED: return progress_resume_caller(machine, interp);
    case GATE_POLL: return settle(machine, interp, (Pause){.reason = PAUSE_POLL});
    case GATE_CHAIN:
        if (!progress_finish(machine, interp, progress_start(machine, BUILTIN_CHAIN))) return false;
        gate_introduce_caller(machine);
        return true;
    default: return progress_finish(machine, interp, (Progress){NO_BUILTIN, false, step});
    }
}

// An OvrReadBuf that is plain machine code has no frame, so the one that waits for its overlay is still on top.
static bool is_reading_overlay(const Machine *machine) {
    for (uint32_t i = machine->suspended.count; i-- > 0 && machine->suspended.items[i].depth == machine->depth;)
        if (machine->suspended.items[i].builtin == BUILTIN_OVERLAY_TRAP) return true;
    return false;
}

bool pause_settle(Machine *machine, Interp *interp, Pause pause) {
    bool goes_on = settle(machine, interp, pause);
    bool may_have_called = pause.reason != PAUSE_POLL && pause.reason != PAUSE_GUARD;
    while (goes_on) {
        if (machine->overlays && !is_reading_overlay(machine) && overlay_intercepts(machine)) {
            machine->call.stage = STAGE_PAUSED;
            goes_on = progress_finish(machine, interp, progress_start(machine, BUILTIN_OVERLAY_TRAP));
        } else if (machine->gate && gate_is_ready(machine)) {
            goes_on = run_machine_code(machine, interp);
        } else if (may_have_called && frames_top(machine)->at.pc == 0) {
            // No engine has made this call, so none polls at its entry. An exit procedure may install itself for ever.
            may_have_called = false;
            goes_on = settle(machine, interp, (Pause){.reason = PAUSE_POLL});
        } else {
            break;
        }
    }
    return goes_on;
}
