// Type denoters, other than records and objects.
#include "compiler/concordance.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/parse/parser.h"

// A pointer type whose target may be declared later in the same type section.
typedef struct PendingPointer {
    Type *type;
    Name *name;
    Extent extent;
    struct PendingPointer *next;
} PendingPointer;

// type-identifier = qualified-identifier | 'string' | 'file'
Type *parse_type_identifier(Compiler *c) {
    if (accept(c, TOKEN_STRING)) return c->types.string;
    if (accept(c, TOKEN_FILE)) return c->types.file;
    const Symbol *symbol = at(c, TOKEN_IDENTIFIER) ? resolve(c).symbol : NULL;
    if (!symbol || symbol->kind != SYMBOL_TYPE) {
        report_expected(c, E_TYPE_IDENTIFIER_EXPECTED, "the name of a type");
        if (!symbol) hint(c, "declare the type under 'type', and use its name here");
        abandon(c);
    }
    advance(c);
    return symbol->type;
}

static void set_pointer_target(Compiler *c, const PendingPointer *pointer) {
    Symbol *symbol = lookup(c, pointer->name).symbol;
    if (!symbol) symbol = concurrent_find_type(c, pointer->name);
    if (symbol && c->concordance) concordance_use(c, pointer->extent, symbol);
    if (symbol && symbol->kind == SYMBOL_TYPE && !symbol->type->is_open) {
        pointer->type->base = symbol->type;
        return;
    }
    pointer->type->is_incomplete = true;
    if (symbol && symbol->kind == SYMBOL_PENDING && c->result->error_count) return;
    report(c, E_UNDEFINED_POINTER_BASE, pointer->extent, "pointer to '%s', which is not a type", pointer->name->text);
    hint(c, "the type must be declared before the end of this 'type' section");
    if (!symbol && c->last_diagnostic) explain_unknown(c, pointer->name);
}

void resolve_pending_pointers(Compiler *c) {
    for (; c->pending_pointers; c->pending_pointers = c->pending_pointers->next)
        set_pointer_target(c, c->pending_pointers);
}

// pointer-type = '^' type-identifier
static Type *parse_pointer_type(Compiler *c) {
    advance(c);
    Type *type = pointer_type(c, c->types.untyped);
    const Symbol *known =
        at(c, TOKEN_IDENTIFIER) && !c->is_in_type_section ? lookup(c, c->lexer.token.name).symbol : NULL;
    if (!at(c, TOKEN_IDENTIFIER) || (known && known->kind == SYMBOL_UNIT)) {
        type->base = parse_type_identifier(c);
        return type;
    }
    PendingPointer pointer = {type, c->lexer.token.name, token_extent(c), c->pending_pointers};
    type->name = format_text(c, "^%s", token_spelling(c));
    advance(c);
    if (c->is_in_type_section)
        c->pending_pointers = arena_copy(&c->arena, &pointer, sizeof pointer);
    else
        set_pointer_target(c, &pointer);
    return type;
}

// enumeration = '(' identifier {',' identifier} ')'
static Type *parse_enumeration(Compiler *c) {
    Extent opener = token_extent(c);
    Type *type = scalar_type(c, TYPE_ENUMERATION, DATA_U16, NULL);
    type->high = -1;
    advance(c);
    do {
        if (type->high == UINT16_MAX) fail(c, E_CONSTANT_RANGE, opener, "an enumeration may have at most 65536 values");
        Symbol *symbol = declare(c, current_scope(c));
        symbol->constant = node_copy(&c->arena, typed_integer(c, type, ++type->high));
        symbol->kind = SYMBOL_CONSTANT;
        if (!type->first_value) type->first_value = symbol;
    } while (accept(c, TOKEN_COMMA));
    expect_closer(c, TOKEN_CLOSE_PAREN, opener);
    type->data = data_for_range(type_range(type));
    type->size = data_types[type->data].size;
    return type;
}

// subrange = constant '..' constant
static Type *parse_subrange(Compiler *c) {
    Node *low = require_constant(c, parse_simple_expression(c));
    if (!is_ordinal(low->type)) fail(c, E_BAD_SUBRANGE_BASE, low->extent, "the bounds of a subrange must be ordinal");
    expect(c, TOKEN_RANGE);
    Node *high = require_constant(c, parse_simple_expression(c));
    if (!same_ordinal_family(low->type, high->type)) fail_mismatch(c, high, low->type->base);
    if (low->low > high->low)
        fail(c, E_BOUNDS_REVERSED, extent_since(c, low->extent), "the lower bound is greater than the upper bound");
    return subrange_type(c, low->type, low->low, high->low);
}

static Type *parse_ordinal_type(Compiler *c) {
    Extent start = token_extent(c);
    Type *type = parse_type(c);
    if (!is_ordinal(type))
        fail(c, E_ORDINAL_TYPE_EXPECTED, extent_since(c, start), "expected an ordinal type, found %s",
             type_text(c, type));
    return type;
}

// The rest of: array-type = 'array' '[' ordinal-type {',' ordinal-type} ']' 'of' type
static Type *parse_dimensions(Compiler *c, Extent start, Extent opener) {
    enter_rule(c);
    Extent index_start = token_extent(c);
    Type *index = parse_ordinal_type(c), *element;
    if (index->size > 2)
        fail(c, E_ORDINAL_TYPE_EXPECTED, extent_since(c, index_start),
             "an array's index type must fit an Integer or a Word");
    if (accept(c, TOKEN_COMMA)) {
        element = parse_dimensions(c, start, opener);
    } else {
        expect_closer(c, TOKEN_CLOSE_BRACKET, opener);
        expect(c, TOKEN_OF);
        element = parse_type(c);
    }
    uint64_t count = (uint64_t)(index->high - index->low) + 1, size = count * element->size;
    if (size > MAX_TYPE_SIZE || count > MAX_TYPE_SIZE)
        fail(c, E_STRUCTURE_TOO_LARGE, extent_since(c, start),
             "structure too large: %llu bytes, and a type may have %d", (unsigned long long)size, MAX_TYPE_SIZE);
    Type *type = type_new(c, TYPE_ARRAY, (uint32_t)size);
    type->index = index;
    type->base = element;
    type->low = index->low;
    type->high = index->high;
    leave_rule(c);
    return type;
}

static Type *parse_array_type(Compiler *c) {
    Extent start = token_extent(c);
    advance(c);
    Extent opener = token_extent(c);
    if (at(c, TOKEN_OF)) {
        report_missing(c, TOKEN_OPEN_BRACKET);
        hint(c, "dynamic arrays are Free Pascal's dialect; in Turbo Pascal 7 an array has fixed bounds");
        abandon(c);
    }
    expect(c, TOKEN_OPEN_BRACKET);
    return parse_dimensions(c, start, opener);
}

// string-type = 'string' ['[' constant ']']
static Type *parse_string_type(Compiler *c) {
    advance(c);
    Extent opener = token_extent(c);
    if (!accept(c, TOKEN_OPEN_BRACKET)) return c->types.string;
    Extent start = token_extent(c);
    int32_t max = parse_integer_constant(c);
    if (max < 1 || max > MAX_STRING_LENGTH)
        fail(c, E_BAD_STRING_LENGTH, extent_since(c, start), "a string's length must be within 1..255");
    expect_closer(c, TOKEN_CLOSE_BRACKET, opener);
    return string_type(c, max);
}

// set-type = 'set' 'of' ordinal-type
static Type *parse_set_type(Compiler *c) {
    advance(c);
    expect(c, TOKEN_OF);
    Extent start = token_extent(c);
    Type *element = parse_ordinal_type(c);
    if (element->low < 0 || element->high > UINT8_MAX)
        fail(c, E_SET_BASE_RANGE, extent_since(c, start), "the members of a set must lie within 0..255");
    return set_type(c, element, element->low, element->high);
}

// file-type = 'file' ['of' type]
static Type *parse_file_type(Compiler *c) {
    advance(c);
    if (!accept(c, TOKEN_OF)) return c->types.file;
    Extent start = token_extent(c);
    Type *type = type_new(c, TYPE_FILE, c->types.file->size);
    type->base = parse_type(c);
    if (is_file(type->base) || type->base->kind == TYPE_OBJECT)
        fail(c, E_BAD_FILE_COMPONENT, extent_since(c, start), "a file cannot hold files or objects");
    return type;
}

static void parse_signature_of_type(Compiler *c, void *signature) {
    bool is_function = at(c, TOKEN_FUNCTION);
    advance(c);
    parse_signature(c, signature, is_function);
}

// procedural-type = ('procedure' | 'function') signature
// Its name, if it is given one, may be used in its own parameters.
static Type *parse_procedural_type(Compiler *c, Symbol *symbol) {
    Type *type = scalar_type(c, TYPE_PROCEDURE, DATA_S32, NULL);
    type->signature = ARENA_NEW(&c->arena, Signature);
    if (symbol) {
        symbol->type = type;
        symbol->kind = SYMBOL_TYPE;
        type->name = symbol->spelling;
    }
    if (attempt(c, parse_signature_of_type, type->signature)) return type;
    if (symbol) symbol->kind = SYMBOL_PENDING; // half of a signature must not be used
    abandon(c);
}

static Type *parse_named_type(Compiler *c) {
    const Symbol *symbol = resolve(c).symbol;
    if (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_STANDARD) return parse_subrange(c);
    if (symbol->kind == SYMBOL_PENDING ||
        (symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_OBJECT && symbol->type->is_incomplete))
        fail(c, E_BAD_TYPE, token_extent(c), "'%s' cannot be used inside its own declaration", symbol->spelling);
    if (symbol->kind != SYMBOL_TYPE) fail(c, E_BAD_TYPE, token_extent(c), "'%s' is not a type", symbol->spelling);
    if (symbol->type->is_open) fail(c, E_BAD_TYPE, token_extent(c), "only a parameter can be an OpenString");
    advance(c);
    return symbol->type;
}

static Type *parse_type_denoter(Compiler *c) {
    switch (c->lexer.token.kind) {
    case TOKEN_IDENTIFIER: return parse_named_type(c);
    case TOKEN_OPEN_PAREN: return parse_enumeration(c);
    case TOKEN_CARET: return parse_pointer_type(c);
    case TOKEN_ARRAY: return parse_array_type(c);
    case TOKEN_STRING: return parse_string_type(c);
    case TOKEN_SET: return parse_set_type(c);
    case TOKEN_FILE: return parse_file_type(c);
    case TOKEN_RECORD: return parse_record_type(c);
    case TOKEN_PROCEDURE:
    case TOKEN_FUNCTION: return parse_procedural_type(c, NULL);
    case TOKEN_INTEGER:
    case TOKEN_REAL:
    case TOKEN_TEXT:
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT: return parse_subrange(c);
    default: fail_expected(c, E_BAD_TYPE, "a type");
    }
}

// type = ['packed'] type-denoter
Type *parse_type(Compiler *c) {
    enter_rule(c);
    accept(c, TOKEN_PACKED);
    Extent start = token_extent(c);
    Type *type = parse_type_denoter(c);
    if (c->lexer.dialect) c->lexer.dialect->finish_type(c, type, extent_since(c, start));
    leave_rule(c);
    return type;
}

// type-declaration = identifier '=' (type | object-type) ';'
void parse_type_declaration(Compiler *c, void *unused) {
    (void)unused;
    Symbol *symbol = declare(c, current_scope(c));
    expect(c, TOKEN_EQUAL);
    accept(c, TOKEN_PACKED);
    if (at(c, TOKEN_OBJECT)) {
        parse_object_type(c, symbol);
    } else if (at(c, TOKEN_PROCEDURE) || at(c, TOKEN_FUNCTION)) {
        parse_procedural_type(c, symbol);
    } else {
        bool is_new_pointer = at(c, TOKEN_CARET);
        symbol->type = parse_type(c);
        symbol->kind = SYMBOL_TYPE;
        if (!symbol->type->name || is_new_pointer) symbol->type->name = symbol->spelling;
    }
    end_declaration(c);
}
