// Hints for a name that was not found: where it comes from, or which name was probably meant.
#include <ctype.h>

#include "base/bounds.h"
#include "compiler/check/tree.h"

#define FREE_PASCAL(advice) "it belongs to Free Pascal's dialect, not Turbo Pascal 7; " advice

static const struct {
    const char *names, *hint;
} foreign_names[] = {
    {"Result", FREE_PASCAL("assign to the function's own name")},
    {"Int64 QWord UInt64 Cardinal LongWord DWord Int32 UInt32 SizeInt PtrInt",
     FREE_PASCAL("the widest integer type is LongInt")},
    {"SmallInt Int16", FREE_PASCAL("write Integer")},
    {"AnsiString ShortString WideString UnicodeString UTF8String", FREE_PASCAL("write string")},
    {"SetLength", FREE_PASCAL("arrays have fixed bounds, and a string's length is its element 0")},
    {"IntToStr FloatToStr Format", FREE_PASCAL("use Str")},
    {"StrToInt StrToFloat", FREE_PASCAL("use Val")},
    {"AssignFile CloseFile TextFile", FREE_PASCAL("write Assign, Close and Text")},
    {"class TObject", FREE_PASCAL("declare an 'object' type")},
    {"try raise except finally", FREE_PASCAL("there are no exceptions")},
    {"initialization finalization", FREE_PASCAL("a unit's initialisation starts with 'begin'")},
    {"otherwise", FREE_PASCAL("write 'else'")},
    {"LineEnding StdErr LowerCase UpperCase Trim StringOfChar", FREE_PASCAL("declare your own")},
    {"ClrScr ClrEol GotoXY ReadKey KeyPressed TextColor TextBackground Delay WhereX WhereY",
     "it is declared in unit Crt"},
    {"GetTime GetDate Registers Intr MsDos FindFirst SearchRec GetEnv TextRec FileRec", "it is declared in unit Dos"},
    {"StrLen StrCopy StrPas StrPCopy StrCat StrComp StrNew", "it is declared in unit Strings; add that to 'uses'"},
};

// The nearest name so far.
typedef struct {
    const Name *wanted;
    const char *best;
    unsigned distance;
} Search;

static bool same_letter(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

// How many letters must be added, dropped, changed or swapped with their neighbour.
static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t table[SIGNIFICANT_LENGTH + 1][SIGNIFICANT_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            unsigned best = (unsigned)(i + j);
            if (i && j) {
                best = least(table[i - 1][j], table[i][j - 1]) + 1;
                best = least(best, table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = least(best, table[i - 2][j - 2] + 1U);
            table[i][j] = (uint8_t)best;
        }
    }
    return table[a_length][b_length];
}

static Search search_start(const Name *wanted) {
    return (Search){wanted, NULL, wanted->length / 3U + 1};
}

static void consider(Search *search, const char *candidate) {
    size_t length = strlen(candidate);
    if ((unsigned)abs((int)length - search->wanted->length) >= search->distance) return;
    unsigned distance = edit_distance(search->wanted->text, search->wanted->length, candidate, length);
    if (distance == 0 || distance >= search->distance) return;
    search->best = candidate;
    search->distance = distance;
}

static void consider_scope(const Compiler *c, Search *search, const Scope *scope) {
    for (const Symbol *symbol = scope->first; symbol; symbol = symbol->next)
        if (find_accessible(c, scope, symbol->name)) consider(search, symbol->spelling);
}

static void consider_members(const Compiler *c, Search *search, const Type *type) {
    for (; type; type = type->base) consider_scope(c, search, type->members);
}

static void suggest(Compiler *c, const Search *search) {
    if (search->best) hint(c, "did you mean '%s'?", search->best);
}

// The scope has the name, although the search failed: so it is private.
static bool explain_private(Compiler *c, const Scope *scope, const Name *name) {
    const Symbol *symbol = scope_find(scope, name);
    if (!symbol || symbol->kind == SYMBOL_UNIT || !symbol->module->name) return false;
    hint(c, "it is private to %s %s", symbol->module->is_monitor ? "monitor" : "unit", symbol->module->name->text);
    note(c, symbol->extent, "it is declared here");
    return true;
}

void explain_unknown(Compiler *c, const Name *name) {
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++) {
        if (!is_among_words(foreign_names[i].names, name->text, name->length)) continue;
        hint(c, "%s", foreign_names[i].hint);
        return;
    }
    Search search = search_start(name);
    for (const Visible *visible = c->nesting.visible; visible; visible = visible->outer) {
        if (!visible->scope)
            consider_members(c, &search, visible->record->type);
        else if (explain_private(c, visible->scope, name))
            return;
        else
            consider_scope(c, &search, visible->scope);
    }
    for (int kind = 0; kind < TOKEN_COUNT; kind++)
        if (token_info[kind].is_keyword) consider(&search, token_info[kind].text);
    suggest(c, &search);
}

void explain_unknown_member(Compiler *c, const Type *type, const Name *name) {
    for (const Type *owner = type; owner; owner = owner->base)
        if (explain_private(c, owner->members, name)) return;
    Search search = search_start(name);
    consider_members(c, &search, type);
    suggest(c, &search);
}

void explain_unknown_in_scope(Compiler *c, const Scope *scope, const Name *name) {
    if (explain_private(c, scope, name)) return;
    Search search = search_start(name);
    consider_scope(c, &search, scope);
    suggest(c, &search);
}
