// Seeing a built-in through its waits, callbacks and errors.
#include "engine/progress.h"

#include "gate/gate.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "os9/runtime/rules.h"
#include "pc/run.h"
#include "process/scheduler.h"
#include "system/system.h"

enum { BREAK_STATUS = 255 };

static void advance(Machine *machine) {
    Frame *frame = frames_top(machine);
    frame->at.pc = frames_statement_end(machine->image, frame->at).next;
}

static void suspend(Machine *machine, Progress progress) {
    ARRAY_PUSH(machine->suspended,
               (Suspended){machine->call, progress.builtin, progress.checks_io, machine->depth, .line = 0});
}

// From SP down to the callee's BP.
static uint32_t frame_size(Callback callback, const Routine *callee) {
    if (callback.is_interrupt) return INTERRUPT_FRAME;
    return (callback.is_local ? routine_parameter_bytes(callee) : callback.argument_size) +
           routine_linkage_bytes(callee);
}

// Returns false after setting the machine's error.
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
    const Routine *routine = &machine->image->routines[callee];
    uint32_t size = frame_size(callback, routine);
    if (sp < frames_running_base(machine) + size) {
        machine_error(machine, ERROR_STACK_OVERFLOW, "there is no stack left to call %s", routine->name);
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
    return builtin == NO_BUILTIN ? STEP_DONE : builtin_functions[builtin](machine);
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

static void report_error(Machine *machine) {
    gate_locate_error(machine);
    os9_prepare_error(machine);
    probe_report(machine, PROBE_ERROR);
    system_raise(machine);
    scheduler_report_error(machine);
}

Progress progress_start(Machine *machine, Builtin builtin) {
    return (Progress){builtin, false, builtin_functions[builtin](machine)};
}

bool progress_finish(Machine *machine, Interp *interp, Progress progress) {
    for (;;) {
        while (progress.step == STEP_WAIT) {
            if (progress.builtin != NO_BUILTIN) pc_sleep(machine);
            if (attend(machine, interp, &progress)) return true;
        }
        if (progress.step == STEP_REMAPPED || progress.step == STEP_SWITCH) progress.step = STEP_DONE;
        if (progress.step == STEP_BREAK) {
            machine->call = (BuiltinCall){.arguments[0].i = BREAK_STATUS};
            progress = progress_start(machine, BUILTIN_HALT);
        }
        if (progress.step == STEP_HALT) {
            scheduler_halt(machine);
            progress.step = builtin_halt(machine);
        }
        if (progress.step == STEP_DONE && progress.builtin == NO_BUILTIN) return true;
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
        report_error(machine);
        progress = progress_start(machine, BUILTIN_HALT);
    }
}

bool progress_resume_caller(Machine *machine, Interp *interp) {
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
    if (progress.builtin == NO_BUILTIN) progress.step = STEP_WAIT;
    return progress_finish(machine, interp, progress);
}
