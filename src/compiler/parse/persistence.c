// Going on for an editor's sake, after errors that end any other compilation.
#include "compiler/parse/parser.h"

bool attempt_apart(Compiler *c, Action *action, void *data) {
    if (!c->concordance) {
        action(c, data);
        return true;
    }
    jmp_buf *recovery = c->recovery, *outermost = c->outermost_recovery;
    c->recovery = NULL;
    bool is_sound = attempt(c, action, data);
    c->recovery = recovery;
    c->outermost_recovery = outermost;
    c->is_in_type_section = false;
    c->pending_pointers = NULL;
    return is_sound;
}

bool skip_stray_token(Compiler *c) {
    if (!c->concordance || at(c, TOKEN_END_OF_FILE)) return false;
    if (c->module->state == MODULE_IN_INTERFACE) {
        if (at(c, TOKEN_IMPLEMENTATION)) return false;
    } else if (at(c, TOKEN_BEGIN) || (at(c, TOKEN_ASM) && c->nesting.routine) ||
               (at(c, TOKEN_END) && (c->nesting.routine || *lexer_peek(c) == '.'))) {
        return false;
    }
    report_missing(c, TOKEN_BEGIN);
    if (at(c, TOKEN_ASM)) lexer_skip_assembler(c);
    advance(c);
    return true;
}
