// The image's types and variables, as a trace has them.
#include "inspect/text.h"
#include "trace/trace.h"

static const char *const kind_names[] = {[TYPE_INTEGER] = "integer",
                                         [TYPE_BOOLEAN] = "boolean",
                                         [TYPE_CHAR] = "char",
                                         [TYPE_ENUMERATION] = "enumeration",
                                         [TYPE_REAL] = "real",
                                         [TYPE_POINTER] = "pointer",
                                         [TYPE_PROCEDURE] = "procedure",
                                         [TYPE_STRING] = "string",
                                         [TYPE_SET] = "set",
                                         [TYPE_ARRAY] = "array",
                                         [TYPE_RECORD] = "record",
                                         [TYPE_OBJECT] = "record",
                                         [TYPE_FILE] = "file",
                                         [TYPE_TEXT] = "file",
                                         [TYPE_UNTYPED] = "untyped"};

static void set_number(json_t *object, const char *key, json_int_t number) {
    json_object_set_new(object, key, json_integer(number));
}

// Each variant that a field lies in, if it has a tag: the field is there while that has one of the variant's labels.
static json_t *describe_conditions(const Image *image, const ImageSymbol *field) {
    json_t *conditions = json_array();
    for (int32_t number = field->variant; number != NO_SYMBOL; number = image->symbols[number].variant) {
        const ImageSymbol *variant = &image->symbols[number];
        if (variant->offset == NO_SYMBOL) continue;
        const ImageSymbol *tag = &image->symbols[variant->offset];
        json_t *labels = json_array();
        for (uint32_t at = 0; at + 8 <= variant->value.size; at += 8)
            json_array_append_new(labels, json_pack("[ii]", load_s32(variant->value.bytes + at),
                                                    load_s32(variant->value.bytes + at + 4)));
        json_array_append_new(conditions,
                              json_pack("{si si so}", "type", tag->type, "offset", tag->offset, "labels", labels));
    }
    return conditions;
}

static void add_fields(const Image *image, const ImageType *type, json_t *fields) {
    if (type->kind == TYPE_OBJECT && type->base != NO_TYPE) add_fields(image, &image->types[type->base], fields);
    const ImageSymbol *members = image->symbols + type->first_member;
    for (const ImageSymbol *field = members; field < members + type->member_count; field++)
        if (field->kind == NAME_FIELD)
            json_array_append_new(fields, json_pack("{so si si so}", "name", json_text_or_null(field->name), "type",
                                                    field->type, "offset", field->offset, "when",
                                                    describe_conditions(image, field)));
}

static json_t *describe_values(const Image *image, const ImageType *type) {
    if (!type->member_count && type->base != NO_TYPE) type = &image->types[type->base];
    json_t *values = json_array();
    for (uint32_t i = 0; i < type->member_count; i++)
        json_array_append_new(values, json_text_or_null(image->symbols[type->first_member + i].name));
    return values;
}

static json_t *describe_type(const Image *image, const ImageType *type) {
    json_t *described = json_pack("{ss so si}", "kind", kind_names[type->kind], "name", json_text_or_null(type->name),
                                  "size", type->size);
    if (type->kind <= TYPE_ENUMERATION || type->kind == TYPE_SET || type->kind == TYPE_ARRAY)
        set_number(described, "low", type->low);
    if (type->is_open) json_object_set_new(described, "open", json_true());
    switch (type->kind) {
    case TYPE_ENUMERATION: json_object_set_new(described, "values", describe_values(image, type)); break;
    case TYPE_REAL: json_object_set_new(described, "format", json_string(data_types[type->data].name)); break;
    case TYPE_POINTER: set_number(described, "target", type->base); break;
    case TYPE_ARRAY: set_number(described, "index", type->index == NO_TYPE ? BASIC_WORD : type->index); // fall through
    case TYPE_SET: set_number(described, "element", type->base == NO_TYPE ? BASIC_BYTE : type->base); break;
    case TYPE_RECORD:
    case TYPE_OBJECT:
        json_object_set_new(described, "fields", json_array());
        add_fields(image, type, json_object_get(described, "fields"));
        if (type->kind == TYPE_RECORD || type->link == NO_LINK) break;
        set_number(described, "link", type->link);
        set_number(described, "vmt", type->vmt);
        break;
    default: break;
    }
    return described;
}

json_t *trace_describe_types(const Image *image) {
    json_t *types = json_array();
    for (uint32_t i = 0; i < image->type_count; i++)
        json_array_append_new(types, describe_type(image, &image->types[i]));
    return types;
}

static const char *kind_of(const ImageSymbol *symbol) {
    if (symbol->flags & NAME_IS_HIDDEN) return "hidden";
    if (symbol->flags & NAME_IS_RESULT) return "result";
    if (symbol->flags & NAME_IS_PARAMETER) return "parameter";
    return symbol->flags & NAME_IS_INITIALIZED ? "constant" : "variable";
}

static json_t *describe_variable(const Image *image, const ImageSymbol *symbol) {
    bool is_fixed = symbol->place == PLACE_FIXED;
    json_t *segment = is_fixed                      ? json_integer(far_segment((Far)symbol->offset))
                      : symbol->place == PLACE_DATA ? json_integer(image->data_segment)
                                                    : json_null();
    return json_pack("{so ss si si si so si si sb sb sb si si}", "name", json_text_or_null(symbol->name), "kind",
                     kind_of(symbol), "type", symbol->type, "unit", symbol->unit, "routine", symbol->routine, "segment",
                     segment, "level", symbol->level, "offset",
                     is_fixed ? (int)far_offset((Far)symbol->offset) : symbol->offset, "reference",
                     symbol->place == PLACE_REFERENCE, "absolute", symbol->flags & NAME_IS_ABSOLUTE, "readOnly",
                     symbol->flags & (NAME_IS_READ_ONLY | NAME_IS_HIDDEN), "file", symbol->file, "line", symbol->line);
}

json_t *trace_describe_variables(const Image *image) {
    json_t *variables = json_array();
    for (const ImageSymbol *symbol = image->symbols; symbol && symbol < image->symbols + image->symbol_count; symbol++)
        if (symbol->kind == NAME_VARIABLE && symbol->place != PLACE_NONE && symbol->type != NO_TYPE)
            json_array_append_new(variables, describe_variable(image, symbol));
    return variables;
}
