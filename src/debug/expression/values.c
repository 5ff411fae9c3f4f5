// Making values, and reading operands as the kind that an operation needs.
#include "debug/expression/evaluator.h"

const ImageType *basic_type(const Evaluator *e, BasicType basic) {
    return inspect_type(e->inspector, basic);
}

Datum make_value(Evaluator *e, const ImageType *type, const void *bytes, uint32_t size) {
    return (Datum){type, .bytes = {arena_copy(e->viewpoint.arena, bytes, size), size}, .high = type->high};
}

Datum make_ordinal(Evaluator *e, const ImageType *type, int64_t value) {
    return make_value(e, type, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

Datum make_basic(Evaluator *e, BasicType basic, int64_t value) {
    return make_ordinal(e, basic_type(e, basic), value);
}

Datum make_real(Evaluator *e, long double value) {
    uint8_t bytes[sizeof value] = {0};
    store_extended(bytes, value);
    return make_value(e, basic_type(e, BASIC_EXTENDED), bytes, sizeof bytes);
}

Datum make_string(Evaluator *e, Code characters) {
    uint8_t bytes[1 + LONGEST_STRING] = {characters.size < LONGEST_STRING ? (uint8_t)characters.size : LONGEST_STRING};
    memcpy(bytes + 1, characters.bytes, bytes[0]);
    return make_value(e, basic_type(e, BASIC_STRING), bytes, 1U + bytes[0]);
}

Datum make_set(Evaluator *e, const ImageType *element, Set members) {
    ImageType type = {"set", TYPE_SET, .size = sizeof members, .high = UINT8_MAX, .index = NO_TYPE, .link = NO_LINK};
    type.base = element ? (int32_t)(element - e->inspector->image->types) : NO_TYPE;
    return make_value(e, arena_copy(e->viewpoint.arena, &type, sizeof type), &members, sizeof members);
}

static void require(Evaluator *e, bool is_met, const char *wanted, Datum datum) {
    if (!is_met) evaluator_fail(e, "expected %s, found %s", wanted, datum.type->name);
}

int32_t ordinal_of(Evaluator *e, Datum datum) {
    require(e, datum.type->kind <= TYPE_ENUMERATION, "an ordinal", datum);
    return datum_integer(e->inspector, datum);
}

int32_t integer_of(Evaluator *e, Datum datum) {
    require(e, datum.type->kind == TYPE_INTEGER, "an integer", datum);
    return datum_integer(e->inspector, datum);
}

bool boolean_of(Evaluator *e, Datum datum) {
    require(e, datum.type->kind == TYPE_BOOLEAN, "a Boolean", datum);
    return datum_integer(e->inspector, datum);
}

long double real_of(Evaluator *e, Datum datum) {
    require(e, datum.type->kind == TYPE_INTEGER || datum.type->kind == TYPE_REAL, "a number", datum);
    return datum_real(e->inspector, datum);
}

Far address_of_variable(Evaluator *e, Datum datum) {
    require(e, datum_is_variable(datum), "a variable", (Datum){.type = &(ImageType){.name = "a value"}});
    return datum.address;
}

bool is_textual(const Evaluator *e, const ImageType *type) {
    return type->kind == TYPE_STRING || type->kind == TYPE_CHAR ||
           (type->kind == TYPE_ARRAY && inspect_type(e->inspector, type->base)->kind == TYPE_CHAR);
}

bool is_address(const ImageType *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_PROCEDURE;
}

Code characters_of(Evaluator *e, Datum datum) {
    require(e, is_textual(e, datum.type), "a string", datum);
    bool has_length = datum.type->kind == TYPE_STRING;
    uint32_t size = has_length ? (uint32_t)datum_integer(e->inspector, datum_element(e->inspector, datum, 0))
                               : datum_size(e->inspector, datum);
    uint8_t *bytes = arena_alloc(e->viewpoint.arena, size + 1);
    datum_read(e->inspector, datum, has_length, bytes, size);
    return (Code){bytes, size};
}

Set members_of(Evaluator *e, Datum datum) {
    require(e, datum.type->kind == TYPE_SET, "a set", datum);
    return datum_members(e->inspector, datum);
}

void require_same_family(Evaluator *e, const ImageType *a, const ImageType *b) {
    if (a->kind > TYPE_ENUMERATION || a->kind != b->kind || (a->kind == TYPE_ENUMERATION && a->base != b->base))
        evaluator_fail(e, "type mismatch: %s and %s", a->name, b->name);
}
