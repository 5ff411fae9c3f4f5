// Returns, callbacks and errors in their general form.
#include "engine/pauses.h"

#include "gate/gate.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "os9/runtime/rules.h"
#include "overlay/overlay.h"
#include "pc/run.h"
#include "process/scheduler.h"
#include "system/system.h"

enum { NO_BUILTIN = BUILTIN_COUNT, BREAK_STATUS = 255 };

// A built-in that has run up to `step`. At a poll, NO_BUILTIN stands for the statement that has yet to start.
typedef struct {
    Builtin builtin;
    bool checks_io;
    Step step;
} Progress;

static void advance(Machine *machine) {
    Frame *frame = frames_top(machine);
    frame->at.pc = frames_statement_end(machine->image, frame->at).next;
}

static void suspend(Machine *machine, Progress progress) {
    ARRAY_PUSH(machine->suspended,
               (Suspended){machine->call, progress.builtin, progress.checks_io, machine->depth, .line = 0});
}

static bool start_callback(Machine *machine, Interp *interp, Progress progress) {
    Callback callback = machine->callback;
    uint32_t sp = gate_stack_pointer(machine, interp_stack_pointer(interp));
    if (callback.is_interrupt && sp < frames_running_base(machine) + INTERRUPT_FRAME) {
        machine_error(machine, ERROR_STACK_OVERFLOW, "there is no stack left for an interrupt's handler");
        return false;
    }
    if (gate_call_back(machine, sp, progress.builtin == BUILTIN_INTERRUPT || progress.builtin == BUILTIN_CHAIN)) {
        suspend(machine, progress);
        return true;
    }
    int32_t callee = callback.is_interrupt || callback.is_local
                         ? (int32_t)(frames_routine_at(machine, callback.routine) - machine->image->routines)
                         : frames_find_callee(machine, callback.routine);
    if (callee == NO_ROUTINE) return false;
    uint32_t size = callback.argument_size + routine_linkage_bytes(&machine->image->routines[callee]);
    if (callback.is_local) size += routine_parameter_bytes(&machine->image->routines[callee]) - callback.argument_size;
    if (callback.is_interrupt) size = INTERRUPT_FRAME;
    if (sp < frames_running_base(machine) + size) {
        machine_error(machine, ERROR_STACK_OVERFLOW, "there is no stack left to call %s",
                      machine->image->routines[callee].name);
        return false;
    }
    memcpy(machine->memory + sp - callback.argument_size, &callback.argument, callback.argument_size);
    suspend(machine, progress);
    frames_push(machine, (uint32_t)callee, sp - size);
    if (callback.is_interrupt) frames_save_registers(machine);
    machine->is_at_closed_stub = machine->overlays && machine->closed_stubs[far_segment(callback.routine)];
    return true;
}

static Step resume(Machine *machine, Builtin builtin) {
    return (int)builtin == NO_BUILTIN ? STEP_DONE : builtin_functions[builtin](machine);
}

// Lets the devices act, and then goes on with what was waiting. Returns true if it has entered a handler instead.
static bool attend(Machine *machine, Interp *interp, Progress *progress) {
    BuiltinCall call = machine->call;
    Registers registers = machine->registers;
    uint8_t line;
    progress->step = pc_attend(machine, &line);
    machine->call = call;
    if (progress->step == STEP_DONE)
        progress->step = resume(machine, progress->builtin);
    else if (progress->step == STEP_CALLBACK && !start_callback(machine, interp, *progress))
        progress->step = STEP_ERROR;
    else if (progress->step == STEP_CALLBACK) {
        Suspended *suspended = &machine->suspended.items[machine->suspended.count - 1];
        suspended->line = line;
        suspended->registers = registers;
        return true;
    }
    return false;
}

static bool finish_builtin(Machine *machine, Interp *interp, Progress progress) {
    for (;;) {
        while (progress.step == STEP_WAIT) {
            if ((int)progress.builtin != NO_BUILTIN) pc_sleep(machine);
            if (attend(machine, interp, &progress)) return true;
        }
        if (progress.step == STEP_REMAPPED || progress.step == STEP_SWITCH) progress.step = STEP_DONE;
        if (progress.step == STEP_BREAK) {
            machine->call = (BuiltinCall){.arguments[0].i = BREAK_STATUS};
            progress = (Progress){BUILTIN_HALT, false, builtin_halt(machine)};
        }
        if (progress.step == STEP_HALT) {
            scheduler_halt(machine);
            progress.step = builtin_halt(machine);
        }
        if (progress.step == STEP_DONE && (int)progress.builtin == NO_BUILTIN) return true;
        if (progress.step == STEP_EXIT) return false;
        if (progress.step == STEP_CALLBACK && start_callback(machine, interp, progress)) return true;
        if (progress.step == STEP_DONE && (progress.builtin == BUILTIN_OVERLAY_TRAP || gate_is_ready(machine)))
            return true;
        if (progress.step == STEP_DONE) {
            if (!progress.checks_io || load_u16(machine_anchor(machine, ANCHOR_IN_OUT_RES)) == 0) {
                advance(machine);
                return true;
            }
            system_io_error(machine);
        }
        gate_locate_error(machine);
        os9_prepare_error(machine);
        probe_report(machine, PROBE_ERROR);
        system_raise(machine);
        scheduler_report_error(machine);
        progress = (Progress){BUILTIN_HALT, false, builtin_halt(machine)};
    }
}

// Goes on with whatever in the top frame was waiting for a return.
static bool resume_caller(Machine *machine, Interp *interp) {
    if (gate_is_ready(machine)) return true;
    uint32_t waiting = machine->suspended.count;
    if (waiting == 0 || machine->suspended.items[waiting - 1].depth != machine->depth) {
        advance(machine);
        return true;
    }
    const Suspended *suspended = &machine->suspended.items[--machine->suspended.count];
    machine->call = suspended->call;
    machine->call.answer = machine->result.i;
    if (suspended->line) {
        machine->registers = suspended->registers;
        pc_end_interrupt(machine, suspended->line);
    }
    Progress progress = {suspended->builtin, suspended->checks_io, resume(machine, suspended->builtin)};
    // Ticks that came due meanwhile follow at once.
    if ((int)progress.builtin == NO_BUILTIN) progress.step = STEP_WAIT;
    return finish_builtin(machine, interp, progress);
}

static bool finish_return(Machine *machine, Interp *interp) {
    if (machine->depth == 1) return false;
    if (machine->image->routines[frames_top(machine)->at.routine].flags & ROUTINE_INTERRUPT)
        frames_restore_registers(machine);
    if (!frames_pop(machine))
        return gate_return_elsewhere(machine) || finish_builtin(machine, interp, (Progress){.step = STEP_ERROR});
    return resume_caller(machine, interp);
}

// A call through a pointer may lead to machine code, or to an interrupt's handler, which is how a program chains to it.
static bool chain_or_fail(Machine *machine, Interp *interp) {
    Far address = machine->refused_callee;
    bool is_call = machine->error == ERROR_PROTECTION &&
                   frames_statement_end(machine->image, frames_top(machine)->at).op == OP_CALL_INDIRECT;
    bool is_machine_code = is_call && gate_call_by_pointer(machine, address);
    if (!is_machine_code && !(is_call && pc_is_handler(machine, address)))
        return finish_builtin(machine, interp, (Progress){.step = STEP_ERROR});
    machine->error_text[0] = 0;
    machine->call = (BuiltinCall){.arguments[0].p = address};
    machine->refused_callee = 0;
    return is_machine_code || finish_builtin(machine, interp, (Progress){BUILTIN_CHAIN, false, builtin_chain(machine)});
}

static bool settle(Machine *machine, Interp *interp, Pause pause) {
    switch (pause.reason) {
    case PAUSE_RETURN: return finish_return(machine, interp);
    case PAUSE_POLL:
        return !pc_needs_attention(machine) ||
               finish_builtin(machine, interp, (Progress){(Builtin)NO_BUILTIN, false, STEP_WAIT});
    case PAUSE_ERROR: return chain_or_fail(machine, interp);
    case PAUSE_BUILTIN: {
        Instruction call = frames_statement_end(machine->image, frames_top(machine)->at);
        if (runs_machine_code(call.op) && pause.step == STEP_WAIT) return true;
        if (pause.step == STEP_DECLINED) {
            machine->call.stage = STAGE_PAUSED;
            pause.step = builtin_functions[call.operands[0]](machine);
        }
        return finish_builtin(machine, interp,
                              (Progress){runs_machine_code(call.op) ? BUILTIN_CHAIN : call.operands[0],
                                         call.op == OP_BUILTIN_IO, pause.step});
    }
    default: return true;
    }
}

static bool run_machine_code(Machine *machine, Interp *interp) {
    Step step;
    switch (gate_run(machine, &step)) {
    case GATE_LEFT: return true;
    case GATE_RETURNED: return resume_caller(machine, interp);
    case GATE_POLL: return settle(machine, interp, (Pause){.reason = PAUSE_POLL});
    case GATE_CHAIN:
        if (!finish_builtin(machine, interp, (Progress){BUILTIN_CHAIN, false, builtin_chain(machine)})) return false;
        gate_introduce_caller(machine);
        return true;
    default: return finish_builtin(machine, interp, (Progress){(Builtin)NO_BUILTIN, false, step});
    }
}

bool pause_settle(Machine *machine, Interp *interp, Pause pause) {
    bool goes_on = settle(machine, interp, pause);
    bool may_have_called = pause.reason != PAUSE_POLL && pause.reason != PAUSE_GUARD;
    while (goes_on) {
        if (machine->overlays && overlay_intercepts(machine)) {
            machine->call.stage = STAGE_PAUSED;
            goes_on =
                finish_builtin(machine, interp, (Progress){BUILTIN_OVERLAY_TRAP, false, builtin_overlay_trap(machine)});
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
