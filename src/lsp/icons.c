// A symbol's SymbolKind and CompletionItemKind. An editor that does not list those it knows has only the first 18 of
// each.
#include "lsp/icons.h"

#include "compiler/check/tree.h"

enum { LAST_EARLY_KIND = 18 };

typedef struct {
    int in_outline, in_completion;
} Icons;

static const Icons module = {2, COMPLETION_MODULE}, class = {5, 7}, method = {6, 2}, field = {8, 5},
                   constructor = {9, 4}, enumeration = {10, 13}, function = {12, 3}, variable = {13, 6},
                   constant = {14, 21}, label = {20, 18}, member = {22, 20}, structure = {23, 22},
                   other_type = {26, 25};

static Icons icons_of_type(const Type *type) {
    if (has_members(type)) return type->kind == TYPE_OBJECT ? class : structure;
    return type->kind == TYPE_ENUMERATION ? enumeration : other_type;
}

static Icons icons_of(const Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: return symbol->constant->type->kind == TYPE_ENUMERATION ? member : constant;
    case SYMBOL_TYPE: return icons_of_type(symbol->type);
    case SYMBOL_FIELD: return field;
    case SYMBOL_ROUTINE:
        return symbol->routine->role == ROLE_CONSTRUCTOR ? constructor : symbol->routine->owner ? method : function;
    case SYMBOL_STANDARD: return function;
    case SYMBOL_LABEL: return label;
    case SYMBOL_UNIT: return module;
    default: return symbol->is_initialized ? constant : variable;
    }
}

static Icons early_icons_of(const Symbol *symbol) {
    enum { COMPLETION_VALUE = 12 };
    return symbol->kind == SYMBOL_TYPE ? class : (Icons) { constant.in_outline, COMPLETION_VALUE };
}

int outline_icon(const Symbol *symbol, bool takes_later_kinds) {
    int icon = icons_of(symbol).in_outline;
    return takes_later_kinds || icon <= LAST_EARLY_KIND ? icon : early_icons_of(symbol).in_outline;
}

int completion_icon(const Symbol *symbol, bool takes_later_kinds) {
    int icon = icons_of(symbol).in_completion;
    return takes_later_kinds || icon <= LAST_EARLY_KIND ? icon : early_icons_of(symbol).in_completion;
}
