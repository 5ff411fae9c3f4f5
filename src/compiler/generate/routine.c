// A whole routine: what it does on entry, its body, and how it returns.
#include "compiler/asm/asm.h"
#include "compiler/asm/code.h"
#include "compiler/concurrent/concurrent.h"
#include "compiler/generate/generate.h"

static void generate_part(Generator *g, Block block, Origin origin) {
    mark_line(g->out, origin.file, origin.line);
    generate_statements(g, block.first);
    release_slots(g->out, 0);
}

static Block entry_code(Compiler *c, Procedure *routine, const Statement *body) {
    Block block = {0};
    clear_unset_variables(c, routine, body, &block);
    if (!routine->is_assembler) copy_value_parameters(c, &block, routine);
    if (c->concurrency) append_concurrent_entry(c, &block, routine);
    if (routine->role == ROLE_CONSTRUCTOR) start_constructor(c, &block, routine);
    return block;
}

static Node *returned_value(Compiler *c, const Procedure *routine) {
    if (routine->role == ROLE_CONSTRUCTOR) return self_pointer(c, routine);
    return routine->result && is_scalar(routine->result->type) ? variable_place(c, routine->result) : NULL;
}

Node *return_operation(Compiler *c, Node *value) {
    Node *instruction = operation(c, value ? OP_RETURN_VALUE : OP_RETURN, NULL, &value, value != NULL);
    if (value) instruction->data = value->data;
    return instruction;
}

static Block exit_code(Compiler *c, const Procedure *routine) {
    Block block = {0};
    if (c->concurrency) append_concurrent_exit(c, &block, routine);
    if (routine->role == ROLE_DESTRUCTOR) free_self(c, &block, routine);
    if (!routine->symbol && is_main_program(c, c->module))
        append_builtin(c, &block, BUILTIN_HALT, OPERANDS(integer(c, 0)));
    append_effect(c, &block, return_operation(c, returned_value(c, routine)));
    return block;
}

void generate_routine(Compiler *c, Procedure *routine, Body body) {
    Generator generator = {.c = c, .out = &c->writer, .routine = routine}, *g = &generator;
    if (routine->result) require_8087_for(c, routine->result->type, routine->symbol->extent);
    if (routine->stretches && !routine->is_external) lay_out_machine_code(c, routine);
    writer_start(g->out, routine->locals_size);
    g->exit = label_new(g->out);
    mark_line(g->out, body.begin.file, body.begin.line);
    put_opcode(g->out, OP_ENTER, 0);
    if (is_machine_routine(routine)) {
        mark_line(g->out, body.begin.file, body.begin.line); // a debugger stops only after ENTER
        generate_machine_body(g);
    } else {
        generate_part(g, entry_code(c, routine, body.statements), body.begin);
        generate_statements(g, body.statements);
        generate_label(g, g->exit);
        generate_part(g, exit_code(c, routine), body.end);
    }

    if (g->out->constants.size > MAX_DATA_SIZE)
        fail(c, E_CODE_TOO_LARGE, NOWHERE, "the strings and other constants of this block take more than 64K");
    LinkRoutine *linked = &c->program.routines.items[routine->number];
    writer_finish(g->out, &c->program.arena, linked);
    bool has_no_frame = is_machine_routine(routine) && !has_machine_frame(c, routine);
    if (switch_is_on(c, 'S') && !has_no_frame) linked->routine.flags |= ROUTINE_CHECKS_STACK;
}
