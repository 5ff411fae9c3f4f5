// Doing work in a process of its own, so that this one outlives whatever ends it.
#ifndef MPA_HOST_APART_H
#define MPA_HOST_APART_H

#include "host/process.h"

// The work shares the standard streams and the terminal. Meanwhile a signal that would end this process is passed on to
// it. `was_interrupted` says that any signal ended it. Returns false, with the cause in errno, if it cannot be started.
bool host_run_apart(int (*work)(void *context), void *context, Ending *ending);

// For work that must leave standard output to the parent.
void host_send_output_to_errors(void);

#endif
