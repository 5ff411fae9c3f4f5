// The tokens of OS-9 Pascal. What it shares with Turbo Pascal is left to that lexer.
#include <ctype.h>
#include <strings.h>

#include "compiler/os9/os9.h"

enum { SIGNIFICANT_IN_OS9 = 8 };

Name *os9_name(Compiler *c, const char *text, size_t length) {
    return name_intern(c, text, length < SIGNIFICANT_IN_OS9 ? length : SIGNIFICANT_IN_OS9);
}

static TokenKind word_kind(const Name *word) {
    static const bool is_borlands[TOKEN_COUNT] = {
        [TOKEN_ASM] = true,       [TOKEN_CONSTRUCTOR] = true, [TOKEN_DESTRUCTOR] = true, [TOKEN_IMPLEMENTATION] = true,
        [TOKEN_INHERITED] = true, [TOKEN_INLINE] = true,      [TOKEN_INTERFACE] = true,  [TOKEN_OBJECT] = true,
        [TOKEN_SHL] = true,       [TOKEN_SHR] = true,         [TOKEN_STRING] = true,     [TOKEN_UNIT] = true,
        [TOKEN_USES] = true,      [TOKEN_XOR] = true};
    if (name_is(word, token_info[TOKEN_OTHERWISE].text)) return TOKEN_OTHERWISE;
    return is_borlands[word->token] ? TOKEN_IDENTIFIER : (TokenKind)word->token;
}

static void scan_word(Compiler *c) {
    const char *start = c->lexer.input.cursor, *at = past_name(start);
    c->lexer.input.cursor = at;
    c->lexer.token.kind = word_kind(name_intern(c, start, (size_t)(at - start)));
    c->lexer.token.name = os9_name(c, start, (size_t)(at - start));
}

// Copies digits to Compiler.scratch, without the underscores that may follow the first.
static const char *take_digits(Compiler *c, const char *at, int (*is_one)(int)) {
    for (const char *start = at; is_one((uint8_t)*at) || (*at == '_' && at != start); at++)
        if (*at != '_') buffer_byte(&c->scratch, (uint8_t)*at);
    return at;
}

static void finish_number(Compiler *c, const char *end, TokenKind kind, const char *problem) {
    Lexer *lexer = &c->lexer;
    lexer->input.cursor = end;
    lexer->token.kind = kind;
    if (!problem) return;
    lexer->token.extent.end = input_position(&lexer->input, end);
    report_at(c, kind == TOKEN_REAL ? E_BAD_REAL : E_BAD_INTEGER, lexer->token.extent, "%s", problem);
    lexer->token.integer = 1;
    lexer->token.real = 1;
}

static void scan_hexadecimal(Compiler *c) {
    c->scratch.size = 0;
    const char *end = take_digits(c, c->lexer.input.cursor + 1, isxdigit);
    unsigned long value = strtoul(buffer_text(&c->scratch), NULL, 16);
    c->lexer.token.integer = (int16_t)value;
    finish_number(c, end, TOKEN_INTEGER,
                  c->scratch.size && value <= UINT16_MAX ? NULL : "'$' must be followed by a number up to FFFF");
}

// number = (digits ['.' [digits]] | '.' digits) ['e' [sign] digits]
static void scan_decimal(Compiler *c) {
    Token *token = &c->lexer.token;
    c->scratch.size = 0;
    const char *whole = take_digits(c, c->lexer.input.cursor, isdigit), *at = whole;
    if (*at == '.' && at[1] != '.' && !(at[1] == ')' && c->lexer.dotted_brackets)) {
        buffer_byte(&c->scratch, '.');
        at = take_digits(c, at + 1, isdigit);
    }
    bool has_sign = (*at | ' ') == 'e' && (at[1] == '+' || at[1] == '-');
    if ((*at | ' ') == 'e' && is_digit(at[1 + has_sign])) {
        buffer_append(&c->scratch, at, 1U + has_sign);
        at = take_digits(c, at + 1 + has_sign, isdigit);
    }
    token->real = strtold(buffer_text(&c->scratch), NULL);
    if (at != whole) {
        finish_number(c, at, TOKEN_REAL, __builtin_isinf(token->real) ? "this number is too large for a real" : NULL);
        return;
    }
    bool fits = token->real <= INT16_MAX + (c->lexer.previous_kind == TOKEN_MINUS);
    token->integer = fits ? (int32_t)token->real : 1;
    finish_number(c, at, TOKEN_INTEGER, fits ? NULL : "this integer is above 32767; add a point to make it a real");
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " ");
}

// options = option {',' option}. From the first that is malformed on, the rest is plain comment.
static void obey_options(Compiler *c, const char *at) {
    Switches *switches = &c->lexer.switches;
    for (; (at = read_memory_requests(c, at)); at = skip_spaces(at + 1)) {
        char letter = (char)toupper((uint8_t)*at);
        if (!letter || !strchr("DLNT", letter) || (at[1] != '+' && at[1] != '-')) return;
        if (letter == 'D') *switches = at[1] == '+' ? *switches | switch_bit('R') : *switches & ~switch_bit('R');
        if (letter == 'N') c->lexer.omits_lines = at[1] == '-';
        at = skip_spaces(at + 2);
        if (*at != ',') return;
    }
}

// Either closing bracket ends either kind of comment.
static void skip_comment(Compiler *c) {
    Input *input = &c->lexer.input;
    const char *start = input->cursor, *text = start + (*start == '{' ? 1 : 2), *at = text;
    for (; *at != '}' && !(*at == '*' && at[1] == ')'); at++) {
        if (at == input->end)
            fail_unclosed(c, "a comment", (Extent){input_position(input, start), input_position(input, text)});
        input->line += ends_line(at);
    }
    input->cursor = at + (*at == '}' ? 1 : 2);
    if (*text == '$') obey_options(c, text + 1);
}

static bool is_listing_directive(const Input *input) {
    static const char *const words[] = {"$TITLE", "$SUBTITLE", "$PAGE"};
    const char *at = input->cursor;
    if (*at != '$' || (at != input->start && !ends_line(at - 1))) return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strncasecmp(at, words[i], strlen(words[i])) == 0) return true;
    return false;
}

// Tells a(.5.) from sqrt(.5) by the bracket that closes it.
static bool opens_dotted_bracket(const char *at) {
    if (at[1] != '.') return false;
    if (!is_digit(at[2])) return true;
    for (int depth = 1; *++at;) {
        if (*at == '\'') at += 1 + strcspn(at + 1, "'");
        if (!*at) break;
        depth += (*at == '(') - (*at == ')');
        if (depth == 0) return at[-1] == '.';
    }
    return true;
}

static TokenKind own_punctuation(const char *at) {
    switch (*at) {
    case '&': return TOKEN_AMPERSAND;
    case '!': return TOKEN_EXCLAMATION;
    case '#': return TOKEN_HASH;
    case '@': return TOKEN_CARET;
    case '(': return opens_dotted_bracket(at) ? TOKEN_COUNT : TOKEN_OPEN_PAREN;
    default: return TOKEN_COUNT;
    }
}

// Returns false if what was at the cursor is no token, and has been passed over.
static bool scan_token(Compiler *c) {
    Lexer *lexer = &c->lexer;
    const char *at = lexer->input.cursor;
    if (starts_comment(at)) {
        skip_comment(c);
        return false;
    }
    if (is_listing_directive(&lexer->input)) {
        lexer->input.cursor += strcspn(at, "\r\n");
        return false;
    }
    TokenKind kind = own_punctuation(at);
    if (kind != TOKEN_COUNT) {
        lexer->token.kind = kind;
        lexer->input.cursor++;
    } else if (is_name_start(*at)) {
        scan_word(c);
    } else if (*at == '$') {
        scan_hexadecimal(c);
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        scan_decimal(c);
    } else {
        bool closes = *at == ']' || (*at == '.' && at[1] == ')');
        lexer->dotted_brackets += (*at == '(') - (closes && lexer->dotted_brackets);
        return scan_symbol(c);
    }
    return true;
}

void os9_scan(Compiler *c) {
    do skip_to_token(&c->lexer);
    while (!scan_token(c));
}
