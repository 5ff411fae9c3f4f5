// What happens between the stretches that an engine runs: returns, callbacks and errors, in their general form.
#ifndef MPA_ENGINE_PAUSES_H
#define MPA_ENGINE_PAUSES_H

#include "interp/interp.h"

// Deals with a pause, leaving the top frame's position at the next statement to run. False once the program has ended.
bool pause_settle(Machine *machine, Interp *interp, Pause pause);

#endif
