// Making nodes and statements.
#include "compiler/check/tree.h"

void set_type_of(Node *node, Type *type) {
    Range range = data_range(type->data);
    node->type = type;
    node->data = (uint8_t)type->data;
    node->low = (int32_t)range.low;
    node->high = (int32_t)range.high;
}

Node *node_new(Compiler *c, NodeKind kind, Type *type, Node *const *operands, size_t count) {
    Node *node = arena_alloc(&c->tree_arena, sizeof(Node) + count * sizeof(Node *));
    node->kind = (uint8_t)kind;
    node->count = (uint8_t)count;
    if (type) set_type_of(node, type);
    for (size_t i = 0; i < count; i++) {
        Node *operand = node->operands[i] = operands[i];
        node->flags |= operand->flags & (HAS_STATEMENTS | HAS_CALL | USES_LIBRARY);
        if (operand->height >= node->height) node->height = operand->height + 1;
    }
    if (count) node->extent = operands[0]->extent;
    if (node->height > SPLIT_HEIGHT) node->flags |= HAS_STATEMENTS;
    if (node->height > MAX_TREE_HEIGHT)
        fail(c, E_TOO_COMPLEX, NOWHERE, "this expression is more than %d operations deep", MAX_TREE_HEIGHT);
    return node;
}

Node *leaf(Compiler *c, NodeKind kind, Type *type) {
    return node_new(c, kind, type, NULL, 0);
}

Node *node_copy(Arena *arena, const Node *node) {
    return arena_copy(arena, node, sizeof(Node) + node->count * sizeof(Node *));
}

Node *retyped(Compiler *c, const Node *node, Type *type) {
    Node *copy = node_copy(&c->tree_arena, node);
    copy->type = type;
    copy->flags = (copy->flags | IS_VALUE) & ~IS_CALL;
    return copy;
}

Node *operation(Compiler *c, Opcode op, Type *type, Node *const *operands, size_t count) {
    Node *node = node_new(c, NODE_OPERATION, type, operands, count);
    node->op = (uint8_t)op;
    if (has_effect(op)) node->flags |= HAS_STATEMENTS;
    if (op >= OP_REAL_ADD && op <= OP_REAL_ROUND) node->flags |= USES_LIBRARY;
    if ((op >= OP_CALL && op <= OP_BUILTIN_IO) || runs_machine_code(op)) node->flags |= HAS_CALL;
    return node;
}

Node *ordered(Node *operation, Order order) {
    operation->order = (uint8_t)order;
    return operation;
}

Node *builtin_call(Compiler *c, Builtin builtin, Type *result, Node *const *operands, size_t count) {
    Node *node = operation(c, OP_BUILTIN, result, operands, count);
    node->immediates[0] = (int32_t)builtin;
    return node;
}

Node *machine_operation(Compiler *c, const Stretch *stretch, Type *result) {
    Node *node = operation(c, result ? OP_ASM_FUNCTION : OP_ASM, result, NULL, 0);
    node->stretch = stretch;
    return node;
}

Node *with_io_check(const Compiler *c, Node *builtin_call) {
    if (switch_is_on(c, 'I')) builtin_call->op = OP_BUILTIN_IO;
    return builtin_call;
}

Statement *statement_new(Compiler *c, StatementKind kind) {
    Statement *statement = ARENA_NEW(&c->tree_arena, Statement);
    statement->kind = (uint8_t)kind;
    return statement;
}

Statement *block_statement(Compiler *c, Statement *first) {
    Statement *statement = statement_new(c, STATEMENT_BLOCK);
    statement->body = first;
    return statement;
}

void append(Block *block, Statement *statement) {
    *(block->last ? &block->last->next : &block->first) = statement;
    block->last = statement;
    if (statement->value && (statement->value->flags & HAS_CALL)) block->has_call = true;
}

void append_all(Block *block, Statement *first) {
    for (Statement *statement = first; statement; statement = statement->next) append(block, statement);
}

void append_store(Compiler *c, Block *block, Node *target, Node *value) {
    Statement *statement = statement_new(c, STATEMENT_ASSIGN);
    statement->target = target;
    statement->value = value;
    append(block, statement);
}

void append_effect(Compiler *c, Block *block, Node *operation) {
    Statement *statement = statement_new(c, STATEMENT_EFFECT);
    statement->value = operation;
    append(block, statement);
}

void append_builtin(Compiler *c, Block *block, Builtin builtin, Node *const *operands, size_t count) {
    append_effect(c, block, builtin_call(c, builtin, NULL, operands, count));
}

void append_if(Compiler *c, Block *block, Node *condition, Block then, Block otherwise) {
    Statement *statement = statement_new(c, STATEMENT_IF);
    statement->value = condition;
    statement->body = then.first;
    statement->otherwise = otherwise.first;
    append(block, statement);
    block->has_call |= then.has_call || otherwise.has_call;
}

// Each node that the statements hold is a step of recursion too.
static uint16_t tallest(const Statement *statement) {
    uint16_t height = 0;
    for (; statement; statement = statement->next) {
        if (statement->value && statement->value->height > height) height = statement->value->height;
        if (statement->target && statement->target->height > height) height = statement->target->height;
    }
    return height;
}

Node *sequence(Compiler *c, Block block, Node *value) {
    enum { STATEMENT_HEIGHT = 8 }; // a statement takes about as much of the C stack as this many nodes
    if (!block.first) return value;
    Node *node = node_new(c, NODE_SEQUENCE, value->type, OPERANDS(value));
    uint16_t height = tallest(block.first) + STATEMENT_HEIGHT;
    if (height > node->height) node->height = height;
    node->statements = block.first;
    node->flags |= HAS_STATEMENTS | (block.has_call ? HAS_CALL : 0);
    node->data = value->data;
    node->low = value->low;
    node->high = value->high;
    return node;
}
