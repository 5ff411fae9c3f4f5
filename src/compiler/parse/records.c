// Record types, and the fields of objects too. Fields are never padded.
#include "compiler/parse/parser.h"

Type *structure_new(Compiler *c, TypeKind kind) {
    Type *type = type_new(c, kind, 0);
    type->members = ARENA_NEW(&c->arena, Scope);
    return type;
}

// A method may hide an inherited method; nothing else may repeat an inherited name.
Symbol *declare_member(Compiler *c, Type *type, bool is_method, bool is_private) {
    const Symbol *inherited = at(c, TOKEN_IDENTIFIER) ? find_member(c, type->base, c->lexer.token.name) : NULL;
    if (inherited && !(is_method && inherited->kind == SYMBOL_ROUTINE)) fail_duplicate(c, inherited);
    Symbol *member = declare(c, type->members);
    member->is_private = is_private;
    return member;
}

uint32_t grown_size(Compiler *c, uint32_t size, uint32_t more, Extent extent) {
    if (size + more > MAX_TYPE_SIZE)
        fail(c, E_STRUCTURE_TOO_LARGE, extent, "structure too large: a type may have %d bytes", MAX_TYPE_SIZE);
    return size + more;
}

// Returns the offset after the field.
static uint32_t place_field(Compiler *c, Symbol *field, Type *type, uint32_t offset) {
    field->kind = SYMBOL_FIELD;
    field->type = type;
    field->offset = (int32_t)offset;
    return grown_size(c, offset, type->size, field->extent);
}

// field-group = identifier {',' identifier} ':' type
uint32_t parse_field_group(Compiler *c, Type *owner, uint32_t offset, bool is_private) {
    Symbol *first = declare_member(c, owner, false, is_private);
    while (accept(c, TOKEN_COMMA)) declare_member(c, owner, false, is_private);
    expect(c, TOKEN_COLON);
    Type *type = parse_type(c);
    for (Symbol *field = first; field; field = field->next) offset = place_field(c, field, type, offset);
    return offset;
}

static uint32_t parse_fields(Compiler *c, Type *record, uint32_t offset, TokenKind closer);

// tag = [identifier ':'] type
static uint32_t parse_tag(Compiler *c, Type *record, uint32_t offset) {
    const Symbol *known = at(c, TOKEN_IDENTIFIER) ? lookup(c, c->lexer.token.name).symbol : NULL;
    if (!at(c, TOKEN_IDENTIFIER) || (known && *lexer_peek(c) != ':')) {
        parse_type(c);
        return offset;
    }
    Symbol *tag = declare_member(c, record, false, false);
    expect(c, TOKEN_COLON);
    return place_field(c, tag, parse_type(c), offset);
}

// labels = constant ['..' constant] {',' constant ['..' constant]}
static Variant *parse_variant_labels(Compiler *c, const Symbol *tag) {
    Variant *variant = arena_copy(&c->arena, &(Variant){.tag = tag}, sizeof(Variant));
    bool ends_range = false;
    do {
        const Node *label = parse_constant(c);
        uint32_t count = variant->label_count;
        if (!ends_range && !(count & (count - 1))) { // it doubles at each power of two
            void *grown_labels = arena_alloc(&c->arena, (2 * count + 1) * sizeof *variant->labels);
            if (count) memcpy(grown_labels, variant->labels, count * sizeof *variant->labels);
            variant->labels = grown_labels;
        }
        if (!ends_range) variant->labels[variant->label_count++].low = label->low;
        variant->labels[variant->label_count - 1].high = label->low;
        ends_range = accept(c, TOKEN_RANGE);
    } while (ends_range || accept(c, TOKEN_COMMA));
    return variant;
}

static void enclose_fields(Symbol *first, Variant *variant) {
    for (Symbol *field = first; field; field = field->next) {
        Variant **outermost = &field->variant;
        while (*outermost && *outermost != variant) outermost = &(*outermost)->outer;
        *outermost = variant;
    }
}

// variant-part = 'case' tag 'of' variant {';' variant} [';']
// variant = labels ':' '(' fields ')'
static uint32_t parse_variants(Compiler *c, Type *record, uint32_t offset, TokenKind closer) {
    const Symbol *before = record->members->last;
    uint32_t start = parse_tag(c, record, offset), end = start;
    const Symbol *tag = record->members->last == before ? NULL : record->members->last;
    expect(c, TOKEN_OF);
    do {
        Variant *variant = parse_variant_labels(c, tag);
        before = record->members->last;
        expect(c, TOKEN_COLON);
        Extent opener = token_extent(c);
        expect(c, TOKEN_OPEN_PAREN);
        uint32_t variant_end = parse_fields(c, record, start, TOKEN_CLOSE_PAREN);
        enclose_fields(before ? before->next : record->members->first, variant);
        if (variant_end > end) end = variant_end;
        expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    } while (accept(c, TOKEN_SEMICOLON) && !at(c, closer));
    return end;
}

// fields = {field-group ';'} [field-group | variant-part]
static uint32_t parse_fields(Compiler *c, Type *record, uint32_t offset, TokenKind closer) {
    enter_rule(c);
    while (!at(c, closer) && !at(c, TOKEN_SEMICOLON)) {
        if (accept(c, TOKEN_CASE)) {
            offset = parse_variants(c, record, offset, closer);
            break;
        }
        offset = parse_field_group(c, record, offset, false);
        if (!at(c, closer)) end_declaration(c);
    }
    leave_rule(c);
    return offset;
}

// record-type = 'record' fields 'end'
Type *parse_record_type(Compiler *c) {
    Extent opener = token_extent(c);
    Type *record = structure_new(c, TYPE_RECORD);
    advance(c);
    record->size = parse_fields(c, record, 0, TOKEN_END);
    expect_closer(c, TOKEN_END, opener);
    return record;
}
