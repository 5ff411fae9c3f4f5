// Making types, describing them, and comparing them.
#include "compiler/context.h"

Type *type_new(Compiler *c, TypeKind kind, uint32_t size) {
    Type *type = ARENA_NEW(&c->arena, Type);
    type->kind = kind;
    type->size = size;
    type->data = DATA_S32;
    return type;
}

Type *type_copy(Compiler *c, const Type *type) {
    return arena_copy(&c->arena, type, sizeof *type);
}

Type *scalar_type(Compiler *c, TypeKind kind, DataType data, const char *name) {
    Type *type = type_new(c, kind, data_types[data].size);
    type->data = data;
    type->name = name;
    type->low = kind == TYPE_BOOLEAN ? 0 : (int32_t)data_range(data).low;
    type->high = kind == TYPE_BOOLEAN ? 1 : (int32_t)data_range(data).high;
    if (is_ordinal(type)) type->base = type;
    return type;
}

// Signed comes first, so 0..100 and Boolean read a stray 200 as -56 (language/small-types-are-signed).
DataType data_for_range(Range range) {
    static const DataType preferred[] = {DATA_S8, DATA_U8, DATA_S16, DATA_U16, DATA_S32};
    const DataType *data = preferred;
    while (!range_within(range, data_range(*data))) data++;
    return *data;
}

Type *subrange_type(Compiler *c, Type *host, int32_t low, int32_t high) {
    Type *type = scalar_type(c, host->kind, data_for_range((Range){low, high}), NULL);
    type->base = host->base;
    type->low = low;
    type->high = high;
    return type;
}

Type *pointer_type(Compiler *c, Type *target) {
    Type *type = scalar_type(c, TYPE_POINTER, DATA_S32, NULL);
    type->base = target;
    return type;
}

Type *string_type(Compiler *c, int32_t max) {
    Type *type = type_new(c, TYPE_STRING, (uint32_t)max + 1);
    type->high = max;
    type->base = c->types.character;
    return type;
}

Type *set_type(Compiler *c, Type *element, int32_t low, int32_t high) {
    Type *type = type_new(c, TYPE_SET, (uint32_t)(high / 8 - low / 8 + 1));
    type->base = element;
    type->low = low;
    type->high = high;
    return type;
}

static Type *named(Type *type, const char *name) {
    type->name = name;
    return type;
}

void types_start(Compiler *c) {
    enum { TEXT_REC_SIZE = 256, FILE_REC_SIZE = 128 };
    PredefinedTypes *types = &c->types;
    types->shortint = scalar_type(c, TYPE_INTEGER, DATA_S8, "ShortInt");
    types->byte = scalar_type(c, TYPE_INTEGER, DATA_U8, "Byte");
    types->integer = scalar_type(c, TYPE_INTEGER, DATA_S16, "Integer");
    types->word = scalar_type(c, TYPE_INTEGER, DATA_U16, "Word");
    types->longint = scalar_type(c, TYPE_INTEGER, DATA_S32, "LongInt");
    types->tiny = named(subrange_type(c, types->integer, 0, INT8_MAX), "Integer");
    types->small = named(subrange_type(c, types->integer, 0, INT16_MAX), "Integer");
    types->boolean = scalar_type(c, TYPE_BOOLEAN, DATA_S8, "Boolean");
    types->character = scalar_type(c, TYPE_CHAR, DATA_U8, "Char");
    types->real = scalar_type(c, TYPE_REAL, c->options->real_is_double ? DATA_DOUBLE : DATA_REAL, "Real");
    types->single = scalar_type(c, TYPE_REAL, DATA_SINGLE, "Single");
    types->double_real = scalar_type(c, TYPE_REAL, DATA_DOUBLE, "Double");
    types->extended = scalar_type(c, TYPE_REAL, DATA_EXTENDED, "Extended");
    types->comp = scalar_type(c, TYPE_REAL, DATA_COMP, "Comp");
    types->untyped = named(type_new(c, TYPE_UNTYPED, 0), "an untyped variable");
    types->pointer = named(pointer_type(c, types->untyped), "Pointer");
    types->pchar = named(pointer_type(c, types->character), "PChar");
    types->string = named(string_type(c, MAX_STRING_LENGTH), "string");
    types->open_string = named(string_type(c, MAX_STRING_LENGTH), "OpenString");
    types->open_string->is_open = true;
    types->empty_set = named(set_type(c, NULL, 0, UINT8_MAX), "the empty set");
    types->text = named(type_new(c, TYPE_TEXT, TEXT_REC_SIZE), "Text");
    types->file = named(type_new(c, TYPE_FILE, FILE_REC_SIZE), "file");
}

Type *type_of_size(Compiler *c, uint32_t size) {
    return size == 1 ? c->types.byte : size == 2 ? c->types.word : size == 4 ? c->types.longint : NULL;
}

const char *ordinal_text(Compiler *c, const Type *type, int32_t value) {
    if (type->kind == TYPE_INTEGER) return format_text(c, "%d", value);
    if (type->kind == TYPE_BOOLEAN) return value ? "True" : "False";
    if (type->kind == TYPE_ENUMERATION) return format_text(c, "%s(%d)", type_text(c, type->base), value);
    return value > ' ' && value <= '~' && value != '\'' ? format_text(c, "'%c'", value) : format_text(c, "#%d", value);
}

static const char *describe(Compiler *c, Type *type) {
    switch (type->kind) {
    case TYPE_POINTER: return format_text(c, "^%s", type_text(c, type->base));
    case TYPE_STRING: return format_text(c, "string[%d]", type->high);
    case TYPE_SET: return format_text(c, "set of %s", type_text(c, type->base));
    case TYPE_FILE: return format_text(c, "file of %s", type_text(c, type->base));
    case TYPE_RECORD: return "record";
    case TYPE_OBJECT: return "object";
    case TYPE_PROCEDURE: return type->signature->result ? "function" : "procedure";
    case TYPE_ARRAY:
        if (type->is_open) return format_text(c, "array of %s", type_text(c, type->base));
        return format_text(c, "array[%s] of %s", type_text(c, type->index), type_text(c, type->base));
    default:
        if (type->base == type) return "enumeration";
        return format_text(c, "%s..%s", ordinal_text(c, type, type->low), ordinal_text(c, type, type->high));
    }
}

const char *type_text(Compiler *c, Type *type) {
    if (!type->name) type->name = describe(c, type);
    return type->name;
}

bool is_stringlike(const Type *type) {
    return type->kind == TYPE_STRING || type->kind == TYPE_CHAR ||
           (is_char_array(type) && type->size <= MAX_STRING_LENGTH);
}

bool is_pchar_array(const Compiler *c, const Type *type) {
    return is_char_array(type) && type->low == 0 && type->index->kind == TYPE_INTEGER && switch_is_on(c, 'X');
}

bool is_pchar(const Compiler *c, const Type *type) {
    return (type == c->types.pchar && switch_is_on(c, 'X')) || is_pchar_array(c, type);
}

bool same_ordinal_family(const Type *a, const Type *b) {
    return is_ordinal(a) && a->kind == b->kind && (a->kind != TYPE_ENUMERATION || a->base == b->base);
}

bool descends_from(const Type *type, const Type *ancestor) {
    for (; type && type->kind == TYPE_OBJECT; type = type->base)
        if (type == ancestor) return true;
    return false;
}

bool pointer_fits(const Compiler *c, const Type *source, const Type *target) {
    if (source->kind != TYPE_POINTER || target->kind != TYPE_POINTER) return false;
    if (source == target || source == c->types.pointer || target == c->types.pointer) return true;
    if (descends_from(source->base, target->base)) return true;
    return switch_is_on(c, 'T') && source->base == target->base;
}

static bool same_parameter_type(const Type *a, const Type *b) {
    return a == b || (a->is_open && b->is_open && a->kind == b->kind && a->base == b->base);
}

bool same_signature(const Signature *a, const Signature *b, bool with_names) {
    const Parameter *x = a->parameters, *y = b->parameters;
    for (; x && y; x = x->next, y = y->next)
        if (x->passing != y->passing || !same_parameter_type(x->type, y->type) || (with_names && x->name != y->name))
            return false;
    return !x && !y && a->result == b->result;
}
