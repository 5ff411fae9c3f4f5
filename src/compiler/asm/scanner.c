// The tokens between 'asm' and 'end'.
#include <ctype.h>

#include "compiler/asm/operand.h"
#include "compiler/concordance.h"
#include "compiler/parse/parser.h"

static bool is_asm_name_part(char byte) {
    return is_name_part(byte) || byte == '@' || byte == '?' || byte == '$';
}

static const char *end_of_name(const char *at) {
    while (is_asm_name_part(*at)) at++;
    return at;
}

static const char *skip_spaces(const char *at) {
    while (*at && (uint8_t)*at <= ' ' && !ends_line(at)) at++;
    return at;
}

static AsmWord reserved_word(const Name *name) {
    static const char spellings[WORD_COUNT][sizeof "OFFSET"] = {"",
#define X(NAME) #NAME,
                                                                ASM_WORDS(X)
#undef X
    };
    for (int word = WORD_NONE + 1; word < WORD_COUNT; word++)
        if (spellings[word][0] == toupper((uint8_t)name->text[0]) && name_is(name, spellings[word])) return word;
    return WORD_NONE;
}

// name = ['&'] (letter | '_' | '@' | '?') {the same | digit | '$'}, where & makes a reserved word a Pascal name
static void scan_name(AsmParser *p) {
    Lexer *lexer = &p->c->lexer;
    bool is_escaped = *lexer->input.cursor == '&';
    const char *start = lexer->input.cursor += is_escaped;
    lexer->token.extent.start += is_escaped;
    lexer->input.cursor = end_of_name(start);
    Name *name = lexer->token.name = name_intern(p->c, start, (size_t)(lexer->input.cursor - start));
    lexer->token.kind = name->token == TOKEN_END && !is_escaped ? TOKEN_END : TOKEN_IDENTIFIER;
    if (!is_escaped) p->word = reserved_word(name);
}

// TP7 adds 8 and 2 times the number in two halves, and loses the carry between them (asm/decimal-loses-a-carry).
static uint32_t times_ten(uint32_t value) {
    uint32_t eight = value << 3, two = value << 1;
    return far_make(far_segment(eight) + far_segment(two), eight + two);
}

// number = '$' {hex-digit} | digit {hex-digit} ['H' | 'O' | 'B' | 'D']
static void scan_asm_number(Compiler *c) {
    Token *token = &c->lexer.token;
    const char *at = c->lexer.input.cursor, *end = c->lexer.input.cursor = end_of_name(at);
    Extent extent = {token->extent.start, input_position(&c->lexer.input, end)};
    int suffix = *at == '$' ? 0 : toupper((uint8_t)end[-1]);
    uint32_t radix = *at == '$' || suffix == 'H' ? 16 : suffix == 'O' ? 8 : suffix == 'B' ? 2 : 10, value = 0;
    at += *at == '$';
    end -= suffix && strchr("HOBD", suffix);
    uint64_t exact = 0;
    for (; at < end; at++) {
        uint32_t digit = isxdigit((uint8_t)*at) ? digit_value(*at) : radix;
        if (digit >= radix) break;
        value = (radix == 10 ? times_ten(value) : value * radix) + digit;
        if (exact <= UINT32_MAX) exact = exact * radix + digit;
    }
    token->kind = TOKEN_INTEGER;
    token->integer = (int32_t)value;
    if (at < end) {
        report_at(c, E_BAD_INTEGER, extent, "'%c' is not a digit in base %u", *at, radix);
        hint(c, "write numbers like 26, $1A, 1Ah, 32o or 11010b");
    } else if (exact > UINT32_MAX && radix != 10) {
        report_at(c, E_CONSTANT_RANGE, extent, "this number does not fit in 32 bits");
    } else if (exact != value) {
        warn(c, W_MISREAD_DECIMAL, extent, "TP7's assembler reads this number as %u, and so does this one", value);
        hint(c, "write it in hexadecimal, or declare it as a constant");
    }
}

static TokenKind punctuation_of(char byte) {
    switch (byte) {
    case '+': return TOKEN_PLUS;
    case '-': return TOKEN_MINUS;
    case '*': return TOKEN_STAR;
    case '/': return TOKEN_SLASH;
    case '(': return TOKEN_OPEN_PAREN;
    case ')': return TOKEN_CLOSE_PAREN;
    case '[': return TOKEN_OPEN_BRACKET;
    case ']': return TOKEN_CLOSE_BRACKET;
    case '.': return TOKEN_DOT;
    case ',': return TOKEN_COMMA;
    case ':': return TOKEN_COLON;
    case ';':
    case '\r':
    case '\n': return TOKEN_SEMICOLON;
    default: return TOKEN_HASH; // which no rule accepts
    }
}

// A comment separates statements as a line's end does. The lexer obeys it if it is a directive.
static void scan_between_lines(Compiler *c) {
    Token *token = &c->lexer.token;
    Extent start = {token->extent.start, token->extent.start + 1};
    if (scan_symbol(c)) fail(c, E_END_OF_FILE, NOWHERE, "unexpected end of file");
    token->kind = TOKEN_SEMICOLON;
    token->extent = start;
}

void asm_advance(AsmParser *p) {
    Compiler *c = p->c;
    Input *input = &c->lexer.input;
    Token *token = &c->lexer.token;
    if (c->concordance && !at(c, TOKEN_SEMICOLON)) concordance_pass(c); // that may be the start of a comment
    c->lexer.previous = token->extent;
    c->lexer.previous_kind = token->kind;
    const char *at = input->cursor = skip_spaces(input->cursor);
    *token = (Token){.extent = {input_position(input, at), input_position(input, at)}, input->file, input->line};
    p->word = WORD_NONE;
    if (!*at || starts_comment(at)) {
        scan_between_lines(c);
        return;
    }
    if (is_digit(*at) || *at == '$') {
        scan_asm_number(c);
    } else if (is_asm_name_part(at[*at == '&'])) {
        scan_name(p);
    } else if (*at == '\'' || *at == '"') {
        scan_assembler_string(c);
    } else {
        token->kind = punctuation_of(*at);
        input->line += ends_line(input->cursor++);
    }
    token->extent.end = input_position(input, input->cursor);
}

bool asm_accept(AsmParser *p, TokenKind kind) {
    if (!at(p->c, kind)) return false;
    asm_advance(p);
    return true;
}

bool asm_colon_follows(const AsmParser *p) {
    return *skip_spaces(p->c->lexer.input.cursor) == ':';
}

void fail_asm_syntax(AsmParser *p, const char *expected) {
    Compiler *c = p->c;
    // TP7 looks a name up as soon as it reads it.
    bool is_unknown = at(c, TOKEN_IDENTIFIER) && !p->word && is_name_start(*c->lexer.token.name->text) &&
                      !lookup(c, c->lexer.token.name).symbol;
    if (!at(c, TOKEN_SEMICOLON)) fail_expected(c, is_unknown ? E_UNKNOWN_IDENTIFIER : E_SYNTAX, expected);
    report(c, E_SYNTAX, token_extent(c), "expected %s, found the end of the instruction", expected);
    hint(c, "a comment, a semicolon or the end of the line ends an instruction");
    abandon(c);
}
