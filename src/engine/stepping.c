// Driving a run with the stepper.
#include "engine/stepping.h"

#include "engine/pauses.h"
#include "pc/run.h"
#include "process/state.h"
#include "system/state.h"

enum { POLLS_PER_LOOK = 64 };

bool engine_step(Machine *machine, Interp *interp, Stepper *stepper, ExpressionStack *stack, int64_t *budget) {
    Pause pause = stepper_run(stepper, stack, budget);
    if (pause.reason == PAUSE_POLL && pc_counts_work(machine)) pc_count_work(machine, 1);
    if (!machine->pace.is_scheduled) return pause_settle(machine, interp, pause);
    // To look at the host's clock takes a fifth of a switch.
    if (pause.reason == PAUSE_POLL && ++machine->scheduler->polls % POLLS_PER_LOOK) pause.reason = PAUSE_GUARD;
    if (pause.reason == PAUSE_RETURN) pause = scheduler_take_return(machine);
    if ((pause.reason != PAUSE_GUARD || machine->overlays) && !pause_settle(machine, interp, pause)) return false;
    if (!machine->pace.is_scheduled) return true;
    if (LIKELY(scheduler_proceed(machine, stepper, stack)))
        return !machine->overlays || pause_settle(machine, interp, (Pause){.reason = PAUSE_GUARD});
    stack->depth = 0;
    return pause_settle(machine, interp, (Pause){.reason = PAUSE_ERROR});
}

bool engine_run_processes(Machine *machine, Interp *interp, Stepper **stepper) {
    if (!*stepper) *stepper = stepper_new(machine, (StepObserver){0});
    ExpressionStack stack;
    stack.depth = stack.pc = 0;
    for (int64_t budget = INT64_MAX; machine->pace.is_scheduled || stack.depth;
         budget = machine->pace.is_scheduled ? INT64_MAX : 1)
        if (!engine_step(machine, interp, *stepper, &stack, &budget)) return false;
    return true;
}

typedef struct {
    const Image *image;
    SourceRange lines;
} DumpPlace;

static bool is_dump_place(void *context, uint32_t routine, const Instruction *instruction) {
    const DumpPlace *place = context;
    return instruction->pc && sources_range_has(place->image, place->lines, (Position){routine, instruction->pc});
}

bool engine_run_to_dump(Machine *machine, Interp *interp) {
    DumpPlace place = {machine->image, sources_find_range(machine->image, machine->scheduling->dump_place)};
    Stepper *stepper = stepper_new(machine, (StepObserver){&place, .is_stop = is_dump_place});
    ExpressionStack stack = {0};
    Buffer report = {0};
    bool goes_on = true, has_dumped = false;
    // The other processes may be in the middle of statements, but the expression stacks of those are in their
    // passports.
    while (goes_on && (!has_dumped || stack.depth)) {
        int64_t budget = has_dumped ? 1 : INT64_MAX;
        const Stepped *next = stepper_upcoming(stepper, &stack);
        if (next && next->is_stop && !has_dumped) {
            scheduler_dump(machine, &stack, &report);
            system_write_report(machine, &report);
            has_dumped = true;
        }
        goes_on = engine_step(machine, interp, stepper, &stack, &budget);
    }
    if (!has_dumped) dos_remark(machine->dos, "the run reached no statement on the line that --dump-stacks names");
    buffer_free(&report);
    stepper_free(stepper);
    return goes_on;
}

void engine_step_to_end(void *context, Machine *machine, Interp *interp) {
    (void)context;
    Stepper *stepper = stepper_new(machine, (StepObserver){0});
    ExpressionStack stack = {0};
    for (int64_t budget = INT64_MAX; engine_step(machine, interp, stepper, &stack, &budget);) {
    }
    stepper_free(stepper);
}
