// Places: variables, their parts, and their addresses.
#include "compiler/check/check.h"

Node *direct_place(Compiler *c, Symbol *symbol, Type *type) {
    Node *node = leaf(c, NODE_VARIABLE, type);
    node->symbol = symbol;
    return node;
}

Node *variable_place(Compiler *c, Symbol *symbol) {
    Symbol *root = storage_of(symbol);
    if (c->nesting.routine && root->level < c->nesting.routine->level) root->is_captured = true;
    Node *node;
    if (root->storage == STORAGE_FIXED)
        node = indirect(c, typed_integer(c, c->types.pointer, root->offset), symbol->type);
    else if (root->storage == STORAGE_REFERENCE)
        node = indirect(c, direct_place(c, root, c->types.pointer), symbol->type);
    else
        node = direct_place(c, root, symbol->type);
    if (root != symbol) node->offset = symbol->offset;
    if (root->is_read_only) node->flags |= IS_READ_ONLY;
    return node;
}

Node *temporary(Compiler *c, Type *type) {
    Symbol *symbol = ARENA_NEW(&c->tree_arena, Symbol);
    symbol->kind = SYMBOL_VARIABLE;
    symbol->storage = STORAGE_TEMPORARY;
    symbol->type = type;
    return direct_place(c, symbol, type);
}

Node *indirect(Compiler *c, Node *address, Type *type) {
    return node_new(c, NODE_INDIRECT, type, OPERANDS(address));
}

Node *part_of(Compiler *c, Node *place, uint32_t offset, Type *type) {
    if (place->kind == NODE_SEQUENCE) {
        Node *whole = node_copy(&c->tree_arena, place);
        whole->operands[0] = part_of(c, place->operands[0], offset, type);
        set_type_of(whole, type);
        return whole;
    }
    Node *part = node_copy(&c->tree_arena, place);
    set_type_of(part, type);
    part->offset = (int32_t)far_offset((uint32_t)part->offset + offset);
    return part;
}

Node *address_of(Compiler *c, Node *place, AddressUse use) {
    if (place->kind == NODE_SEQUENCE) {
        Node *whole = node_copy(&c->tree_arena, place);
        whole->operands[0] = address_of(c, place->operands[0], use);
        set_type_of(whole, c->types.pointer);
        return whole;
    }
    if (place->kind == NODE_INDIRECT && place->offset == 0) return retyped(c, place->operands[0], c->types.pointer);
    Node *node = node_new(c, NODE_ADDRESS, c->types.pointer, OPERANDS(place));
    node->use = (uint8_t)use;
    return node;
}

Node *high_bound(Compiler *c, const Type *type) {
    if (type->is_open) return retyped(c, variable_place(c, type->bound), c->types.word);
    if (type->kind == TYPE_ARRAY && type->index->kind != TYPE_INTEGER) return typed_integer(c, type->index, type->high);
    return integer(c, type->high);
}

Node *size_of(Compiler *c, Node *place) {
    Type *type = place->type, *word = c->types.word;
    if (has_vmt(type)) return retyped(c, indirect(c, vmt_of(c, place), word), word);
    if (!type->is_open) return integer(c, (int32_t)type->size);
    Node *count = binary(c, OP_ADD, word, high_bound(c, type), integer(c, 1));
    if (type->base->size != 1) count = binary(c, OP_MUL, word, count, integer(c, (int32_t)type->base->size));
    return narrowed(c, count, word);
}

// Returns the index as INDEX takes it.
static Node *checked_index(Compiler *c, const Type *type, Node *index) {
    bool is_unbounded = type->is_open || type->kind == TYPE_POINTER;
    Type *family = type->kind == TYPE_ARRAY && !type->is_open ? type->index : c->types.word;
    index = value_of(c, index);
    if (!same_ordinal_family(index->type, family)) fail_mismatch(c, index, family);
    Range bounds = is_unbounded ? type_range(c->types.word) : type_range(type);
    if (index->kind == NODE_INTEGER) require_within(c, index, bounds);
    if (switch_is_on(c, 'R') && type->is_open)
        return ordered(operation(c, OP_CHECK_OPEN, index->type, OPERANDS(index, high_bound(c, type))), ORDER_RIGHT);
    return low_bits(is_unbounded ? index : range_checked(c, OP_CHECK_INDEX, index, bounds), 2);
}

Node *element_of(Compiler *c, Node *array, Node *index) {
    const Type *type = array->type;
    bool is_pointer = type->kind == TYPE_POINTER;
    int32_t low = is_pointer ? 0 : type->low;
    uint32_t stride = type->base->size;
    index = checked_index(c, type, index);
    if (index->kind == NODE_INTEGER)
        return part_of(c, is_pointer ? indirect(c, array, type->base) : array, (uint32_t)(index->low - low) * stride,
                       type->base);
    Node *start = is_pointer ? array : address_of(c, array, USE_ANY);
    Node *address = ordered(operation(c, OP_INDEX, c->types.pointer, OPERANDS(start, index)), ORDER_RIGHT);
    address->immediates[0] = low;
    address->immediates[1] = is_pointer || type->is_open ? 0 : type->high - low + 1;
    address->immediates[2] = (int32_t)stride;
    Node *element = indirect(c, address, type->base);
    if (!is_pointer) element->flags |= array->flags & IS_READ_ONLY;
    return element;
}

bool is_stable(const Node *node) {
    switch (node->kind) {
    case NODE_VARIABLE: return node->symbol->storage == STORAGE_TEMPORARY || node->symbol->storage == STORAGE_REFERENCE;
    case NODE_ADDRESS: return node->operands[0]->kind == NODE_VARIABLE || is_stable(node->operands[0]->operands[0]);
    case NODE_SEQUENCE: return !node->statements && is_stable(node->operands[0]);
    default: return node->kind <= NODE_BYTES;
    }
}

bool same_place(const Node *a, const Node *b) {
    if (a->kind != b->kind || a->count != b->count || ((a->flags | b->flags) & HAS_STATEMENTS)) return false;
    switch (a->kind) {
    case NODE_INTEGER: return a->low == b->low;
    case NODE_VARIABLE:
    case NODE_INDIRECT:
        if (a->symbol != b->symbol || a->offset != b->offset || a->data != b->data) return false;
        break;
    case NODE_OPERATION:
        if (a->op != b->op || memcmp(a->immediates, b->immediates, sizeof a->immediates) != 0) return false;
        break;
    case NODE_ADDRESS: break;
    default: return false;
    }
    for (int i = 0; i < a->count; i++)
        if (!same_place(a->operands[i], b->operands[i])) return false;
    return true;
}

Node *kept(Compiler *c, Block *block, Node *value) {
    if (is_stable(value)) return value;
    Node *copy = temporary(c, value->type);
    append_store(c, block, copy, value);
    return copy;
}

Node *kept_place(Compiler *c, Block *block, Node *place) {
    if (place->kind == NODE_VARIABLE || is_stable(place->operands[0])) return place;
    Node *fixed = indirect(c, kept(c, block, place->operands[0]), place->type);
    fixed->offset = place->offset;
    fixed->flags |= place->flags & IS_READ_ONLY;
    return fixed;
}

Node *without_statements(Compiler *c, Block *block, Node *value) {
    return value->flags & HAS_STATEMENTS ? kept(c, block, value) : value;
}
