// The protocol's numbers for kinds of symbols, by which an editor chooses their icons.
#ifndef MPA_LSP_ICONS_H
#define MPA_LSP_ICONS_H

#include "compiler/check/symbols.h"

enum { COMPLETION_MODULE = 9, COMPLETION_KEYWORD = 14 };

int outline_icon(const Symbol *symbol, bool takes_later_kinds);
int completion_icon(const Symbol *symbol, bool takes_later_kinds);

#endif
