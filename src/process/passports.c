// The table of passports, and moving a process's registers between its passport and the machine.
#include "process/state.h"

Process *passport_at(Scheduler *scheduler, uint32_t slot) {
    while (scheduler->slots.count <= slot) {
        Process *process = alloc_zeroed(sizeof *process);
        process->slot = scheduler->slots.count;
        ARRAY_PUSH(scheduler->slots, process);
    }
    return scheduler->slots.items[slot];
}

Process *process_owning(const Scheduler *scheduler, uint32_t linear) {
    ARRAY_EACH (slot, scheduler->slots) {
        uint32_t base = image_segment_base(scheduler->machine->image, (*slot)->stack_segment);
        if (process_is_live(*slot) && linear - base < (*slot)->stack_size) return *slot;
    }
    return NULL;
}

void passport_reserve_frames(Process *process) {
    uint32_t needed = MAX_FRAMES - (SEGMENT_SIZE - process->stack_size) / SMALLEST_FRAME;
    if (process->frame_capacity >= needed) return;
    process->frame_capacity = needed;
    process->frames = alloc_resize(process->frames, needed * sizeof(Frame));
}

void passport_save(Scheduler *scheduler, const ExpressionStack *stack) {
    const Machine *machine = scheduler->machine;
    Process *process = scheduler->running;
    process->depth = machine->depth;
    process->pc = stack->pc;
    process->values.count = 0;
    for (uint32_t i = 0; i < stack->depth; i++) ARRAY_PUSH(process->values, stack->values[i]);
    process->result = machine->result;
    process->registers = machine->registers;
    process->in_out_res = (uint16_t)load_u16(scheduler->in_out_res);
    process->suspended = machine->suspended;
    for (uint32_t level = 1; level < scheduler->levels; level++) process->display[level] = machine->display[level];
}

void passport_load(Scheduler *scheduler, Process *process, ExpressionStack *stack) {
    Machine *machine = scheduler->machine;
    scheduler->running = process;
    machine->frames = process->frames;
    machine->depth = process->depth;
    machine->stack_segment = process->stack_segment;
    machine->stack_size = process->stack_size;
    stack->pc = process->pc;
    stack->depth = process->values.count;
    for (uint32_t i = 0; i < stack->depth; i++) stack->values[i] = process->values.items[i];
    machine->result = process->result;
    machine->registers = process->registers;
    store_u16(scheduler->in_out_res, process->in_out_res);
    machine->suspended = process->suspended;
    for (uint32_t level = 1; level < scheduler->levels; level++) machine->display[level] = process->display[level];
}

void passport_switch(Scheduler *scheduler, Process *process, ExpressionStack *stack) {
    if (process == scheduler->running) return;
    passport_save(scheduler, stack);
    passport_load(scheduler, process, stack);
    scheduler->switches++;
}

// The machine frees the running process's frames and suspended built-ins.
void passports_free(Scheduler *scheduler) {
    ARRAY_EACH (slot, scheduler->slots) {
        Process *process = *slot;
        if (process != scheduler->running) {
            free(process->frames);
            ARRAY_FREE(process->suspended);
        }
        ARRAY_FREE(process->monitors);
        ARRAY_FREE(process->values);
        free(process);
    }
    ARRAY_FREE(scheduler->slots);
}

const Process *process_running(const Machine *machine) {
    return machine->scheduler ? machine->scheduler->running : NULL;
}

const Process *process_first(const Machine *machine) {
    return machine->scheduler ? scheduler_main(machine->scheduler) : NULL;
}

static const Process *child_after(const Scheduler *scheduler, const Process *parent, const Process *sibling) {
    const Process *found = NULL;
    ARRAY_EACH (slot, scheduler->slots) {
        const Process *child = *slot;
        if (child->state == PROCESS_ABSENT || child->parent != parent) continue;
        if ((!sibling || child->number > sibling->number) && (!found || child->number < found->number)) found = child;
    }
    return found;
}

const Process *process_next(const Machine *machine, const Process *process) {
    const Process *next = child_after(machine->scheduler, process, NULL);
    for (; !next && process->parent; process = process->parent)
        next = child_after(machine->scheduler, process->parent, process);
    return next;
}

static bool is_running(const Machine *machine, const Process *process) {
    return process == machine->scheduler->running;
}

Activation process_activation(const Machine *machine, const Process *process) {
    uint32_t depth = is_running(machine, process) ? machine->depth : process->depth;
    return (Activation){process->frames, depth - 1, process->stack_segment,
                        process->static_parent.frames ? &process->static_parent : NULL};
}

Activation process_top(const Machine *machine) {
    if (machine->scheduler) return process_activation(machine, machine->scheduler->running);
    return (Activation){machine->frames, machine->depth - 1, machine->stack_segment, NULL};
}

const Far *process_display(const Machine *machine, const Process *process) {
    return is_running(machine, process) ? machine->display : process->display;
}
