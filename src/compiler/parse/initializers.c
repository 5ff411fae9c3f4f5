// The first values of typed constants, which are part of the data segment.
#include "compiler/parse/parser.h"
#include "ops/real.h"

// A place in a section that is being filled.
typedef struct {
    uint32_t section, offset;
} Target;

static Target moved(Target target, uint32_t bytes) {
    return (Target){target.section, target.offset + bytes};
}

static uint8_t *bytes_at(Compiler *c, Target target) {
    return c->program.sections.items[target.section].bytes.bytes + target.offset;
}

// A word whose value only the linker knows, unless `is_known`.
typedef struct {
    int32_t addend;
    bool is_known;
    FixupKind kind;
    uint32_t target;
} StaticWord;

static StaticWord static_word(Compiler *c, const Node *node, bool is_high, uint32_t section);

static StaticWord plus(StaticWord word, int32_t addend) {
    word.addend = (int32_t)((uint32_t)word.addend + (uint32_t)addend);
    return word;
}

static StaticWord variable_word(const Symbol *symbol, int32_t offset, bool is_high) {
    if (is_high) return (StaticWord){0, false, FIXUP_DATA_SEGMENT, symbol->section};
    return (StaticWord){symbol->offset + offset, false, FIXUP_DATA_OFFSET, symbol->section};
}

static StaticWord operation_word(Compiler *c, const Node *node, bool is_high, uint32_t section) {
    Node *const *operands = node->operands;
    bool by_constant = node->count == 2 && operands[1]->kind == NODE_INTEGER;
    switch (node->op) {
    case OP_ROUTINE_ADDR:
        return (StaticWord){0, false, is_high ? FIXUP_ROUTINE_SEGMENT : FIXUP_ROUTINE_OFFSET, node->routine->number};
    case OP_MAKE_FAR: return static_word(c, operands[!is_high], false, section);
    case OP_TO_S16:
    case OP_TO_U16: return is_high ? (StaticWord){.is_known = true} : static_word(c, operands[0], false, section);
    case OP_SHR:
        if (!by_constant || operands[1]->low != 16) break;
        return is_high ? (StaticWord){.is_known = true} : static_word(c, operands[0], true, section);
    case OP_FAR_ADD:
    case OP_ADD:
    case OP_SUB:
        if (!by_constant) break;
        return plus(static_word(c, operands[0], is_high, section),
                    is_high ? 0 : (node->op == OP_SUB ? -1 : 1) * (int16_t)operands[1]->low);
    default: break;
    }
    fail_not_constant(c, node->extent);
}

// The low or high word of a value that is made of constants and the addresses of globals and routines.
static StaticWord static_word(Compiler *c, const Node *node, bool is_high, uint32_t section) {
    if (node->kind == NODE_INTEGER) return (StaticWord){is_high ? node->low >> 16 : node->low, .is_known = true};
    if (node->kind == NODE_OPERATION) return operation_word(c, node, is_high, section);
    if (node->kind == NODE_BYTES)
        return is_high ? (StaticWord){0, false, FIXUP_DATA_SEGMENT, section}
                       : variable_word(store_characters(c, node->bytes, section), 0, false);
    const Node *place = node->kind == NODE_ADDRESS ? node->operands[0] : NULL;
    if (place && place->kind == NODE_INDIRECT)
        return plus(static_word(c, place->operands[0], is_high, section), is_high ? 0 : place->offset);
    if (!place || place->symbol->storage != STORAGE_GLOBAL) fail_not_constant(c, node->extent);
    return variable_word(place->symbol, place->offset, is_high);
}

static void store_words(Compiler *c, Target target, const Node *value, uint32_t size) {
    for (uint32_t at = 0; at < size; at += 2) {
        StaticWord word = static_word(c, value, at != 0, target.section);
        store_u16(bytes_at(c, moved(target, at)), word.addend);
        if (!word.is_known)
            ARRAY_PUSH(c->program.sections.items[target.section].fixups,
                       (Fixup){target.offset + at, word.target, word.kind});
    }
}

static void store_real_constant(uint8_t *at, DataType data, long double value) {
    switch (data) {
    case DATA_REAL: store_real(at, (double)value); break;
    case DATA_SINGLE: store_single(at, (double)value); break;
    case DATA_DOUBLE: store_double(at, (double)value); break;
    case DATA_COMP: store_comp(at, value); break;
    default: store_extended(at, value); break;
    }
}

static void parse_simple_initializer(Compiler *c, Target target, Type *type) {
    Node *value = parse_value_for(c, type);
    if (type->kind == TYPE_REAL && is_number(value->type)) {
        store_real_constant(bytes_at(c, target), type->data, to_real(c, require_constant(c, value), type)->real);
        return;
    }
    if (is_place(value) && !is_pchar_array(c, value->type)) fail_not_constant(c, value->extent);
    if (type->kind == TYPE_STRING && !is_stringlike(value->type))
        fail_kind(c, E_STRING_CONSTANT_EXPECTED, value, "a string constant");
    Extent extent = value->extent;
    value = converted(c, value, type);
    value->extent = extent;
    if (type->kind == TYPE_SET) {
        set_store(bytes_at(c, target), *require_constant(c, value)->set, (unsigned)set_first_byte(type), type->size);
    } else if (type->kind == TYPE_STRING) {
        Code text = require_constant(c, value)->bytes;
        uint8_t *at = bytes_at(c, target);
        *at = (uint8_t)(text.size < type->size ? text.size : type->size - 1);
        memcpy(at + 1, text.bytes, *at);
    } else if (type->size == 1) {
        store_u8(bytes_at(c, target), require_constant(c, value)->low);
    } else {
        store_words(c, target, value, type->size);
    }
}

static void parse_initializer(Compiler *c, Target target, Type *type);

static void parse_characters(Compiler *c, Target target, Type *type) {
    Node *value = parse_constant(c);
    if (!is_stringlike(value->type)) fail_kind(c, E_STRING_CONSTANT_EXPECTED, value, "a string constant");
    Code text = to_string(c, value)->bytes;
    if (text.size > type->size || (text.size < type->size && !switch_is_on(c, 'X')))
        fail(c, E_STRING_LENGTH_MISMATCH, value->extent, "this string has %u characters, and the array has %u",
             text.size, type->size);
    memcpy(bytes_at(c, target), text.bytes, text.size);
}

// array-initializer = '(' initializer {',' initializer} ')' | string-constant
static void parse_array_initializer(Compiler *c, Target target, Type *type) {
    if (is_char_array(type) && !at(c, TOKEN_OPEN_PAREN)) {
        parse_characters(c, target, type);
        return;
    }
    uint32_t count = (uint32_t)(type->high - type->low) + 1;
    expect(c, TOKEN_OPEN_PAREN);
    for (uint32_t i = 0; i < count; i++) {
        parse_initializer(c, moved(target, i * type->base->size), type->base);
        TokenKind separator = i + 1 < count ? TOKEN_COMMA : TOKEN_CLOSE_PAREN;
        if (accept(c, separator)) continue;
        report_missing(c, separator);
        hint(c, "the array has %u elements, and this is after number %u", count, i + 1);
        abandon(c);
    }
}

// record-initializer = '(' [field ':' initializer {';' field ':' initializer}] ')'
// The fields follow each other without gaps. Those at the end may be left out.
static void parse_record_initializer(Compiler *c, Target target, Type *type) {
    Extent opener = token_extent(c);
    expect(c, TOKEN_OPEN_PAREN);
    if (has_vmt(type)) store_words(c, moved(target, (uint32_t)type->object->link), vmt_address(c, type), 2);
    for (int32_t offset = 0; offset || !at(c, TOKEN_CLOSE_PAREN);) { // only an empty list may end here
        if (accept(c, TOKEN_CLOSE_PAREN)) fail(c, E_FIELD_ORDER, c->lexer.previous, "no ';' may follow the last field");
        const Symbol *field = resolve_member(c, type, E_FIELD_EXPECTED);
        Extent name = token_extent(c);
        if (field->kind != SYMBOL_FIELD) fail_expected(c, E_FIELD_EXPECTED, "a field");
        advance(c);
        if (has_vmt(type) && offset == type->object->link) offset += 2;
        if (field->offset != offset)
            fail(c, E_FIELD_ORDER, name, "fields must come in the order of their declaration, with none left out");
        expect(c, TOKEN_COLON);
        parse_initializer(c, moved(target, (uint32_t)offset), field->type);
        offset += (int32_t)field->type->size;
        if (!accept(c, TOKEN_SEMICOLON)) break;
    }
    expect_closer(c, TOKEN_CLOSE_PAREN, opener);
}

// initializer = constant | address | array-initializer | record-initializer
static void parse_initializer(Compiler *c, Target target, Type *type) {
    enter_rule(c);
    if (is_file(type)) fail(c, E_FILE_NOT_ALLOWED, token_extent(c), "a file cannot be a constant");
    if (type->kind == TYPE_ARRAY)
        parse_array_initializer(c, target, type);
    else if (has_members(type))
        parse_record_initializer(c, target, type);
    else
        parse_simple_initializer(c, target, type);
    leave_rule(c);
}

void parse_first_value(Compiler *c, const Symbol *constant) {
    parse_initializer(c, (Target){constant->section, (uint32_t)constant->offset}, constant->type);
}
