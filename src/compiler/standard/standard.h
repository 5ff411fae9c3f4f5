// The predefined types and routines of unit System, as the parser sees them.
#ifndef MPA_COMPILER_STANDARD_STANDARD_H
#define MPA_COMPILER_STANDARD_STANDARD_H

#include "compiler/parse/parser.h"

void declare_standard_names(Compiler *c);
void find_system_anchors(Compiler *c); // once System has been compiled

// These are entered after the routine's name.
bool is_standard_function(const Symbol *symbol);
Node *parse_standard_function(Compiler *c, const Symbol *symbol);
bool parse_standard_procedure(Compiler *c, Block *block, const Symbol *symbol); // false if it is only a function

#endif
