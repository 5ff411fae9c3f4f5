// P-code for statements. The engines recognise loops by the shapes that are made here.
#include "compiler/generate/generate.h"

static void mark_origin(Generator *g, Origin origin) {
    if (origin.line) mark_line(g->out, origin.file, origin.line);
}

// A chain of `else if` is a loop here, however long it is.
static void generate_if(Generator *g, Statement *statement) {
    Label end = label_new(g->out);
    for (;;) {
        Label otherwise = statement->otherwise ? label_new(g->out) : end;
        generate_branch(g, statement->value, false, otherwise);
        generate_statements(g, statement->body);
        statement = statement->otherwise;
        if (!statement) break;
        generate_jump(g, end);
        generate_label(g, otherwise);
        if (!is_lone_if(statement)) break;
        mark_origin(g, statement->origin);
    }
    generate_statements(g, statement);
    generate_label(g, end);
}

static void generate_loop_body(Generator *g, Statement *body, Label next, Label end) {
    Label outer_next = g->loop_next, outer_end = g->loop_end;
    g->loop_next = next;
    g->loop_end = end;
    generate_statements(g, body);
    g->loop_next = outer_next;
    g->loop_end = outer_end;
}

static void generate_while(Generator *g, Statement *loop) {
    Label head = label_new(g->out), end = label_new(g->out);
    generate_label(g, head);
    generate_branch(g, loop->value, false, end);
    generate_loop_body(g, loop->body, head, end);
    generate_jump(g, head);
    generate_label(g, end);
}

static void generate_repeat(Generator *g, Statement *loop) {
    Label head = label_new(g->out), test = label_new(g->out), end = label_new(g->out);
    generate_label(g, head);
    generate_loop_body(g, loop->body, test, end);
    generate_label(g, test);
    mark_origin(g, loop->until);
    generate_branch(g, loop->value, false, head);
    generate_label(g, end);
}

static Node *stored_in_temporary(Generator *g, Type *type, Node *value) {
    Node *copy = temporary(g->c, type);
    generate_store(g, copy, low_bits(value, type->size));
    return copy;
}

// The limit is read once, before the start. The loop ends on equality (language/for-variable-modified).
static void generate_for(Generator *g, Statement *loop) {
    Compiler *c = g->c;
    Node *counter = loop->target, *start = loop->value, *limit = loop->limit;
    Type *type = counter->type, *boolean = c->types.boolean;
    Label head = label_new(g->out), next = label_new(g->out), end = label_new(g->out);
    if (!is_constant(limit)) limit = stored_in_temporary(g, type, limit);
    if (start->flags & HAS_STATEMENTS) start = stored_in_temporary(g, type, start);
    generate_branch(g, binary(c, loop->counts_down ? OP_LT : OP_GT, boolean, start, limit), true, end);
    generate_store(g, counter, low_bits(start, type->size));
    generate_label(g, head);
    generate_loop_body(g, loop->body, next, end);
    generate_label(g, next);
    mark_origin(g, loop->origin);
    generate_branch(g, binary(c, OP_EQ, boolean, counter, limit), true, end);
    generate_store(g, counter, binary(c, loop->counts_down ? OP_SUB : OP_ADD, type, counter, integer(c, 1)));
    generate_jump(g, head);
    generate_label(g, end);
}

static void generate_case(Generator *g, Statement *statement) {
    Label otherwise = label_new(g->out), end = label_new(g->out), first_arm = end + 1;
    for (const Statement *arm = statement->body; arm; arm = arm->next) label_new(g->out);

    uint32_t slots = g->out->taken_slots.count;
    Node *selector = hoist(g, statement->value);
    start_statement(g, selector, NULL);
    emit(g, selector);
    release_slots(g->out, slots);
    put_opcode(g->out, OP_CASE, 0);
    put_target(g->out, otherwise);
    pcode_put_unsigned(&g->out->code, statement->cases->count);
    ARRAY_EACH (arm, *statement->cases) {
        pcode_put_signed(&g->out->code, arm->low);
        pcode_put_unsigned(&g->out->code, (uint32_t)(arm->high - arm->low));
        put_target(g->out, first_arm + arm->target);
    }

    Label label = first_arm;
    for (Statement *arm = statement->body; arm; arm = arm->next) {
        generate_label(g, label++);
        generate_statements(g, arm->body);
        if (arm->next || statement->otherwise) generate_jump(g, end);
    }
    generate_label(g, otherwise);
    generate_statements(g, statement->otherwise);
    generate_label(g, end);
}

// Label 0 is the routine's exit, so it stands for none here.
Label label_of(Generator *g, Symbol *label) {
    if (!label->offset) label->offset = (int32_t)label_new(g->out);
    return (Label)label->offset;
}

static void generate_statement(Generator *g, Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_ASSIGN: generate_store(g, statement->target, statement->value); break;
    case STATEMENT_EFFECT: generate_effect(g, statement->value); break;
    case STATEMENT_BLOCK: generate_statements(g, statement->body); break;
    case STATEMENT_IF: generate_if(g, statement); break;
    case STATEMENT_WHILE: generate_while(g, statement); break;
    case STATEMENT_REPEAT: generate_repeat(g, statement); break;
    case STATEMENT_FOR: generate_for(g, statement); break;
    case STATEMENT_CASE: generate_case(g, statement); break;
    case STATEMENT_LABEL: generate_label(g, label_of(g, statement->label)); break;
    case STATEMENT_GOTO: generate_jump(g, label_of(g, statement->label)); break;
    case STATEMENT_BREAK: generate_jump(g, g->loop_end); break;
    case STATEMENT_CONTINUE: generate_jump(g, g->loop_next); break;
    case STATEMENT_MACHINE: generate_machine_statement(g, statement->stretch); break;
    default: generate_jump(g, g->exit); break;
    }
}

void generate_statements(Generator *g, Statement *first) {
    for (Statement *statement = first; statement; statement = statement->next) {
        uint32_t slots = g->out->taken_slots.count;
        mark_origin(g, statement->origin);
        generate_statement(g, statement);
        if (statement->origin.line) release_slots(g->out, slots);
    }
}
