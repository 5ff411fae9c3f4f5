// What the files of the stepper share: a routine's instructions, decoded once.
#ifndef MPA_STEP_CODE_H
#define MPA_STEP_CODE_H

#include "gate/gate.h"
#include "os9/runtime/rules.h"
#include "step/stepper.h"

typedef struct Stepped {
    Instruction instruction;
    const struct Stepped *target; // of a jump, or a CASE's default
    const CaseArm *arms;          // their targets are pcs
    const GateEntry *machine_code;
    // From BP down to: SP, less what ALLOCATE took; the newest argument; and that, once the statement has run.
    uint32_t stack_depth, arguments_depth, depth_after;
    uint8_t pops;
    char pushes;
    bool is_stop, is_poll;
} Stepped;

typedef struct {
    const Stepped **at; // by pc; NULL until the routine is first run
    uint32_t lowest_bp;
} SteppedRoutine;

struct Stepper {
    Machine *machine;
    StepObserver observer;
    SteppedRoutine *routines;
    Arena arena;
};

// Returns false, with the machine's error set, if the routine's pages cannot be read.
bool stepper_decode(Stepper *stepper, uint32_t routine);

// Applies an operation of opcodes.def that has a function, other than a MEMORY one. The result replaces the first
// operand. Returns false after filling in the failure.
bool stepper_operate(Opcode op, StackValue *operands, FailedOperation *failure);
// Applies a MEMORY operation, and tells the observer of the bytes that it reaches.
void stepper_operate_on_memory(Stepper *stepper, const Instruction *instruction, StackValue *operands);

#endif
