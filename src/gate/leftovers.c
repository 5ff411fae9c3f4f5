// Machine code that leaves the stack changed. P-code goes on with the stack that it expects, and the change waits here
// for the frame's next machine code.
#include "base/bounds.h"
#include "gate/state.h"

// Those of deeper frames are forgotten, since they have returned.
static Leftover *newest_from(Gate *gate, uint32_t bp) {
    while (gate->leftovers.count && gate->leftovers.items[gate->leftovers.count - 1].frame_bp < bp)
        gate->leftovers.count--;
    return gate->leftovers.count ? &gate->leftovers.items[gate->leftovers.count - 1] : NULL;
}

Leftover *leftover_of(Gate *gate, uint32_t bp, uint32_t routine) {
    Leftover *leftover = newest_from(gate, bp);
    if (!leftover || leftover->frame_bp != bp) return NULL;
    if (leftover->at.routine == routine) return leftover;
    gate->leftovers.count--;
    return NULL;
}

// A routine may return with words still pushed, and be called again. So only the newest are kept.
void leftover_note(Gate *gate, const Visit *visit, Position at) {
    const Machine *machine = gate->machine;
    const X86Registers *r = gate_registers(gate);
    uint32_t sp = r->base[SS] + r->low[SP], surplus = visit->expected_sp - sp;
    bool keeps_frame = r->segment[SS] == machine->stack_segment && r->base[SS] + r->low[BP] == visit->bp;
    bool has_pushed = keeps_frame && sp < visit->expected_sp;
    if (has_pushed && visit->origin == FROM_STATEMENT && visit->entry->taken) return; // they are its own arguments
    if (!has_pushed && visit->origin == FROM_POINTER) return;
    if (leftover_of(gate, visit->bp, at.routine)) gate->leftovers.count--;
    ARRAY_PUSH(gate->leftovers, (Leftover){visit->bp,
                                           at,
                                           x86_stack_top(r),
                                           (uint16_t)r->low[BP],
                                           (uint16_t)r->segment[DS],
                                           has_pushed ? surplus : 0,
                                           {0}});
    Leftover *leftover = &gate->leftovers.items[gate->leftovers.count - 1];
    leftover->surplus = (uint32_t)least(leftover->surplus, MOST_SURPLUS);
    memcpy(leftover->bytes, machine->memory + sp, leftover->surplus);
}

// Puts the surplus under the `covering` bytes on top of the stack.
static bool insert_surplus(Gate *gate, const Leftover *leftover, uint32_t covering) {
    X86Registers *r = gate_registers(gate);
    if (r->low[SP] < leftover->surplus) return false;
    r->low[SP] -= leftover->surplus;
    uint8_t *top = gate->machine->memory + r->base[SS] + r->low[SP];
    memmove(top, top + leftover->surplus, covering);
    memcpy(top + covering, leftover->bytes, leftover->surplus);
    return true;
}

// Anything but a surplus holds only further on in the routine: an earlier statement may be of a later call.
void leftover_restore(Gate *gate, Visit *visit, Position at, uint32_t arguments) {
    const Leftover *leftover = leftover_of(gate, visit->bp, at.routine);
    bool is_macro = visit->origin == FROM_STATEMENT && arguments;
    if (!leftover || is_macro || (!leftover->surplus && visit->origin == FROM_POINTER)) return;
    gate->leftovers.count--;
    if (at.pc > leftover->at.pc) x86_set_segment(&gate->core, DS, leftover->ds);
    if (leftover->surplus) {
        insert_surplus(gate, leftover, arguments);
    } else if (at.pc > leftover->at.pc) {
        x86_set_stack(&gate->core, leftover->stack);
        gate_registers(gate)->low[BP] = leftover->bp;
    }
}

static uint32_t pushed_by_call(const Routine *callee) {
    return routine_linkage_bytes(callee) - 2 + routine_parameter_bytes(callee);
}

static Leftover *leftover_of_caller(Gate *gate, uint32_t bp) {
    Leftover *leftover = newest_from(gate, bp);
    return leftover && leftover->frame_bp == bp ? leftover : NULL;
}

// A machine routine may pop what its caller's machine code pushed, as a handler pops the flags.
void leftover_lend(Gate *gate, Visit *visit, const Routine *callee) {
    const X86Registers *r = gate_registers(gate);
    uint32_t callers_bp = r->base[SS] + r->low[BP];
    const Leftover *leftover = callers_bp > visit->bp ? leftover_of_caller(gate, callers_bp) : NULL;
    if (leftover && insert_surplus(gate, leftover, pushed_by_call(callee))) visit->lent = leftover->surplus;
}

void leftover_reclaim(Gate *gate, const Visit *visit, const Routine *callee) {
    const X86Registers *r = gate_registers(gate);
    Leftover *leftover = leftover_of_caller(gate, r->base[SS] + r->low[BP]);
    uint32_t popped = r->base[SS] + r->low[SP] - (visit->bp + 2 - visit->lent + pushed_by_call(callee));
    if (!leftover || !popped || popped > leftover->surplus) return;
    leftover->surplus -= popped;
    memmove(leftover->bytes, leftover->bytes + popped, leftover->surplus);
    if (!leftover->surplus) gate->leftovers.count--;
}
