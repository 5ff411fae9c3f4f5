// Gives an image its types and symbols (pcode/symbols.h).
#ifndef MPA_COMPILER_DESCRIBE_H
#define MPA_COMPILER_DESCRIBE_H

#include "compiler/check/tree.h"

// One record of a `with` statement.
typedef struct WithScope {
    const Node *record; // until its routine has been generated
    Symbol place;       // after that: the variable that the record is in, or that points to it
    bool is_indirect;
    int32_t offset; // of the record in, or from, that
    Type *type;
    const Procedure *routine;
    Origin first;
    uint32_t last_line;
    struct WithScope *earlier;
} WithScope;

// Notes the records that have become visible since `outer`, after the statement's body has been read.
void describe_with(Compiler *c, const Visible *outer, Origin first);
// The routine has been generated, so its temporaries have places. Its tree is about to go.
void describe_generated(Compiler *c);

void describe_program(Compiler *c, Image *image);

#endif
