// Calls in their general form: from machine code to a routine, and from P-code to machine code at any address.
#include "base/bounds.h"
#include "gate/state.h"

static void push_word(Gate *gate, uint32_t word) {
    X86Registers *r = gate_registers(gate);
    r->low[SP] = far_offset(r->low[SP] - 2);
    machine_write(gate->machine, x86_stack_top(r), &(uint16_t){(uint16_t)word}, 2);
}

static void push_far(Gate *gate, Far address) {
    push_word(gate, far_segment(address));
    push_word(gate, far_offset(address));
}

static uint32_t word_at(const Machine *machine, Far address) {
    return (uint32_t)load_u16(machine_at(machine, address));
}

// Within an overlay, a near call leads to where the routine lies in the buffer.
static const Routine *routine_at(Machine *machine, Far address) {
    const Image *image = machine->image;
    const Routine *found = frames_routine_at(machine, address);
    const Unit *unit = found ? NULL : gate_unit_at(machine, far_segment(address));
    for (uint32_t i = 0; unit && unit->is_overlaid && !found && i < image->routine_count; i++)
        if ((image->routines[i].flags & ROUTINE_OVERLAID) &&
            image->routines[i].overlay_address == far_make(unit->segment, address))
            found = &image->routines[i];
    return found == &image->routines[image->main] ? NULL : found;
}

// The enclosing routines are those that the static links name, wherever the display points.
static void follow_static_links(Machine *machine, const Routine *routine, uint32_t bp) {
    for (uint32_t base = frames_running_base(machine); routine->level > 1;) {
        uint32_t link = (uint32_t)load_u16(machine->memory + bp + routine_linkage_bytes(routine) - 2);
        routine = &machine->image->routines[routine->parent];
        if (base + link <= bp || link < routine->frame_size) return;
        machine->display[routine->level] = far_make(machine->stack_segment, link);
        bp = base + link;
    }
}

// Pascal frames lie on the program's stack, each below the last. Arguments that are elsewhere are copied there.
// `size` bytes of them are at `arguments`. Returns the callee's BP, or 0 after raising error 202.
static uint32_t place_frame(Gate *gate, uint32_t callee, Far arguments, uint32_t size, uint32_t return_size) {
    Machine *machine = gate->machine;
    Excursion *excursion = gate_top(gate);
    const Frame *frame = frames_top(machine);
    uint32_t base = frames_running_base(machine), at = machine_linear(machine, arguments), linkage = return_size + 2;
    excursion->callee_has_copies = at < base + linkage || at > frame->bp + 2 || at - linkage + 4 > frame->bp;
    if (!excursion->callee_has_copies) return at - linkage;
    uint32_t top = gate_stack_pointer(machine, frame->bp - machine->image->routines[frame->at.routine].frame_size);
    if (top < base + size + linkage) {
        frames_overflow(machine, callee, (uint32_t)most(top, base), size + linkage);
        return 0;
    }
    machine_read(machine, arguments, machine->memory + top - size, size);
    return top - size - linkage;
}

bool gate_call_routine(Gate *gate, GateOutcome *outcome) {
    Machine *machine = gate->machine;
    X86Registers *r = gate_registers(gate);
    Far address = x86_position(r), stack = x86_stack_top(r);
    const Routine *callee = routine_at(machine, address);
    if (!callee) return false;
    uint32_t number = (uint32_t)(callee - machine->image->routines), bp = r->low[BP];
    uint32_t return_size = callee->flags & ROUTINE_FAR ? 4 : 2;
    uint32_t size = routine_linkage_bytes(callee) - 2 - return_size + routine_parameter_bytes(callee);
    // A near routine without parameters can be called far, as in TP7 only by luck.
    uint32_t popped = gate->core.last_way == X86_BY_FAR_CALL || gate->core.last_way == X86_BY_INT ? 4 : return_size;
    Far arguments = far_add(stack, popped);
    Far back = far_make(popped == 4 ? word_at(machine, far_add(stack, 2)) : r->segment[CS], word_at(machine, stack));

    gate_suspend(gate, AWAITS_ROUTINE);
    Excursion *excursion = gate_top(gate);
    excursion->callee = number;
    excursion->callee_is_done = false;
    excursion->position = back;
    excursion->stack = far_add(arguments, size);
    memcpy(excursion->display, machine->display, callee->level * sizeof(Far));
    uint32_t callee_bp = place_frame(gate, number, arguments, size, return_size);
    *outcome = callee_bp ? GATE_LEFT : GATE_STOPPED;
    if (!callee_bp) return true;
    follow_static_links(machine, callee, callee_bp);
    frames_push(machine, number, callee_bp);
    store_u16(machine->memory + callee_bp, (int32_t)bp);
    machine->is_at_closed_stub = machine->overlays && machine->closed_stubs[far_segment(address)];
    return true;
}

void gate_end_call(Gate *gate, Excursion *excursion) {
    Machine *machine = gate->machine;
    memcpy(machine->display, excursion->display, machine->image->routines[excursion->callee].level * sizeof(Far));
}

// Whether the program could mean to run what is there as machine code.
static bool may_run(Machine *machine, Far address) {
    const Routine *routine = frames_routine_at(machine, address);
    return routine ? routine->flags & ROUTINE_MACHINE : !gate_is_foreign(machine, address);
}

// The registers are those of the top frame, and SP is linear.
static Gate *prepare(Machine *machine, Far address, uint32_t sp) {
    Gate *gate = gate_of(machine);
    gate_load_registers(gate);
    x86_set_stack(&gate->core, gate_on_stack(machine, sp));
    x86_go_to(&gate->core, address);
    gate_registers(gate)->low[BP] = frames_top(machine)->bp - frames_running_base(machine);
    gate->core.last_way = X86_BY_FAR_CALL;
    gate->core.last_transfer = 0;
    return gate;
}

static void start(Gate *gate, Visit visit) {
    const Machine *machine = gate->machine;
    gate_start_excursion(gate, visit)->overlay_segment =
        gate_code_segment(machine, &machine->image->routines[frames_top(machine)->at.routine]);
}

bool gate_call_by_pointer(Machine *machine, Far address) {
    const Frame *frame = frames_top(machine);
    const Leftover *leftover = machine->gate ? leftover_of(machine->gate, frame->bp, frame->at.routine) : NULL;
    bool has_surplus = leftover && leftover->surplus;
    if (!may_run(machine, address) && !(has_surplus && pc_is_handler(machine, address))) return false;
    const Routine *routine = &machine->image->routines[frame->at.routine];
    const StatementNote *note = gate_statement_at(gate_of(machine), frame->at);
    if (!note) return false;
    uint32_t taken = note->pushed - note->after, sp = frame->bp - routine->frame_size - note->pushed;
    if (routine->flags & ROUTINE_ALLOCATES) { // the arguments move below what it has allocated, as for an asm block
        uint32_t room = gate_survey(machine->gate, frame->at.routine)->survey.most_pushed;
        uint32_t lower = frame->bp - routine->frame_size - room - frame->allocated - taken;
        memmove(machine->memory + lower, machine->memory + sp, taken);
        sp = lower;
    }
    Gate *gate = prepare(machine, address, sp);
    Visit visit = {.origin = FROM_POINTER, .bp = frame->bp, .expected_sp = sp + taken};
    x86_set_segment(&gate->core, DS, machine->image->data_segment);
    leftover_restore(gate, &visit, frame->at, taken);
    push_far(gate, far_make(far_segment(routine->address), frames_return_address(machine, frame->at)));
    start(gate, visit);
    return true;
}

bool gate_call_back(Machine *machine, uint32_t sp, bool keeps_data_segment) {
    const Callback *callback = &machine->callback;
    const Routine *routine = frames_routine_at(machine, callback->routine);
    bool is_pascals = routine && (callback->is_interrupt ? routine->flags & ROUTINE_INTERRUPT
                                                         : routine_is_callable_by_address(machine->image, routine));
    if (is_pascals || callback->is_local || (!callback->is_interrupt && !may_run(machine, callback->routine)))
        return false;
    uint16_t bp = machine->registers.bp;
    Gate *gate = prepare(machine, callback->routine, sp);
    X86Registers *r = gate_registers(gate);
    if (keeps_data_segment) r->low[BP] = bp;
    if (!keeps_data_segment) x86_set_segment(&gate->core, DS, machine->image->data_segment);
    if (callback->argument_size == 4) push_word(gate, far_segment((Far)callback->argument));
    if (callback->argument_size) push_word(gate, (uint32_t)callback->argument);
    if (callback->is_interrupt) {
        push_word(gate, x86_flags(r));
        r->control &= ~(X86_INTERRUPTS | X86_TRAP);
    }
    push_far(gate, CALLBACK_RETURN);
    start(gate, (Visit){.origin = FROM_CALLBACK, .bp = frames_top(machine)->bp, .expected_sp = sp});
    gate_top(gate)->suspended++;
    return true;
}

// Only a program with machine code is taken to mean it. In any other, an index has run past a local array.
bool gate_return_elsewhere(Machine *machine) {
    const Frame *frame = frames_top(machine);
    const Routine *routine = &machine->image->routines[frame->at.routine];
    if (!machine->image->units[routine->unit].machine_size) return false;
    const uint8_t *linkage = machine->memory + frame->bp;
    uint32_t segment =
        routine->flags & ROUTINE_FAR ? (uint32_t)load_u16(linkage + 4) : gate_code_segment(machine, routine);
    uint32_t sp = frame->bp + routine_linkage_bytes(routine) + routine_parameter_bytes(routine);
    Gate *gate = prepare(machine, far_make(segment, (uint32_t)load_u16(linkage + 2)), sp);
    gate_registers(gate)->low[BP] = (uint32_t)load_u16(linkage);
    x86_set_segment(&gate->core, DS, machine->image->data_segment);
    gate->core.last_way = X86_BY_RETURN;
    gate_give_result(gate, gate_survey(gate, frame->at.routine)->result);
    start(gate, (Visit){.origin = FROM_RETURN, .bp = frame->bp, .expected_sp = frame->bp});
    return true;
}
