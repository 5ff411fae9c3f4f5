// SYSPARAM, SYSERR and SYSREPORT in a Turbo Pascal program. They lie in a scope outside System's, which is compiled
// only when a name is found nowhere else.
#ifndef MPA_COMPILER_OS9_EVERYWHERE_H
#define MPA_COMPILER_OS9_EVERYWHERE_H

#include "compiler/check/tree.h"

Symbol *os9_find_outermost(Compiler *c, const Name *name); // NULL if it is none of them
bool os9_is_syserr(const Compiler *c, const Node *file);

#endif
