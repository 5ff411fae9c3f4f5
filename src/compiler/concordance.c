// Keeping the concordance: the hooks, and looking words up.
#include "compiler/concordance.h"

#include "compiler/parse/parser.h"

WordList *concordance_words(Concordance *concordance, const Source *source) {
    size_t file = (size_t)(source - concordance->compiler->sources.items);
    while (concordance->files.count <= file) ARRAY_PUSH(concordance->files, (WordList){0});
    return &concordance->files.items[file];
}

uint32_t words_before(const WordList *words, uint32_t position) {
    uint32_t low = 0, high = words->count;
    if (high && words->items[high - 1].extent.start < position) return high;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (words->items[middle].extent.start < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Word *concordance_word(Concordance *concordance, uint32_t position) {
    if (!position) return NULL;
    WordList *words = concordance_words(concordance, source_at(concordance->compiler, position));
    uint32_t index = words_before(words, position);
    return index < words->count && words->items[index].extent.start == position ? &words->items[index] : NULL;
}

// Adds the word if it is new.
static Word *word_at(Compiler *c, Extent extent) {
    WordList *words = concordance_words(c->concordance, source_at(c, extent.start));
    uint32_t index = words_before(words, extent.start);
    if (index < words->count && words->items[index].extent.start == extent.start) return &words->items[index];
    ARRAY_PUSH(*words, (Word){0});
    Word *word = &words->items[index];
    memmove(word + 1, word, (words->count - 1 - index) * sizeof *word);
    *word = (Word){.extent = extent, .kind = TOKEN_IDENTIFIER};
    return word;
}

static void mention(Compiler *c, Extent extent, Symbol *symbol, Mention how) {
    // A parameter has had a symbol since its heading, before its routine's frame gave it another.
    const Word *first = symbol->is_parameter ? concordance_word(c->concordance, symbol->extent.start) : NULL;
    if (first && first->symbol) symbol = first->symbol;
    Word *word = word_at(c, extent);
    word->symbol = symbol;
    word->mention = (uint8_t)how;
}

void concordance_use(Compiler *c, Extent extent, Symbol *symbol) {
    mention(c, extent, symbol, MENTION_USE);
}

static void list_declaration(Compiler *c, Symbol *symbol, Mention how) {
    mention(c, token_extent(c), symbol, how);
    ARRAY_PUSH(c->concordance->declarations, (Declaration){symbol, token_extent(c), NOWHERE});
}

// The standard names are declared at a token that is not theirs.
void concordance_declare(Compiler *c, Symbol *symbol) {
    if (symbol->name == label_name(c)) list_declaration(c, symbol, MENTION_DECLARATION);
}

void concordance_repeat(Compiler *c, Symbol *symbol) {
    list_declaration(c, symbol, MENTION_REPETITION);
}

void concordance_declare_parameter(Compiler *c, const Parameter *parameter) {
    Symbol *symbol = symbol_new(c, parameter->name, parameter->spelling, parameter->extent);
    symbol->kind = SYMBOL_VARIABLE;
    symbol->type = parameter->type;
    symbol->storage = parameter->passing == PASS_VAR ? STORAGE_REFERENCE : STORAGE_FRAME;
    symbol->is_read_only = parameter->passing == PASS_CONST;
    symbol->is_parameter = true;
    mention(c, parameter->extent, symbol, MENTION_DECLARATION);
}

void concordance_repeat_parameters(Compiler *c, const Signature *repeated, const Signature *first) {
    for (const Parameter *again = repeated->parameters; again; again = again->next) {
        const Parameter *parameter = first->parameters;
        while (parameter && parameter->name != again->name) parameter = parameter->next;
        Symbol *symbol = parameter ? word_at(c, parameter->extent)->symbol : NULL;
        if (symbol) mention(c, again->extent, symbol, MENTION_REPETITION);
    }
}

// The declaration's own names are the first within it, and those that follow that after commas.
void concordance_end_declaration(Compiler *c, Extent start) {
    Concordance *concordance = c->concordance;
    Extent whole = extent_since(c, start);
    if (source_at(c, whole.end) != source_at(c, whole.start)) return;
    Declaration *end = concordance->declarations.items + concordance->declarations.count, *first = NULL;
    for (uint32_t i = concordance->declarations.count; i-- > 0;) {
        Declaration *declaration = &concordance->declarations.items[i];
        if (declaration->name.start < whole.start) break;
        if (declaration->name.start < whole.end) first = declaration;
    }
    enum { MOST_WORDS_BEFORE_NAME = 3 }; // procedure Type .
    if (!first || !concordance_word(concordance, start.start)) return;
    if (word_at(c, first->name) - word_at(c, start) > MOST_WORDS_BEFORE_NAME) return;
    for (Declaration *next = first; next != end; next++) {
        if (next != first && word_at(c, next->name) != word_at(c, next[-1].name) + 2) break;
        if (next != first && word_at(c, next->name)[-1].kind != TOKEN_COMMA) break;
        next->whole = whole;
    }
}

const Word *open_bracket(const WordList *words, const Word *word) {
    for (uint32_t depth = 0; word != words->items;) {
        switch ((--word)->kind) {
        case TOKEN_CLOSE_PAREN:
        case TOKEN_CLOSE_BRACKET: depth++; break;
        case TOKEN_OPEN_PAREN:
        case TOKEN_OPEN_BRACKET:
            if (depth-- == 0) return word;
            break;
        case TOKEN_SEMICOLON:
        case TOKEN_ASSIGN:
        case TOKEN_BEGIN:
        case TOKEN_END:
        case TOKEN_THEN:
        case TOKEN_DO: return NULL;
        default: break;
        }
    }
    return NULL;
}

static Type *type_of_symbol(const Symbol *symbol) {
    if (!symbol || symbol->kind == SYMBOL_PENDING) return NULL;
    return symbol->kind == SYMBOL_ROUTINE ? symbol->routine->signature.result : symbol->type;
}

static Type *selected_type(const WordList *words, const Word *last, uint32_t depth) {
    if (last->kind == TOKEN_IDENTIFIER) return type_of_symbol(last->symbol);
    bool is_bracket = last->kind == TOKEN_CLOSE_BRACKET || last->kind == TOKEN_CLOSE_PAREN;
    const Word *selector = is_bracket ? open_bracket(words, last) : last->kind == TOKEN_CARET ? last : NULL;
    Type *type = selector && selector != words->items && depth < MAX_NESTING
                     ? selected_type(words, selector - 1, depth + 1)
                     : NULL;
    if (!type) return NULL;
    if (last->kind == TOKEN_CARET) return type->kind == TYPE_POINTER ? type->base : NULL;
    if (last->kind == TOKEN_CLOSE_PAREN) return type->kind == TYPE_PROCEDURE ? type->signature->result : type;
    for (const Word *word = selector; word != last && type; word++)
        if (word == selector || (word->kind == TOKEN_COMMA && open_bracket(words, word) == selector))
            type = type->kind == TYPE_ARRAY ? type->base : NULL;
    return type;
}

Type *designator_type(const WordList *words, const Word *last) {
    return selected_type(words, last, 0);
}

// Where a name is sought: among a type's members, or else along a chain of scopes.
typedef struct {
    const Type *type;
    const Visible *visible;
} Context;

static Symbol *find_in_context(Compiler *c, Context context, const Name *name) {
    if (context.type) return find_member(c, context.type, name);
    const Visible *own = c->nesting.visible;
    c->nesting.visible = context.visible;
    Symbol *symbol = lookup(c, name).symbol;
    c->nesting.visible = own;
    return symbol;
}

static void offer_scope(Compiler *c, Context context, const Scope *scope) {
    for (Symbol *symbol = scope->first; symbol; symbol = symbol->next)
        if (symbol->kind != SYMBOL_PENDING && find_in_context(c, context, symbol->name) == symbol)
            ARRAY_PUSH(c->concordance->offers, symbol);
}

static void offer_members(Compiler *c, Context context, const Type *type) {
    for (; type; type = type->base) offer_scope(c, context, type->members);
}

static void offer_if_at_cursor(Compiler *c, Context context) {
    if (c->concordance->cursor.start || !name_is(c->lexer.token.name, CURSOR_NAME)) return;
    c->concordance->cursor = token_extent(c);
    c->concordance->wants_member = context.type;
    offer_members(c, context, context.type);
    for (const Visible *visible = context.visible; visible; visible = visible->outer) {
        if (visible->scope)
            offer_scope(c, context, visible->scope);
        else
            offer_members(c, context, visible->record->type);
    }
}

void concordance_miss_member(Compiler *c, const Type *type) {
    offer_if_at_cursor(c, (Context){.type = type});
}

// For an identifier that the parser has not looked up.
static void guess(Compiler *c, Word *word) {
    const WordList *words = concordance_words(c->concordance, source_at(c, word->extent.start));
    Context context = {.visible = c->nesting.visible};
    Visible unit = {0};
    if (word - words->items >= 2 && word[-1].kind == TOKEN_DOT) {
        const Type *type = designator_type(words, word - 2);
        if (word[-2].symbol && word[-2].symbol->kind == SYMBOL_UNIT) unit.scope = &word[-2].symbol->unit->scope;
        context = (Context){type && has_members(type) ? type : NULL, unit.scope ? &unit : NULL};
    }
    offer_if_at_cursor(c, context);
    Symbol *symbol = word->symbol || !c->result->error_count ? NULL : find_in_context(c, context, c->lexer.token.name);
    if (symbol) mention(c, word->extent, symbol, MENTION_GUESS);
}

void concordance_pass(Compiler *c) {
    if (!token_extent(c).start || at(c, TOKEN_END_OF_FILE)) return;
    Word *word = word_at(c, token_extent(c));
    word->kind = (uint8_t)c->lexer.token.kind;
    if (at(c, TOKEN_IDENTIFIER) && (!word->symbol || word->mention != MENTION_USE)) guess(c, word);
}

void concordance_finish(Compiler *c) {
    ARRAY_EACH (declaration, c->concordance->declarations) {
        Word *word = word_at(c, declaration->name);
        Symbol *symbol = declaration->symbol;
        if (word->mention == MENTION_DECLARATION) symbol->extent = word->extent;
    }
    ARRAY_EACH (words, c->concordance->files) {
        ARRAY_EACH (word, *words) {
            if (!word->symbol || word->symbol->kind != SYMBOL_UNIT || word->symbol->unit->is_monitor) continue;
            // Each module has a symbol of its own for a unit that it uses.
            const Module *unit = word->symbol->unit;
            Symbol *own = unit->name ? scope_find(&unit->scope, unit->name) : NULL;
            if (!own || own == word->symbol) continue;
            word->symbol = own;
            word->mention = MENTION_USE;
        }
    }
}
