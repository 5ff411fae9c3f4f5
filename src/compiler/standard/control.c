// Standard procedures that leave a loop, a routine or the program.
#include "compiler/standard/routines.h"

// Break, Continue, Exit
void standard_jump(Compiler *c, Block *block, int variant) {
    if (variant != STATEMENT_EXIT && !c->nesting.loops)
        fail(c, E_NO_LOOP, c->lexer.previous, "'%s' is not inside a for, while or repeat loop",
             extent_text(c, c->lexer.previous));
    if (variant == STATEMENT_EXIT && at(c, TOKEN_OPEN_PAREN)) {
        report_missing(c, TOKEN_SEMICOLON);
        hint(c, "Exit with a value is Free Pascal's dialect; assign the result first");
        abandon(c);
    }
    append(block, statement_new(c, (StatementKind)variant));
}

void standard_fail(Compiler *c, Block *block, int variant) {
    (void)variant;
    const Procedure *routine = c->nesting.routine;
    if (routine->role != ROLE_CONSTRUCTOR)
        fail(c, E_FAIL_OUTSIDE_CONSTRUCTOR, c->lexer.previous, "'Fail' belongs in a constructor");
    free_self(c, block, routine);
    append_store(c, block, self_pointer(c, routine), integer(c, 0));
    append(block, statement_new(c, STATEMENT_EXIT));
}

// Halt[(code)], RunError[(code)]
void standard_stop(Compiler *c, Block *block, int variant) {
    Node *code =
        accept(c, TOKEN_OPEN_PAREN) ? close_arguments(c, parse_standard_argument(c, c->types.word)) : integer(c, 0);
    append_builtin(c, block, (Builtin)variant, OPERANDS(code));
}
