// Assignment: a value as the bytes of another type.
#include <math.h>

#include "debug/expression/evaluator.h"
#include "ops/extended.h"

static void store_number(Evaluator *e, const ImageType *type, long double value, uint8_t *stored) {
    static const long double limits[DATA_TYPE_COUNT] = {[DATA_REAL] = 1.7e38L,
                                                        [DATA_SINGLE] = 3.4e38L,
                                                        [DATA_DOUBLE] = 1.79e308L,
                                                        [DATA_EXTENDED] = INFINITY,
                                                        [DATA_COMP] = 9.2e18L};
    if (!(fabsl(value) <= limits[type->data])) evaluator_fail(e, "the value is too large for %s", type->name);
    double rounded = 0;
    switch (type->data) {
    case DATA_REAL:
        ext_to_real(value, &rounded);
        store_real(stored, rounded);
        break;
    case DATA_SINGLE: store_single(stored, (double)value); break;
    case DATA_DOUBLE: store_double(stored, (double)value); break;
    case DATA_COMP: store_comp(stored, rintl(value)); break;
    default: store_extended(stored, value); break;
    }
}

static void store_ordinal(Evaluator *e, const ImageType *type, Datum value, uint8_t *stored) {
    require_same_family(e, type, value.type);
    int32_t number = ordinal_of(e, value);
    if (number < type->low || number > type->high)
        evaluator_fail(e, "%d is outside the range of %s", number, type->name);
    store_s32(stored, number);
}

static void store_set(Evaluator *e, const ImageType *type, Datum value, uint8_t *stored) {
    Set members = members_of(e, value);
    if (value.type->base != NO_TYPE && type->base != NO_TYPE)
        require_same_family(e, inspect_type(e->inspector, type->base), inspect_type(e->inspector, value.type->base));
    if (!set_le(members, set_range(type->low, type->high))) evaluator_fail(e, "a member is outside %s", type->name);
    uint32_t first = (uint8_t)type->low / 8;
    memcpy(stored, (uint8_t *)&members + first, sizeof members - first);
}

// An object keeps its VMT link.
static void store_structure(Evaluator *e, Datum target, Datum value, uint8_t *stored) {
    const ImageType *type = target.type;
    uint32_t size = datum_size(e->inspector, target);
    if (is_textual(e, type) && value.type != type) {
        Code characters = characters_of(e, value);
        if (characters.size > size) evaluator_fail(e, "the string is too long for %s", type->name);
        memcpy(stored, characters.bytes, characters.size);
        return;
    }
    if (type->kind > TYPE_OBJECT) evaluator_fail(e, "%s cannot be assigned to", type->name);
    if (value.type != type) evaluator_fail(e, "type mismatch: %s and %s", type->name, value.type->name);
    datum_read(e->inspector, value, 0, stored, size);
    if (type->link != NO_LINK && (uint32_t)type->link < size)
        datum_read(e->inspector, target, (uint32_t)type->link, stored + type->link, 2);
}

Code convert_for_store(Evaluator *e, Datum target, Datum value) {
    const ImageType *type = target.type;
    uint32_t size = datum_size(e->inspector, target);
    uint8_t *stored = arena_alloc(e->viewpoint.arena, size + 1 + LONGEST_STRING);
    if (type->kind <= TYPE_ENUMERATION) {
        store_ordinal(e, type, value, stored);
    } else if (type->kind == TYPE_REAL) {
        store_number(e, type, real_of(e, value), stored);
    } else if (is_address(type)) {
        if (!is_address(value.type)) evaluator_fail(e, "expected a pointer, found %s", value.type->name);
        datum_read(e->inspector, value, 0, stored, sizeof(Far));
    } else if (type->kind == TYPE_STRING) {
        Code characters = characters_of(e, value);
        stored[0] = (uint8_t)(characters.size < (uint32_t)target.high ? characters.size : (uint32_t)target.high);
        memcpy(stored + 1, characters.bytes, stored[0]);
        size = 1U + stored[0];
    } else if (type->kind == TYPE_SET) {
        store_set(e, type, value, stored);
    } else {
        store_structure(e, target, value, stored);
    }
    return (Code){stored, size};
}
