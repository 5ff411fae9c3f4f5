// Where another Pascal departs from Turbo Pascal 7. The parser calls these only in a module that is written in one.
#ifndef MPA_COMPILER_DIALECT_H
#define MPA_COMPILER_DIALECT_H

#include "compiler/check/tree.h"

struct Dialect {
    const char *name;
    bool is_baci;           // TP7 with a few liberties, which needs none of the hooks
    const char *image_name; // of what `build` writes, in the current folder; NULL for the usual one

    void (*configure)(Compiler *c);     // before any module is read
    void (*scan)(Compiler *c);          // reads the next token's kind, value and start
    void (*parse_heading)(Compiler *c); // all that comes before the declarations; it also makes the scopes visible

    Node *(*binary)(Compiler *c, TokenKind token, Node *left, Node *right); // NULL leaves it to TP7's rules
    Node *(*negation)(Compiler *c, Node *operand);
    Node *(*dereference)(Compiler *c, Node *operand);               // NULL if a caret does not apply
    Node *(*parse_slice)(Compiler *c, Node *array, Node *start);    // entered on the 'for' after an index
    void (*finish_type)(Compiler *c, Type *type, Extent extent);    // of every type denoter
    Statement *(*finish_for)(Compiler *c, Statement *loop);         // its bounds have not been converted yet
    Statement *(*unmatched_case)(Compiler *c);                      // what runs if no label matches
    void (*link_external)(Compiler *c, Procedure *routine);         // gives it a body
    void (*enclose_body)(Compiler *c, Block *before, Block *after); // of the current routine or program
};

#endif
