// The statements that make processes. A process is an ordinary call, with PROCESS_CREATE just before the instruction.
#include "compiler/concurrent/state.h"

// NULL unless the node is a call of a routine, and has no value.
static Node *procedure_call_in(Node *call) {
    if (call->type) return NULL;
    Node *instruction = call->kind == NODE_SEQUENCE ? call->operands[0] : call;
    return is_operation(instruction, OP_CALL) || is_operation(instruction, OP_CALL_INDIRECT) ? instruction : NULL;
}

// A const parameter that is untyped or an object has no size that is known here, so it stays a reference.
static ArgumentCopy copy_for(const Parameter *parameter, uint16_t place) {
    const Type *type = parameter->type;
    bool is_reference =
        parameter->passing == PASS_VAR || (parameter->passing == PASS_CONST && type->kind == TYPE_OBJECT);
    if (is_reference || !is_passed_by_address(parameter)) return (ArgumentCopy){0};
    if (type->kind == TYPE_STRING) return (ArgumentCopy){place, 1, COPY_STRING};
    if (type->is_open) return (ArgumentCopy){place, (uint16_t)type->base->size, COPY_OPEN_ARRAY};
    return (ArgumentCopy){place, type->kind == TYPE_SET ? SET_BYTES : (uint16_t)type->size, COPY_BYTES};
}

static Node *argument_copies(Compiler *c, const Signature *signature) {
    ArgumentCopy copies[MAX_PARAMETERS + 1] = {0};
    uint32_t count = 0;
    uint16_t place = 0;
    for (const Parameter *parameter = signature->parameters; parameter; parameter = parameter->next) {
        copies[count] = copy_for(parameter, place);
        count += copies[count].size != 0;
        place += 1 + parameter->type->is_open;
    }
    return count ? constant_bytes(c, c->types.pointer, copies, (count + 1) * sizeof *copies) : integer(c, 0);
}

typedef struct {
    Creation how;
    Node *id, *stack_words, *priority;
} Settings;

static Settings usual_settings(Compiler *c, Creation how) {
    return (Settings){how, integer(c, 0), integer(c, 0), integer(c, DEFAULT_PRIORITY)};
}

static void append_creation(Compiler *c, Block *block, Node *call, Settings settings) {
    Node *instruction = procedure_call_in(call);
    if (call != instruction) append_all(block, call->statements); // which push the arguments
    bool is_direct = instruction->op == OP_CALL;
    Node *copies = argument_copies(c, is_direct ? &instruction->routine->signature : instruction->signature);
    if (!is_direct) instruction->operands[0] = kept(c, block, instruction->operands[0]);
    append_builtin(c, block, BUILTIN_PROCESS_CREATE,
                   OPERANDS(integer(c, settings.how), copies, settings.id, settings.stack_words, settings.priority));
    append_effect(c, block, instruction);
    c->concurrency->makes_processes = true;
}

void append_call_statement(Compiler *c, Block *block, Node *call) {
    const Node *instruction = procedure_call_in(call);
    bool is_direct = instruction && instruction->op == OP_CALL;
    bool is_standard = is_direct && instruction->routine->symbol->module->is_standard;
    if (instruction && !is_standard && c->nesting.is_in_cobegin) {
        append_creation(c, block, call, usual_settings(c, CREATE_BY_COBEGIN));
        return;
    }
    if (is_direct && instruction->routine->is_process && !c->lexer.is_baci) {
        report(c, E_BAD_ROUTINE_REFERENCE, call->extent, "'%s' is a process, and cannot be called like a procedure",
               instruction->routine->symbol->spelling);
        hint(c, "put the call between 'cobegin' and 'coend', or inside start( )");
        abandon(c);
    }
    discard(c, block, call);
}

Node *parse_process_variable_call(Compiler *c, Node *variable) {
    Block block = {0};
    if (variable->kind != NODE_VARIABLE) kept(c, &block, address_of(c, variable, USE_ANY)); // for its index's checks
    Node *call = parse_call(c, variable->type->process), *instruction = procedure_call_in(call);
    if (call != instruction) append_all(&block, call->statements); // which push the arguments
    call = sequence(c, block, instruction);
    call->extent = extent_since(c, variable->extent);
    return call;
}

// The rest of: cobegin-statement = 'cobegin' statements 'coend'
void parse_cobegin(Compiler *c, Block *block, int variant) {
    (void)variant;
    Extent opener = c->lexer.previous;
    if (c->nesting.is_in_cobegin) {
        report(c, E_BAD_STATEMENT, opener, "one 'cobegin' cannot stand directly inside another");
        hint(c, "put the inner one in a procedure, and call that");
    }
    Nesting outer = c->nesting;
    c->nesting.is_in_cobegin = true;
    c->nesting.loops = 0;
    append(block, block_statement(c, parse_statement_list(c, TOKEN_COEND, opener)));
    c->nesting = outer;
    append_builtin(c, block, BUILTIN_PROCESS_COEND, NULL, 0);
    block->last->origin = token_origin(c);
    accept(c, TOKEN_COEND);
}

static Node *parse_id(Compiler *c) {
    Node *id = parse_writable(c);
    if (id->type->kind != TYPE_INTEGER || id->type->size != 2 || id->type->sync)
        fail_kind(c, E_TYPE_MISMATCH, id, "a processid variable");
    return address_of(c, id, USE_ANY);
}

// The rest of: 'start' '(' call [',' processid-variable [',' stack-words [',' priority]]] ')'
void parse_start(Compiler *c, Block *block, int variant) {
    (void)variant;
    Extent name = c->lexer.previous;
    open_arguments(c);
    Node *call = at(c, TOKEN_IDENTIFIER) ? parse_designator(c, WANT_VALUE) : NULL;
    if (call && call->type && call->type->sync == SYNC_PROCESS) call = parse_process_variable_call(c, call);
    if (!call || !procedure_call_in(call)) fail_as_undeclared(c, name, "a call of a process or a procedure");
    Settings settings = usual_settings(c, CREATE_BY_START);
    if (accept(c, TOKEN_COMMA)) settings.id = parse_id(c);
    if (at(c, TOKEN_COMMA)) settings.stack_words = next_integer(c, c->types.longint);
    if (at(c, TOKEN_COMMA)) settings.priority = next_integer(c, c->types.longint);
    append_creation(c, block, close_arguments(c, call), settings);
}
