// A routine's instructions, decoded once, and the stepper's own state. Those who drive it look ahead through these.
#ifndef MPA_STEP_CODE_H
#define MPA_STEP_CODE_H

#include "gate/gate.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "os9/runtime/rules.h"
#include "step/stepper.h"

struct Stepped {
    Instruction instruction;
    const Stepped *target; // of a jump, or a CASE's default
    const CaseArm *arms;   // their targets are pcs
    const GateEntry *machine_code;
    const bool *site; // its flag, if a debugger's probe counts it
    // These three are bytes below BP.
    uint32_t stack_depth;     // of SP, less what ALLOCATE took
    uint32_t arguments_depth; // of the newest argument that has been pushed
    uint32_t depth_after;     // the same, once the statement has run
    uint8_t pops;
    char pushes;
    bool is_stop, is_poll;
    bool is_boundary;  // a process's step begins here
    bool is_shared;    // it reaches what other processes can
    bool is_loop_end;  // it jumps back
    bool is_endless;   // and nothing leaves that loop
    bool needs_result; // its statement has yet to take Machine.result
};

// The built-in that an instruction calls, or BUILTIN_COUNT.
static inline Builtin stepped_builtin(const Stepped *stepped) {
    Opcode op = stepped->instruction.op;
    return op == OP_BUILTIN || op == OP_BUILTIN_IO ? (Builtin)stepped->instruction.operands[0] : BUILTIN_COUNT;
}

// builtins.def lists them by families, and its order never changes.
static inline bool builtin_is_within(Builtin builtin, Builtin first, Builtin last) {
    return builtin >= first && builtin <= last;
}

static inline bool stepped_ends_statement(const Stepped *stepped) {
    return stepped->pushes == '-';
}

static inline bool stepped_returns(const Stepped *stepped) {
    return stepped->instruction.op == OP_RETURN || stepped->instruction.op == OP_RETURN_VALUE;
}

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

// The instruction that runs next, or NULL with the machine's error set if its page cannot be read.
static inline const Stepped *stepper_upcoming(Stepper *stepper, const ExpressionStack *stack) {
    Position at = frames_top(stepper->machine)->at;
    if (UNLIKELY(!stepper->routines[at.routine].at) && !stepper_decode(stepper, at.routine)) return NULL;
    return stepper->routines[at.routine].at[stack->depth ? stack->pc : at.pc];
}

static inline bool stepper_is_at_boundary(Stepper *stepper, const ExpressionStack *stack) {
    const Stepped *stepped = stepper_upcoming(stepper, stack);
    return stepped && stepped->is_boundary;
}

static inline void stepper_tell_of_hand_over(const Stepper *stepper, HandOver hand_over) {
    if (stepper->observer.on_hand_over) stepper->observer.on_hand_over(stepper->observer.context, hand_over);
}

// Applies an operation of opcodes.def that has a function, other than a MEMORY one. The result replaces the first
// operand. Returns false after filling in the failure.
bool stepper_operate(Opcode op, StackValue *operands, FailedOperation *failure);
// Applies a MEMORY operation, and tells the observer of the bytes that it reaches.
void stepper_operate_on_memory(Stepper *stepper, const Stepped *stepped, StackValue *operands);

#endif
