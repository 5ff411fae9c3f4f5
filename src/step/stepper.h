// The stepper: runs P-code as it is written, one instruction at a time, on an expression stack that others can read.
// It serves processes and those who watch a run. Between statements, any other engine can take over from it.
#ifndef MPA_STEP_STEPPER_H
#define MPA_STEP_STEPPER_H

#include "interp/interp.h"
#include "ops/set.h"

// A value of kind i, f, x or s.
typedef struct {
    union {
        int32_t i;
        double f;
        long double x;
        Set s;
    };
    char kind;
} StackValue;

// How far the top frame's statement has got. With no values, it has yet to start; so a zeroed one is ready.
typedef struct {
    uint32_t depth;
    uint32_t pc; // of the next instruction, if there are values
    StackValue values[MAX_EXPRESSION_DEPTH + 1];
} ExpressionStack;

// Bytes that an instruction loads or stores. Pushed arguments count; a frame's links and what built-ins reach do not.
typedef struct {
    Far address;
    uint32_t size;
    bool is_store;
} MemoryAccess;

// Bytes that the making of a process has copied to its stack.
typedef struct {
    Far source, target;
    uint32_t size;
    bool is_variable; // the value of an argument that came by address; otherwise, the pushed arguments themselves
} HandOver;

typedef struct Stepped Stepped; // a decoded instruction: code.h

// Any of the functions may be NULL.
typedef struct {
    void *context;
    // Told of each instruction before it runs, with its operands on the stack.
    void (*on_instruction)(void *context, const Stepped *stepped, const ExpressionStack *stack);
    // Told of a load before it happens, and of a store afterwards.
    void (*on_access)(void *context, const Stepped *stepped, MemoryAccess access);
    void (*on_hand_over)(void *context, HandOver hand_over);
    // Asked once about each instruction: should a run stop before it?
    bool (*is_stop)(void *context, uint32_t routine, const Instruction *instruction);
    // Runs each built-in that an instruction calls, in place of builtin_functions.
    Step (*call_builtin)(void *context, Builtin builtin);
    bool clears_frames; // no routine finds what earlier ones left on the stack
} StepObserver;

typedef struct Stepper Stepper;

Stepper *stepper_new(Machine *machine, StepObserver observer);
void stepper_free(Stepper *stepper);

// Runs at least one instruction, and takes those that it runs from *budget. It returns PAUSE_GUARD, which needs no
// settling, at the end of the budget or of a process's turn, or before a stop; PAUSE_POLL after a call or a jump back
// to a poll; and otherwise as the interpreter does. The top frame's position is always the start of the statement.
Pause stepper_run(Stepper *stepper, ExpressionStack *stack, int64_t *budget);

// The bytes from BP down to SP, in the top frame of any process.
uint32_t stepper_stack_in_use(Stepper *stepper, const Frame *frame);
// Whether the next instruction loads or stores a scalar or a set, or pushes an argument; and if so, where.
bool stepper_next_access(Stepper *stepper, const ExpressionStack *stack, MemoryAccess *access);

#endif
