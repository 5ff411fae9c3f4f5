// A process as bytes: its passport, its frames and the live part of its stack, without anything that cannot matter.
#include "explore/state.h"

// After it come the live stack, the frames, the expression stack, a result that is awaited, the display, the monitors
// and the suspended built-ins. An absent process has no bytes at all.
typedef struct {
    uint8_t state, awaits, is_of_cobegin, is_ending;
    uint16_t parent, holder; // slots plus 1
    uint16_t holder_depth, held_depth;
    uint16_t stack_segment, stack_size, in_out_res;
    uint16_t depth, values, suspended, live_bytes, result_bytes;
    uint32_t monitors, number, resume_pc, pc;
    Far object;
    int32_t rank;
    uint32_t locks[MOST_LOCKS];
} Header;

_Static_assert(sizeof(Header) == 68, "padding would make equal processes differ");

const Stepped *explorer_upcoming(Explorer *explorer, const Process *process) {
    Position at = process->frames[process->depth - 1].at;
    Stepper *stepper = explorer->stepper;
    if (UNLIKELY(!stepper->routines[at.routine].at)) stepper_decode(stepper, at.routine);
    return stepper->routines[at.routine].at[process->values.count ? process->pc : at.pc];
}

static uint32_t stack_top(const Machine *machine, const Process *process) {
    return image_segment_base(machine->image, process->stack_segment) + process->stack_size;
}

Code explorer_live_stack(Explorer *explorer, const Process *process) {
    const Machine *machine = explorer->machine;
    const Frame *frame = &process->frames[process->depth - 1];
    uint32_t sp = frame->bp;
    if (frame->at.pc) sp -= explorer_upcoming(explorer, process)->stack_depth + frame->allocated;
    return (Code){machine->memory + sp, stack_top(machine, process) - sp};
}

static uint32_t bytes_of_kind(char kind) {
    return kind == 'i'   ? sizeof(int32_t)
           : kind == 'f' ? sizeof(double)
           : kind == 'x' ? data_types[DATA_EXTENDED].size
                         : sizeof(Set);
}

static uint32_t result_bytes(const Stepped *upcoming) {
    if (!upcoming->needs_result) return 0;
    while (upcoming->instruction.op != OP_RESULT) upcoming++;
    return bytes_of_kind(upcoming->pushes);
}

static uint16_t slot_of(const Process *process) {
    return process ? (uint16_t)(process->slot + 1) : 0;
}

static Header header_of(Explorer *explorer, const Process *process) {
    Header header = {.state = process->state == PROCESS_RUNNING ? PROCESS_READY : process->state,
                     .is_of_cobegin = process->is_of_cobegin,
                     .parent = slot_of(process->parent),
                     .holder = slot_of(process->holder),
                     .holder_depth = (uint16_t)process->holder_depth,
                     .stack_segment = (uint16_t)process->stack_segment,
                     .stack_size = (uint16_t)process->stack_size};
    if (process->state == PROCESS_DONE) return header;
    header.awaits = process->awaits;
    memcpy(header.locks, process->locks, sizeof header.locks);
    header.is_ending = process->is_ending;
    header.held_depth = (uint16_t)process->held_depth;
    header.in_out_res = process->in_out_res;
    header.depth = (uint16_t)process->depth;
    header.values = (uint16_t)process->values.count;
    header.suspended = (uint16_t)process->suspended.count;
    header.monitors = process->monitors.count;
    header.number = explorer->world.reads_numbers ? process->number : 0;
    header.pc = process->values.count ? process->pc : 0;
    header.result_bytes = (uint16_t)result_bytes(explorer_upcoming(explorer, process));
    if (process->state != PROCESS_BLOCKED) return header;
    header.resume_pc = process->resume_pc;
    header.object = process->object;
    header.rank = process->rank;
    return header;
}

typedef struct {
    Position at;
    uint32_t bp, shadowed, allocated;
} StoredFrame;

static uint32_t display_bytes(const Explorer *explorer) {
    return (explorer->scheduler->levels - 2) * sizeof(Far); // no routine is nested in one of the last level
}

void packing_write(Explorer *explorer, const Process *process, Buffer *out) {
    if (process->state == PROCESS_ABSENT) return;
    Header header = header_of(explorer, process);
    Code stack = header.depth ? explorer_live_stack(explorer, process) : (Code){0};
    header.live_bytes = (uint16_t)stack.size;
    buffer_append(out, &header, sizeof header);
    if (!header.depth) return;
    buffer_append(out, stack.bytes, stack.size);
    uint32_t top = stack_top(explorer->machine, process);
    for (uint32_t i = 0; i < process->depth && !explorer->options->is_unreduced; i++) {
        Position at = process->frames[i].at;
        if (i + 1 == process->depth && header.values) at.pc = process->pc;
        liveness_clear_dead(explorer, at, out->bytes + out->size - (top - process->frames[i].bp));
    }
    for (const Frame *frame = process->frames; frame < process->frames + process->depth; frame++)
        buffer_append(out, &(StoredFrame){frame->at, frame->bp, frame->shadowed, frame->allocated},
                      sizeof(StoredFrame));
    ARRAY_EACH (value, process->values) {
        buffer_byte(out, (uint8_t)value->kind);
        buffer_append(out, value, bytes_of_kind(value->kind));
    }
    if (header.result_bytes) buffer_append(out, &process->result, header.result_bytes);
    if (display_bytes(explorer)) buffer_append(out, process->display + 1, display_bytes(explorer));
    ARRAY_EACH (monitor, process->monitors) buffer_append(out, monitor, sizeof *monitor);
    ARRAY_EACH (suspended, process->suspended) buffer_append(out, suspended, sizeof *suspended);
}

static void *take(const uint8_t **at, void *target, size_t size) {
    memcpy(target, *at, size);
    *at += size;
    return target;
}

static void obey_header(Explorer *explorer, Process *process, const Header *header) {
    Scheduler *scheduler = explorer->scheduler;
    process->state = header->state;
    process->awaits = header->awaits;
    process->is_of_cobegin = header->is_of_cobegin;
    process->is_ending = header->is_ending;
    process->priority = DEFAULT_PRIORITY; // it is not kept, since it rules out no schedule
    process->parent = header->parent ? passport_at(scheduler, header->parent - 1U) : NULL;
    process->holder = header->holder ? passport_at(scheduler, header->holder - 1U) : NULL;
    process->holder_depth = header->holder_depth;
    process->held_depth = header->held_depth;
    process->stack_segment = header->stack_segment;
    process->stack_size = header->stack_size;
    process->in_out_res = header->in_out_res;
    process->depth = header->depth;
    process->number = header->number;
    process->resume_pc = header->resume_pc;
    process->pc = header->pc;
    process->object = header->object;
    process->rank = header->rank;
    memcpy(process->locks, header->locks, sizeof process->locks);
    process->static_parent = (Activation){0};
    process->atomic_depth = process->values.count = process->monitors.count = process->suspended.count = 0;
    passport_reserve_frames(process);
}

void packing_read(Explorer *explorer, Process *process, Code record) {
    const uint8_t *at = record.bytes;
    Header header = {.state = PROCESS_ABSENT};
    if (record.size) take(&at, &header, sizeof header);
    obey_header(explorer, process, &header);
    if (!header.depth) return;
    take(&at, explorer->machine->memory + stack_top(explorer->machine, process) - header.live_bytes, header.live_bytes);
    for (uint32_t i = 0; i < header.depth; i++) {
        StoredFrame frame;
        take(&at, &frame, sizeof frame);
        process->frames[i] = (Frame){frame.at, NULL, frame.bp, frame.shadowed, frame.allocated};
    }
    while (process->values.count < header.values) {
        StackValue value = {.kind = (char)*at++};
        ARRAY_PUSH(process->values, *(StackValue *)take(&at, &value, bytes_of_kind(value.kind)));
    }
    take(&at, &process->result, header.result_bytes);
    take(&at, process->display + 1, display_bytes(explorer));
    for (Far monitor; process->monitors.count < header.monitors;)
        ARRAY_PUSH(process->monitors, *(Far *)take(&at, &monitor, sizeof monitor));
    for (Suspended suspended; process->suspended.count < header.suspended;)
        ARRAY_PUSH(process->suspended, *(Suspended *)take(&at, &suspended, sizeof suspended));
}
