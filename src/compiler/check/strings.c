// String expressions. A concatenation or a Copy is built only when its consumer is known, so that an assignment can
// often build it in its target, with no temporary.
#include "base/bounds.h"
#include "compiler/check/check.h"

Node *string_constant(Compiler *c, const uint8_t *characters, uint32_t length) {
    Node *node = leaf(c, NODE_STRING, c->types.string);
    node->bytes = code_copy(&c->tree_arena, characters, length);
    return node;
}

Node *constant_bytes(Compiler *c, Type *type, const void *bytes, uint32_t size) {
    Node *node = leaf(c, NODE_BYTES, type);
    node->bytes = code_copy(&c->tree_arena, bytes, size);
    return node;
}

static bool is_empty_string(const Node *node) {
    return node->kind == NODE_STRING && node->bytes.size == 0;
}

static Node *concat_node(Compiler *c, Node *left, Node *right) {
    return node_new(c, NODE_CONCAT, c->types.string, OPERANDS(left, right));
}

Node *to_string(Compiler *c, Node *stringlike) {
    const Type *type = stringlike->type;
    if (type->kind == TYPE_STRING) return stringlike;
    if (stringlike->kind == NODE_INTEGER) return string_constant(c, &(uint8_t){(uint8_t)stringlike->low}, 1);
    if (type->kind == TYPE_CHAR) return concat_node(c, string_constant(c, NULL, 0), stringlike);
    Block block = {0};
    Node *string = temporary(c, c->types.string);
    Node *source = address_of(c, stringlike, USE_READ);
    append_effect(c, &block,
                  operation(c, OP_STRING_FROM_CHARS, NULL,
                            OPERANDS(address_of(c, string, USE_REPLACE), source, integer(c, (int32_t)type->size))));
    return sequence(c, block, string);
}

static bool is_unbuilt(const Node *string) {
    return string->kind == NODE_CONCAT || string->kind == NODE_SUBSTRING;
}

static void append_piece(Compiler *c, Block *block, Node *target, Node *piece) {
    bool is_char = piece->type->kind == TYPE_CHAR;
    Node *source = is_char ? low_bits(piece, 1) : string_address(c, piece);
    Node *append = operation(c, is_char ? OP_STRING_APPEND_CHAR : OP_STRING_APPEND, NULL,
                             OPERANDS(address_of(c, target, USE_UPDATE), source, high_bound(c, target->type)));
    append_effect(c, block, append);
}

// Stores a string that is not a concatenation.
static void store_piece(Compiler *c, Block *block, Node *target, Node *piece) {
    Node *to = address_of(c, target, USE_REPLACE), *max = high_bound(c, target->type);
    if (is_empty_string(piece)) {
        Node *length = part_of(c, target, 0, c->types.byte);
        length->use = USE_REPLACE;
        append_store(c, block, length, integer(c, 0));
    } else if (piece->kind == NODE_SUBSTRING) {
        Node **from = piece->operands;
        append_effect(c, block, operation(c, OP_STRING_COPY, NULL, OPERANDS(to, from[0], from[1], from[2], max)));
    } else {
        Node *store = operation(c, OP_STRING_STORE, NULL, OPERANDS(to, string_address(c, piece), max));
        append_effect(c, block, ordered(store, ORDER_RIGHT));
    }
}

static Node *first_piece(Node *string) {
    while (string->kind == NODE_CONCAT) string = string->operands[0];
    return string;
}

static void append_later_pieces(Compiler *c, Block *block, Node *target, Node *string) {
    if (string->kind != NODE_CONCAT) return;
    append_later_pieces(c, block, target, string->operands[0]);
    append_piece(c, block, target, string->operands[1]);
}

// Returns a place, perhaps inside a sequence.
static Node *built(Compiler *c, Node *string) {
    if (!is_unbuilt(string)) return string;
    Block block = {0};
    Node *first = first_piece(string), *target;
    if (first->kind == NODE_SEQUENCE) { // a function's result is in a temporary already
        target = first->operands[0];
        discard(c, &block, first);
    } else {
        target = temporary(c, c->types.string);
        store_piece(c, &block, target, first);
    }
    append_later_pieces(c, &block, target, string);
    return sequence(c, block, target);
}

Node *string_address(Compiler *c, Node *stringlike) {
    Node *string = to_string(c, stringlike);
    if (string->kind != NODE_STRING) return address_of(c, built(c, string), USE_READ);
    uint8_t bytes[1 + MAX_STRING_LENGTH] = {(uint8_t)string->bytes.size};
    memcpy(bytes + 1, string->bytes.bytes, string->bytes.size);
    return constant_bytes(c, c->types.pointer, bytes, 1 + string->bytes.size);
}

Node *string_length(Compiler *c, Node *stringlike) {
    Node *string = to_string(c, stringlike);
    if (string->kind == NODE_STRING) return integer(c, (int32_t)string->bytes.size);
    return retyped(c, part_of(c, built(c, string), 0, c->types.byte), c->types.byte);
}

Node *concatenation(Compiler *c, Node *left, Node *right) {
    left = to_string(c, left);
    if (right->kind == NODE_STRING && right->bytes.size == 1)
        right = typed_integer(c, c->types.character, *right->bytes.bytes);
    if (!is_constant(left) || !is_constant(right))
        return concat_node(c, left, right->type->kind == TYPE_CHAR ? right : built(c, to_string(c, right)));
    uint8_t joined[2 * MAX_STRING_LENGTH];
    Code first = left->bytes, second = to_string(c, right)->bytes;
    memcpy(joined, first.bytes, first.size);
    memcpy(joined + first.size, second.bytes, second.size);
    return string_constant(c, joined, (uint32_t)least(first.size + second.size, MAX_STRING_LENGTH));
}

Node *string_comparison(Compiler *c, Opcode op, Node *left, Node *right) {
    Type *boolean = c->types.boolean;
    left = to_string(c, left);
    right = to_string(c, right);
    if (is_constant(left) && is_constant(right)) {
        uint32_t a = left->bytes.size, b = right->bytes.size;
        int order = memcmp(left->bytes.bytes, right->bytes.bytes, (size_t)least(a, b));
        return binary(c, op, boolean, integer(c, order ? order : (int32_t)(a - b)), integer(c, 0));
    }
    if (is_empty_string(left) || is_empty_string(right))
        return binary(c, op, boolean, string_length(c, left), string_length(c, right));
    Node *operands[] = {string_address(c, left), string_address(c, right)};
    if (op != OP_EQ && op != OP_NE)
        return binary(c, op, boolean, operation(c, OP_STRING_COMPARE, c->types.longint, operands, 2), integer(c, 0));
    Node *equal = operation(c, OP_STRING_EQ, boolean, operands, 2);
    return op == OP_EQ ? equal : logical_not(c, equal);
}

// The variable that an address points into, or the by-address parameter that it comes from. NULL if unknown.
static const Symbol *pointee(const Node *address) {
    while (is_operation(address, OP_INDEX)) address = address->operands[0];
    if (address->kind == NODE_VARIABLE) return address->symbol->storage == STORAGE_REFERENCE ? address->symbol : NULL;
    if (address->kind != NODE_ADDRESS) return NULL;
    const Node *place = address->operands[0];
    return place->kind == NODE_VARIABLE ? place->symbol : pointee(place->operands[0]);
}

// No parameter can point to a local of the routine, and nothing at all to its result.
static bool may_overlap(const Compiler *c, const Symbol *target, const Symbol *other) {
    const Procedure *routine = c->nesting.routine;
    if (target == routine->result) return false;
    if (!other || other == target) return true;
    if (other->storage == STORAGE_TEMPORARY) return false;
    if (target->storage != STORAGE_REFERENCE && other->storage != STORAGE_REFERENCE) return false;
    const Symbol *direct = target->storage == STORAGE_REFERENCE ? other : target;
    return direct->storage != STORAGE_FRAME || direct->level != routine->level;
}

// Whether a node without calls can read the variable `target`.
static bool may_read(const Compiler *c, const Node *node, const Symbol *target) {
    if (node->kind == NODE_VARIABLE)
        return node->symbol->storage != STORAGE_REFERENCE && may_overlap(c, target, node->symbol);
    if (node->kind == NODE_INDIRECT && may_overlap(c, target, pointee(node->operands[0]))) return true;
    // An operation on strings reads through its operands, which may be pointers.
    bool reads_operands = node->kind == NODE_OPERATION && opcodes[node->op].form == FORM_MEMORY;
    for (int i = 0; i < node->count; i++) {
        const Node *operand = node->operands[i];
        if (may_read(c, operand, target)) return true;
        if (reads_operands && operand->type == c->types.pointer && operand->kind != NODE_BYTES &&
            may_overlap(c, target, pointee(operand)))
            return true;
    }
    if (node->kind != NODE_SEQUENCE) return false;
    for (const Statement *statement = node->statements; statement; statement = statement->next)
        if (may_read(c, statement->value, target)) return true;
    return false;
}

// Whether the pieces after the first are the same after `target` has been changed.
static bool later_pieces_ignore(const Compiler *c, const Node *string, const Symbol *target) {
    for (; string->kind == NODE_CONCAT; string = string->operands[0])
        if ((string->operands[1]->flags & HAS_CALL) || may_read(c, string->operands[1], target)) return false;
    return true;
}

void assign_string(Compiler *c, Block *block, Node *target, Node *stringlike) {
    Node *string = to_string(c, stringlike), *first = first_piece(string);
    bool extends_target = same_place(first, target);
    if (string->kind == NODE_CONCAT && string->operands[0] == first && extends_target && !(string->flags & HAS_CALL)) {
        append_piece(c, block, target, string->operands[1]);
        return;
    }
    Node *address = address_of(c, target, USE_ANY);
    const Symbol *variable = is_stable(address) ? pointee(address) : NULL;
    if (string->kind == NODE_CONCAT && variable && later_pieces_ignore(c, string, variable)) {
        if (!extends_target) store_piece(c, block, target, first);
        append_later_pieces(c, block, target, string);
    } else if (string->kind == NODE_SUBSTRING && (variable || !((string->flags | target->flags) & HAS_CALL))) {
        store_piece(c, block, target, string);
    } else {
        store_piece(c, block, target, built(c, string));
    }
}
