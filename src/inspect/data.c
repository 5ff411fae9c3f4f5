// Typed values: reading them, and taking them apart.
#include <strings.h>

#include "inspect/inspector.h"
#include "ops/real.h"

void datum_read(const Inspector *inspector, Datum datum, uint32_t offset, void *target, uint32_t size) {
    if (!datum.bytes.bytes) {
        machine_read(inspector->machine, far_add(datum.address, offset), target, size);
        return;
    }
    uint32_t room = offset < datum.bytes.size ? datum.bytes.size - offset : 0;
    if (room < size) memset(target, 0, size);
    if (room) memcpy(target, datum.bytes.bytes + offset, room < size ? room : size);
}

uint32_t datum_size(const Inspector *inspector, Datum datum) {
    if (!datum.type->is_open) return datum.type->size;
    const ImageType *element = inspect_type(inspector, datum.type->base);
    uint32_t size = ((uint32_t)datum.high + 1) * (element ? element->size : 1);
    return size < SEGMENT_SIZE ? size : SEGMENT_SIZE - 1;
}

#define LOAD_CASE(NAME, name, bytes, kind) \
    case DATA_##NAME: return load_##name(stored);

// Every scalar fits a long double exactly.
long double datum_real(const Inspector *inspector, Datum datum) {
    uint8_t stored[sizeof(long double)] = {0};
    datum_read(inspector, datum, 0, stored, data_types[datum.type->data].size);
    switch (datum.type->data) {
        DATA_TYPES(LOAD_CASE)
    default: return 0;
    }
}

// It avoids datum_real, whose x87 conversions took a third of the time of a breakpoint's condition.
int32_t datum_integer(const Inspector *inspector, Datum datum) {
    uint8_t stored[sizeof(int32_t)] = {0};
    if (datum.type->kind == TYPE_REAL || datum.type->data > DATA_S32) return 0;
    datum_read(inspector, datum, 0, stored, data_types[datum.type->data].size);
    return datum.type->data == DATA_S8    ? load_s8(stored)
           : datum.type->data == DATA_S16 ? load_s16(stored)
                                          : load_s32(stored);
}

// A variable has only the bytes from that of its lowest member on.
Set datum_members(const Inspector *inspector, Datum set) {
    Set members = {{0}};
    uint32_t first = (uint8_t)set.type->low / 8, room = (uint32_t)sizeof members - first;
    datum_read(inspector, set, 0, (uint8_t *)&members + first, set.type->size < room ? set.type->size : room);
    return members;
}

Datum datum_part(Datum whole, const ImageType *type, uint32_t offset) {
    Datum part = datum_at(type, far_add(whole.address, offset));
    if (offset > whole.bytes.size) offset = whole.bytes.size;
    if (whole.bytes.bytes) part.bytes = (Code){whole.bytes.bytes + offset, whole.bytes.size - offset};
    return part;
}

Datum datum_element(const Inspector *inspector, Datum array, int32_t index) {
    const ImageType *element = inspect_type(inspector, array.type->kind == TYPE_STRING ? BASIC_CHAR : array.type->base);
    return datum_part(array, element, ((uint32_t)index - (uint32_t)array.type->low) * element->size);
}

Datum datum_target(const Inspector *inspector, Datum pointer) {
    return datum_at(inspect_type(inspector, pointer.type->base), (Far)datum_integer(inspector, pointer));
}

static const ImageType *parent_of(const Inspector *inspector, const ImageType *type) {
    const ImageType *parent = type->kind == TYPE_OBJECT ? inspect_type(inspector, type->base) : NULL;
    return parent && parent->kind == TYPE_OBJECT ? parent : NULL;
}

Datum datum_actual(const Inspector *inspector, Datum datum) {
    const Image *image = inspector->image;
    if (datum.type->kind != TYPE_OBJECT || datum.type->link == NO_LINK) return datum;
    uint16_t link;
    datum_read(inspector, datum, (uint32_t)datum.type->link, &link, sizeof link);
    if (!link || link == datum.type->vmt) return datum;
    for (const ImageType *actual = image->types; actual < image->types + image->type_count; actual++)
        for (const ImageType *type = actual; type && actual->vmt == link; type = parent_of(inspector, type))
            if (type == datum.type) return datum_part(datum, actual, 0);
    return datum;
}

static Datum field_of(const Inspector *inspector, Datum record, const ImageSymbol *field) {
    return datum_part(record, inspect_type(inspector, field->type), (uint32_t)field->offset);
}

const ImageSymbol *datum_find_field(const Inspector *inspector, Datum record, const char *name, Datum *field) {
    if (record.type->kind != TYPE_RECORD && record.type->kind != TYPE_OBJECT) return NULL;
    for (const ImageType *type = record.type; type; type = parent_of(inspector, type)) {
        const ImageSymbol *members = inspector->image->symbols + type->first_member;
        for (const ImageSymbol *member = members; member < members + type->member_count; member++) {
            if (member->kind != NAME_FIELD || strcasecmp(member->name, name) != 0) continue;
            *field = field_of(inspector, record, member);
            return member;
        }
    }
    return NULL;
}

static bool is_selected(const Inspector *inspector, Datum record, const ImageSymbol *variant) {
    if (variant->kind != NAME_VARIANT || variant->offset == NO_SYMBOL) return true;
    const ImageSymbol *tag = &inspector->image->symbols[variant->offset];
    if (tag->kind != NAME_FIELD) return true;
    int32_t value = datum_integer(inspector, field_of(inspector, record, tag));
    for (uint32_t at = 0; at + 2 * sizeof value <= variant->value.size; at += 2 * sizeof value) {
        const uint8_t *range = variant->value.bytes + at;
        if (value >= load_s32(range) && value <= load_s32(range + sizeof value)) return true;
    }
    return false;
}

static bool is_active_field(const Inspector *inspector, Datum record, const ImageSymbol *member) {
    const ImageSymbol *symbols = inspector->image->symbols;
    for (int32_t variant = member->variant; variant != NO_SYMBOL; variant = symbols[variant].variant)
        if (!is_selected(inspector, record, &symbols[variant])) return false;
    return member->kind == NAME_FIELD;
}

// Counts the active fields from the last, so that an ancestor's come after. Stops at the `wanted`th, and sets `found`.
static uint32_t count_fields(const Inspector *inspector, Datum record, uint32_t wanted, const ImageSymbol **found) {
    uint32_t count = 0;
    for (const ImageType *type = record.type; type; type = parent_of(inspector, type)) {
        for (uint32_t i = type->member_count; i--;) {
            *found = &inspector->image->symbols[type->first_member + i];
            if (is_active_field(inspector, record, *found) && ++count == wanted) return count;
        }
    }
    return count;
}

uint32_t datum_child_count(const Inspector *inspector, Datum datum) {
    const ImageSymbol *last;
    switch (datum.type->kind) {
    case TYPE_ARRAY: return (uint16_t)((uint32_t)datum.high - (uint32_t)datum.type->low + 1);
    case TYPE_RECORD:
    case TYPE_OBJECT: return count_fields(inspector, datum_actual(inspector, datum), 0, &last);
    case TYPE_POINTER: return datum_integer(inspector, datum) && datum.type->base != BASIC_UNTYPED;
    default: return 0;
    }
}

Datum datum_child(Inspector *inspector, Datum datum, uint32_t index, Buffer *label) {
    uint32_t count = datum_child_count(inspector, datum);
    if (index >= count) return (Datum){0};
    if (datum.type->kind == TYPE_POINTER) {
        if (label) buffer_byte(label, '^');
        return datum_target(inspector, datum);
    }
    if (datum.type->kind == TYPE_ARRAY) {
        int32_t subscript = (int32_t)((uint32_t)datum.type->low + index);
        const ImageType *index_type =
            inspect_type(inspector, datum.type->index == NO_TYPE ? BASIC_WORD : datum.type->index);
        if (label) {
            buffer_byte(label, '[');
            inspect_ordinal_text(inspector, index_type, subscript, label);
            buffer_byte(label, ']');
        }
        return datum_element(inspector, datum, subscript);
    }
    const ImageSymbol *field = NULL;
    count_fields(inspector, datum_actual(inspector, datum), count - index, &field);
    if (!field) return (Datum){0};
    if (label) buffer_printf(label, ".%s", field->name);
    return field_of(inspector, datum, field);
}
