// Source text to tokens: blanks, comments, names and punctuation.
#include <strings.h>

#include "base/utf8.h"
#include "compiler/concordance.h"
#include "compiler/dialect.h"

static Input open_input(Compiler *c, uint32_t file) {
    const Source *source = &c->sources.items[file];
    Input input = {source->text, source->text, source->text + source->size, source->position, file, .line = 1};
    if (input.cursor[0] == '#' && input.cursor[1] == '!') input.cursor += strcspn(input.cursor, "\r\n");
    return input;
}

void lexer_start(Compiler *c, uint32_t file, Switches switches) {
    c->lexer = (Lexer){.input = open_input(c, file), .switches = switches, .defines = c->config.defines};
    c->lexer.dialect = c->sources.items[file].dialect;
    c->lexer.is_baci = c->sources.items[file].is_baci;
    advance(c);
}

void lexer_include(Compiler *c, uint32_t file) {
    const Input *includer = arena_copy(&c->arena, &c->lexer.input, sizeof(Input));
    c->lexer.input = open_input(c, file);
    c->lexer.input.includer = includer;
    c->lexer.input.depth = includer->depth + 1;
}

static Extent extent_of(const Input *input, const char *start, const char *end) {
    return (Extent){input_position(input, start), input_position(input, end)};
}

// Returns false at the end of the module's own file.
static bool leave_include(Input *input) {
    if (!input->includer) return false;
    *input = *input->includer;
    return true;
}

void fail_unclosed(Compiler *c, const char *what, Extent opener) {
    const Input *input = &c->lexer.input;
    c->lexer.token.extent = extent_of(input, input->end, input->end);
    report_at(c, E_END_OF_FILE, c->lexer.token.extent, "unexpected end of file, inside %s", what);
    note(c, opener, "it starts here");
    give_up(c);
}

// Passes over the comment at the cursor. The result's text is NULL unless it is a directive.
static Directive scan_comment(Compiler *c) {
    Input *input = &c->lexer.input;
    const char *start = input->cursor;
    int bracket = *start == '{' ? 1 : 2;
    const char *at = start + bracket;
    for (; bracket == 1 ? *at != '}' : *at != '*' || at[1] != ')'; at++) {
        if (at == input->end) fail_unclosed(c, "a comment", extent_of(input, start, start + bracket));
        input->line += ends_line(at);
    }
    input->cursor = at + bracket;
    return (Directive){extent_of(input, start, input->cursor), start[bracket] == '$' ? start + bracket + 1 : NULL, at};
}

// Passes over a byte of text that is not compiled, or over a quoted string, which ends with its line at the latest.
static void skip_raw(Input *input, const char *quotes) {
    const char *at = input->cursor;
    if (*at && strchr(quotes, *at)) {
        char quote = *at++;
        while (!is_past_line(input, at) && *at != quote) at++;
        input->cursor = at + (*at == quote);
    } else {
        input->line += ends_line(at);
        input->cursor++;
    }
}

Directive lexer_next_directive(Compiler *c) {
    Input *input = &c->lexer.input;
    for (;;) {
        if (input->cursor == input->end) {
            if (!leave_include(input)) fail_unclosed(c, "a conditional section", c->lexer.conditionals->extent);
        } else if (starts_comment(input->cursor)) {
            Directive directive = scan_comment(c);
            if (directive.text) return directive;
        } else {
            skip_raw(input, "'");
        }
    }
}

void lexer_skip_assembler(Compiler *c) {
    Input *input = &c->lexer.input;
    while (input->cursor != input->end) {
        const char *start = input->cursor, *at = start;
        while (is_name_part(*at) || *at == '@') at++;
        if (at - start == 3 && name_intern(c, start, 3)->token == TOKEN_END) break;
        if (at != start)
            input->cursor = at;
        else if (starts_comment(at))
            scan_comment(c);
        else
            skip_raw(input, "'\"");
    }
    advance(c);
}

// TP7 reads two division signs, so the number of its error depends on what it expected there.
static void skip_line_comment(Compiler *c) {
    Lexer *lexer = &c->lexer;
    const char *start = lexer->input.cursor;
    lexer->input.cursor += strcspn(start, "\r\n");
    if (lexer->is_baci || c->has_refused_line_comment) return;
    c->has_refused_line_comment = true;
    TokenKind previous = lexer->previous_kind;
    bool follows_operand = previous <= TOKEN_TEXT || previous == TOKEN_CLOSE_BRACKET;
    ErrorCode code = !lexer->is_in_statements ? E_BEGIN_EXPECTED : follows_operand ? E_BAD_EXPRESSION : E_BAD_STATEMENT;
    lexer->token.extent = extent_of(&lexer->input, start, start + 2);
    report_at(c, code, lexer->token.extent, "'//' comments are Free Pascal's dialect, not Turbo Pascal 7");
    hint(c, "write { ... } or (* ... *)");
}

// Web pages and word processors put these in place of ASCII, and they are hard to tell from it.
static void hint_at_lookalike(Compiler *c, const char *text, size_t size) {
    static const struct {
        uint32_t first, last;
        const char *what;
    } lookalikes[] = {
        {0xA0, 0xA0, "a no-break space; type a blank instead"},
        {0x2000, 0x200A, "a typographic space; type a blank instead"},
        {0x200B, 0x200F, "invisible; delete it"},
        {0xFEFF, 0xFEFF, "a byte order mark, left from joining two files; delete it"},
        {0x2018, 0x201F, "a typographic quote; type ' instead"},
        {0x2010, 0x2015, "a dash; type - instead"},
        {0x2212, 0x2212, "a typographic minus; type - instead"},
    };
    uint32_t character;
    if (utf8_decode((const uint8_t *)text, size, &character) <= 0) return;
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (character >= lookalikes[i].first && character <= lookalikes[i].last)
            hint(c, "U+%04X is %s", character, lookalikes[i].what);
}

static void skip_illegal_characters(Compiler *c) {
    Lexer *lexer = &c->lexer;
    const char *start = lexer->input.cursor, *at = start + 1;
    while ((uint8_t)*start >= 0x80 && (uint8_t)*at >= 0x80) at++;
    lexer->input.cursor = at;
    lexer->token.extent = extent_of(&lexer->input, start, at);
    if ((uint8_t)*start >= 0x7F) {
        report_at(c, E_SYNTAX, lexer->token.extent, "a character outside ASCII may only be in a string or a comment");
        hint_at_lookalike(c, start, (size_t)(at - start));
    } else {
        report_at(c, E_SYNTAX, lexer->token.extent, "illegal character '%c'", *start);
        if (*start == '}') hint(c, "comments do not nest: an earlier '}' has closed this one");
        if (*start == '"') hint(c, "strings are written between single quotes");
    }
}

// A string in double quotes is reported, and then read as a string, so that its words are not taken for names.
static bool scan_double_quoted(Compiler *c) {
    Input *input = &c->lexer.input;
    const char *close = input->cursor + strcspn(input->cursor, "\"\r\n");
    if (*close != '"') return false;
    c->lexer.token.kind = TOKEN_TEXT;
    c->lexer.token.length = close - input->cursor == 1 ? 1 : 0;
    input->cursor = close + 1;
    return true;
}

// BACI's #include "file". The name may also be in single quotes or angle brackets.
static bool scan_baci_include(Compiler *c) {
    Input *input = &c->lexer.input;
    const char *start = input->cursor;
    if (!c->lexer.is_baci || strncasecmp(start, "#include", strlen("#include")) != 0) return false;
    const char *name = start + strlen("#include");
    name += strspn(name, " \t");
    name += *name && strchr("\"'<", *name);
    const char *end = name + strcspn(name, "\"'>\r\n");
    input->cursor = end + (*end && strchr("\"'>", *end));
    c->lexer.token.extent = extent_of(input, start, input->cursor);
    include_file(c, (Directive){c->lexer.token.extent, name, end});
    return true;
}

static bool punctuation(Lexer *lexer, TokenKind kind, int length) {
    lexer->token.kind = kind;
    lexer->input.cursor += length;
    return true;
}

// It is inlined into advance(), which runs for every token. Others call scan_symbol.
static inline __attribute__((always_inline)) bool scan_own_symbol(Compiler *c) {
    Lexer *lexer = &c->lexer;
    const char *at = lexer->input.cursor;
    switch (*at) {
    case '+': return punctuation(lexer, TOKEN_PLUS, 1);
    case '-': return punctuation(lexer, TOKEN_MINUS, 1);
    case '*': return punctuation(lexer, TOKEN_STAR, 1);
    case '=': return punctuation(lexer, TOKEN_EQUAL, 1);
    case ')': return punctuation(lexer, TOKEN_CLOSE_PAREN, 1);
    case '[': return punctuation(lexer, TOKEN_OPEN_BRACKET, 1);
    case ']': return punctuation(lexer, TOKEN_CLOSE_BRACKET, 1);
    case ',': return punctuation(lexer, TOKEN_COMMA, 1);
    case ';': return punctuation(lexer, TOKEN_SEMICOLON, 1);
    case '^': return punctuation(lexer, TOKEN_CARET, 1);
    case '@': return punctuation(lexer, TOKEN_AT, 1);
    case ':': return at[1] == '=' ? punctuation(lexer, TOKEN_ASSIGN, 2) : punctuation(lexer, TOKEN_COLON, 1);
    case '>': return at[1] == '=' ? punctuation(lexer, TOKEN_GREATER_EQUAL, 2) : punctuation(lexer, TOKEN_GREATER, 1);
    case '<':
        if (at[1] == '>') return punctuation(lexer, TOKEN_NOT_EQUAL, 2);
        return at[1] == '=' ? punctuation(lexer, TOKEN_LESS_EQUAL, 2) : punctuation(lexer, TOKEN_LESS, 1);
    case '.':
        if (at[1] == ')') return punctuation(lexer, TOKEN_CLOSE_BRACKET, 2);
        return at[1] == '.' ? punctuation(lexer, TOKEN_RANGE, 2) : punctuation(lexer, TOKEN_DOT, 1);
    case '/':
        if (at[1] != '/') return punctuation(lexer, TOKEN_SLASH, 1);
        skip_line_comment(c);
        return false;
    case '(':
        if (at[1] == '.') return punctuation(lexer, TOKEN_OPEN_BRACKET, 2);
        if (at[1] != '*') return punctuation(lexer, TOKEN_OPEN_PAREN, 1);
        __attribute__((fallthrough));
    case '{': {
        Directive directive = scan_comment(c);
        if (directive.text) obey_directive(c, directive);
        return false;
    }
    case '#':
        if (scan_baci_include(c)) return false;
        __attribute__((fallthrough));
    case '\'': scan_string(c); return true;
    case '$':
    case '0' ... '9': scan_number(c); return true;
    case '\0':
        if (at != lexer->input.end)
            lexer->input.cursor++;
        else if (!leave_include(&lexer->input))
            return punctuation(lexer, TOKEN_END_OF_FILE, 0);
        return false;
    case '"':
        if (lexer->is_baci) {
            scan_string(c);
            return true;
        }
        skip_illegal_characters(c);
        return scan_double_quoted(c);
    default: skip_illegal_characters(c); return false;
    }
}

bool scan_symbol(Compiler *c) {
    return scan_own_symbol(c);
}

static const int8_t bracket_steps[TOKEN_COUNT] = {
    [TOKEN_OPEN_PAREN] = 1, [TOKEN_RECORD] = 1, [TOKEN_OBJECT] = 1, [TOKEN_CLOSE_PAREN] = -1, [TOKEN_END] = -1};

void advance(Compiler *c) {
    Lexer *lexer = &c->lexer;
    Input *input = &lexer->input;
    Token *token = &lexer->token;
    if (UNLIKELY(c->concordance)) concordance_pass(c);
    lexer->previous = token->extent;
    lexer->previous_kind = token->kind;
    lexer->brackets += bracket_steps[token->kind];
    if (UNLIKELY(lexer->dialect)) lexer->dialect->scan(c);
    for (bool is_token = lexer->dialect; !is_token;) {
        const char *start = skip_to_token(lexer);
        if (is_name_start(*start)) {
            input->cursor = past_name(start + 1);
            token->name = name_intern(c, start, (size_t)(input->cursor - start));
            token->kind = token->name->token;
            break;
        }
        is_token = scan_own_symbol(c);
    }
    token->extent.end = input_position(input, input->cursor);
    token->file = input->file;
    token->line = input->line;
}

void lexer_reread_as_string(Compiler *c) {
    c->lexer.input.cursor--;
    scan_string(c);
    c->lexer.token.extent.end = input_position(&c->lexer.input, c->lexer.input.cursor);
}

void lexer_finish(Compiler *c) {
    if (c->concordance) concordance_pass(c);
    if (!c->lexer.conditionals) return;
    report_at(c, E_ENDIF_MISSING, c->lexer.token.extent, "{$ENDIF} is missing before the final 'end.'");
    note(c, c->lexer.conditionals->extent, "this conditional is still open");
}

const char *token_spelling(Compiler *c) {
    const Name *name = c->lexer.token.name;
    const char *text = c->lexer.input.start + (c->lexer.token.extent.start - c->lexer.input.position);
    if (c->lexer.dialect) // its names may be shorter than their spellings
        return arena_string(&c->program.arena, text, c->lexer.token.extent.end - c->lexer.token.extent.start);
    return memcmp(name->text, text, name->length) == 0 ? name->text
                                                       : arena_string(&c->program.arena, text, name->length);
}

const char *lexer_peek(Compiler *c) {
    Input saved = c->lexer.input, *input = &c->lexer.input;
    while (input->cursor != input->end) {
        if (starts_comment(input->cursor))
            scan_comment(c);
        else if (c->lexer.is_baci && strncmp(input->cursor, "//", 2) == 0)
            skip_line_comment(c);
        else if ((uint8_t)*input->cursor <= ' ')
            input->cursor++;
        else
            break;
    }
    const char *next = input->cursor;
    *input = saved;
    return next;
}
