// Driving a run with the stepper, for those who want to see each instruction.
#ifndef MPA_ENGINE_STEPPING_H
#define MPA_ENGINE_STEPPING_H

#include "step/stepper.h"

// stepper_run, and then whatever its pause calls for: a return, a callback, an interrupt, an error's report and the
// exit procedures; or a change to another process, whose expression stack then replaces `stack`. Returns false once the
// program has ended.
bool engine_step(Machine *machine, Interp *interp, Stepper *stepper, ExpressionStack *stack, int64_t *budget);

// These run between statements, and return false once the program has ended. The first runs for as long as
// Pace.is_scheduled, with a stepper that it makes if *stepper is NULL; the second until --dump-stacks has been obeyed.
bool engine_run_processes(Machine *machine, Interp *interp, Stepper **stepper);
bool engine_run_to_dump(Machine *machine, Interp *interp);

// A Driver that only steps.
void engine_step_to_end(void *context, Machine *machine, Interp *interp);

#endif
