// Definite assignment. A local that may be read before it is set starts as zero, so that no result depends on what an
// engine left on the stack. The warnings need certainty instead, and come only where no path has set the variable.
#include "compiler/generate/generate.h"

typedef uint64_t Variables; // a bit for each; those beyond the first 64 are simply cleared
enum { MAX_TRACKED = 64 };
static const Variables unreachable = ~(Variables)0;

typedef struct {
    Compiler *c;
    const Procedure *routine;
    Symbol *tracked[MAX_TRACKED];
    Extent first_read[MAX_TRACKED]; // while nothing had touched it
    uint32_t count;
    Variables set;     // on every path to here
    Variables touched; // perhaps set, somewhere before this point of the text
    Variables captured, read_unset, surely_read_unset;
    Variables at_break, at_continue, at_exit;
    Variables at_labels; // set before any goto or label
    bool has_labels;
    uint32_t conditions; // that enclose this point
} Flow;

static void visit_statements(Flow *flow, const Statement *statement);

static Variables bit_of(const Flow *flow, const Symbol *symbol) {
    return symbol->tracked && symbol->level == flow->routine->level ? (Variables)1 << (symbol->tracked - 1) : 0;
}

static bool is_reference(const Node *address) {
    return address->kind == NODE_VARIABLE && address->symbol->storage == STORAGE_REFERENCE;
}

static void note_read(Flow *flow, const Symbol *symbol, Extent extent) {
    Variables bit = bit_of(flow, symbol) & ~flow->set;
    flow->read_unset |= bit;
    if (!(bit & ~flow->touched) || flow->first_read[symbol->tracked - 1].start) return;
    flow->first_read[symbol->tracked - 1] = extent;
    if (!flow->conditions && !flow->has_labels) flow->surely_read_unset |= bit;
}

static bool is_whole(const Node *place, const Symbol *symbol) {
    return place->offset == 0 && (place->type->size >= symbol->type->size || place->type->kind == TYPE_STRING);
}

static void note_use(Flow *flow, const Node *place, Symbol *symbol, AddressUse use) {
    bool is_string = symbol->type->kind == TYPE_STRING;
    // A string's length byte stands for the string, when it is read or cleared.
    bool is_length =
        is_string && place->offset == 0 && place->type->size == 1 && (use == USE_READ || place->use == USE_REPLACE);
    bool as_declared = is_length || (is_whole(place, symbol) && is_string == (place->type->kind == TYPE_STRING));
    if (is_string && (use == USE_ANY || !as_declared)) symbol->shows_tail = true;
    Variables bit = bit_of(flow, symbol);
    if (use == USE_READ)
        note_read(flow, symbol, place->extent);
    else
        flow->touched |= bit;
    if (use == USE_ANY || use == USE_UPDATE) flow->read_unset |= bit & ~flow->set;
    if (use == USE_REPLACE && as_declared) flow->set |= bit;
}

static void visit(Flow *flow, const Node *node);

static void visit_place(Flow *flow, const Node *place, AddressUse use) {
    if (place->kind == NODE_VARIABLE)
        note_use(flow, place, place->symbol, use);
    else if (is_reference(place->operands[0]))
        note_use(flow, place, place->operands[0]->symbol, use);
    else
        visit(flow, place->operands[0]);
}

// The address of a string result is the hidden pointer itself.
static bool is_result_address(const Flow *flow, const Node *node) {
    return is_reference(node) && node->symbol == flow->routine->result;
}

// Machine code may read and write any variable.
static void visit_machine_code(Flow *flow) {
    flow->read_unset |= ~flow->set;
    flow->touched = ~(Variables)0;
}

static void visit_operation(Flow *flow, const Node *node) {
    // The target of an operation is its first operand, and is written after the others have been read.
    for (int i = node->count - 1; i >= 0; i--) {
        const Node *operand = node->operands[i];
        bool is_stored = node->op == OP_STRING_STORE || node->op == OP_STRING_COPY;
        if (!is_result_address(flow, operand)) {
            Variables before = flow->set;
            visit(flow, operand);
            if (i > 0) flow->set = before; // the order of operands varies
        } else if (is_stored) {
            flow->touched |= bit_of(flow, operand->symbol);
            flow->set |= bit_of(flow, operand->symbol);
        } else {
            flow->touched |= bit_of(flow, operand->symbol);
            if (node->op == OP_INDEX) operand->symbol->shows_tail = true;
        }
    }
    if (node->op == OP_CALL && node->routine->level > flow->routine->level) {
        flow->read_unset |= flow->captured & ~flow->set;
        flow->touched |= flow->captured;
    }
    if (runs_machine_code(node->op)) visit_machine_code(flow);
    if (node->op == OP_BUILTIN && (node->immediates[0] == BUILTIN_HALT || node->immediates[0] == BUILTIN_RUN_ERROR))
        flow->set = unreachable;
}

static void visit(Flow *flow, const Node *node) {
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_INDIRECT: visit_place(flow, node, USE_READ); break;
    case NODE_ADDRESS: visit_place(flow, node->operands[0], node->use); break;
    case NODE_OPERATION: visit_operation(flow, node); break;
    case NODE_AND:
    case NODE_OR: {
        visit(flow, node->operands[0]);
        Variables after_first = flow->set;
        flow->conditions++;
        visit(flow, node->operands[1]);
        flow->conditions--;
        flow->set = after_first;
        break;
    }
    case NODE_SEQUENCE:
        visit_statements(flow, node->statements);
        visit(flow, node->operands[0]);
        break;
    default: break;
    }
}

// Returns what is set after the branch, and leaves the flow as it was before it.
static Variables visit_branch(Flow *flow, const Statement *body) {
    Variables before = flow->set;
    flow->conditions++;
    visit_statements(flow, body);
    flow->conditions--;
    Variables after = flow->set;
    flow->set = before;
    return after;
}

static void visit_if(Flow *flow, const Statement *statement) {
    Variables after = unreachable;
    uint32_t conditions = flow->conditions;
    do {
        visit(flow, statement->value);
        after &= visit_branch(flow, statement->body);
        statement = statement->otherwise;
        flow->conditions++;
    } while (is_lone_if(statement));
    flow->set = after & visit_branch(flow, statement);
    flow->conditions = conditions;
}

static void visit_case(Flow *flow, const Statement *statement) {
    visit(flow, statement->value);
    Variables after = unreachable;
    for (const Statement *arm = statement->body; arm; arm = arm->next) after &= visit_branch(flow, arm->body);
    flow->set = after & visit_branch(flow, statement->otherwise);
}

// Returns what is set when the loop ends without a Break.
static Variables visit_for(Flow *flow, const Statement *loop) {
    visit(flow, loop->limit);
    visit(flow, loop->value);
    Variables before = flow->set;
    visit_place(flow, loop->target, USE_REPLACE);
    bool runs = is_constant(loop->value) && is_constant(loop->limit) &&
                (loop->counts_down ? loop->value->low >= loop->limit->low : loop->value->low <= loop->limit->low);
    flow->conditions -= runs;
    Variables after = visit_branch(flow, loop->body) & flow->at_continue;
    flow->conditions += runs;
    return runs ? after : before & after;
}

static void visit_loop(Flow *flow, const Statement *loop) {
    Variables outer_break = flow->at_break, outer_continue = flow->at_continue, after;
    flow->at_break = flow->at_continue = unreachable;
    if (loop->kind == STATEMENT_FOR) {
        after = visit_for(flow, loop);
    } else if (loop->kind == STATEMENT_WHILE) {
        visit(flow, loop->value);
        after = visit_branch(flow, loop->body) & flow->at_continue & flow->set;
        if (is_constant(loop->value) && loop->value->low) after = unreachable;
    } else {
        visit_statements(flow, loop->body);
        flow->set &= flow->at_continue;
        visit(flow, loop->value);
        after = is_constant(loop->value) && !loop->value->low ? unreachable : flow->set;
    }
    flow->set = after & flow->at_break;
    flow->at_break = outer_break;
    flow->at_continue = outer_continue;
}

static void leave_by(Flow *flow, Variables *way) {
    *way &= flow->set;
    flow->set = unreachable;
}

static void visit_statement(Flow *flow, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        visit(flow, statement->value);
        visit_place(flow, statement->target, USE_REPLACE);
        break;
    case STATEMENT_EFFECT: visit(flow, statement->value); break;
    case STATEMENT_BLOCK: visit_statements(flow, statement->body); break;
    case STATEMENT_IF: visit_if(flow, statement); break;
    case STATEMENT_CASE: visit_case(flow, statement); break;
    case STATEMENT_LABEL:
    case STATEMENT_GOTO:
        flow->has_labels = true;
        flow->set = statement->kind == STATEMENT_GOTO ? unreachable : flow->at_labels;
        break;
    case STATEMENT_BREAK: leave_by(flow, &flow->at_break); break;
    case STATEMENT_CONTINUE: leave_by(flow, &flow->at_continue); break;
    case STATEMENT_EXIT: leave_by(flow, &flow->at_exit); break;
    case STATEMENT_MACHINE: // it may hold labels and jumps
        flow->has_labels = true;
        flow->set &= flow->at_labels;
        visit_machine_code(flow);
        break;
    default: visit_loop(flow, statement); break;
    }
}

static void visit_statements(Flow *flow, const Statement *statement) {
    for (; statement; statement = statement->next) visit_statement(flow, statement);
}

static bool is_local(const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIABLE && symbol->storage == STORAGE_FRAME && symbol->offset < 0;
}

static void track(Flow *flow, Symbol *symbol) {
    if (symbol->is_captured && symbol->type->kind == TYPE_STRING) symbol->shows_tail = true;
    if (symbol->is_parameter && symbol != flow->routine->result) return;
    if (flow->count == MAX_TRACKED) {
        symbol->is_read_unset = symbol->is_used;
        return;
    }
    flow->tracked[flow->count++] = symbol;
    symbol->tracked = (uint8_t)flow->count;
    if (symbol->is_captured) flow->captured |= bit_of(flow, symbol);
}

static void warn_of_unset(const Flow *flow, const Symbol *symbol) {
    Compiler *c = flow->c;
    Variables bit = bit_of(flow, symbol);
    Extent read = flow->first_read[symbol->tracked - 1];
    if (symbol == flow->routine->result) {
        if ((flow->touched & bit) || symbol->is_captured || !symbol->is_read_unset) return;
        warn(c, W_NO_RESULT, flow->routine->symbol->extent, "function '%s' never sets its result", symbol->spelling);
        hint(c, "assign to its name: %s := ...", symbol->spelling);
    } else if (read.start && ((flow->surely_read_unset & bit) || !(flow->touched & bit))) {
        warn(c, W_READ_BEFORE_SET, read, "'%s' is read before it is set", symbol->spelling);
        hint(c, "it starts as zero here, but under DOS it would hold whatever was on the stack");
        note(c, symbol->extent, "it is declared here");
    }
}

static void clear(Compiler *c, Block *block, Symbol *symbol) {
    Type *type = symbol->type, *carrier = type_of_size(c, type->size);
    if (!type->size || !(symbol->is_read_unset || symbol->shows_tail)) return;
    symbol->is_cleared = true;
    Node *place = variable_place(c, symbol), *zero = integer(c, 0);
    if (type->kind == TYPE_STRING && !symbol->shows_tail) carrier = c->types.byte;
    if (type->kind == TYPE_REAL)
        append_store(c, block, place, to_real(c, zero, type));
    else if (carrier)
        append_store(c, block, is_scalar(type) ? place : part_of(c, place, 0, carrier), zero);
    else
        append_effect(c, block,
                      operation(c, OP_BLOCK_FILL, NULL,
                                OPERANDS(address_of(c, place, USE_ANY), integer(c, (int32_t)type->size), zero)));
}

void clear_unset_variables(Compiler *c, Procedure *routine, const Statement *body, Block *block) {
    if (!routine->locals_size && !routine->result) return;
    Flow flow = {.c = c, .routine = routine, .at_exit = unreachable};
    if (routine->result) track(&flow, routine->result);
    for (Symbol *symbol = routine->scope.first; symbol; symbol = symbol->next)
        if (is_local(symbol)) track(&flow, symbol);

    for (; body; body = body->next) {
        if (!flow.has_labels) flow.at_labels = flow.set == unreachable ? flow.at_labels : flow.set;
        visit_statement(&flow, body);
    }
    if (routine->result) flow.read_unset |= bit_of(&flow, routine->result) & ~(flow.set & flow.at_exit);

    for (uint32_t i = 0; i < flow.count; i++) {
        flow.tracked[i]->is_read_unset = flow.read_unset >> i & 1;
        warn_of_unset(&flow, flow.tracked[i]);
    }
    if (routine->result) clear(c, block, routine->result);
    for (Symbol *symbol = routine->scope.first; symbol; symbol = symbol->next)
        if (is_local(symbol)) clear(c, block, symbol);
}
