// The P-code that leads to machine code (pcode/machine_code.h).
#include "compiler/asm/code.h"
#include "compiler/generate/generate.h"
#include "pcode/machine_code.h"

void emit_machine_operands(Generator *g, const Stretch *stretch) {
    put_machine_offset(g->out, g->routine->machine_block, stretch->first->offset);
    pcode_put_unsigned(&g->out->code, stretch->last->offset - stretch->first->offset);
    pcode_put_unsigned(&g->out->code, stretch->arguments);
}

// Runs the stretch from one of its pieces on. `exit` gets the number of the exit, unless it is NULL.
static void generate_entry(Generator *g, const Stretch *stretch, Piece *entry, Node *exit) {
    Stretch rest = *stretch;
    rest.first = entry;
    Node *run = machine_operation(g->c, &rest, NULL);
    if (!exit) {
        generate_effect(g, run);
        return;
    }
    set_type_of(run, exit->type);
    generate_store(g, exit, run);
}

// A lone CLI or STI has a built-in, which is quicker.
static bool generate_built_in(Generator *g, const Stretch *stretch) {
    enum { CLI = 0xFA, STI = 0xFB };
    const Piece *piece = stretch->first->next;
    bool is_lone = stretch->last->offset - stretch->first->offset == 1 + MACHINE_EXIT_SIZE && piece->size;
    if (!is_lone || (piece->bytes[0] != CLI && piece->bytes[0] != STI)) return false;
    Builtin builtin = piece->bytes[0] == CLI ? BUILTIN_DISABLE_INTERRUPTS : BUILTIN_ENABLE_INTERRUPTS;
    generate_effect(g, builtin_call(g->c, builtin, NULL, NULL, 0));
    return true;
}

void generate_machine_statement(Generator *g, const Stretch *stretch) {
    Compiler *c = g->c;
    Node *exit = stretch->exits.count ? temporary(c, c->types.longint) : NULL;
    Label end = label_new(g->out);
    if (!generate_built_in(g, stretch)) generate_entry(g, stretch, stretch->first, exit);
    for (Piece *piece = stretch->first; piece; piece = piece->next) {
        if (piece->kind != PIECE_MARK || !piece->address.label || !piece->address.label->is_used) continue;
        generate_jump(g, end);
        generate_label(g, label_of(g, piece->address.label));
        generate_entry(g, stretch, piece, exit);
    }
    generate_label(g, end);
    int32_t number = 0;
    for (const Symbol *stand_in = stretch->exits.first; stand_in; stand_in = stand_in->next) {
        Label label = label_of(g, lookup(c, stand_in->name).symbol);
        generate_branch(g, binary(c, OP_EQ, c->types.boolean, exit, integer(c, ++number)), true, label);
    }
}

void generate_machine_body(Generator *g) {
    const Procedure *routine = g->routine;
    const Stretch *stretch = routine->stretches;
    Type *result = routine->signature.result;
    if (result && !is_scalar(result)) result = NULL;
    if (routine->role == ROLE_CONSTRUCTOR) result = g->c->types.pointer;
    Node *run = machine_operation(g->c, stretch, result);
    if (!result) generate_effect(g, run);
    generate_effect(g, return_operation(g->c, result ? run : NULL));

    LinkRoutine *linked = &g->c->program.routines.items[routine->number];
    linked->routine.flags = (linked->routine.flags | ROUTINE_MACHINE) & ~(uint32_t)ROUTINE_INTERRUPT;
    if (routine->is_interrupt) linked->routine.parameters.size = 0;
    linked->machine_block = routine->machine_block;
    linked->machine_entry = stretch->first->offset;
}
