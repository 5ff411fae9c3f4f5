// The words of an expression.
#include <ctype.h>
#include <strings.h>

#include "base/utf8.h"
#include "debug/expression/evaluator.h"

#define DIGITS "0123456789"

static int64_t scan_whole_number(Evaluator *e) {
    bool is_hexadecimal = *e->rest == '$';
    const char *digits = e->rest + is_hexadecimal;
    size_t length = strspn(digits, is_hexadecimal ? DIGITS "abcdefABCDEF" : DIGITS);
    if (!length) evaluator_fail(e, "expected digits after '%c'", digits[-1]);
    unsigned long long value =
        strtoull(arena_string(e->viewpoint.arena, digits, length), NULL, is_hexadecimal ? 16 : 10);
    e->rest = digits + length;
    if (value > (is_hexadecimal ? UINT32_MAX : INT32_MAX + 1ULL))
        evaluator_fail(e, "a number is too large for a LongInt");
    return (int64_t)value;
}

static Datum scan_number(Evaluator *e) {
    const char *after = e->rest + strspn(e->rest, DIGITS);
    bool has_fraction = after[0] == '.' && isdigit((uint8_t)after[1]);
    bool has_exponent =
        toupper((uint8_t)after[0]) == 'E' && isdigit((uint8_t)after[1 + (after[1] == '-' || after[1] == '+')]);
    if (after == e->rest || !(has_fraction || has_exponent)) return make_basic(e, BASIC_LONGINT, scan_whole_number(e));
    return make_real(e, strtold(e->rest, (char **)&e->rest));
}

// What is typed is UTF-8, and a DOS program's strings are not.
static uint8_t scan_character(Evaluator *e) {
    const CodePage *page = (uint8_t)*e->rest > INT8_MAX ? inspect_code_page(e->inspector) : NULL;
    uint32_t character;
    int length = page ? utf8_decode((const uint8_t *)e->rest, strlen(e->rest), &character) : 0;
    if (length <= 0) return (uint8_t)*e->rest++;
    int byte = codepage_find(page, character);
    if (byte == NOT_IN_PAGE) evaluator_fail(e, "the program's code page has no '%.*s'", length, e->rest);
    e->rest += length;
    return (uint8_t)byte;
}

// string = {'#' number | quoted}
static Datum scan_string(Evaluator *e) {
    uint8_t *characters = arena_alloc(e->viewpoint.arena, strlen(e->rest));
    uint32_t length = 0;
    while (*e->rest == '#' || *e->rest == '\'') {
        if (*e->rest++ == '#') {
            characters[length++] = (uint8_t)scan_whole_number(e);
            continue;
        }
        while (*e->rest && *e->rest != '\'') characters[length++] = scan_character(e);
        if (!*e->rest++) evaluator_fail(e, "a string is not closed");
        if (*e->rest == '\'') characters[length++] = '\'';
    }
    return length == 1 ? make_basic(e, BASIC_CHAR, characters[0]) : make_string(e, (Code){characters, length});
}

static void scan_symbol(Evaluator *e) {
    static const char *const pairs[] = {"<=", ">=", "<>", "..", ":="};
    size_t length = 1;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (strncmp(e->rest, pairs[i], 2) == 0) length = 2;
    while (utf8_is_continuation((uint8_t)e->rest[length])) length++;
    e->rest += length;
}

void scan_word(Evaluator *e) {
    while (isspace((uint8_t)*e->rest)) e->rest++;
    const char *start = e->rest;
    uint8_t first = (uint8_t)*start;
    e->kind = !first                                   ? WORD_END
              : isalpha(first) || first == '_'         ? WORD_NAME
              : isdigit(first) || strchr("$#'", first) ? WORD_CONSTANT
                                                       : WORD_SYMBOL;
    if (e->kind == WORD_CONSTANT) e->constant = first == '#' || first == '\'' ? scan_string(e) : scan_number(e);
    if (e->kind == WORD_SYMBOL) scan_symbol(e);
    while (e->kind == WORD_NAME && (isalnum((uint8_t)*e->rest) || *e->rest == '_')) e->rest++;
    e->word = arena_string(e->viewpoint.arena, start, (size_t)(e->rest - start));
}

bool scan_is_at(const Evaluator *e, const char *word) {
    return (*e->word | ('a' - 'A')) == (*word | ('a' - 'A')) && strcasecmp(e->word, word) == 0;
}

bool scan_accept(Evaluator *e, const char *word) {
    if (!scan_is_at(e, word)) return false;
    scan_word(e);
    return true;
}

void scan_fail_expected(Evaluator *e, const char *what) {
    if (e->kind == WORD_END) evaluator_fail(e, "expected %s at the end", what);
    evaluator_fail(e, "expected %s, found '%s'", what, e->word);
}

void scan_expect(Evaluator *e, const char *word) {
    if (!scan_accept(e, word)) scan_fail_expected(e, (char[]){'\'', *word, '\'', 0});
}

const char *expression_split(Arena *arena, const char **text, const char *sign) {
    const char *at = *text;
    bool is_quoted = false;
    for (int depth = 0; is_quoted || depth || strncmp(at, sign, strlen(sign)) != 0; at++) {
        if (!*at) return NULL;
        is_quoted ^= *at == '\'';
        if (!is_quoted) depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    }
    size_t length = (size_t)(at - *text);
    while (length && isspace((uint8_t)(*text)[length - 1])) length--;
    *text = arena_string(arena, *text, length);
    return at + strlen(sign);
}
