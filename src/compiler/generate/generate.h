// One routine's tree to P-code.
#ifndef MPA_COMPILER_GENERATE_GENERATE_H
#define MPA_COMPILER_GENERATE_GENERATE_H

#include "compiler/check/check.h"

typedef struct {
    Statement *statements;
    Origin begin, end;
} Body;

// routine.c: adds the code of entry and exit, and gives the routine to the linker.
void generate_routine(Compiler *c, Procedure *routine, Body body);

Node *return_operation(Compiler *c, Node *value); // `value` is NULL for a procedure

// flow.c: finds the variables that may be read before they are set, warns of them, and appends code to clear them.
void clear_unset_variables(Compiler *c, Procedure *routine, const Statement *body, Block *block);

// The rest is shared by the files of this folder.
typedef struct {
    Compiler *c;
    CodeWriter *out;
    const Procedure *routine;
    Node *result; // the NODE_RESULT that stands for the last call, until a statement has used it or saved it
    Label exit, loop_end, loop_next;
} Generator;

static inline bool is_lone_if(const Statement *statement) {
    return statement && statement->kind == STATEMENT_IF && !statement->next;
}

// emit.c: trees without statements in them
void emit(Generator *g, const Node *node);
void emit_store(Generator *g, const Node *target, const Node *value);

// hoist.c
Node *hoist(Generator *g, Node *node); // generates the statements inside a tree, and returns what is left of it
void generate_effect(Generator *g, Node *operation);
void generate_store(Generator *g, Node *target, Node *value);
void generate_branch(Generator *g, Node *condition, bool when, Label label);
void generate_jump(Generator *g, Label label);
void generate_label(Generator *g, Label label);
void start_statement(Generator *g, const Node *tree, const Node *other_tree); // either may be NULL

// statements.c
void generate_statements(Generator *g, Statement *first);
Label label_of(Generator *g, Symbol *label);

// machine.c
void emit_machine_operands(Generator *g, const Stretch *stretch);
void generate_machine_statement(Generator *g, const Stretch *stretch);
void generate_machine_body(Generator *g); // all that follows ENTER in a routine that is only machine code

#endif
