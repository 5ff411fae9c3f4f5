// The arguments of calls to routines that have a heading.
#include "compiler/asm/asm.h"
#include "compiler/parse/parser.h"

// Reads what comes before a parameter's argument, or after the last if `parameter` is NULL.
static void expect_separator(Compiler *c, const Signature *signature, const Parameter *parameter,
                             const Symbol *callee) {
    TokenKind kind = !parameter                           ? TOKEN_CLOSE_PAREN
                     : parameter == signature->parameters ? TOKEN_OPEN_PAREN
                                                          : TOKEN_COMMA;
    if (accept(c, kind)) return;
    report_missing(c, kind);
    if (parameter)
        hint(c, "too few arguments: there is none for '%s'", parameter->spelling);
    else if (at(c, TOKEN_COMMA))
        hint(c, "too many arguments");
    if (callee) note(c, callee->extent, "'%s' is declared here", callee->spelling);
    abandon(c);
}

static Node *parse_argument(Compiler *c, const Parameter *parameter) {
    if (parameter->passing == PASS_VAR) return parse_writable(c);
    if (parameter->type->kind == TYPE_UNTYPED) return parse_variable(c);
    bool takes_procedures = parameter->type->is_open && parameter->type->base->kind == TYPE_PROCEDURE;
    return takes_procedures ? parse_variable(c) : parse_value_for(c, parameter->type);
}

// arguments = ['(' argument {',' argument} ')']
static Call parse_arguments(Compiler *c, const Signature *signature, const Symbol *callee) {
    Call call = call_start(c, signature);
    for (const Parameter *parameter = signature->parameters; parameter; parameter = parameter->next) {
        expect_separator(c, signature, parameter, callee);
        push_argument(c, &call, parameter, parse_argument(c, parameter));
    }
    if (signature->parameters) expect_separator(c, signature, NULL, callee);
    return call;
}

Node *parse_standard_argument(Compiler *c, Type *type) {
    if (type->kind == TYPE_STRING) return string_address(c, parse_stringlike(c));
    return exactly(c, type->kind == TYPE_INTEGER ? parse_integer(c) : parse_expression(c), type);
}

// A built-in takes scalars by value and all else by address; the address for a string result comes first.
static Node *parse_builtin_call(Compiler *c, const Procedure *routine) {
    const Signature *signature = &routine->signature;
    Node *operands[MAX_POPS + 1], *string = NULL;
    size_t count = 0;
    if (signature->result && signature->result->kind == TYPE_STRING) {
        string = temporary(c, c->types.string);
        operands[count++] = address_of(c, string, USE_ANY);
    }
    for (const Parameter *parameter = signature->parameters; parameter && count < MAX_POPS;
         parameter = parameter->next) {
        expect_separator(c, signature, parameter, NULL);
        operands[count++] = parameter->passing == PASS_VAR ? address_of(c, parse_writable(c), USE_ANY)
                                                           : parse_standard_argument(c, parameter->type);
    }
    if (signature->parameters) expect_separator(c, signature, NULL, NULL);
    Node *call = builtin_call(c, (Builtin)routine->slot, string ? NULL : signature->result, operands, count);
    if (routine->checks_io) with_io_check(c, call);
    if (!string) return call;
    Block block = {0};
    append_effect(c, &block, call);
    return sequence(c, block, string);
}

static Node *as_written(Node *call) {
    call->flags |= IS_CALL;
    return call;
}

Node *parse_call(Compiler *c, const Procedure *routine) {
    if (routine->is_builtin) {
        Node *call = parse_builtin_call(c, routine);
        // The result of one of System's own functions may not be dropped.
        return call->type && routine->symbol->module->number == SYSTEM_UNIT ? call : as_written(call);
    }
    if (routine->is_interrupt)
        fail(c, E_INTERRUPT_CALLED, c->lexer.previous, "an interrupt procedure cannot be called");
    Call call = parse_arguments(c, &routine->signature, routine->symbol);
    return as_written(routine->macro ? expand_macro(c, routine, &call) : call_routine(c, &call, routine));
}

Node *parse_method_call(Compiler *c, const Procedure *method, Node *object, MethodCall how) {
    Call call = parse_arguments(c, &method->signature, method->symbol);
    Node *result = call_method(c, &call, method, object, how);
    if (method->role == ROLE_CONSTRUCTOR && how != CALL_NEW) result = is_nonzero(c, result);
    return as_written(result);
}

Node *parse_indirect_call(Compiler *c, Node *variable) {
    Call call = parse_arguments(c, variable->type->signature, NULL);
    return as_written(call_address(c, &call, variable));
}
