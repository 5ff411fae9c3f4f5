// Entering machine code from P-code, and its usual way back.
#include "base/bounds.h"
#include "gate/state.h"
#include "ops/real.h"

enum { MOST_LANDINGS = 1000 };

GateEntry gate_entry(const Image *image, const Body *body, const Statement *statement) {
    const Routine *routine = body->routine;
    const Node *root = statement->root;
    uint32_t number = (uint32_t)(routine - image->routines);
    return (GateEntry){
        .at = {number, statement->pc},
        .offset = (uint32_t)root->operands[0],
        .size = (uint32_t)root->operands[1],
        .result = root->op == OP_ASM ? GATE_EXIT_NUMBER : root->type,
        .arguments_depth = (uint32_t)-pushed_offset(body, statement->pushed),
        .taken = pushed_bytes(statement->pushed) - pushed_bytes(statement->after),
        .stack_depth = body_stack_depth(body, statement->pushed),
        .frame_top = number == image->main ? 2 : routine_linkage_bytes(routine) + routine_parameter_bytes(routine)};
}

#define EACH_WORD_REGISTER(X) X(ax, AX) X(bx, BX) X(cx, CX) X(dx, DX) X(bp, BP) X(si, SI) X(di, DI)

OP void load_registers(Gate *gate) {
    const Registers *words = &gate->machine->registers;
    X86Registers *r = gate_registers(gate);
#define LOAD(name, NAME) r->low[NAME] = words->name;
    EACH_WORD_REGISTER(LOAD)
    x86_set_segment(&gate->core, DS, words->ds);
    x86_set_segment(&gate->core, ES, words->es);
    x86_set_flags(r, words->flags);
}

void gate_load_registers(Gate *gate) {
    load_registers(gate);
}

void gate_store_registers(Gate *gate) {
    Registers *words = &gate->machine->registers;
    const X86Registers *r = gate_registers(gate);
#define STORE(name, NAME) words->name = (uint16_t)r->low[NAME];
    EACH_WORD_REGISTER(STORE)
    words->ds = (uint16_t)r->segment[DS];
    words->es = (uint16_t)r->segment[ES];
    words->flags = (uint16_t)x86_flags(r);
}

void gate_take_result(Gate *gate, unsigned type) {
    const uint32_t *words = gate_registers(gate)->low;
    Value *result = &gate->machine->result;
    X87 *fpu = &gate->core.cpu.fpu;
    switch (type) {
    case DATA_U8: result->i = (uint8_t)words[AX]; break;
    case DATA_S8: result->i = (int32_t)((words[AX] & 0xFF) ^ 0x80) - 0x80; break;
    case DATA_U16: result->i = (uint16_t)words[AX]; break;
    case DATA_S16: result->i = (int16_t)words[AX]; break;
    case DATA_S32: result->p = far_make(words[DX], words[AX]); break;
    case DATA_REAL: result->f = load_real((const uint8_t *)(uint16_t[4]){words[AX], words[BX], words[DX]}); break;
    case DATA_SINGLE: result->f = (float)x87_pop(fpu); break;
    case DATA_DOUBLE: result->f = (double)x87_pop(fpu); break;
    case DATA_EXTENDED:
    case DATA_COMP: result->x = x87_pop(fpu); break;
    case GATE_EXIT_NUMBER: result->i = (int32_t)gate->core.number; break;
    default: break;
    }
}

void gate_give_result(Gate *gate, unsigned type) {
    uint32_t *words = gate_registers(gate)->low;
    const Value *result = &gate->machine->result;
    if (type == DATA_REAL) {
        uint16_t parts[4] = {0};
        store_real((uint8_t *)parts, result->f);
        words[AX] = parts[0], words[BX] = parts[1], words[DX] = parts[2];
    } else if (type <= DATA_S32) {
        words[AX] = far_offset(result->p);
        if (type == DATA_S32) words[DX] = far_segment(result->p);
    } else if (type < DATA_TYPE_COUNT) {
        x87_push(&gate->core.cpu.fpu, data_types[type].kind == 'f' ? result->f : result->x);
    }
}

// The routine may have used the bytes of its return address for something else.
OP bool finish_routine(Gate *gate, const Visit *visit, const Routine *routine) {
    if (x86_position(gate_registers(gate)) != visit->home) return false;
    if (UNLIKELY(visit->lent)) leftover_reclaim(gate, visit, routine);
    store_u16(gate->machine->memory + visit->bp + 2, (int32_t)far_offset(visit->home));
    return true;
}

OP bool finish_block(Gate *gate, const Visit *visit, const Routine *routine) {
    const Machine *machine = gate->machine;
    const X86Registers *r = gate_registers(gate);
    const GateEntry *entry = visit->entry;
    if (r->ip - 1 - entry->offset >= entry->size || r->segment[CS] != gate_code_segment(machine, routine)) return false;
    bool is_tidy = r->base[SS] + r->low[SP] == visit->expected_sp && r->segment[DS] == machine->image->data_segment;
    if (UNLIKELY(r->low[BP] != visit->bp - frames_running_base(machine))) return false;
    if (UNLIKELY(!is_tidy)) leftover_note(gate, visit, entry->at);
    return true;
}

OP bool finish(Gate *gate, const Visit *visit, X86Stop stop) {
    const Routine *routine = &gate->machine->image->routines[visit->entry->at.routine];
    bool is_over = routine->flags & ROUTINE_MACHINE ? stop == X86_AT_FOREIGN && finish_routine(gate, visit, routine)
                                                    : stop == X86_AT_EXIT && finish_block(gate, visit, routine);
    if (is_over) gate_take_result(gate, visit->entry->result);
    return is_over;
}

bool gate_finish(Gate *gate, const Visit *visit, X86Stop stop) {
    return finish(gate, visit, stop);
}

static bool lies_in_stack(const Machine *machine, uint32_t linear) {
    return linear - frames_running_base(machine) <= machine->stack_size;
}

// Code that has moved to a stack of its own still needs what it had pushed before.
void gate_suspend(Gate *gate, Awaited awaited) {
    Machine *machine = gate->machine;
    Excursion *excursion = gate_top(gate);
    gate_store_registers(gate);
    excursion->awaited = awaited;
    excursion->registers = machine->registers;
    excursion->position = x86_position(gate_registers(gate));
    excursion->stack = x86_stack_top(gate_registers(gate));
    uint32_t sp = machine_linear(machine, excursion->stack), left = machine_linear(machine, gate->core.last_stack);
    if (lies_in_stack(machine, sp))
        excursion->lowest_sp = sp;
    else if (lies_in_stack(machine, left))
        excursion->lowest_sp = (uint32_t)least(excursion->lowest_sp, left);
}

Excursion *gate_start_excursion(Gate *gate, Visit visit) {
    const Machine *machine = gate->machine;
    ARRAY_PUSH(gate->excursions, (Excursion){.visit = visit,
                                             .depth = machine->depth,
                                             .suspended = machine->suspended.count,
                                             .lowest_sp = visit.expected_sp});
    gate_suspend(gate, AWAITS_DEVICES);
    return gate_top(gate);
}

// The depth is not known until the engine has paused. Native code rewrites the frame's linkage as it leaves.
static __attribute__((noinline)) Step go_on_later(Gate *gate, const Visit *visit, X86Stop stop) {
    Excursion *excursion = gate_start_excursion(gate, *visit);
    const Routine *routine = &gate->machine->image->routines[visit->entry->at.routine];
    excursion->entry = *visit->entry;
    excursion->awaited = AWAITS_START;
    excursion->stop = stop;
    excursion->overlay_segment = gate_code_segment(gate->machine, routine);
    memcpy(excursion->linkage, gate->machine->memory + visit->bp, sizeof excursion->linkage);
    return STEP_WAIT;
}

OP void start_routine(Gate *gate, Visit *visit, const Routine *routine) {
    const uint8_t *linkage = gate->machine->memory + visit->bp;
    X86Registers *r = gate_registers(gate);
    r->low[BP] = (uint32_t)load_u16(linkage);
    r->low[SP] = visit->bp + 2 - r->base[SS];
    visit->expected_sp = visit->bp;
    visit->home = far_make(routine->flags & ROUTINE_FAR ? (uint32_t)load_u16(linkage + 4) : r->segment[CS],
                           (uint32_t)load_u16(linkage + 2));
    if (UNLIKELY(gate->leftovers.count)) leftover_lend(gate, visit, routine);
}

// A routine that allocates keeps its arguments above what it has allocated, so those to be popped move down.
OP void start_block(Gate *gate, Visit *visit, const Routine *routine, uint32_t allocated) {
    const GateEntry *entry = visit->entry;
    X86Registers *r = gate_registers(gate);
    uint8_t *memory = gate->machine->memory;
    uint32_t sp = visit->bp - entry->stack_depth;
    if (UNLIKELY(routine->flags & ROUTINE_ALLOCATES)) {
        sp -= allocated + entry->taken;
        memmove(memory + sp, memory + visit->bp - entry->arguments_depth, entry->taken);
    }
    r->low[BP] = visit->bp - r->base[SS];
    r->low[SP] = sp - r->base[SS];
    visit->expected_sp = sp + entry->taken;
    if (UNLIKELY(routine->flags & ROUTINE_INTERRUPT))
        visit->home = (Far)load_s32(memory + visit->bp + INTERRUPT_RETURN);
    if (UNLIKELY(gate->leftovers.count)) leftover_restore(gate, visit, entry->at, entry->taken);
}

// Code that loads only CL, as ZZT's does, relies on the string copy or library call before it, which leaves CX zero.
// A routine's later blocks get what the earlier ones left.
OP void guess_count(Gate *gate, const Routine *routine, Position at) {
    bool is_first = at.routine != gate->latest.routine || at.pc <= gate->latest.pc;
    if (is_first && routine->parameters.size && !(routine->flags & ROUTINE_INTERRUPT))
        gate_registers(gate)->low[CX] = 0;
    gate->latest = at;
}

Step gate_enter(Machine *machine, const GateEntry *entry, uint32_t bp, uint32_t allocated) {
    Gate *gate = LIKELY(machine->gate) ? machine->gate : gate_of(machine);
    X86Core *core = &gate->core;
    const Routine *routine = &machine->image->routines[entry->at.routine];
    Visit visit = {.origin = FROM_STATEMENT, .entry = entry, .bp = bp};
    load_registers(gate);
    guess_count(gate, routine, entry->at);
    gate_registers(gate)->direction = 1; // Pascal code would have cleared the flag sooner or later
    x86_set_segment(core, DS, machine->image->data_segment);
    x86_set_segment(core, SS, machine->stack_segment);
    x86_go_to(core, far_make(gate_code_segment(machine, routine), entry->offset));
    if (routine->flags & ROUTINE_MACHINE)
        start_routine(gate, &visit, routine);
    else
        start_block(gate, &visit, routine, allocated);
    if (machine->cache.top | machine->cache.has_planes | core->heeded_in_loads) gate_heed(gate, bp + entry->frame_top);
    core->home = visit.home;
    core->fuel = GATE_SLICE;
    int32_t return_offset = load_u16(machine->memory + bp + 2);
    // Jumps back into P-code can make a loop that has no head, and so no poll.
    X86Stop stop = UNLIKELY(gate->landings > MOST_LANDINGS) ? X86_AT_POLL : x86_run(core);
    machine->machine_jumps = GATE_SLICE - core->fuel;
    // Native code would not notice a new return address.
    bool is_relinked = stop == X86_AT_EXIT && load_u16(machine->memory + bp + 2) != return_offset;
    if (UNLIKELY(is_relinked || !finish(gate, &visit, stop))) return go_on_later(gate, &visit, stop);
    gate_store_registers(gate);
    return machine_done(machine);
}
