// What the files of the stepper share: a routine's instructions, decoded once.
#ifndef MPA_STEP_CODE_H
#define MPA_STEP_CODE_H

#include "gate/gate.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "os9/runtime/rules.h"
#include "step/stepper.h"

typedef struct Stepped {
    Instruction instruction;
    const struct Stepped *target; // of a jump, or a CASE's default
    const CaseArm *arms;          // their targets are pcs
    const GateEntry *machine_code;
    const bool *site; // its flag, if a debugger's probe counts it
    // From BP down to: SP, less what ALLOCATE took; the newest argument; and that, once the statement has run.
    uint32_t stack_depth, arguments_depth, depth_after;
    uint8_t pops;
    char pushes;
    bool is_stop, is_poll;
    bool is_boundary, is_shared;  // a step begins here; it reaches what other processes can
    bool is_loop_end, is_endless; // it jumps back; and nothing leaves that loop
    bool needs_result;            // its statement has yet to take Machine.result
} Stepped;

typedef struct {
    const Stepped **at;            // by pc; NULL until the routine is first run
    uint32_t least_room, own_need; // below BP: that its entry asks for, and that it uses
} SteppedRoutine;

struct Stepper {
    Machine *machine;
    StepObserver observer;
    SteppedRoutine *routines;
    Arena arena;
    uint16_t quiet_turns;
};

// Returns false, with the machine's error set, if the routine's pages cannot be read.
bool stepper_decode(Stepper *stepper, uint32_t routine);

void stepper_mark_boundaries(const Routine *routine, Stepped *first, Stepped *end);

// The instruction that runs next, or NULL with the machine's error set.
static inline const Stepped *stepper_upcoming(Stepper *stepper, const ExpressionStack *stack) {
    Position at = frames_top(stepper->machine)->at;
    if (UNLIKELY(!stepper->routines[at.routine].at) && !stepper_decode(stepper, at.routine)) return NULL;
    return stepper->routines[at.routine].at[stack->depth ? stack->pc : at.pc];
}

static inline bool stepper_is_at_boundary(Stepper *stepper, const ExpressionStack *stack) {
    const Stepped *stepped = stepper_upcoming(stepper, stack);
    return stepped && stepped->is_boundary;
}

// Tells the observer of an access on behalf of the routine that is being entered.
static inline void stepper_tell_of_entry(Stepper *stepper, MemoryAccess access) {
    const Stepped **at = stepper->routines[frames_top(stepper->machine)->at.routine].at;
    if (at && stepper->observer.on_access)
        stepper->observer.on_access(stepper->observer.context, &at[0]->instruction, access);
}

// Applies an operation of opcodes.def that has a function, other than a MEMORY one. The result replaces the first
// operand. Returns false after filling in the failure.
bool stepper_operate(Opcode op, StackValue *operands, FailedOperation *failure);
// Applies a MEMORY operation, and tells the observer of the bytes that it reaches.
void stepper_operate_on_memory(Stepper *stepper, const Instruction *instruction, StackValue *operands);

#endif
