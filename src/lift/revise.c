// What OS-9's run-time options M+ and A+ do to code that was compiled under Turbo Pascal's rules.
#include "lift/revise.h"

#include "pcode/os9_interface.h"

static bool cuts_to_integer(const Node *node) {
    return node->op == OP_TO_S16 || ((node->op == OP_STORE || node->op == OP_STORE_VARIABLE) && node->type == DATA_S16);
}

static const Node *overflow_checked(Arena *arena, const Node *value) {
    bool multiplies = value->op == OP_MUL || value->op == OP_SQR;
    if (!multiplies && value->op != OP_ADD && value->op != OP_SUB && value->op != OP_NEG && value->op != OP_ABS)
        return value;
    return node_binary(arena, OP_CHECK_INTEGER, value,
                       node_constant(arena, multiplies ? OS9_PRODUCT_OVERFLOW : OS9_SUM_OVERFLOW));
}

static const Node *revised(Arena *arena, const Node *node, Revision revision) {
    if (!node->count) return node;
    Node *copy = node_like(arena, node, node->count);
    for (int i = 0; i < node->count; i++) copy->children[i] = revised(arena, node->children[i], revision);
    if (revision.has_iso_mod && (node->op == OP_MOD || node->op == OP_MOD16)) copy->op = OP_ISO_MOD;
    if (revision.checks_overflow && cuts_to_integer(node))
        copy->children[node->count - 1] = overflow_checked(arena, copy->children[node->count - 1]);
    return copy;
}

const Body *body_revised(Arena *arena, const Body *original, Revision revision) {
    if (original->routine->flags & ROUTINE_STANDARD) return original;
    Body *body = arena_copy(arena, original, sizeof *original);
    body->statements = arena_copy(arena, original->statements, original->count * sizeof(Statement));
    for (uint32_t number = 0; number < body->count; number++) {
        ForStep step;
        if (body_for_step(body, number, &step))
            number += FOR_STEP_LENGTH - 1; // it cannot overflow, and the engines know it by its shape
        else if (body->statements[number].is_reachable)
            body->statements[number].root = revised(arena, body->statements[number].root, revision);
    }
    return body;
}
