// Machine code in a Pascal program, as the parser sees it: `asm`, `inline` and `external`.
#ifndef MPA_COMPILER_ASM_ASM_H
#define MPA_COMPILER_ASM_ASM_H

#include "compiler/check/check.h"

// code.c
Statement *machine_statement(Compiler *c, Stretch *stretch);
// Makes one of the two, if both are machine code. `earlier` may be NULL.
bool join_machine_statements(Compiler *c, Statement *earlier, const Statement *later);

// statement.c: these are entered on 'asm', and stay on its 'end'.
Statement *parse_asm_statement(Compiler *c);
void parse_asm(Compiler *c, Stretch *stretch);

// frame.c
Statement *parse_assembler_body(Compiler *c); // the same, with the code of the routine's entry and exit
bool has_machine_frame(Compiler *c, const Procedure *routine); // of one that is only machine code

// inline.c
void parse_inline_statement(Compiler *c, Block *block);
void parse_inline_macro(Compiler *c, Procedure *macro);
Node *expand_macro(Compiler *c, const Procedure *macro, Call *call);

// object_files.c
void declare_external(Compiler *c, Procedure *routine);
void link_object_files(Compiler *c); // at the end of a module

// Whether the routine is nothing but machine code. A constructor or destructor needs P-code round it.
static inline bool is_machine_routine(const Procedure *routine) {
    return routine->is_external || (routine->is_assembler && routine->role == ROLE_PLAIN);
}

#endif
