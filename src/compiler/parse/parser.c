// What every rule needs: expecting tokens, bounding recursion, and recovering from a faulty declaration.
#include "compiler/parse/parser.h"
#include "compiler/concordance.h"

static const char *token_description(Compiler *c) {
    if (at(c, TOKEN_TEXT) || at(c, TOKEN_END_OF_FILE)) return token_info[c->lexer.token.kind].text;
    return format_text(c, "'%s'", extent_text(c, token_extent(c)));
}

void report_expected(Compiler *c, ErrorCode code, const char *what) {
    report(c, code, token_extent(c), "expected %s, found %s", what, token_description(c));
    if (code == E_IDENTIFIER_EXPECTED && token_info[c->lexer.token.kind].is_keyword)
        hint(c, "%s is a reserved word", token_description(c));
}

void fail_expected(Compiler *c, ErrorCode code, const char *what) {
    report_expected(c, code, what);
    abandon(c);
}

static bool starts_line(Compiler *c) {
    Extent previous = c->lexer.previous;
    return previous.start && source_place(c, previous.start).line != c->lexer.token.line;
}

void report_missing(Compiler *c, TokenKind kind) {
    const TokenInfo *info = &token_info[kind];
    report_expected(c, info->missing, kind <= TOKEN_TEXT ? info->text : format_text(c, "'%s'", info->text));
    if (kind == TOKEN_SEMICOLON && starts_line(c)) note(c, c->lexer.previous, "a ';' may be missing after this");
    if (kind != TOKEN_ASSIGN && c->lexer.is_in_statements && c->lexer.token.kind >= TOKEN_EQUAL &&
        c->lexer.token.kind <= TOKEN_GREATER_EQUAL)
        hint(c, "comparisons that are joined need parentheses: (a = b) and (c = d)");
    if (kind == TOKEN_ASSIGN && at(c, TOKEN_EQUAL)) hint(c, "'=' compares; ':=' assigns");
    if (kind != TOKEN_ASSIGN && at(c, TOKEN_ASSIGN)) hint(c, "':=' assigns; '=' compares and defines");
    if (kind == TOKEN_ASSIGN && c->lexer.token.kind >= TOKEN_PLUS && c->lexer.token.kind <= TOKEN_SLASH &&
        *c->lexer.input.cursor == '=')
        hint(c, "operators like '+=' are Free Pascal's dialect, not Turbo Pascal 7");
}

void require_at(Compiler *c, TokenKind kind) {
    if (at(c, kind)) return;
    report_missing(c, kind);
    abandon(c);
}

void expect(Compiler *c, TokenKind kind) {
    require_at(c, kind);
    advance(c);
}

void expect_closer(Compiler *c, TokenKind kind, Extent opener) {
    if (accept(c, kind)) return;
    report_missing(c, kind);
    note(c, opener, "to match this '%s'", extent_text(c, opener));
    abandon(c);
}

void end_declaration(Compiler *c) {
    if (accept(c, TOKEN_SEMICOLON)) return;
    report_missing(c, TOKEN_SEMICOLON);
    if (!starts_line(c)) abandon(c);
}

bool at_word(const Compiler *c, const char *word) {
    return at(c, TOKEN_IDENTIFIER) && name_is(c->lexer.token.name, word);
}

bool accept_word(Compiler *c, const char *word) {
    return at_word(c, word) && accept(c, TOKEN_IDENTIFIER);
}

void enter_rule(Compiler *c) {
    if (++c->nesting.depth <= MAX_NESTING) return;
    report(c, E_TOO_COMPLEX, token_extent(c), "this is nested more than %d levels deep", MAX_NESTING);
    give_up(c);
}

void leave_rule(Compiler *c) {
    c->nesting.depth--;
}

// `procedure` and `function` may also start a type.
static bool starts_section(const Compiler *c) {
    switch (c->lexer.token.kind) {
    case TOKEN_PROCEDURE:
    case TOKEN_FUNCTION: return c->lexer.previous_kind != TOKEN_EQUAL && c->lexer.previous_kind != TOKEN_COLON;
    case TOKEN_CONST:
    case TOKEN_TYPE:
    case TOKEN_VAR:
    case TOKEN_CONSTRUCTOR:
    case TOKEN_DESTRUCTOR: return true;
    default: return false;
    }
}

bool attempt_declaration(Compiler *c, Action *action, void *data) {
    int32_t brackets = c->lexer.brackets;
    latch_switches(c);
    Extent start = token_extent(c);
    bool is_sound = attempt(c, action, data);
    if (c->concordance) concordance_end_declaration(c, start);
    if (is_sound) return true;
    for (; !at(c, TOKEN_END_OF_FILE) && !at(c, TOKEN_BEGIN) && !at(c, TOKEN_IMPLEMENTATION); advance(c))
        if (c->lexer.brackets <= brackets && (starts_section(c) || accept(c, TOKEN_SEMICOLON))) break;
    return false;
}
