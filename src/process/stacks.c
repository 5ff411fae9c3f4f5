// Where the stacks of processes lie, and how large they are. They are cut from the top of the heap, as UCSD's were, or
// from the top of memory if $M has left more room above the heap than in it.
#include "base/bounds.h"
#include "dos/boot.h"
#include "process/state.h"
#include "system/state.h"

enum {
    USUAL_STACK = 16384, // for a routine whose calls have no bound
    LARGEST_STACK = 65472,
    STACK_GRAIN = 64,
    UNBOUNDED_CALLBACK = 2048,
    NOT_KNOWN = 0,
    UNBOUNDED = SEGMENT_SIZE
};

// The most stack that a call of the routine can take below its BP, or UNBOUNDED.
static uint32_t need_of(Scheduler *scheduler, Stepper *stepper, uint32_t number, uint32_t nesting) {
    enum { DEEPEST = 1000 };
    const Routine *routine = &scheduler->machine->image->routines[number];
    uint32_t *need = &scheduler->stack_needs[number];
    if (*need != NOT_KNOWN) return *need;
    *need = UNBOUNDED; // which is what a recursive call finds
    if (routine->flags & (ROUTINE_ALLOCATES | ROUTINE_OVERLAID) || nesting == DEEPEST) return *need;
    if (!stepper->routines[number].at && !stepper_decode(stepper, number)) return *need;
    uint32_t own = stepper->routines[number].own_need, below = 0;
    bool is_creation = false; // of a process by the next call, which then takes none of this stack
    Instruction instruction;
    for (uint32_t pc = 0; pcode_decode(routine->code, pc, &instruction); pc = instruction.next) {
        Opcode op = instruction.op;
        if (runs_machine_code(op) || (op == OP_CALL_INDIRECT && !is_creation)) return *need;
        if (op == OP_CALL && !is_creation)
            below = (uint32_t)most(below, need_of(scheduler, stepper, (uint32_t)instruction.operands[0], nesting + 1));
        if (opcodes[op].pushes == '-')
            is_creation = op == OP_BUILTIN && instruction.operands[0] == BUILTIN_PROCESS_CREATE;
    }
    return *need = (uint32_t)least(own + below, UNBOUNDED);
}

// An interrupt procedure, a text driver or HeapError may run on any stack. The last two are known only by their shape.
static uint32_t callback_need(Scheduler *scheduler, Stepper *stepper) {
    const Image *image = scheduler->machine->image;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < image->routine_count; i++) {
        const Routine *routine = &image->routines[i];
        bool fits =
            routine_is_callable_by_address(image, routine) && routine->parameters.size == 1 && routine->result == 'i';
        if (fits || routine->flags & ROUTINE_INTERRUPT)
            largest = (uint32_t)most(largest, least(need_of(scheduler, stepper, i, 0), UNBOUNDED_CALLBACK));
    }
    return INTERRUPT_FRAME + largest;
}

static uint32_t size_for(Scheduler *scheduler, Stepper *stepper, uint32_t routine, uint32_t more) {
    if (!scheduler->stack_needs) {
        scheduler->stack_needs = alloc_zeroed(scheduler->machine->image->routine_count * sizeof(uint32_t));
        scheduler->callback_need = callback_need(scheduler, stepper);
    }
    uint32_t need = need_of(scheduler, stepper, routine, 0);
    int64_t size = more + (need == UNBOUNDED ? USUAL_STACK : need + STACK_RESERVE + scheduler->callback_need);
    size = least(most(size, 2 * (int64_t)scheduler->request.stack_words), LARGEST_STACK);
    return (uint32_t)(size + STACK_GRAIN - 1) / STACK_GRAIN * STACK_GRAIN;
}

static uint32_t segments_for(const Machine *machine, uint32_t bytes) {
    return (bytes + (1U << machine->shift) - 1) >> machine->shift;
}

static bool has_own_stack(const Process *process) {
    return process->slot && process->state != PROCESS_ABSENT;
}

// The highest place that is free, or 0.
static uint32_t find_room(const Scheduler *scheduler, uint32_t span) {
    uint32_t end = scheduler->stack_area.end & ~(segments_for(scheduler->machine, STACK_GRAIN) - 1);
    for (uint32_t tried = 0; end != tried && end >= span;) {
        tried = end;
        ARRAY_EACH (slot, scheduler->slots) {
            const Process *other = *slot;
            if (has_own_stack(other) && other->stack_segment < end &&
                other->stack_segment + segments_for(scheduler->machine, other->stack_size) + span > end)
                end = other->stack_segment;
        }
    }
    return end >= span ? end - span : 0;
}

// The end of what DOS has given out. It is the end of memory if a program has damaged DOS's chain of blocks.
static uint32_t end_of_dos_blocks(Machine *machine) {
    uint32_t last = dos_last_block(machine);
    if (!last) return image_memory_end(machine->image);
    return last + 1 + (block_at(machine, last)->owner ? block_at(machine, last)->size : 0);
}

// The lowest segment that a stack may have.
static uint32_t floor_of(Machine *machine, StackArea area) {
    const Image *image = machine->image;
    if (area.is_above_heap) return image->is_protected ? image->heap_end_segment : end_of_dos_blocks(machine);
    uint32_t heap_top = machine_linear(machine, far_at(machine_anchor(machine, ANCHOR_HEAP_PTR)));
    return (uint32_t)most(image->heap_segment, segments_for(machine, heap_top));
}

static StackArea choose_area(Machine *machine) {
    if (machine->image->is_protected) return (StackArea){VIDEO_SEGMENT, true};
    uint32_t heap_end = far_segment(far_at(machine_anchor(machine, ANCHOR_HEAP_END)));
    StackArea within = {(uint16_t)least(heap_end, VIDEO_SEGMENT), false};
    StackArea above = {(uint16_t)image_memory_end(machine->image), true};
    int64_t room_within = (int64_t)within.end - floor_of(machine, within);
    return (int64_t)above.end - floor_of(machine, above) > most(room_within, 0) ? above : within;
}

bool stack_allocate(Scheduler *scheduler, Stepper *stepper, Process *process, uint32_t routine, uint32_t more) {
    Machine *machine = scheduler->machine;
    const char *name = machine->image->routines[routine].name;
    if (!scheduler->stack_area.end) scheduler->stack_area = choose_area(machine);
    uint32_t size = size_for(scheduler, stepper, routine, more);
    uint32_t segment = find_room(scheduler, segments_for(machine, size));
    if (more + STACK_RESERVE > size) {
        machine_error(machine, ERROR_STACK_OVERFLOW, "the arguments of process %s take more than a whole stack", name);
        return false;
    }
    if (segment < floor_of(machine, scheduler->stack_area)) {
        machine_error(machine, ERROR_HEAP_OVERFLOW,
                      "%s has no room for the %u bytes of stack that %s needs (processes: %u)",
                      scheduler->stack_area.is_above_heap ? "the memory above the heap" : "the heap", size, name,
                      scheduler->live);
        return false;
    }
    process->stack_segment = segment;
    process->stack_size = size;
    passport_reserve_frames(process);
    return true;
}

// DOS's chain ends below the stacks, as if the machine had less memory.
static void end_dos_blocks_at(Machine *machine, uint32_t end) {
    uint32_t last = dos_last_block(machine);
    if (last && last < end && !block_at(machine, last)->owner)
        block_at(machine, last)->size = (uint16_t)(end - last - 1);
}

void stacks_reserve(Scheduler *scheduler) {
    Machine *machine = scheduler->machine;
    StackArea area = scheduler->stack_area;
    if (!area.end) return;
    uint32_t lowest = area.end;
    ARRAY_EACH (slot, scheduler->slots)
        if (has_own_stack(*slot) && (*slot)->stack_segment < lowest) lowest = (*slot)->stack_segment;
    if (!area.is_above_heap)
        store_s32(machine_anchor(machine, ANCHOR_HEAP_END), (int32_t)far_make(lowest, 0));
    else if (!machine->image->is_protected)
        end_dos_blocks_at(machine, lowest);
    if (lowest == area.end) scheduler->stack_area = (StackArea){0}; // the program may now move HeapEnd itself
}
