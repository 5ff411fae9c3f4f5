// Driving a run with the stepper.
#include "engine/stepping.h"

#include "engine/pauses.h"
#include "pc/run.h"

bool engine_step(Machine *machine, Interp *interp, Stepper *stepper, ExpressionStack *stack, int64_t *budget) {
    Pause pause = stepper_run(stepper, stack, budget);
    if (pause.reason == PAUSE_POLL && pc_counts_work(machine)) pc_count_work(machine, 1);
    return pause_settle(machine, interp, pause);
}

void engine_step_to_end(void *context, Machine *machine, Interp *interp) {
    (void)context;
    Stepper *stepper = stepper_new(machine, (StepObserver){0});
    ExpressionStack stack = {0};
    for (int64_t budget = INT64_MAX; engine_step(machine, interp, stepper, &stack, &budget);) {
    }
    stepper_free(stepper);
}
