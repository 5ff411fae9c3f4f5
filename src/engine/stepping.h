// Driving a run with the stepper, for those who want to see each instruction.
#ifndef MPA_ENGINE_STEPPING_H
#define MPA_ENGINE_STEPPING_H

#include "step/stepper.h"

// stepper_run, and then whatever its pause calls for: a return, a callback, an interrupt, an error's report and the
// exit procedures. Returns false once the program has ended.
bool engine_step(Machine *machine, Interp *interp, Stepper *stepper, ExpressionStack *stack, int64_t *budget);

// A Driver that only steps.
void engine_step_to_end(void *context, Machine *machine, Interp *interp);

#endif
