// The operands of the built-in assembler. Brackets, parentheses after a value and dots all add; they differ only in
// which side gives the sum its size (asm/operand-forms).
#include "compiler/asm/operand.h"
#include "compiler/parse/parser.h"

static Operand parse_logical(AsmParser *p);
static Operand parse_qualified(AsmParser *p);

static bool accept_reserved(AsmParser *p, AsmWord word) {
    return p->word == word && asm_accept(p, TOKEN_IDENTIFIER);
}

static Operand marked_from(AsmParser *p, Operand operand, Extent start) {
    operand.extent = extent_since(p->c, start);
    return operand;
}

// A string that takes part in an operation is a number from then on.
static Operand with_value(Operand operand, uint32_t value) {
    operand.address.value = (int32_t)value;
    operand.text = (Code){0};
    return operand;
}

static _Noreturn void fail_registers(AsmParser *p, Extent extent) {
    report(p->c, E_BAD_REGISTERS, extent, "these registers cannot make an address");
    hint(p->c, "an address may have BX or BP, and SI or DI; a local variable has BP already");
    abandon(p->c);
}

static _Noreturn void fail_not_number(AsmParser *p, const Operand *operand) {
    fail(p->c, E_CONSTANT_EXPECTED, operand->extent, "this operator needs a constant, and '%s' is %s",
         extent_text(p->c, operand->extent), operand->reg ? "a register" : "an address");
}

static uint32_t number_of(AsmParser *p, const Operand *operand) {
    if (!is_plain_number(operand)) fail_not_number(p, operand);
    return (uint32_t)operand->address.value;
}

// A register in a sum is part of an address.
static Operand as_term(AsmParser *p, Operand operand) {
    static const uint8_t indexes[WORD_COUNT] = {
        [WORD_BX] = INDEX_BX, [WORD_BP] = INDEX_BP, [WORD_SI] = INDEX_SI, [WORD_DI] = INDEX_DI};
    if (operand.reg && !indexes[operand.reg]) fail_registers(p, operand.extent);
    if (operand.reg) return (Operand){.indexes = indexes[operand.reg], .extent = operand.extent};
    return with_value(operand, (uint32_t)operand.address.value);
}

static bool share_a_role(uint8_t a, uint8_t b) {
    enum { BASES = INDEX_BX | INDEX_BP, INDEXES = INDEX_SI | INDEX_DI };
    return ((a & BASES) && (b & BASES)) || ((a & INDEXES) && (b & INDEXES));
}

static Operand added(AsmParser *p, Operand left, Operand right) {
    uint32_t value = (uint32_t)left.address.value + (uint32_t)right.address.value;
    Extent extent = extent_since(p->c, left.extent);
    left.extent = extent;
    if (left.reg == WORD_ST && is_plain_number(&right)) return with_value(left, value);
    Operand sum = as_term(p, left);
    right = as_term(p, right);
    if (share_a_role(sum.indexes, right.indexes)) fail_registers(p, extent);
    if (right.address.base != BASE_NONE) {
        if (sum.address.base != BASE_NONE)
            fail(p->c, E_TWO_RELOCATABLES, extent, "two addresses that only the linker knows cannot be added");
        sum.address = right.address;
        sum.is_segment_part = right.is_segment_part;
    }
    sum.indexes |= right.indexes;
    sum.is_memory |= right.is_memory;
    if (right.size) sum.size = right.size;
    if (right.segment) sum.segment = right.segment;
    if (right.members.record || right.members.unit) sum.members = right.members;
    return with_value(sum, value);
}

static Operand negated(AsmParser *p, Operand operand) {
    if (operand.reg || operand.address.base != BASE_NONE) fail_not_number(p, &operand);
    return with_value(operand, -(uint32_t)operand.address.value);
}

static Operand reserved_operand(AsmParser *p) {
    static const uint16_t sizes[WORD_COUNT] = {
        [WORD_BYTE] = 1,   [WORD_WORD] = 2,         [WORD_DWORD] = 4,     [WORD_QWORD] = 8,
        [WORD_TBYTE] = 10, [WORD_NEAR] = SIZE_NEAR, [WORD_FAR] = SIZE_FAR};
    if (is_register(p->word))
        return (Operand){.reg = p->word, .size = p->word <= WORD_BH ? 1 : p->word <= WORD_DI ? 2 : 0};
    if (!sizes[p->word]) fail_asm_syntax(p, "an operand");
    return (Operand){.size = sizes[p->word]};
}

// As a number, a string has its last character in the lowest byte.
static Operand string_operand(Compiler *c) {
    uint32_t length = c->lexer.token.length, value = 0;
    for (uint32_t i = 0; i < length; i++) value = value << 8 | c->literal[i];
    return (Operand){.address = {.value = (int32_t)value}, .text = code_copy(&c->tree_arena, c->literal, length)};
}

// enclosed = '(' logical ')' | '[' logical ']'
static Operand parse_enclosed(AsmParser *p) {
    Extent start = token_extent(p->c);
    bool is_bracket = at(p->c, TOKEN_OPEN_BRACKET);
    asm_advance(p);
    Operand inner = parse_logical(p);
    if (is_bracket) inner = as_term(p, inner);
    inner.is_memory |= is_bracket;
    if (!asm_accept(p, is_bracket ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE_PAREN))
        fail_asm_syntax(p, is_bracket ? "']'" : "')'");
    return marked_from(p, inner, start);
}

// primary = number | string | register | size | name | enclosed
static Operand parse_primary(AsmParser *p) {
    Compiler *c = p->c;
    Operand operand;
    switch (c->lexer.token.kind) {
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET: return parse_enclosed(p);
    case TOKEN_INTEGER: operand = (Operand){.address = {.value = c->lexer.token.integer}}; break;
    case TOKEN_TEXT: operand = string_operand(c); break;
    case TOKEN_IDENTIFIER: operand = p->word ? reserved_operand(p) : named_operand(p); break;
    default: fail_asm_syntax(p, "an operand");
    }
    operand.extent = token_extent(c);
    asm_advance(p);
    return operand;
}

// What follows a dot may be any operand; its first name may be a member of what is before the dot.
static Operand parse_member(AsmParser *p, Members members) {
    if (is_register(p->word)) {
        report(p->c, E_FIELD_EXPECTED, token_extent(p->c), "expected a field, found a register");
        hint(p->c, "write &%s for a field of that name", token_spelling(p->c));
        abandon(p->c);
    }
    p->members = members;
    Operand member = parse_qualified(p);
    p->members = (Members){0};
    return member;
}

// selection = primary {enclosed | '.' qualified}
static Operand parse_selection(AsmParser *p) {
    Operand operand = parse_primary(p);
    for (;;) {
        uint32_t size = operand.reg ? 0 : operand.size;
        if (asm_accept(p, TOKEN_DOT)) {
            operand = added(p, operand, parse_member(p, operand.members));
        } else if (at(p->c, TOKEN_OPEN_PAREN) || at(p->c, TOKEN_OPEN_BRACKET)) {
            operand = added(p, operand, parse_enclosed(p));
            if (size) operand.size = size;
        } else {
            return operand;
        }
    }
}

// signed = {'+' | '-' | 'HIGH' | 'LOW'} selection
static Operand parse_signed(AsmParser *p) {
    Extent start = token_extent(p->c);
    TokenKind sign = p->c->lexer.token.kind;
    AsmWord word = p->word;
    if (sign != TOKEN_PLUS && sign != TOKEN_MINUS && word != WORD_HIGH && word != WORD_LOW) return parse_selection(p);
    asm_advance(p);
    enter_rule(p->c);
    Operand operand = parse_signed(p);
    leave_rule(p->c);
    uint32_t value = (uint32_t)operand.address.value;
    if (word) value = (word == WORD_HIGH ? value >> 8 : value) & 0xFF;
    return marked_from(p, sign == TOKEN_MINUS ? negated(p, operand) : with_value(operand, value), start);
}

static Operand attribute_of(AsmWord attribute, Operand operand) {
    Operand part = {operand.address, .members = operand.members};
    Far whole = (Far)operand.address.value;
    if (attribute == WORD_TYPE)
        part.address = (Address){.value = (int32_t)operand.size};
    else if (operand.address.base != BASE_NONE)
        part.is_segment_part = attribute == WORD_SEG;
    else
        part.address.value = (int32_t)(attribute == WORD_SEG ? far_segment(whole) : far_offset(whole));
    return part;
}

static Operand overridden(AsmParser *p, AsmWord segment, Operand operand) {
    Operand place = as_term(p, operand);
    place.is_memory = !operand.reg;
    place.segment = segment;
    return place;
}

static Operand sized_as(AsmParser *p, Operand model, Operand operand) {
    if (operand.reg) fail_not_number(p, &operand);
    Operand place = as_term(p, operand);
    place.is_memory = true;
    place.size = model.size;
    place.members = model.members;
    return place;
}

// qualified = ('OFFSET' | 'SEG' | 'TYPE') qualified | signed [('PTR' | ':') qualified]
static Operand parse_qualified(AsmParser *p) {
    Extent start = token_extent(p->c);
    AsmWord word = p->word;
    Operand operand;
    enter_rule(p->c);
    if (word == WORD_OFFSET || word == WORD_SEG || word == WORD_TYPE) {
        asm_advance(p);
        operand = attribute_of(word, parse_qualified(p));
    } else {
        operand = parse_signed(p);
        if (accept_reserved(p, WORD_PTR))
            operand = sized_as(p, operand, parse_qualified(p));
        else if (is_segment_register(operand.reg) && asm_accept(p, TOKEN_COLON))
            operand = overridden(p, operand.reg, parse_qualified(p));
    }
    leave_rule(p->c);
    return marked_from(p, operand, start);
}

static uint32_t computed(AsmParser *p, TokenKind token, AsmWord word, const Operand *left, const Operand *right) {
    uint32_t a = number_of(p, left), b = number_of(p, right);
    switch (word) {
    case WORD_AND: return a & b;
    case WORD_OR: return a | b;
    case WORD_XOR: return a ^ b;
    case WORD_SHL: return b < 32 ? a << b : 0;
    case WORD_SHR: return b < 32 ? a >> b : 0;
    default: break;
    }
    if (token == TOKEN_STAR) return a * b;
    if (!b) fail(p->c, E_DIVISION_BY_ZERO, right->extent, "division by zero");
    int64_t dividend = left->address.value, divisor = right->address.value;
    return (uint32_t)(word == WORD_MOD ? dividend % divisor : dividend / divisor);
}

// Reads the operator at the token and its right operand.
static Operand parse_operation(AsmParser *p, Operand left, Operand (*parse_right)(AsmParser *)) {
    TokenKind token = p->c->lexer.token.kind;
    AsmWord word = p->word;
    asm_advance(p);
    Operand right = parse_right(p);
    if (token == TOKEN_PLUS || token == TOKEN_MINUS)
        return added(p, left, token == TOKEN_PLUS ? right : negated(p, right));
    return marked_from(p, with_value(left, computed(p, token, word, &left, &right)), left.extent);
}

// product = qualified {('*' | '/' | 'MOD' | 'SHL' | 'SHR') qualified}
static Operand parse_product(AsmParser *p) {
    Operand operand = parse_qualified(p);
    while (at(p->c, TOKEN_STAR) || at(p->c, TOKEN_SLASH) || (p->word >= WORD_MOD && p->word <= WORD_SHR))
        operand = parse_operation(p, operand, parse_qualified);
    return operand;
}

// sum = {'NOT'} product {('+' | '-') product}
static Operand parse_sum(AsmParser *p) {
    Extent start = token_extent(p->c);
    uint32_t negations = 0;
    while (accept_reserved(p, WORD_NOT)) negations++;
    Operand operand = parse_product(p);
    while (at(p->c, TOKEN_PLUS) || at(p->c, TOKEN_MINUS)) operand = parse_operation(p, operand, parse_product);
    for (; negations; negations--) operand = with_value(operand, ~number_of(p, &operand));
    return marked_from(p, operand, start);
}

// conjunction = sum {'AND' sum}
static Operand parse_conjunction(AsmParser *p) {
    Operand operand = parse_sum(p);
    while (p->word == WORD_AND) operand = parse_operation(p, operand, parse_sum);
    return operand;
}

// logical = conjunction {('OR' | 'XOR') conjunction}
static Operand parse_logical(AsmParser *p) {
    Operand operand = parse_conjunction(p);
    while (p->word == WORD_OR || p->word == WORD_XOR) operand = parse_operation(p, operand, parse_conjunction);
    return operand;
}

Operand parse_asm_operand(AsmParser *p) {
    p->members = (Members){0};
    Operand operand = parse_logical(p);
    if (operand.indexes && !operand.is_memory)
        fail(p->c, E_MEMORY_EXPECTED, operand.extent, "registers that make an address belong in square brackets");
    return operand;
}

void require_operand_within(AsmParser *p, const Operand *operand, int32_t low, int32_t high) {
    if (is_plain_number(operand) && !is_within(operand, low, high))
        fail(p->c, E_CONSTANT_RANGE, operand->extent, "%d is outside %d..%d", operand->address.value, low, high);
}
