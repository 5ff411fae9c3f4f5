// Running an excursion from stop to stop: interrupts, polls, idleness and errors.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/bounds.h"
#include "dos/dos.h"
#include "gate/state.h"
#include "host/terminal.h"

enum { STOP_FUEL = 100, TESTED_STEPS = 150, IDLE_REPEATS = 3 };

bool gate_has_excursions(const Machine *machine) {
    return machine->gate && machine->gate->excursions.count;
}

bool gate_is_ready(const Machine *machine) {
    const Gate *gate = machine->gate;
    if (!gate || !gate->excursions.count) return false;
    const Excursion *top = gate_top(gate);
    return top->awaited == AWAITS_START || (top->depth == machine->depth && top->suspended == machine->suspended.count);
}

uint32_t gate_stack_pointer(const Machine *machine, uint32_t sp) {
    const Gate *gate = machine->gate;
    for (uint32_t i = gate ? gate->excursions.count : 0; i-- > 0 && gate->excursions.items[i].depth == machine->depth;)
        sp = (uint32_t)least(sp, gate->excursions.items[i].lowest_sp);
    return sp;
}

// Far calls out of the overlay have left its segment on the stack: on top, or along the chain of BPs.
static void follow_overlay(Gate *gate, Excursion *excursion) {
    Machine *machine = gate->machine;
    const Frame *frame = frames_top(machine);
    uint32_t old = excursion->overlay_segment;
    uint32_t new = gate_code_segment(machine, &machine->image->routines[frame->at.routine]);
    if (old == new) return;
    excursion->overlay_segment = new;
    if (far_segment(excursion->position) == old) {
        excursion->position = far_make(new, excursion->position);
        return;
    }
    uint8_t *stack = machine_segment(machine, far_segment(excursion->stack));
    uint32_t sp = far_offset(excursion->stack), top = frame->bp - frames_running_base(machine);
    if ((uint32_t)load_u16(stack + sp + 2) == old) store_u16(stack + sp + 2, (int32_t) new);
    for (uint32_t bp = excursion->registers.bp; bp >= sp && bp < top; sp = bp + 1, bp = (uint32_t)load_u16(stack + bp))
        if ((uint32_t)load_u16(stack + bp + 4) == old) store_u16(stack + bp + 4, (int32_t) new);
}

void gate_introduce_caller(Machine *machine) {
    Excursion *caller = gate_top(machine->gate);
    const Frame *frame = frames_top(machine);
    if (caller->depth + 1 != machine->depth || caller->keeps_interrupts ||
        !(machine->image->routines[frame->at.routine].flags & ROUTINE_INTERRUPT))
        return;
    caller->handlers_bp = frame->bp;
    store_u16(machine->memory + frame->bp, caller->registers.bp);
    store_s32(machine->memory + frame->bp + INTERRUPT_RETURN, (int32_t)caller->position);
}

// The ROM gives back the arithmetic flags, and an interrupt procedure all that it likes.
static void end_handler(Machine *machine, Excursion *excursion) {
    if (excursion->handlers_bp) {
        machine->registers.bp = (uint16_t)load_u16(machine->memory + excursion->handlers_bp);
        excursion->position = (Far)load_s32(machine->memory + excursion->handlers_bp + INTERRUPT_RETURN);
    }
    excursion->handlers_bp = 0;
    uint16_t kept = excursion->keeps_interrupts ? X86_INTERRUPTS : 0;
    machine->registers.flags = (machine->registers.flags & ~kept) | (excursion->registers.flags & kept);
}

static void resume(Gate *gate) {
    Machine *machine = gate->machine;
    Excursion *excursion = gate_top(gate);
    Awaited awaited = excursion->awaited;
    if (awaited == AWAITS_START) {
        excursion->depth = machine->depth;
        memcpy(machine->memory + excursion->visit.bp, excursion->linkage,
               least(excursion->entry.frame_top, sizeof excursion->linkage));
    }
    if (awaited == AWAITS_DEVICES) machine->registers = excursion->registers;
    if (awaited == AWAITS_HANDLER) end_handler(machine, excursion);
    if (awaited == AWAITS_ROUTINE) {
        machine->registers.bp = excursion->registers.bp;
        machine->registers.ds = excursion->registers.ds;
        gate_end_call(gate, excursion);
    }
    if (awaited == AWAITS_HANDLER || awaited == AWAITS_ROUTINE) gate->core.last_way = X86_BY_RETURN;
    excursion->awaited = AWAITS_DEVICES;
    follow_overlay(gate, excursion);
    gate_load_registers(gate);
    x86_go_to(&gate->core, excursion->position);
    x86_set_stack(&gate->core, excursion->stack);
    if (awaited == AWAITS_ROUTINE && !excursion->callee_is_done)
        gate_give_result(gate, gate_survey(gate, excursion->callee)->result);
    gate->core.home = excursion->visit.home;
    gate_heed(gate, 0);
}

// Code is idle if it keeps coming back to the same registers, having changed nothing.
static void start_idle_test(Gate *gate) {
    gate->idle_test =
        (IdleTest){TESTED_STEPS, 0, gate->core.alterations, pc_key_polls(gate->machine), *gate_registers(gate)};
}

static X86Stop step_in_idle_test(Gate *gate) {
    IdleTest *test = &gate->idle_test;
    test->steps_left--;
    X86Stop stop = x86_step(&gate->core);
    X86Registers now = *gate_registers(gate);
    x86_set_flags(&now, x86_flags(&now));
    if (gate->core.alterations != test->alterations) test->steps_left = 0;
    if (stop || !test->steps_left) return stop;
    // The first turn may yet set registers that the others leave alone.
    if (test->steps_left == TESTED_STEPS * 3 / 4 && !test->repeats)
        test->registers = now;
    else if (memcmp(&now, &test->registers, sizeof now) == 0)
        test->repeats++;
    return test->repeats == IDLE_REPEATS ? X86_HALTED : X86_RUNNING;
}

static X86Stop run_core(Gate *gate) {
    X86Core *core = &gate->core;
    X86Stop stop = X86_RUNNING;
    while (!stop && gate->idle_test.steps_left) stop = step_in_idle_test(gate);
    if (stop) return stop;
    core->fuel = gate->fuel;
    stop = x86_run(core);
    if (pc_counts_work(gate->machine)) pc_count_work(gate->machine, (uint32_t)(gate->fuel - core->fuel));
    gate->fuel = core->fuel - STOP_FUEL;
    return stop;
}

static GateOutcome poll(Gate *gate, bool is_idle) {
    // With nobody at the keyboard, an endless loop in the sandbox must use up its processor time.
    if (is_idle && (!gate->machine->dos->fence || terminal_is_input()))
        pc_doze(gate->machine, gate->idle_test.steps_left ? gate->idle_test.key_polls : pc_key_polls(gate->machine));
    gate->fuel = GATE_SLICE;
    gate->landings = 0;
    start_idle_test(gate);
    gate_suspend(gate, AWAITS_DEVICES);
    gate->core.polls_at_sti = !(gate->machine->registers.flags & FLAG_INTERRUPTS);
    return GATE_POLL;
}

// Whether a service only tells what the user or the clock has done.
static bool is_inquiry(uint8_t vector, const Registers *r) {
    enum { KEYBOARD = 0x16, TIME = 0x1A, DOS = 0x21, DOS_IDLE = 0x28, MULTIPLEX = 0x2F, MOUSE = 0x33 };
    enum { DIRECT_CONSOLE = 0x06, CHECK_INPUT = 0x0B, GET_TIME = 0x2C };
    if (vector == DOS) return r->ah == CHECK_INPUT || r->ah == GET_TIME || (r->ah == DIRECT_CONSOLE && r->dl == 0xFF);
    return vector == KEYBOARD || vector == TIME || vector == DOS_IDLE || vector == MULTIPLEX || vector == MOUSE;
}

// The handler's IRET is done first, so that it finds the caller's flags.
static GateOutcome call_handler(Gate *gate) {
    Machine *machine = gate->machine;
    X86Registers *r = gate_registers(gate);
    Far handler = x86_position(r);
    uint16_t pushed[3];
    machine_read(machine, x86_stack_top(r), pushed, sizeof pushed);
    bool is_in_rom = pc_is_rom_handler(handler);
    uint8_t vector = (uint8_t)handler;
    bool leaves_flags = is_in_rom && (vector == 0x25 || vector == 0x26); // as DOS's sector functions do
    r->low[SP] = far_offset(r->low[SP] + (leaves_flags ? sizeof(Far) : sizeof pushed));
    x86_go_to(&gate->core, far_make(pushed[1], pushed[0]));
    x86_set_flags(r, pushed[2]);
    gate_suspend(gate, AWAITS_HANDLER);
    // The ROM's services enable interrupts, but for those of the timer and the keyboard.
    gate_top(gate)->keeps_interrupts = is_in_rom;
    if (is_in_rom && vector >= 0x10 && vector != 0x1C) registers_set_flag(&machine->registers, FLAG_INTERRUPTS, true);
    if (!is_in_rom || !is_inquiry(vector, &machine->registers)) gate->core.alterations++;
    machine->call.arguments[0].p = handler;
    machine->call.stage = 0;
    return GATE_CHAIN;
}

static GateOutcome fail_by_fault(Gate *gate, uint8_t vector) {
    Machine *machine = gate->machine;
    const uint8_t *bytes = machine_at(machine, gate->core.last_transfer);
    if (vector == X86_VECTOR_DIVIDE)
        machine_error(machine, ERROR_DIVISION_BY_ZERO, "a division in machine code has no quotient that fits");
    else if (vector == X86_VECTOR_BOUND)
        machine_error(machine, ERROR_RANGE, "BOUND has found an index out of bounds");
    else
        machine_error(machine, ERROR_PROTECTION,
                      "the bytes $%02X $%02X $%02X at %04X:%04X are no instruction of a 386 in real mode", bytes[0],
                      bytes[1], bytes[2], far_segment(gate->core.last_transfer), far_offset(gate->core.last_transfer));
    return GATE_STOPPED;
}

static GateOutcome fail_in_fpu(Gate *gate) {
    unsigned exception = gate->core.number;
    if (exception == X87_ZERO_DIVIDE)
        machine_error(gate->machine, ERROR_DIVISION_BY_ZERO, "an 8087 instruction has divided by zero");
    else if (exception == X87_OVERFLOW)
        machine_error(gate->machine, ERROR_FLOAT_OVERFLOW, "the result of an 8087 instruction is too large");
    else
        machine_error(gate->machine, ERROR_INVALID_FLOAT, "%s",
                      exception & X87_STACK_FAULT ? "the 8087's stack is full, or an operand on it is empty"
                                                  : "the result of an 8087 instruction is not defined");
    gate->core.cpu.fpu.used = 0;
    return GATE_STOPPED;
}

static GateOutcome arrive(Gate *gate) {
    Machine *machine = gate->machine;
    Far address = x86_position(gate_registers(gate));
    X86Way way = gate->core.last_way;
    if (way == X86_BY_FAULT && pc_is_rom_handler(address)) return fail_by_fault(gate, (uint8_t)address);
    if (pc_is_handler(machine, address)) return call_handler(gate);
    gate->core.alterations++;
    // Where a unit has only stubs in memory, a return address can be another routine's too.
    GateOutcome outcome;
    bool may_return = way == X86_BY_RETURN || way == X86_BY_JUMP;
    if (may_return) gate_store_registers(gate);
    if ((may_return && gate_land_at_address(gate, &outcome)) || gate_call_routine(gate, &outcome)) return outcome;
    machine_error(machine, ERROR_PROTECTION, "machine code has %s to %04X:%04X, %s",
                  way == X86_BY_RETURN ? "returned"
                  : way == X86_BY_JUMP ? "jumped"
                                       : "made a call",
                  far_segment(address), far_offset(address),
                  !address ? "which is nil"
                  : !may_return || !gate_unit_at(machine, far_segment(address))
                      ? "where there is no code"
                      : "which is not in the routine whose frame SS:BP names; only the program's own "
                        "stack can hold Pascal frames");
    return GATE_STOPPED;
}

static bool finish_statement(Gate *gate, X86Stop stop) {
    Excursion *excursion = gate_top(gate);
    excursion->visit.entry = &excursion->entry;
    if (excursion->visit.origin != FROM_STATEMENT || !gate_finish(gate, &excursion->visit, stop)) return false;
    Frame *frame = frames_top(gate->machine);
    frame->at.pc = frames_statement_end(gate->machine->image, frame->at).next;
    gate->excursions.count--;
    gate_store_registers(gate);
    return true;
}

GateOutcome gate_run(Machine *machine, Step *step) {
    Gate *gate = machine->gate;
    X86Stop stop = gate_top(gate)->awaited == AWAITS_START ? gate_top(gate)->stop : X86_RUNNING;
    resume(gate);
    if (!stop || stop == X86_AT_STALE) stop = gate->fuel < 0 ? X86_AT_POLL : run_core(gate);
    *step = stop == X86_PORT_FAILED ? gate->port_step : STEP_ERROR;
    gate_top(gate)->culprit = stop == X86_AT_FOREIGN ? gate->core.last_transfer : x86_position(gate_registers(gate));
    if (stop == X86_AT_POLL || stop == X86_HALTED) return poll(gate, stop == X86_HALTED);
    gate->core.polls_at_sti = false;
    if (finish_statement(gate, stop)) return GATE_LEFT;
    if (stop == X86_AT_FOREIGN) return arrive(gate);
    gate_suspend(gate, AWAITS_DEVICES);
    GateOutcome outcome = GATE_STOPPED;
    if (stop == X86_FPU_FAILED) return fail_in_fpu(gate);
    if (stop == X86_AT_EXIT && !gate_land_at_exit(gate, &outcome))
        machine_error(machine, ERROR_PROTECTION,
                      "machine code has come to the end of an asm block whose routine SS:BP does not name");
    return outcome;
}

void gate_locate_error(Machine *machine) {
    machine->machine_code_line = (SourceLine){0};
    if (!gate_is_ready(machine)) return;
    Far culprit = gate_top(machine->gate)->culprit;
    const Unit *unit = gate_unit_at(machine, far_segment(culprit));
    if (unit && unit->machine_lines.size && unit_has_machine_code_at(unit, far_offset(culprit), 0))
        machine->machine_code_line =
            image_source_line(machine->image, &(Routine){.lines = unit->machine_lines}, far_offset(culprit));
}

uint64_t gate_activity(const Machine *machine) {
    const Image *image = machine->image;
    if (!machine->gate) return 0;
    uint64_t hash = 0;
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (unit->machine_code.size)
            hash = XXH3_64bits_withSeed(machine_segment(machine, unit->segment), unit->machine_size, hash);
    return hash;
}
