// Set expressions. A value has room for all 256 members, whatever the variable that it came from.
#include "compiler/check/check.h"

static const Range any_member = {0, UINT8_MAX};

Node *set_constant(Compiler *c, Type *type, Set members) {
    Node *node = leaf(c, NODE_SET, type);
    node->set = arena_copy(&c->tree_arena, &members, sizeof members);
    return node;
}

Type *whole_set_type(Compiler *c, Type *element) {
    if (!element) return c->types.empty_set;
    Type *host = element->kind == TYPE_INTEGER ? c->types.byte : element->base;
    if (!host->whole_set) host->whole_set = set_type(c, host, 0, UINT8_MAX);
    return host->whole_set;
}

bool sets_are_compatible(const Type *a, const Type *b) {
    return a->kind == TYPE_SET && b->kind == TYPE_SET &&
           (!a->base || !b->base || same_ordinal_family(a->base, b->base));
}

static Node *member_of(Compiler *c, const Type *set, Node *member) {
    if (set->base && !same_ordinal_family(member->type, set->base)) fail_mismatch(c, member, set->base);
    if (member->kind == NODE_INTEGER) require_within(c, member, any_member);
    return low_bits(c->lexer.dialect ? range_checked(c, OP_CHECK_RANGE, member, any_member) : member, 1);
}

static Node *fold_sets(Compiler *c, Opcode op, Type *type, Set a, Set b) {
    switch (op) {
    case OP_SET_UNION: return set_constant(c, type, set_union(a, b));
    case OP_SET_INTERSECTION: return set_constant(c, type, set_intersection(a, b));
    case OP_SET_DIFFERENCE: return set_constant(c, type, set_difference(a, b));
    case OP_SET_EQ: return typed_integer(c, type, set_eq(a, b));
    case OP_SET_LE: return typed_integer(c, type, set_le(a, b));
    default: return typed_integer(c, type, set_ge(a, b));
    }
}

Node *set_operation(Compiler *c, Opcode op, Node *left, Node *right) {
    Type *element = left->type->base ? left->type->base : right->type->base;
    Type *type = opcodes[op].pushes == 'i' ? c->types.boolean : whole_set_type(c, element);
    if (is_constant(left) && is_constant(right)) return fold_sets(c, op, type, *left->set, *right->set);
    return operation(c, op, type, OPERANDS(left, right));
}

Node *set_members(Compiler *c, Node *set, Node *low, Node *high) {
    Type *type = set->type->base ? set->type : whole_set_type(c, low->type);
    low = member_of(c, type, low);
    high = high ? member_of(c, type, high) : low;
    Node *members;
    if (is_constant(low) && is_constant(high))
        members = set_constant(c, type, set_range(low->low, high->low));
    else if (low == high)
        members = operation(c, OP_SET_OF, type, OPERANDS(low));
    else
        members = operation(c, OP_SET_RANGE, type, OPERANDS(low, high));
    return set->type->base ? set_operation(c, OP_SET_UNION, set, members) : members;
}

Node *membership(Compiler *c, Node *member, Node *set) {
    member = member_of(c, set->type, member);
    if (is_constant(member) && is_constant(set))
        return typed_integer(c, c->types.boolean, set_in(member->low, *set->set));
    return operation(c, OP_SET_IN, c->types.boolean, OPERANDS(member, set));
}
