// A routine's P-code as a list of statements, each an expression tree. Both engines start from this form.
// The code must have passed the verifier, or come from the compiler.
#ifndef MPA_LIFT_BODY_H
#define MPA_LIFT_BODY_H

#include "lift/node.h"

// The arguments on the machine's stack, newest first. NULL is none.
typedef struct Pushed {
    const struct Pushed *below;
    uint8_t parameter;     // as in Routine.parameters
    uint32_t count, bytes; // with those below
} Pushed;

typedef struct {
    const Node *root;
    uint32_t pc;
    const Pushed *pushed; // before it runs
    const Pushed *after;  // and afterwards
    uint32_t target;      // of a jump, or a CASE's default: a statement number
    CaseArm *arms;        // their targets are statement numbers too
    bool is_reachable, is_target, uses_result;
    bool is_elsewhere; // it only stands for a statement outside the part that was lifted (lift/part.h)
    bool polls; // the head of any loop but a brief one, which is innermost and counts: engines may be switched here
    uint32_t first_source, last_source; // if it is a target, the span of the statements that jump to it
    uint32_t loop_end; // if a jump comes back to it, the last statement that does so, plus 1; otherwise 0
} Statement;

typedef struct {
    const Routine *routine;
    Statement *statements;
    uint32_t count;
    uint32_t most_pushed; // bytes
} Body;

Body *body_lift(Arena *arena, const Image *image, const Routine *routine);
uint32_t body_statement_at(const Body *body, uint32_t pc);

typedef struct {
    Arena *arena;
    const Routine *routine;
    Code code;
    const Node *stack[MAX_EXPRESSION_DEPTH + 1];
} Lifter;

// The tree of the statement at *pc, which moves on. Nothing is known of its flow, and the targets of its arms are pcs.
Statement statement_lift(Lifter *lifter, uint32_t *pc);
// What is pushed after a statement that ends with this instruction.
const Pushed *pushed_after(Arena *arena, const Image *image, const Pushed *pushed, Opcode op, DataType type,
                           const int32_t *operands);

static inline uint32_t pushed_bytes(const Pushed *pushed) {
    return pushed ? pushed->bytes : 0;
}
// Where the newest argument lies, from BP.
static inline int32_t pushed_offset(const Body *body, const Pushed *pushed) {
    return -(int32_t)(body->routine->frame_size + pushed_bytes(pushed));
}
// How far SP lies below BP, not counting what ALLOCATE took. That comes after room for all arguments, which are moved
// down at each call, so that an argument's offset from BP is constant in every routine.
static inline uint32_t body_stack_depth(const Body *body, const Pushed *pushed) {
    bool allocates = body->routine->flags & ROUTINE_ALLOCATES;
    return body->routine->frame_size + (allocates ? body->most_pushed : pushed_bytes(pushed));
}

// loops.c. The three statements that end a `for` loop: leave if the counter equals the limit, step it, jump back.
typedef struct {
    const Node *counter, *limit; // a variable; a constant or a variable of the same size
    int32_t step;                // 1 or -1
    uint32_t head;               // the first statement of the loop's body
} ForStep;

enum { FOR_STEP_LENGTH = 3 };

bool body_for_step(const Body *body, uint32_t first, ForStep *step);
// Whether the statements from `head` up to `end` hold no other loop's head, and are entered only at the first.
bool body_is_innermost(const Body *body, uint32_t head, uint32_t end);
// Whether a `for` loop starts here that has one way in, and no loop inside.
bool body_innermost_for(const Body *body, uint32_t head, ForStep *step);
// Whether it is such a loop, of at most 65,536 turns, with no call and no store to its counter or its limit.
bool body_is_brief_loop(const Body *body, uint32_t head);

static inline bool statement_falls_through(const Statement *statement) {
    return !pcode_transfers_control(statement->root->op);
}

static inline bool statement_jumps(const Statement *statement) {
    return opcodes[statement->root->op].operands[0] == 'j';
}

static inline uint32_t statement_arm_count(const Statement *statement) {
    return statement->root->op == OP_CASE ? (uint32_t)statement->root->operands[1] : 0;
}

// Whether a statement calls a routine, a built-in or machine code.
static inline bool statement_calls(const Statement *statement) {
    Opcode op = statement->root->op;
    return op == OP_CALL || op == OP_CALL_INDIRECT || op == OP_BUILTIN || op == OP_BUILTIN_IO || op == OP_ALLOCATE ||
           runs_machine_code(op);
}

#endif
