// Numbers and strings in source text.
#include <ctype.h>
#include <math.h>

#include "base/utf8.h"
#include "compiler/context.h"
#include "ops/integer.h"

static void report_literal(Compiler *c, ErrorCode code, const char *message) {
    Extent extent = {c->lexer.token.extent.start, input_position(&c->lexer.input, c->lexer.input.cursor)};
    report_at(c, code, extent, "%s", message);
}

static const char *skip_digits(const char *at) {
    while (is_digit(*at)) at++;
    return at;
}

// integer = digit {digit} | '$' hex-digit {hex-digit}
static int32_t scan_integer(Compiler *c) {
    const char *at = c->lexer.input.cursor;
    bool is_hex = *at == '$';
    const char *digits = at += is_hex;
    uint64_t value = 0, limit = is_hex ? UINT32_MAX : INT32_MAX;
    for (; is_hex ? isxdigit((uint8_t)*at) : is_digit(*at); at++) {
        if (value <= limit) value = value * (is_hex ? 16 : 10) + digit_value(*at);
    }
    c->lexer.input.cursor = at;
    if (at != digits && value <= limit) return (int32_t)value;
    report_literal(c, E_BAD_INTEGER, at == digits ? "digits are missing here" : "this integer does not fit a LongInt");
    if (at != digits && !is_hex) hint(c, "add '.0' to make it a real number");
    return 1;
}

// real = digits ['.' [digits]] ['e' [sign] [digits]], with a point or an exponent
void scan_number(Compiler *c) {
    Token *token = &c->lexer.token;
    const char *start = c->lexer.input.cursor, *whole = skip_digits(start), *at = whole;
    if (*at == '.' && at[1] != '.' && at[1] != ')') at = skip_digits(at + 1);
    if (*at == 'e' || *at == 'E') at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    if (at == whole) {
        token->kind = TOKEN_INTEGER;
        token->integer = scan_integer(c);
        return;
    }
    c->lexer.input.cursor = at;
    token->kind = TOKEN_REAL;
    token->real = strtold(start, NULL);
    if (!isinf(token->real)) return;
    report_literal(c, E_BAD_REAL, "this number is too large for any real type");
    token->real = 1;
}

static void add_character(Compiler *c, int32_t character) {
    uint32_t length = c->lexer.token.length++;
    if (length < MAX_STRING_LENGTH) c->literal[length] = (uint8_t)character;
}

// Given a code page, a character of a UTF-8 source becomes its one byte there. Returns the character's last byte.
static const char *add_quoted(Compiler *c, const char *at) {
    Input *input = &c->lexer.input;
    if ((uint8_t)*at < 0x80 || !c->options->code_page || c->sources.items[input->file].encoding != ENCODING_UTF8) {
        add_character(c, *at);
        return at;
    }
    if (!c->code_page) codepage_load(c->code_page = ARENA_NEW(&c->arena, CodePage), c->options->code_page);
    uint32_t character;
    int length = utf8_decode((const uint8_t *)at, UTF8_LONGEST, &character),
        code = codepage_find(c->code_page, character);
    if (code == NOT_IN_PAGE) {
        report_at(c, E_UNNUMBERED, (Extent){input_position(input, at), input_position(input, at + length)},
                  "code page %u has no '%.*s'", c->options->code_page, length, at);
        hint(c, "choose another --codepage, or leave it out to keep the text in UTF-8");
    }
    add_character(c, code);
    return at + length - 1;
}

static void scan_quoted(Compiler *c) {
    Input *input = &c->lexer.input;
    const char quote = *input->cursor, *at = input->cursor + 1;
    for (; *at != quote || at[1] == quote; at += 1 + (*at == quote)) {
        if (is_past_line(input, at)) {
            input->cursor = at;
            report_literal(c, E_STRING_EXCEEDS_LINE, "this string has no closing quote on its line");
            hint(c, "a quote inside a string is written twice: 'it''s'");
            // There is no telling which of the following text was meant as a string.
            lose_track(c);
            return;
        }
        at = add_quoted(c, at);
    }
    input->cursor = at + 1;
}

static void limit_length(Compiler *c) {
    if (c->lexer.token.length <= MAX_STRING_LENGTH) return;
    report_literal(c, E_LINE_TOO_LONG, "a string constant may have at most 255 characters");
    c->lexer.token.length = MAX_STRING_LENGTH;
}

void scan_assembler_string(Compiler *c) {
    c->lexer.token.kind = TOKEN_TEXT;
    c->lexer.token.length = 0;
    scan_quoted(c);
    limit_length(c);
}

// string = (quoted | '#' integer | '^' character) {the same}
void scan_string(Compiler *c) {
    Input *input = &c->lexer.input;
    Token *token = &c->lexer.token;
    token->kind = TOKEN_TEXT;
    token->length = 0;
    for (;;) {
        const char *at = input->cursor;
        if (*at == '\'' || (*at == '"' && c->lexer.is_baci)) {
            scan_quoted(c);
        } else if (*at == '#') {
            input->cursor++;
            add_character(c, scan_integer(c));
        } else if (*at == '^' && !is_past_line(input, at + 1)) {
            add_character(c, int_upcase((uint8_t)at[1]) ^ 64);
            input->cursor += 2;
        } else {
            break;
        }
    }
    if (input_position(input, input->cursor) == token->extent.start) {
        input->cursor++;
        report_literal(c, E_SYNTAX, "a character must follow '^'");
    }
    limit_length(c);
}
