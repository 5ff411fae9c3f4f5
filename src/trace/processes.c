// Processes: their stacks, passports and queues. A trace numbers them by their slots in the scheduler's table.
#include "process/state.h"
#include "trace/state.h"

static void switch_to(Recorder *recorder, uint32_t slot) {
    if (slot == recorder->slot) return;
    recorder->slot = slot;
    recorder->step_is_over = true;
    if (recorder->is_recording) PUT_EVENT(&recorder->events, TRACE_PROCESS, field_number(slot));
}

uint32_t processes_values(const Recorder *recorder, const StackValue **values) {
    const Scheduler *scheduler = recorder->machine->scheduler;
    const Process *process = scheduler ? scheduler->slots.items[recorder->slot] : NULL;
    bool is_running = !process || process == scheduler->running;
    *values = is_running ? recorder->stack.values : process->values.items;
    return is_running ? recorder->stack.depth : process->values.count;
}

// A run may end in an overlay that could not be read.
static void put_position(Recorder *recorder, const Frame *frame) {
    const Routine *routine = &recorder->machine->image->routines[frame->at.routine];
    if (!recorder->is_recording || routine->flags & ROUTINE_STANDARD || !routine->code.size) return;
    PUT_EVENT(&recorder->events, TRACE_AT, field_number(frame->at.pc),
              field_number(stepper_stack_in_use(recorder->stepper, frame)));
}

void processes_update_stack(Recorder *recorder, bool has_returned) {
    const Machine *machine = recorder->machine;
    const Process *process = machine->scheduler ? machine->scheduler->slots.items[recorder->slot] : NULL;
    Activation top = process ? process_activation(machine, process) : process_top(machine);
    uint32_t depth = !process || process_is_live(process) ? top.index + 1 : 0;
    calls_update(recorder, &recorder->lanes.items[recorder->slot].calls, top, depth, has_returned);
    if (depth) put_position(recorder, &top.frames[depth - 1]);
}

void processes_note_object(Recorder *recorder, Far object, Awaits kind) {
    static const char *const kinds[] = {
        [AWAITS_SEMAPHORE] = "semaphore", [AWAITS_MONITOR] = "monitor", [AWAITS_CONDITION] = "condition"};
    const Machine *machine = recorder->machine;
    if (!recorder->is_recording || !machine->scheduler || !awaits_object(kind)) return;
    ARRAY(uint32_t) queue = {0};
    for (const Process *waiter = queue_first(machine->scheduler, object); waiter;
         waiter = process_next_waiter(machine, waiter))
        ARRAY_PUSH(queue, waiter->slot);
    Buffer *name = &recorder->text;
    name->size = 0;
    process_name_object(recorder->inspector, object, name);
    PUT_EVENT(&recorder->events, TRACE_QUEUE, field_number(machine_linear(machine, object)), field_string(kinds[kind]),
              field_buffer(name), field_bytes(queue.items, queue.count));
    ARRAY_FREE(queue);
}

static PassportMarks marks_of(const Process *process) {
    return (PassportMarks){process->state,  process->awaits,   process->object,
                           process->number, process->priority, process->parent ? (int32_t)process->parent->slot : -1};
}

static void put_passport(Recorder *recorder, const Process *process, const NotedProcess *lane) {
    Buffer *awaited = &recorder->text;
    awaited->size = 0;
    if (process_waits(process)) process_awaited(recorder->inspector, process, awaited);
    PUT_EVENT(&recorder->events, TRACE_PASSPORT, field_number(process->slot),
              field_number((uint32_t)lane->marks.parent), field_number(process->number), field_buffer(&lane->name),
              field_string(process_state_name(process)), field_number((uint32_t)process->priority),
              field_number(process->stack_segment), field_number(process->stack_size), field_buffer(awaited));
}

static void update_passport(Recorder *recorder, const Process *process) {
    while (recorder->lanes.count <= process->slot) ARRAY_PUSH(recorder->lanes, (NotedProcess){0});
    NotedProcess *lane = &recorder->lanes.items[process->slot];
    PassportMarks was = lane->marks, now = marks_of(process);
    if (memcmp(&was, &now, sizeof now) == 0 || (was.state == PROCESS_ABSENT && now.state == PROCESS_ABSENT)) return;
    lane->marks = now;
    if (was.state == PROCESS_ABSENT) {
        lane->name.size = 0;
        process_name(recorder->inspector, process, &lane->name);
    }
    if (recorder->is_recording) put_passport(recorder, process, lane);
    if (was.awaits != now.awaits || was.object != now.object) {
        processes_note_object(recorder, was.object, was.awaits);
        processes_note_object(recorder, now.object, now.awaits);
    }
    // Its stack comes and goes while another process runs.
    if (process_is_live(process) == (lane->calls.count > 0)) return;
    if (!lane->calls.count) memory_compare_all(recorder);
    switch_to(recorder, process->slot);
    processes_update_stack(recorder, false);
}

void processes_update(Recorder *recorder, bool has_ended_statement) {
    const Scheduler *scheduler = recorder->machine->scheduler;
    if (!scheduler || (!has_ended_statement && scheduler->running->slot == recorder->slot)) return;
    ARRAY_EACH (process, scheduler->slots) update_passport(recorder, *process);
    if (scheduler->running->slot == recorder->slot) return;
    switch_to(recorder, scheduler->running->slot);
    if (!recorder->stack.depth) processes_update_stack(recorder, false);
}

// A parent's stack must come before its children's, which hang from its newest frame.
void processes_put_keyframe(Recorder *recorder) {
    const Machine *machine = recorder->machine;
    ARRAY_EACH (lane, recorder->lanes) {
        lane->calls.count = 0;
        lane->marks = (PassportMarks){0};
    }
    recorder->slot = 0;
    processes_update_stack(recorder, false);
    for (const Process *process = process_first(machine); process; process = process_next(machine, process))
        update_passport(recorder, process);
    if (machine->scheduler) switch_to(recorder, machine->scheduler->running->slot);
}

void processes_stop(Recorder *recorder) {
    ARRAY_EACH (lane, recorder->lanes) {
        ARRAY_FREE(lane->calls);
        buffer_free(&lane->name);
    }
    ARRAY_FREE(recorder->lanes);
}
