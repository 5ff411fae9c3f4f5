// Assignment compatibility, range checks and typecasts.
#include "compiler/check/check.h"

static void explain_mismatch(Compiler *c, Type *found, Type *wanted) {
    if (found->kind == TYPE_REAL && wanted->kind == TYPE_INTEGER)
        hint(c, "use Round or Trunc; '/' always gives a real, and 'div' divides integers");
    else if (found->kind == TYPE_STRING && wanted->kind == TYPE_CHAR)
        hint(c, "a Char is one byte; take one from a string with s[i]");
    else if (strcmp(type_text(c, found), type_text(c, wanted)) == 0)
        hint(c, "types that are written apart are different, even if they look alike; declare one type for both");
}

// A constant of two to four bytes that is one character of UTF-8.
static bool is_wide_character(const Node *value) {
    if (value->kind != NODE_STRING || value->bytes.size < 2) return false;
    return (uint32_t)__builtin_clz(~((uint32_t)value->bytes.bytes[0] << 24)) == value->bytes.size;
}

void explain_wide_character(Compiler *c, const Node *value) {
    if (!is_wide_character(value)) return;
    hint(c,
         "in UTF-8 this character is %u bytes, and a Char holds one; use a string, or give --codepage (such as 437 or "
         "866) to make it one byte",
         value->bytes.size);
}

void fail_mismatch(Compiler *c, Node *value, Type *wanted) {
    report(c, E_TYPE_MISMATCH, value->extent, "type mismatch: expected %s, found %s", type_text(c, wanted),
           type_text(c, value->type));
    explain_mismatch(c, value->type, wanted);
    explain_wide_character(c, value);
    abandon(c);
}

void require_within(Compiler *c, const Node *constant, Range range) {
    if (range_within(node_range(constant), range)) return;
    fail(c, E_CONSTANT_RANGE, constant->extent, "constant out of range: %d is not within %d..%d", constant->low,
         (int32_t)range.low, (int32_t)range.high);
}

Node *value_of(Compiler *c, Node *node) {
    Type *type = node->type;
    if (type->kind == TYPE_REAL) require_8087_for(c, type, node->extent);
    if (type->kind != TYPE_BOOLEAN || type->base == c->types.boolean) return node;
    return is_nonzero(c, node); // ByteBool, WordBool or LongBool
}

// TP7 trusts the type of the value, even where that is wrong: w := b - 8 passes.
Node *range_checked(Compiler *c, Opcode check, Node *value, Range range) {
    if (!switch_is_on(c, 'R') || range_within(type_range(value->type), range)) return value;
    return checked(c, check, value, range);
}

Node *as_pchar(Compiler *c, Node *value) {
    Type *pchar = c->types.pchar;
    if (pointer_fits(c, value->type, pchar)) return value;
    if (is_pchar_array(c, value->type)) return retyped(c, address_of(c, value, USE_ANY), pchar);
    if (!is_constant(value) || !is_stringlike(value->type) || !switch_is_on(c, 'X')) return NULL;
    Code text = to_string(c, value)->bytes;
    uint8_t bytes[MAX_STRING_LENGTH + 1] = {0};
    memcpy(bytes, text.bytes, text.size);
    if (!may_be_overlaid(c) || !c->lexer.is_in_statements) return constant_bytes(c, pchar, bytes, text.size + 1);
    // The pointer may be kept, so it must lead to the data segment, as it does in TP7.
    Symbol *resident = store_characters(c, (Code){bytes, text.size + 1}, section_new(c, true));
    return retyped(c, address_of(c, direct_place(c, resident, resident->type), USE_ANY), pchar);
}

static Node *to_ordinal(Compiler *c, Node *value, Type *target) {
    if (value->kind == NODE_STRING && value->bytes.size == 1)
        value = typed_integer(c, c->types.character, *value->bytes.bytes);
    if (!same_ordinal_family(value->type, target)) return NULL;
    if (target->kind == TYPE_BOOLEAN) // any value may stand for True
        return is_constant(value) ? typed_integer(c, target, value->low != 0) : low_bits(value, target->size);
    if (value->kind != NODE_INTEGER)
        return low_bits(range_checked(c, OP_CHECK_RANGE, value, type_range(target)), target->size);
    require_within(c, value, type_range(target));
    return value;
}

// A string constant fits an array of Char of exactly its length.
// In a dialect, so does another such array, as in ISO 7185.
static Node *to_char_array(Compiler *c, Node *value, Type *target) {
    if (c->lexer.dialect && is_char_array(target) && is_char_array(value->type) && value->type->size == target->size)
        return part_of(c, value, 0, target);
    if (!is_char_array(target) || !is_constant(value) || !is_stringlike(value->type)) return NULL;
    Code text = to_string(c, value)->bytes;
    return text.size == target->size ? indirect(c, constant_bytes(c, c->types.pointer, text.bytes, text.size), target)
                                     : NULL;
}

static Node *try_conversion(Compiler *c, Node *value, Type *target) {
    const Type *type = value->type;
    switch (target->kind) {
    case TYPE_REAL:
        require_8087_for(c, target, value->extent);
        return is_number(type) ? to_real(c, value, target) : NULL;
    case TYPE_POINTER:
        if (target == c->types.pchar) return as_pchar(c, value);
        return pointer_fits(c, type, target) ? value : NULL;
    case TYPE_PROCEDURE:
        return type->kind == TYPE_PROCEDURE && same_signature(type->signature, target->signature, false) ? value : NULL;
    case TYPE_STRING: return is_stringlike(type) ? to_string(c, value) : NULL;
    case TYPE_SET: return sets_are_compatible(type, target) ? value : NULL;
    case TYPE_OBJECT: return descends_from(type, target) ? part_of(c, value, 0, target) : NULL;
    case TYPE_ARRAY: return type == target && !type->is_open ? value : to_char_array(c, value, target);
    case TYPE_RECORD: return type == target ? value : NULL;
    default: return to_ordinal(c, value, target);
    }
}

Node *converted(Compiler *c, Node *value, Type *target) {
    Node *result = try_conversion(c, value_of(c, value), target);
    if (!result) fail_mismatch(c, value, target);
    return result;
}

Node *exactly(Compiler *c, Node *value, Type *target) {
    Node *result = converted(c, value, target);
    return is_ordinal(target) ? narrowed(c, result, target) : result;
}

static bool is_ordinal_or_pointer(const Type *type) {
    return is_ordinal(type) || type->kind == TYPE_POINTER;
}

Node *cast(Compiler *c, Node *operand, Type *target) {
    const Type *type = operand->type;
    bool is_numeric = is_ordinal_or_pointer(type) && is_ordinal_or_pointer(target);
    bool fits = (type->size == target->size && !type->is_open) || type->kind == TYPE_UNTYPED ||
                (is_numeric && target->size < type->size);
    if (is_variable(operand) && fits) return part_of(c, operand, 0, target);
    if (is_numeric) return narrowed(c, operand, target);
    Node *pchar = target == c->types.pchar && is_constant(operand) ? as_pchar(c, operand) : NULL;
    if (pchar) return pchar;
    report(c, E_BAD_TYPECAST, operand->extent, "invalid typecast from %s to %s", type_text(c, operand->type),
           type_text(c, target));
    if (is_number(type) && is_number(target))
        hint(c, "use Round or Trunc for an integer; an integer needs no cast to be a real");
    else if (is_variable(operand))
        hint(c, "their sizes differ: %u and %u bytes", type->size, target->size);
    abandon(c);
}

void copy_structure(Compiler *c, Block *block, Node *target, Node *source) {
    uint32_t size = target->type->size;
    Type *carrier = type_of_size(c, size);
    if (carrier) {
        append_store(c, block, part_of(c, target, 0, carrier), part_of(c, source, 0, carrier));
        return;
    }
    Node *copy = operation(
        c, OP_BLOCK_COPY, NULL,
        OPERANDS(address_of(c, target, USE_REPLACE), address_of(c, source, USE_READ), integer(c, (int32_t)size)));
    append_effect(c, block, ordered(copy, ORDER_RIGHT));
}

void assign(Compiler *c, Block *block, Node *target, Node *value) {
    Type *type = target->type;
    value = converted(c, value, type);
    if (is_scalar(type) || type->kind == TYPE_SET)
        append_store(c, block, target, value);
    else if (type->kind == TYPE_STRING)
        assign_string(c, block, target, value);
    else if (has_vmt(type))
        assign_object(c, block, target, value);
    else
        copy_structure(c, block, target, value);
}
