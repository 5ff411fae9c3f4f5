// Saying what a symbol is: as Pascal, and in the words of its comment.
#ifndef MPA_LSP_DESCRIPTION_H
#define MPA_LSP_DESCRIPTION_H

#include "lsp/analysis.h"

// One line. A heading has one parameter between each two semicolons.
void describe_briefly(const Analysis *analysis, const Symbol *symbol, Buffer *out);
void describe_parameters(const Analysis *analysis, const Signature *signature, Buffer *out); // and the result
// comments.c: appends the comment that stands before or beside the declaration, if there is one.
void describe_purpose(const Analysis *analysis, const Symbol *symbol, Buffer *out);

// One form of a routine that the compiler itself declares.
typedef struct {
    const char *name, *heading, *purpose;
} StandardForm;

// The forms of one routine follow each other. Gives the first, and sets *count.
const StandardForm *standard_forms(const Symbol *symbol, uint32_t *count);

#endif
