// The scheduler as an engine drives it. While Machine.pace.is_scheduled, only the stepper may run the program.
#ifndef MPA_PROCESS_SCHEDULER_H
#define MPA_PROCESS_SCHEDULER_H

#include "process/process.h"

enum { ERROR_DEADLOCK = 230, ERROR_SEMAPHORE = 231, ERROR_ASSERTION = 232, ERROR_STEP_LIMIT = 233, ERROR_REPLAY = 234 };

// The options must outlast the run. Unless they need one at once, no scheduler is made until a built-in does.
void scheduler_start(Machine *machine, const ScheduleOptions *options);
void scheduler_stop(Machine *machine); // prints the statistics, if they are wanted

// Takes over a return that ends a process or has to wait for one, and gives the pause that remains to be settled.
Pause scheduler_take_return(Machine *machine);
// After a pause has been settled: if the running process's turn is over, gives the machine and `stack` to the next.
// Returns false, with the machine's error set, if there is none or the run may not go on.
bool scheduler_proceed(Machine *machine, Stepper *stepper, ExpressionStack *stack);

// Adds the tree of stacks to the report of the error that has just been raised.
void scheduler_report_error(Machine *machine);
// Ends every process but the main program, on whose stack the exit procedures will run.
void scheduler_halt(Machine *machine);

// What --dump-stacks prints. `stack` is the running process's.
void scheduler_dump(Machine *machine, const ExpressionStack *stack, Buffer *out);

#endif
