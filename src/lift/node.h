// Expression trees.
//
// They use the opcodes of opcodes.def, with fewer cases:
//   - Globals, locals and outer variables are all OP_*_VARIABLE, with a level (0 for globals) and an offset.
//   - JUMP_UNLESS becomes JUMP_IF of the opposite condition.
//   - `in` is spread over set operators, so that it builds no set.
//   - An overlaid routine has no CONST_ADDR: it computes the address.
#ifndef MPA_LIFT_NODE_H
#define MPA_LIFT_NODE_H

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

// address.c. An address as root + offset + the sum of index * stride, all modulo 64K within the root's segment.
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
