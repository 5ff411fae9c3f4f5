// The interpreter. It decodes a routine on its first call into fused, threaded instructions.
#ifndef MPA_INTERP_INTERP_H
#define MPA_INTERP_INTERP_H

#include "machine/pause.h"

typedef struct Interp Interp;

Interp *interp_new(Machine *machine);
void interp_free(Interp *vm);

// Call it before the first run. *lowest_sp then falls to the lowest linear address that a routine has needed.
void interp_measure_stack(Interp *vm, uint32_t *lowest_sp);

// Runs from the top frame's position. Each call and taken jump burns a unit of `fuel`; with none left, it pauses at
// the next routine entry or loop head.
Pause interp_run(Interp *vm, int32_t fuel);

// The linear address of SP in the top frame.
uint32_t interp_stack_pointer(Interp *vm);

#endif
