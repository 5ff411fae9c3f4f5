// A routine's P-code as a list of statements, each an expression tree. Both engines start from this form.
// The code must have passed the verifier, or come from the compiler.
//
// Trees use the opcodes of opcodes.def, with fewer cases:
//   - Globals, locals and outer variables are all OP_*_VARIABLE, with a level (0 for globals) and an offset.
//   - JUMP_UNLESS becomes JUMP_IF of the opposite condition.
//   - `in` is spread over set operators, so that it builds no set.
//   - An overlaid routine has no CONST_ADDR: it computes the address.
#ifndef MPA_LIFT_BODY_H
#define MPA_LIFT_BODY_H

#include "pcode/image.h"
#include "pcode/integers.h"

#define OP_LOAD_VARIABLE OP_LOAD_OUTER
#define OP_STORE_VARIABLE OP_STORE_OUTER
#define OP_VARIABLE_ADDR OP_OUTER_ADDR

// Nodes have no effects, apart from a statement's root, and may be shared.
typedef struct Node {
    Opcode op;
    DataType type;
    char kind; // of its value, or '-'
    uint8_t count;
    union {
        int32_t operands[MAX_OPERANDS];
        int32_t value; // CONST
        struct {
            int32_t level, offset, size; // OP_*_VARIABLE; only OP_VARIABLE_ADDR has a size
        };
    };
    const struct Node *children[];
} Node;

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
    const CaseArm *arms;  // their targets are statement numbers too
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

// The three statements that end a `for` loop: leave if the counter equals the limit, step it, jump back.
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

static inline bool statement_falls_through(const Statement *statement) {
    return !pcode_transfers_control(statement->root->op);
}

static inline bool statement_jumps(const Statement *statement) {
    return opcodes[statement->root->op].operands[0] == 'j';
}

// Whether a statement calls a routine, a built-in or machine code.
static inline bool statement_calls(const Statement *statement) {
    Opcode op = statement->root->op;
    return op == OP_CALL || op == OP_CALL_INDIRECT || op == OP_BUILTIN || op == OP_BUILTIN_IO || op == OP_ALLOCATE ||
           runs_machine_code(op);
}

// A node like this one, with room for `count` children, which are yet to be set.
Node *node_like(Arena *arena, const Node *like, uint8_t count);
const Node *node_constant(Arena *arena, int32_t value);
const Node *node_unary(Arena *arena, Opcode op, const Node *a);
const Node *node_binary(Arena *arena, Opcode op, const Node *a, const Node *b);
const Node *node_negation(Arena *arena, const Node *condition);
const Node *node_narrowed(Arena *arena, const Node *value, DataType type); // to what a variable of that type would hold
bool node_equal(const Node *a, const Node *b);
// The simplest equivalent of a node whose children are simplified already.
const Node *node_simplify(Arena *arena, const Node *node);
// The type to which a node cuts its operand; DATA_S32 if it is no such node.
static inline DataType node_narrows_to(const Node *node) {
    return node->op == OP_TO_U8    ? DATA_U8
           : node->op == OP_TO_S8  ? DATA_S8
           : node->op == OP_TO_U16 ? DATA_U16
           : node->op == OP_TO_S16 ? DATA_S16
                                   : DATA_S32;
}
static inline bool node_is_check(const Node *node) {
    return node->op == OP_CHECK_RANGE || node->op == OP_CHECK_INDEX || node->op == OP_CHECK_OVERFLOW;
}
// An operation on integers that cannot fail and reads no memory.
static inline bool node_is_plain_arithmetic(const Node *node) {
    return node->op < OPCODE_COUNT && opcodes[node->op].form == FORM_PURE && node->kind == 'i' && node->op != OP_SET_IN;
}
static inline bool node_is_division(const Node *node) {
    return node->op == OP_DIV || node->op == OP_MOD || node->op == OP_DIV16 || node->op == OP_MOD16;
}
static inline bool node_is_load(const Node *node) {
    return node->op == OP_LOAD || node->op == OP_LOAD_VARIABLE;
}
// Whether `holds` is true of any node of a tree.
bool node_search(const Node *tree, bool (*holds)(const Node *node, const void *context), const void *context);

// If a node passes its operand on unchanged whenever that lies in some range, gives the range.
bool node_passes(const Node *node, Range *range);
// A node that has the same low 16 bits.
const Node *node_low_word(const Node *node);

// An address as root + offset + the sum of index * stride, all modulo 64K within the root's segment.
enum { MAX_TERMS = 4 };

typedef struct {
    const Node *root; // any pointer
    int64_t offset;
    int count;
    struct {
        const Node *index;
        int32_t stride;
    } terms[MAX_TERMS];
    bool may_wrap; // an array is so large, or of such unknown size, that programs count on the modulus
} Address;

Address address_flatten(const Node *address, int32_t offset);

#endif
