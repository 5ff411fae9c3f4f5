// Building, comparing and simplifying expression trees.
#include "lift/node.h"

#include "ops/integer.h"

Node *node_like(Arena *arena, const Node *like, uint8_t count) {
    Node *node = memcpy(arena_alloc(arena, sizeof(Node) + count * sizeof(Node *)), like, sizeof *like);
    node->count = count;
    return node;
}

static Node *node_new(Arena *arena, Opcode op, uint8_t count) {
    return node_like(arena, &(Node){.op = op, .kind = opcodes[op].pushes}, count);
}

const Node *node_constant(Arena *arena, int32_t value) {
    Node *node = node_new(arena, OP_CONST, 0);
    node->value = value;
    return node;
}

const Node *node_unary(Arena *arena, Opcode op, const Node *a) {
    Node *node = node_new(arena, op, 1);
    node->children[0] = a;
    return node_simplify(arena, node);
}

const Node *node_binary(Arena *arena, Opcode op, const Node *a, const Node *b) {
    Node *node = node_new(arena, op, 2);
    node->children[0] = a;
    node->children[1] = b;
    return node_simplify(arena, node);
}

const Node *node_negation(Arena *arena, const Node *condition) {
    return condition->op == OP_IS_ZERO ? condition->children[0] : node_unary(arena, OP_IS_ZERO, condition);
}

const Node *node_narrowed(Arena *arena, const Node *value, DataType type) {
    static const Opcode narrowing[DATA_TYPE_COUNT] = {
        [DATA_U8] = OP_TO_U8, [DATA_S8] = OP_TO_S8, [DATA_U16] = OP_TO_U16, [DATA_S16] = OP_TO_S16};
    return narrowing[type] ? node_unary(arena, narrowing[type], value) : value;
}

bool node_equal(const Node *a, const Node *b) {
    if (a == b) return true;
    if (a->op != b->op || a->type != b->type || memcmp(a->operands, b->operands, sizeof a->operands) != 0) return false;
    for (int i = 0; i < a->count; i++)
        if (!node_equal(a->children[i], b->children[i])) return false;
    return true;
}

static const Node *simplify_is_zero(Arena *arena, const Node *node) {
    static const Opcode opposite[OPCODE_COUNT] = {
        [OP_EQ] = OP_NE, [OP_NE] = OP_EQ, [OP_LT] = OP_GE, [OP_LE] = OP_GT, [OP_GT] = OP_LE, [OP_GE] = OP_LT};
    const Node *test = node->children[0];
    return opposite[test->op] ? node_binary(arena, opposite[test->op], test->children[0], test->children[1]) : node;
}

// Whether evaluating a node several times costs less than building a set.
static bool is_small(const Node *node, int height) {
    if (node->count && (height == 0 || node->op == OP_SET_IN)) return false;
    for (int i = 0; i < node->count; i++)
        if (!is_small(node->children[i], height - 1)) return false;
    return true;
}

static const Node *simplify_in(Arena *arena, const Node *node) {
    const Node *member = node->children[0], *set = node->children[1];
    if (set->op == OP_CONST_SET || set->op == OP_LOAD_SET || !is_small(member, 4)) return node;
    const Node *byte = node_unary(arena, OP_TO_U8, member), *a = set->children[0];
    if (set->op == OP_SET_OF) return node_binary(arena, OP_EQ, byte, node_unary(arena, OP_TO_U8, a));
    const Node *b = set->children[1];
    if (set->op == OP_SET_RANGE)
        return node_binary(arena, OP_AND, node_binary(arena, OP_GE, byte, node_unary(arena, OP_TO_U8, a)),
                           node_binary(arena, OP_LE, byte, node_unary(arena, OP_TO_U8, b)));
    const Node *in_a = node_binary(arena, OP_SET_IN, member, a), *in_b = node_binary(arena, OP_SET_IN, member, b);
    if (set->op == OP_SET_DIFFERENCE) in_b = node_unary(arena, OP_IS_ZERO, in_b);
    return node_binary(arena, set->op == OP_SET_UNION ? OP_OR : OP_AND, in_a, in_b);
}

// Sums keep their constant on the right, as an ADD.
static const Node *simplify_sum(Arena *arena, const Node *node) {
    const Node *a = node->children[0], *b = node->children[1];
    if (b->op != OP_CONST) return a->op == OP_CONST && node->op == OP_ADD ? node_binary(arena, OP_ADD, b, a) : node;
    return node->op == OP_SUB ? node_binary(arena, OP_ADD, a, node_constant(arena, int_neg(b->value))) : node;
}

// Mem[Segment:Offset] is an element of an array at Segment:0, so that its guard can leave a loop.
static const Node *simplify_far(Arena *arena, const Node *node) {
    const Node *segment = node->children[0], *offset = node->children[1];
    if (offset->op == OP_CONST || (segment->op != OP_CONST && segment->op != OP_LOAD_VARIABLE)) return node;
    const Node *start = segment->op == OP_CONST ? node_constant(arena, int_make_far(segment->value, 0))
                                                : node_binary(arena, OP_MAKE_FAR, segment, node_constant(arena, 0));
    return node_binary(arena, OP_FAR_ADD, start, offset);
}

const Node *node_simplify(Arena *arena, const Node *node) {
    switch (node->op) {
    case OP_IS_ZERO: return simplify_is_zero(arena, node);
    case OP_SET_IN: return simplify_in(arena, node);
    case OP_MAKE_FAR: return simplify_far(arena, node);
    case OP_ADD:
    case OP_SUB: return simplify_sum(arena, node);
    case OP_NEG:
        return node->children[0]->op == OP_CONST ? node_constant(arena, int_neg(node->children[0]->value)) : node;
    case OP_TO_U8: {
        const Node *a = node->children[0];
        if (a->op == OP_CONST) return node_constant(arena, int_to_u8(a->value));
        return node_is_load(a) && a->type == DATA_U8 ? a : node;
    }
    default: return node;
    }
}

bool node_search(const Node *tree, bool (*holds)(const Node *node, const void *context), const void *context) {
    for (int i = 0; i < tree->count; i++)
        if (node_search(tree->children[i], holds, context)) return true;
    return holds(tree, context);
}

bool node_passes(const Node *node, Range *range) {
    *range = node_is_check(node) ? (Range){node->operands[0], node->operands[1]} : data_range(node_narrows_to(node));
    return node_is_check(node) || node_narrows_to(node) != DATA_S32;
}

const Node *node_low_word(const Node *node) {
    while (node->op == OP_TO_S16 || node->op == OP_TO_U16) node = node->children[0];
    return node;
}
