// Semaphores, monitors, atomic routines and simulated time. While the main program is alone, these run under any
// engine.
#include "process/state.h"
#include "system/state.h"

enum { URGENT = INT32_MIN }; // the rank of a signaller, which goes back into its monitor before any newcomer

static int32_t value_of(const Machine *machine, Far object) {
    return load_s16(machine_at(machine, object));
}

static void set_value(Machine *machine, Far object, int32_t value) {
    if (machine_linear(machine, object) < image_segment_base(machine->image, ROM_SEGMENT))
        store_u16(machine_at(machine, object), value);
}

static __attribute__((cold)) Step misuse(Machine *machine, Far object, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The message starts with the object's name.
static Step misuse(Machine *machine, Far object, const char *format, ...) {
    if (!scheduler_sees_frames(machine)) return STEP_DECLINED;
    Buffer text = {0};
    Inspector *inspector = inspector_new(machine->image, machine);
    process_name_object(inspector, object, &text);
    inspector_free(inspector);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    machine_error(machine, ERROR_SEMAPHORE, "%s", buffer_text(&text));
    buffer_free(&text);
    return STEP_ERROR;
}

static Step block_by_priority(Scheduler *scheduler, Awaits awaits, Far object) {
    if (!scheduler_sees_frames(scheduler->machine)) return STEP_DECLINED;
    return queue_block(scheduler, awaits, object, scheduler->options->is_fifo ? -scheduler->running->priority : 0);
}

static Step give_way(Scheduler *scheduler) {
    if (scheduler->live == 1) return STEP_DONE;
    scheduler->gives_way = true;
    return STEP_SWITCH;
}

Step builtin_semaphore_set(Machine *machine) {
    Far semaphore = far_argument(machine, 0);
    int32_t value = integer_argument(machine, 1), most = integer_argument(machine, 2);
    if (!machine_owns(machine, semaphore, SEMAPHORE_BYTES)) return STEP_DECLINED;
    if (value < 0 || value > most) return misuse(machine, semaphore, " is set to %d, outside 0..%d", value, most);
    if (queue_first(scheduler_of(machine), semaphore))
        return misuse(machine, semaphore, " is set while a process waits on it");
    set_value(machine, semaphore, value);
    return STEP_DONE;
}

Step builtin_semaphore_wait(Machine *machine) {
    Far semaphore = far_argument(machine, 0);
    if (!machine_owns(machine, semaphore, SEMAPHORE_BYTES)) return STEP_DECLINED;
    int32_t value = value_of(machine, semaphore);
    if (value < 0) return misuse(machine, semaphore, " holds %d: it has not been given a value", value);
    if (value == 0) return block_by_priority(scheduler_of(machine), AWAITS_SEMAPHORE, semaphore);
    set_value(machine, semaphore, value - 1);
    return STEP_DONE;
}

static Process *draw_waiter(Scheduler *scheduler, Process *waiter, uint32_t count) {
    for (uint32_t skipped = scheduler_random(scheduler, count); skipped; skipped--)
        waiter = (Process *)process_next_waiter(scheduler->machine, waiter);
    return waiter;
}

// It takes one digit of the choice, and counts the waiters by their slots, since the explorer does not keep the order
// of their arrival.
static Process *directed_waiter(Scheduler *scheduler, Far semaphore, uint32_t count) {
    const Machine *machine = scheduler->machine;
    uint32_t skipped = scheduler->wake_choice % count, linear = machine_linear(machine, semaphore);
    scheduler->wake_choice /= count;
    scheduler->wake_choices *= count;
    for (Process **slot = scheduler->slots.items;; slot++)
        if (awaits_object((*slot)->awaits) && machine_linear(machine, (*slot)->object) == linear && !skipped--)
            return *slot;
}

static Process *choose_waiter(Scheduler *scheduler, Process *first) {
    if (scheduler->options->is_fifo) return first;
    uint32_t count = 0;
    for (const Process *waiter = first; waiter; waiter = process_next_waiter(scheduler->machine, waiter)) count++;
    if (count == 1) return first;
    return scheduler->is_directed ? directed_waiter(scheduler, first->object, count)
                                  : draw_waiter(scheduler, first, count);
}

Step builtin_semaphore_signal(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    Far semaphore = far_argument(machine, 0);
    if (!machine_owns(machine, semaphore, SEMAPHORE_BYTES)) return STEP_DECLINED;
    Process *waiter = queue_first(scheduler, semaphore);
    if (!waiter) {
        int32_t value = value_of(machine, semaphore), most = integer_argument(machine, 1);
        if (value >= most) return misuse(machine, semaphore, " is signalled, and would rise above %d", most);
        set_value(machine, semaphore, value + 1);
        return STEP_DONE;
    }
    bool takes_over = scheduler->options->is_fifo && waiter->priority >= scheduler->running->priority;
    queue_wake(scheduler, choose_waiter(scheduler, waiter), takes_over ? AS_FIRST : AS_LAST);
    return takes_over ? give_way(scheduler) : STEP_DONE;
}

// The lock's word is 1 while a process is inside. It passes straight to the next that waits.
static Step release(Scheduler *scheduler, Far monitor) {
    Process *next = queue_first(scheduler, monitor);
    if (!next) {
        set_value(scheduler->machine, monitor, 0);
        return STEP_DONE;
    }
    queue_wake(scheduler, next, AS_LAST);
    return scheduler->options->is_fifo && next->priority > scheduler->running->priority ? give_way(scheduler)
                                                                                        : STEP_DONE;
}

Step builtin_monitor_enter(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    Far monitor = far_argument(machine, 0);
    if (!machine_owns(machine, monitor, SEMAPHORE_BYTES)) return STEP_DECLINED;
    bool must_wait = value_of(machine, monitor) && !process_is_in_monitor(scheduler->running, monitor);
    Step step = must_wait ? block_by_priority(scheduler, AWAITS_MONITOR, monitor) : STEP_DONE;
    if (step == STEP_DECLINED || step == STEP_ERROR) return step;
    ARRAY_PUSH(scheduler->running->monitors, monitor);
    set_value(machine, monitor, 1);
    return step;
}

Step builtin_monitor_leave(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    Process *process = scheduler->running;
    Far monitor = process_newest_monitor(process);
    if (!monitor) return STEP_DONE;
    process->monitors.count--;
    return process_is_in_monitor(process, monitor) ? STEP_DONE : release(scheduler, monitor);
}

Step builtin_condition_wait(Machine *machine) {
    if (!scheduler_sees_frames(machine)) return STEP_DECLINED;
    Scheduler *scheduler = scheduler_of(machine);
    Far condition = far_argument(machine, 0), monitor = process_newest_monitor(scheduler->running);
    if (!monitor) return misuse(machine, condition, " is waited on outside any monitor");
    Step step = queue_block(scheduler, AWAITS_CONDITION, condition, integer_argument(machine, 1));
    if (step != STEP_ERROR) release(scheduler, monitor);
    return step;
}

Step builtin_condition_signal(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    Far condition = far_argument(machine, 0), monitor = process_newest_monitor(scheduler->running);
    if (!monitor) return misuse(machine, condition, " is signalled outside any monitor");
    Process *waiter = queue_first(scheduler, condition);
    if (!waiter) return STEP_DONE;
    if (process_newest_monitor(waiter) != monitor) return misuse(machine, condition, " is used in two monitors");
    Step step = queue_block(scheduler, AWAITS_MONITOR, monitor, URGENT);
    if (step != STEP_ERROR) queue_wake(scheduler, waiter, AS_FIRST);
    return step;
}

Step builtin_condition_empty(Machine *machine) {
    return done_with(machine, !queue_first(scheduler_of(machine), far_argument(machine, 0)));
}

// Its steps count only towards --max-steps, and only until it ends.
Step builtin_atomic_begin(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    if (scheduler->running->atomic_depth++) return STEP_DONE;
    scheduler->before_atomic = machine->pace;
    machine->pace.limit = scheduler->max_steps;
    return STEP_DONE;
}

Step builtin_atomic_end(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    if (!scheduler->running->atomic_depth || --scheduler->running->atomic_depth) return STEP_DONE;
    machine->pace.steps = scheduler->before_atomic.steps;
    machine->pace.limit = scheduler->before_atomic.limit;
    return scheduler->gives_way ? STEP_SWITCH : STEP_DONE;
}

static bool steps_take_time(const Scheduler *scheduler) {
    return scheduler->live > 1 && !scheduler->is_directed;
}

Step builtin_process_sleep(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    int32_t ticks = integer_argument(machine, 0);
    if (ticks <= 0) return give_way(scheduler);
    // In an atomic routine, queue_sleep is there to fail.
    if (steps_take_time(scheduler) || scheduler->running->atomic_depth)
        return scheduler_sees_frames(machine) ? queue_sleep(scheduler, scheduler_now(scheduler) + (uint32_t)ticks)
                                              : STEP_DECLINED;
    scheduler->ticks += (uint32_t)ticks;
    return give_way(scheduler);
}

Step builtin_process_priority(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    scheduler->running->priority = (int16_t)integer_argument(machine, 0);
    return scheduler_outranks(scheduler, scheduler->running) ? give_way(scheduler) : STEP_DONE;
}

// Where steps take no time, looking at the clock does, so that a loop which waits for it ends.
Step builtin_process_clock(Machine *machine) {
    Scheduler *scheduler = scheduler_of(machine);
    uint64_t now = scheduler_now(scheduler);
    if (!steps_take_time(scheduler)) scheduler->ticks++;
    return done_with(machine, (int32_t)now);
}

Step builtin_process_number(Machine *machine) {
    return done_with(machine, (int16_t)scheduler_of(machine)->running->number);
}

Step builtin_assert_failed(Machine *machine) {
    char text[STRING_SIZE];
    return name_argument(machine, 0, text) ? machine_error(machine, ERROR_ASSERTION, "%s", text) : STEP_DECLINED;
}
