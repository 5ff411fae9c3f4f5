// Entering and leaving a library of translated routines.
#ifndef MPA_NATIVE_RUNNER_H
#define MPA_NATIVE_RUNNER_H

#include "machine/pause.h"

typedef struct Runner Runner;

// Loads a library that was translated from the machine's image. Returns NULL, with the reason in `problem`, on failure.
Runner *runner_new(Machine *machine, Code library, Buffer *problem);
void runner_free(Runner *runner);

volatile uintptr_t *runner_floor(const Runner *runner); // raising it makes native code leave at its next poll
bool runner_is_whole(const Runner *runner);
bool runner_has_routine(const Runner *runner, uint32_t routine);

// Runs native code from the top frame's position, which is that of a poll. Returns false, having done nothing, if it
// cannot start there. Code that counts polls leaves after `polls` of them.
bool runner_run(Runner *runner, int32_t polls, Pause *pause);

#endif
