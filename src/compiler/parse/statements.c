// Structured statements, and recovery from an error in a statement.
#include "compiler/asm/asm.h"
#include "compiler/concordance.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/describe.h"
#include "compiler/parse/parser.h"

// These tokens lie beyond any statement, so a list that meets one has lost its `end`.
bool ends_statements(const Compiler *c) {
    switch (c->lexer.token.kind) {
    case TOKEN_END_OF_FILE:
    case TOKEN_PROCEDURE:
    case TOKEN_FUNCTION:
    case TOKEN_CONSTRUCTOR:
    case TOKEN_DESTRUCTOR: return true;
    case TOKEN_DOT: return c->lexer.previous_kind == TOKEN_END;
    default: return false;
    }
}

static bool at_closer(const Compiler *c) {
    return at(c, TOKEN_END) || at(c, TOKEN_UNTIL) || at(c, TOKEN_COEND) || at(c, TOKEN_FOREVER);
}

static bool follows_statement(const Compiler *c) {
    return at(c, TOKEN_SEMICOLON) || at_closer(c) || at(c, TOKEN_ELSE) || at(c, TOKEN_OTHERWISE);
}

// Passes over the rest of a statement, `depth` of whose `begin`s, `case`s or `repeat`s are open. If it is the
// rest of a header, `also_stop_at` closes that, and what opens the inner statement is left to be read.
static void skip_statement(Compiler *c, uint32_t depth, TokenKind also_stop_at) {
    for (uint32_t open_ifs = 0; !ends_statements(c); advance(c)) {
        concurrent_recognise_closer(c);
        if (at(c, TOKEN_ASM))
            lexer_skip_assembler(c);
        else if (at(c, TOKEN_BEGIN) || at(c, TOKEN_CASE) || at(c, TOKEN_REPEAT))
            depth += !(depth == 0 && also_stop_at != TOKEN_SEMICOLON);
        else if (depth)
            depth -= at(c, TOKEN_END) || at(c, TOKEN_UNTIL) || at(c, TOKEN_FOREVER);
        else if (at(c, TOKEN_IF))
            open_ifs++;
        else if (at(c, TOKEN_ELSE) && open_ifs)
            open_ifs--;
        else if (follows_statement(c) || at(c, also_stop_at))
            return;
        if (depth == 0 && at(c, TOKEN_BEGIN)) return;
    }
}

// The part of a structured statement up to its `then`, `do` or ':'. After an error the inner statement is still read.
bool attempt_header(Compiler *c, Action *action, void *data, TokenKind closer) {
    if (attempt(c, action, data)) return true;
    skip_statement(c, 0, closer);
    accept(c, closer);
    return false;
}

static void parse_test(Compiler *c, void *data) {
    Statement *statement = data;
    statement->value = parse_condition(c);
    expect(c, statement->kind == STATEMENT_IF ? TOKEN_THEN : TOKEN_DO);
}

// if-statement = 'if' expression 'then' statement ['else' statement]
// A chain of `else if` does not nest, so it may be of any length.
static Statement *parse_if(Compiler *c) {
    Statement *first = NULL, **link = &first;
    do {
        Statement *statement = *link = statement_new(c, STATEMENT_IF);
        statement->origin = token_origin(c);
        latch_switches(c);
        advance(c);
        attempt_header(c, parse_test, statement, TOKEN_THEN);
        statement->body = parse_statement(c);
        if (!accept(c, TOKEN_ELSE)) return first;
        link = &statement->otherwise;
    } while (at(c, TOKEN_IF));
    *link = parse_statement(c);
    return first;
}

static Statement *parse_loop_body(Compiler *c) {
    c->nesting.loops++;
    Statement *body = parse_statement(c);
    c->nesting.loops--;
    return body;
}

// while-statement = 'while' expression 'do' statement
static Statement *parse_while(Compiler *c) {
    Statement *loop = statement_new(c, STATEMENT_WHILE);
    advance(c);
    attempt_header(c, parse_test, loop, TOKEN_DO);
    loop->body = parse_loop_body(c);
    return loop;
}

// repeat-statement = 'repeat' statements ('until' expression | 'forever')
static Statement *parse_repeat(Compiler *c) {
    Statement *loop = statement_new(c, STATEMENT_REPEAT);
    Extent opener = token_extent(c);
    advance(c);
    c->nesting.loops++;
    loop->body = parse_statement_list(c, TOKEN_UNTIL, opener);
    c->nesting.loops--;
    loop->until = token_origin(c);
    latch_switches(c);
    bool is_endless = accept(c, TOKEN_FOREVER);
    if (!is_endless && !accept(c, TOKEN_UNTIL)) abandon(c);
    loop->value = is_endless ? typed_integer(c, c->types.boolean, false) : parse_condition(c);
    return loop;
}

static Node *parse_control_variable(Compiler *c) {
    Node *counter = parse_writable(c);
    bool is_direct = counter->kind == NODE_VARIABLE;
    if (is_ordinal(counter->type) && is_direct &&
        (counter->symbol->level == 0 || counter->symbol->level == c->nesting.routine->level))
        return counter;
    report(c, E_BAD_FOR_VARIABLE, counter->extent, "'%s' cannot control a 'for' loop", extent_text(c, counter->extent));
    hint(c, is_ordinal(counter->type) ? "it must be a global, or a local of this very routine"
                                      : "it must be of an ordinal type");
    abandon(c);
}

static Node *parse_bound(Compiler *c, const Statement *loop) {
    Node *bound = parse_expression(c);
    return c->lexer.dialect ? bound : exactly(c, bound, loop->target->type);
}

static void parse_for_header(Compiler *c, void *data) {
    Statement *loop = data;
    loop->target = parse_control_variable(c);
    expect(c, TOKEN_ASSIGN);
    loop->value = parse_bound(c, loop);
    loop->counts_down = at(c, TOKEN_DOWNTO);
    if (!accept(c, TOKEN_TO) && !accept(c, TOKEN_DOWNTO)) fail_expected(c, E_TO_EXPECTED, "'to' or 'downto'");
    loop->limit = parse_bound(c, loop);
    expect(c, TOKEN_DO);
}

// for-statement = 'for' variable ':=' expression ('to' | 'downto') expression 'do' statement
static Statement *parse_for(Compiler *c) {
    Statement *loop = statement_new(c, STATEMENT_FOR);
    advance(c);
    bool is_sound = attempt_header(c, parse_for_header, loop, TOKEN_DO);
    loop->body = parse_loop_body(c);
    return c->lexer.dialect && is_sound ? c->lexer.dialect->finish_for(c, loop) : loop;
}

// with-statement = 'with' variable {',' variable} 'do' statement
static void parse_with(Compiler *c, Block *block) {
    Nesting outer = c->nesting;
    Origin origin = token_origin(c);
    do {
        advance(c);
        enter_rule(c);
        if (follows_statement(c) || at(c, TOKEN_DO)) fail_expected(c, E_VARIABLE_EXPECTED, "a variable");
        Node *record = parse_designator(c, WANT_VARIABLE);
        if (!is_place(record) || !has_members(record->type))
            fail(c, E_RECORD_EXPECTED, record->extent, "expected a record or object variable");
        make_visible(c, NULL, kept_place(c, block, record));
    } while (at(c, TOKEN_COMMA));
    expect(c, TOKEN_DO);
    Statement *body = parse_statement(c);
    if (body) append(block, body);
    describe_with(c, outer.visible, origin);
    c->nesting = outer;
}

void require_own_label(Compiler *c, const Symbol *label, Extent extent) {
    if (label->level != (c->nesting.routine->symbol ? c->nesting.routine->level : 0))
        fail(c, E_LABEL_OUTSIDE_BLOCK, extent, "label %s belongs to an enclosing block", label->name->text);
}

// Reads a label, which must have been declared in this block.
static Symbol *parse_label(Compiler *c, bool is_definition) {
    Name *name = label_name(c);
    if (!name) fail_expected(c, E_LABEL_EXPECTED, "a label");
    Symbol *label = at(c, TOKEN_IDENTIFIER) ? resolve(c).symbol : lookup(c, name).symbol;
    Extent extent = token_extent(c);
    if (!label) fail(c, E_UNKNOWN_IDENTIFIER, extent, "label %s has not been declared", name->text);
    if (c->concordance) concordance_use(c, extent, label);
    if (label->kind != SYMBOL_LABEL) fail(c, E_LABEL_EXPECTED, extent, "'%s' is not a label", label->spelling);
    if (is_definition && label->is_defined)
        fail(c, E_LABEL_DEFINED_TWICE, extent, "label %s marks a statement already", name->text);
    if (!is_definition) advance(c);
    require_own_label(c, label, extent);
    if (is_definition) advance(c);
    return label;
}

// goto-statement = 'goto' label
static Statement *parse_goto(Compiler *c) {
    Statement *statement = statement_new(c, STATEMENT_GOTO);
    advance(c);
    statement->label = parse_label(c, false);
    statement->label->is_used = true;
    return statement;
}

// labelled-statement = label ':' statement
static void parse_labelled(Compiler *c, Block *block) {
    Statement *mark = statement_new(c, STATEMENT_LABEL);
    mark->label = parse_label(c, true);
    mark->label->is_defined = true;
    expect(c, TOKEN_COLON);
    append(block, mark);
    Statement *statement = parse_statement(c);
    if (statement) append(block, statement);
}

// compound-statement = 'begin' statements 'end'
static Statement *parse_compound(Compiler *c) {
    Extent opener = token_extent(c);
    advance(c);
    Statement *compound = block_statement(c, parse_statement_list(c, TOKEN_END, opener));
    accept(c, TOKEN_END);
    return compound;
}

static void parse_any_statement(Compiler *c, void *data) {
    Block *block = data;
    switch (c->lexer.token.kind) {
    case TOKEN_BEGIN: append(block, parse_compound(c)); break;
    case TOKEN_IF: append(block, parse_if(c)); break;
    case TOKEN_CASE: append(block, parse_case(c)); break;
    case TOKEN_WHILE: append(block, parse_while(c)); break;
    case TOKEN_REPEAT: append(block, parse_repeat(c)); break;
    case TOKEN_FOR: append(block, parse_for(c)); break;
    case TOKEN_GOTO: append(block, parse_goto(c)); break;
    case TOKEN_WITH: parse_with(c, block); break;
    case TOKEN_INTEGER: parse_labelled(c, block); break;
    case TOKEN_IDENTIFIER:
        if (resolve(c).symbol->kind == SYMBOL_LABEL)
            parse_labelled(c, block);
        else
            parse_simple_statement(c, block);
        break;
    case TOKEN_INHERITED:
    case TOKEN_AT:
    case TOKEN_OPEN_PAREN:
    case TOKEN_FILE:
    case TOKEN_STRING: parse_simple_statement(c, block); break;
    case TOKEN_ASM:
        append(block, parse_asm_statement(c));
        advance(c);
        break;
    case TOKEN_INLINE: parse_inline_statement(c, block); break;
    default: fail_expected(c, E_BAD_STATEMENT, "a statement");
    }
}

// statement = [labelled-statement | simple-statement | structured-statement]
// Returns NULL if it is empty or has an error.
Statement *parse_statement(Compiler *c) {
    concurrent_recognise_closer(c);
    if (follows_statement(c)) return NULL;
    Block block = {0};
    Origin origin = token_origin(c);
    bool is_case = at(c, TOKEN_CASE);
    latch_switches(c);
    enter_rule(c);
    bool is_sound = attempt(c, parse_any_statement, &block);
    leave_rule(c);
    if (!is_sound) skip_statement(c, is_case, TOKEN_SEMICOLON);
    if (!is_sound || !block.first) return NULL;
    Statement *statement = block.first->next ? block_statement(c, block.first) : block.first;
    if (!statement->origin.line) statement->origin = origin;
    return statement;
}

static void report_stray(Compiler *c, TokenKind closer, Extent opener) {
    bool is_after_statement = c->lexer.previous_kind != TOKEN_SEMICOLON && c->lexer.previous.start != opener.start;
    if (is_after_statement)
        report_missing(c, TOKEN_SEMICOLON);
    else
        report_expected(c, E_BAD_STATEMENT, "a statement");
    if (at(c, TOKEN_ELSE) && !is_after_statement)
        hint(c, "remove the ';' before 'else': it has ended the 'if' statement");
    if (at(c, TOKEN_OPEN_PAREN) && c->lexer.previous_kind == TOKEN_IDENTIFIER)
        hint(c, "'%s' takes no arguments, and no parentheses", extent_text(c, c->lexer.previous));
    if (ends_statements(c) || at_closer(c))
        note(c, opener, "this '%s' has no '%s' yet", extent_text(c, opener), token_info[closer].text);
}

// statements = statement {';' statement}
Statement *parse_statement_list(Compiler *c, TokenKind closer, Extent opener) {
    Block list = {0};
    for (;;) {
        Statement *statement = ends_statements(c) ? NULL : parse_statement(c);
        if (statement && !join_machine_statements(c, list.last, statement)) append(&list, statement);
        if (accept(c, TOKEN_SEMICOLON)) continue;
        concurrent_recognise_closer(c);
        if (at(c, closer) || (closer == TOKEN_UNTIL && at(c, TOKEN_FOREVER))) return list.first;
        report_stray(c, closer, opener);
        if (ends_statements(c)) return list.first;
        if (at_closer(c)) lose_track(c); // there is no telling which opener it closes
        if (at(c, TOKEN_END)) return list.first;
        bool starts_statement =
            (at(c, TOKEN_IDENTIFIER) || token_info[c->lexer.token.kind].is_keyword) && !follows_statement(c);
        if (starts_statement || accept(c, TOKEN_ELSE)) continue;
        advance(c);
        skip_statement(c, 0, TOKEN_SEMICOLON);
    }
}
