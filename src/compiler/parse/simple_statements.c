// Assignments and calls.
#include "compiler/concurrent/concurrent.h"
#include "compiler/parse/parser.h"
#include "compiler/standard/standard.h"

// A function's name stands for its result before ':=', and before an index if that is a string.
static Node *parse_result(Compiler *c, const Symbol *symbol, Extent start) {
    if (symbol->kind != SYMBOL_ROUTINE) return NULL;
    const Procedure *function = c->nesting.routine;
    while (function && function != symbol->routine) function = function->parent;
    if (!function || !function->result) return NULL;
    if (!at(c, TOKEN_ASSIGN) && !(at(c, TOKEN_OPEN_BRACKET) && function->result->type->kind == TYPE_STRING))
        return NULL;
    return parse_selectors(c, variable_place(c, function->result), start, WANT_VARIABLE);
}

void assign_variable(Compiler *c, Block *block, Node *target, Node *value) {
    (target->type->sync == SYNC_SEMAPHORE ? assign_semaphore : assign)(c, block, target, value);
}

// The rest of: assignment = variable ':=' expression
static void parse_assignment(Compiler *c, Block *block, Node *target) {
    require_writable(c, target);
    if (is_file(target->type) || target->type->kind == TYPE_UNTYPED)
        fail(c, E_ILLEGAL_ASSIGNMENT, target->extent, "%s cannot be assigned to",
             is_file(target->type) ? "a file" : "an untyped variable");
    if (target->type->sync == SYNC_CONDITION)
        fail(c, E_ILLEGAL_ASSIGNMENT, target->extent, "a condition cannot be assigned to");
    expect(c, TOKEN_ASSIGN);
    assign_variable(c, block, target, parse_value_for(c, target->type));
}

static bool calls_constructor(const Node *node) {
    while (is_operation(node, OP_NE) || node->kind == NODE_SEQUENCE) node = node->operands[0];
    return is_operation(node, OP_CALL) && node->routine->role == ROLE_CONSTRUCTOR;
}

static void finish_statement(Compiler *c, Block *block, Node *node) {
    if (node->type && node->type->kind == TYPE_PROCEDURE && !at(c, TOKEN_ASSIGN))
        node = parse_selectors(c, node, node->extent, WANT_VALUE);
    if (node->type && node->type->sync == SYNC_PROCESS) node = parse_process_variable_call(c, node);
    bool is_call = (node->flags & IS_CALL) && !at(c, TOKEN_ASSIGN);
    if (!node->type || (is_call && (switch_is_on(c, 'X') || calls_constructor(node)))) {
        append_call_statement(c, block, node);
    } else if (is_variable(node)) {
        parse_assignment(c, block, node);
    } else {
        if (at(c, TOKEN_ASSIGN) && (node->flags & IS_CALL))
            fail(c, E_BAD_VARIABLE, node->extent, "a function's result can be set only inside that function");
        if (at(c, TOKEN_ASSIGN)) require_writable(c, node);
        fail(c, E_BAD_VARIABLE, node->extent, "the value of '%s' must be used", extent_text(c, node->extent));
    }
}

// simple-statement = assignment | designator
void parse_simple_statement(Compiler *c, Block *block) {
    Extent start = token_extent(c);
    if (!at(c, TOKEN_IDENTIFIER)) {
        finish_statement(c, block, parse_designator(c, WANT_VARIABLE));
        return;
    }
    Meaning meaning = resolve(c);
    const Symbol *symbol = meaning.symbol;
    bool is_value = symbol->kind == SYMBOL_CONSTANT && symbol->constant->type->kind != TYPE_POINTER;
    if (is_value || symbol->kind == SYMBOL_PENDING) {
        report(c, E_BAD_STATEMENT, token_extent(c), "a statement cannot start with the constant '%s'",
               symbol->spelling);
        note(c, symbol->extent, "it is declared here");
        abandon(c);
    }
    advance(c);
    if (symbol->kind == SYMBOL_STANDARD && parse_standard_procedure(c, block, symbol)) return;
    Node *result = parse_result(c, symbol, start);
    finish_statement(c, block, result ? result : parse_after_identifier(c, meaning, start, WANT_VARIABLE));
}
