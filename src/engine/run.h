// A run of a program, which engine.c sets up and turns.c carries out.
#ifndef MPA_ENGINE_RUN_H
#define MPA_ENGINE_RUN_H

#include "engine/engine.h"
#include "engine/tiering.h"
#include "host/alarm.h"
#include "step/stepper.h"

typedef struct {
    const RunOptions *options;
    Machine *machine;
    Interp *interp;
    Stepper *stepper; // NULL until there are processes
    Runner *runner;   // NULL while there is no native code
    Tiering tiering;
    Alarm alarm;       // brings native code back when the devices need attention
    int32_t unsampled; // fuel given since the last sample
    uint32_t refusals; // by native code to start, in a row
    uint32_t handovers;
    uint64_t handovers_began; // in microseconds of processor time
} Run;

// Gives the engines their turns, from the top frame's position until the program ends.
void run_to_end(Run *run);

#endif
