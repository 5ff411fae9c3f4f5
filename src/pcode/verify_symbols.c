// Verifies that an image's types and symbols refer only to what exists, and that their chains end.
#include "pcode/verify.h"

static bool is_optional_index(int32_t index, uint32_t count) {
    return index == -1 || (uint32_t)index < count;
}

static bool type_is_sound(const Image *image, uint32_t number) {
    const ImageType *type = &image->types[number];
    bool needs_base = type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER || type->kind <= TYPE_ENUMERATION;
    return type->kind <= TYPE_UNTYPED && type->data < DATA_TYPE_COUNT && type->size < SEGMENT_SIZE &&
           (type->kind == TYPE_REAL) == (data_types[type->data].kind != 'i') &&
           is_optional_index(type->base, type->kind == TYPE_OBJECT ? number : image->type_count) &&
           is_optional_index(type->index, image->type_count) && (type->base != NO_TYPE || !needs_base) &&
           (uint64_t)type->first_member + type->member_count <= image->symbol_count;
}

static bool symbol_is_sound(const Image *image, uint32_t number) {
    const ImageSymbol *symbol = &image->symbols[number];
    if (symbol->kind >= NAME_KIND_COUNT || symbol->place >= VARIABLE_PLACE_COUNT || symbol->unit >= image->unit_count ||
        !is_optional_index(symbol->type, image->type_count) || !is_optional_index(symbol->variant, number) ||
        !is_optional_index(symbol->routine, image->routine_count) || symbol->file >= image->file_count)
        return false;
    switch (symbol->kind) {
    case NAME_ROUTINE: return (uint32_t)symbol->offset < image->routine_count;
    case NAME_UNIT: return (uint32_t)symbol->offset < image->unit_count;
    case NAME_VARIANT: return is_optional_index(symbol->offset, image->symbol_count);
    default: return symbol->type != NO_TYPE;
    }
}

const char *verify_symbols_fault(const Image *image) {
    if (image->type_count ? image->type_count < BASIC_TYPE_COUNT : image->symbol_count) return "types are missing";
    for (uint32_t i = 0; i < image->type_count; i++)
        if (!type_is_sound(image, i)) return "a type refers to what does not exist";
    for (uint32_t i = 0; i < image->symbol_count; i++)
        if (!symbol_is_sound(image, i)) return "a symbol refers to what does not exist";
    return NULL;
}
