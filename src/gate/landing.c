// Machine code that comes back to P-code in an unusual way: by returning from its frame, or by loading SP and BP with
// those of an outer one and jumping.
#include "gate/state.h"
#include "paging/pager.h"

static Code code_of(const Machine *machine, uint32_t number) {
    const Routine *routine = &machine->image->routines[number];
    Pager *pager = pager_of(machine->image);
    if (!routine->code.bytes && pager_has_pages_of(pager, number)) pager_load_routine(pager, number);
    return routine->code.bytes ? routine->code : (Code){0};
}

const Surveyed *gate_survey(Gate *gate, uint32_t routine) {
    const Image *image = gate->machine->image;
    if (!gate->surveyed) gate->surveyed = alloc_zeroed(image->routine_count * sizeof(Surveyed));
    Surveyed *surveyed = &gate->surveyed[routine];
    if (surveyed->survey.notes.count) return surveyed;
    Code code = code_of(gate->machine, routine);
    surveyed->result = NO_RESULT;
    if (code.size) part_survey(image, code, &surveyed->survey);
    ARRAY_EACH (note, surveyed->survey.notes) {
        Instruction last = pcode_statement_end(code, note->pc);
        if (last.op == OP_RETURN_VALUE) surveyed->result = last.type;
    }
    return surveyed;
}

const StatementNote *gate_statement_at(Gate *gate, Position at) {
    const Survey *survey = &gate_survey(gate, at.routine)->survey;
    const StatementNote *note =
        survey->notes.count ? FIND_BY_PC(survey->notes.items, survey->notes.count, at.pc) : NULL;
    return note && note->is_reachable ? note : NULL;
}

// The type of the result that the statement takes.
static unsigned result_wanted(Gate *gate, Position at) {
    const StatementNote *note = gate_statement_at(gate, at);
    Code code = code_of(gate->machine, at.routine);
    Instruction instruction;
    for (uint32_t pc = at.pc; note && pc < note->end && pcode_decode(code, pc, &instruction); pc = instruction.next)
        if (instruction.op == OP_RESULT) return instruction.type;
    return NO_RESULT;
}

static void drop_excursion(Gate *gate) {
    Excursion *excursion = &gate->excursions.items[--gate->excursions.count];
    if (excursion->awaited == AWAITS_ROUTINE) gate_end_call(gate, excursion);
}

static void drop_suspended(Machine *machine) {
    uint8_t line = machine->suspended.items[--machine->suspended.count].line;
    if (line) pc_end_interrupt(machine, line);
}

static void unwind_frames(Gate *gate, uint32_t depth) {
    Machine *machine = gate->machine;
    for (; machine->depth > depth; machine->depth--) {
        while (gate->excursions.count && gate_top(gate)->depth >= machine->depth) drop_excursion(gate);
        const Frame *frame = frames_top(machine);
        const Routine *routine = &machine->image->routines[frame->at.routine];
        if (routine->flags & ROUTINE_HAS_NESTED) machine->display[routine->level] = frame->shadowed;
    }
    while (machine->suspended.count && machine->suspended.items[machine->suspended.count - 1].depth > depth)
        drop_suspended(machine);
}

// Ends the frames above `depth`, and whatever that frame was waiting for.
static void unwind_to_statement(Gate *gate, Position at, uint32_t depth) {
    Machine *machine = gate->machine;
    unwind_frames(gate, depth);
    while (gate->excursions.count && gate_top(gate)->depth >= depth) drop_excursion(gate);
    while (machine->suspended.count && machine->suspended.items[machine->suspended.count - 1].depth >= depth)
        drop_suspended(machine);
    frames_top(machine)->at = at;
    gate->landings++;
}

// Whoever waits for the frame at `depth` gets its result: machine code as it is, a built-in as its type says.
static GateOutcome return_from(Gate *gate, uint32_t depth) {
    Machine *machine = gate->machine;
    unsigned type = gate_survey(gate, machine->frames[depth - 1].at.routine)->result;
    unwind_frames(gate, depth - 1);
    if (gate->excursions.count && gate_top(gate)->depth == machine->depth) gate_top(gate)->handlers_bp = 0;
    Excursion *caller = gate_is_ready(machine) ? gate_top(gate) : NULL;
    if (!caller || caller->awaited != AWAITS_ROUTINE) {
        gate_take_result(gate, type);
        return GATE_RETURNED;
    }
    caller->callee_is_done = true;
    if (!caller->callee_has_copies) caller->stack = x86_stack_top(gate_registers(gate));
    return GATE_RETURNED;
}

static uint32_t depth_of_bp(Gate *gate) {
    const Machine *machine = gate->machine;
    const X86Registers *r = gate_registers(gate);
    uint32_t depth = machine->depth;
    while (depth && machine->frames[depth - 1].bp != r->base[SS] + r->low[BP]) depth--;
    return depth;
}

// Finds the statement whose machine code has the exit that the core has met.
static const StatementNote *owner_of_exit(Gate *gate, uint32_t routine, Instruction *instruction) {
    const Machine *machine = gate->machine;
    const X86Registers *r = gate_registers(gate);
    if (r->segment[CS] != gate_code_segment(machine, &machine->image->routines[routine])) return NULL;
    ARRAY_EACH (note, gate_survey(gate, routine)->survey.notes) {
        *instruction = pcode_statement_end(code_of(machine, routine), note->pc);
        if (note->is_reachable && runs_machine_code(instruction->op) &&
            r->ip - 1 - (uint32_t)instruction->operands[0] < (uint32_t)instruction->operands[1])
            return note;
    }
    return NULL;
}

static bool only_returns(Gate *gate, Position at) {
    Opcode op = pcode_statement_end(code_of(gate->machine, at.routine), at.pc).op;
    return op == OP_RETURN || op == OP_RETURN_VALUE;
}

bool gate_land_at_exit(Gate *gate, GateOutcome *outcome) {
    Machine *machine = gate->machine;
    uint32_t named = depth_of_bp(gate), depth = named;
    Instruction instruction;
    const StatementNote *note = named ? owner_of_exit(gate, machine->frames[named - 1].at.routine, &instruction) : NULL;
    if (!note) note = owner_of_exit(gate, machine->frames[(depth = machine->depth) - 1].at.routine, &instruction);
    if (!note) return false;
    Position at = {machine->frames[depth - 1].at.routine, note->pc}, next = {at.routine, note->end};
    // If it has locals, TP7's exit code takes SP from BP, and so leaves whichever routine that names.
    if (named > 1 && named < depth && machine->image->routines[at.routine].frame_size && only_returns(gate, next)) {
        *outcome = return_from(gate, named);
        return true;
    }
    Visit visit = gate_top(gate)->visit;
    GateEntry entry = gate_top(gate)->entry;
    visit.entry = &entry;
    if (depth == machine->depth && visit.origin == FROM_STATEMENT) leftover_note(gate, &visit, at);
    gate_take_result(gate, instruction.op == OP_ASM ? GATE_EXIT_NUMBER : instruction.type);
    unwind_to_statement(gate, next, depth);
    *outcome = GATE_LEFT;
    return true;
}

// An overlay's code is known by its stub and by where it lies. While it is dropped, returns lead to the stub's start.
static bool is_in_unit_of(const Machine *machine, const Routine *routine, Far address) {
    return far_segment(address) == far_segment(routine->address) ||
           ((routine->flags & ROUTINE_OVERLAID) && far_segment(address) == gate_code_segment(machine, routine));
}

static bool is_return_to(const Machine *machine, const Frame *caller, Far address) {
    const Routine *routine = &machine->image->routines[caller->at.routine];
    bool is_redirected = (routine->flags & ROUTINE_OVERLAID) && address == far_make(far_segment(routine->address), 0);
    return is_redirected || (far_offset(address) == far_offset(frames_return_address(machine, caller->at)) &&
                             is_in_unit_of(machine, routine, address));
}

static bool end_callback(Gate *gate, GateOutcome *outcome) {
    uint32_t count = gate->excursions.count;
    while (count && gate->excursions.items[count - 1].visit.origin != FROM_CALLBACK) count--;
    if (!count) return false;
    uint32_t suspended = gate->excursions.items[count - 1].suspended;
    unwind_frames(gate, gate->excursions.items[count - 1].depth);
    while (gate->excursions.count >= count) drop_excursion(gate);
    while (gate->machine->suspended.count > suspended) drop_suspended(gate->machine);
    gate_take_result(gate, DATA_S32);
    *outcome = GATE_RETURNED;
    return true;
}

// Goes on at the statement of a frame that has this address.
static bool land_in(Gate *gate, uint32_t depth, Far address) {
    const Machine *machine = gate->machine;
    const Frame *frame = &machine->frames[depth - 1];
    const Routine *routine = &machine->image->routines[frame->at.routine];
    Position at = {frame->at.routine, far_offset(address - routine_code_address(routine, 0))};
    if (is_return_to(machine, frame, address))
        at.pc = frames_statement_end(machine->image, frame->at).next;
    else if (!is_in_unit_of(machine, routine, address))
        return false;
    if (!at.pc || (routine->flags & ROUTINE_MACHINE) || !gate_statement_at(gate, at)) return false;
    gate_take_result(gate, result_wanted(gate, at));
    unwind_to_statement(gate, at, depth);
    return true;
}

// The frame that a return address leaves is the newest that SP has passed and that was called from there.
static uint32_t depth_returning_to(Gate *gate, Far address) {
    const Machine *machine = gate->machine;
    uint32_t sp = machine_linear(machine, x86_stack_top(gate_registers(gate))), named = depth_of_bp(gate), found = 0;
    sp += gate_top(gate)->visit.lent;
    for (uint32_t depth = machine->depth; depth > 1 && machine->frames[depth - 1].bp < sp; depth--) {
        if (!is_return_to(machine, &machine->frames[depth - 2], address)) continue;
        if (depth - 1 == named) return depth;
        if (!found) found = depth;
    }
    return found;
}

bool gate_land_at_address(Gate *gate, GateOutcome *outcome) {
    Machine *machine = gate->machine;
    Far address = x86_position(gate_registers(gate));
    if (address == CALLBACK_RETURN) return end_callback(gate, outcome);
    *outcome = GATE_LEFT;
    Visit visit = gate_top(gate)->visit;
    if (visit.origin == FROM_POINTER && is_return_to(machine, frames_top(machine), address)) {
        leftover_note(gate, &visit, frames_top(machine)->at);
        return land_in(gate, machine->depth, address);
    }
    bool ends_handler = visit.home && address == visit.home && machine->depth > 1;
    uint32_t depth = ends_handler ? machine->depth : depth_returning_to(gate, address);
    if (depth) *outcome = return_from(gate, depth);
    if (depth) return true;
    depth = depth_of_bp(gate);
    return depth && land_in(gate, depth, address);
}
