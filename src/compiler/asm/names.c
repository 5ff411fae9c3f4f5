// What Pascal's names, and those that start with @, stand for in the built-in assembler.
#include "compiler/asm/operand.h"
#include "compiler/concordance.h"
#include "compiler/parse/parser.h"

static Members members_of(const Type *type) {
    return (Members){has_members(type) ? type : NULL, NULL};
}

// A parameter that is passed by its address stands for that address.
static Operand variable_operand(Compiler *c, Symbol *variable) {
    const Symbol *storage = storage_of(variable);
    const Type *type = variable->type;
    Operand operand = {variable_address(c, variable), type->size, .is_memory = true, .members = members_of(type)};
    if (storage->storage == STORAGE_FRAME || storage->storage == STORAGE_REFERENCE) operand.indexes = INDEX_BP;
    if (storage->storage != STORAGE_REFERENCE) return operand;
    operand.size = storage->is_unsized ? 0 : sizeof(Far);
    operand.members = (Members){0};
    return operand;
}

static Operand code_operand(Address address, uint32_t size) {
    return (Operand){address, size, .segment = WORD_CS, .is_memory = true};
}

static Operand label_operand(Symbol *label) {
    return code_operand((Address){BASE_LABEL, .label = label}, SIZE_SHORT);
}

static _Noreturn void fail_reference(Compiler *c, const Symbol *symbol, const char *what) {
    fail(c, E_BAD_SYMBOL_REFERENCE, token_extent(c), "assembler cannot refer to '%s', which is %s", symbol->spelling,
         what);
}

static Operand routine_operand(Compiler *c, const Symbol *symbol) {
    const Procedure *routine = symbol->routine;
    if (!has_address(routine)) fail_reference(c, symbol, routine->macro ? "an inline macro" : "built in");
    bool is_far = routine->is_far && !routine->is_interrupt;
    return code_operand((Address){BASE_ROUTINE, {routine->number}, 0}, is_far ? SIZE_FAR : SIZE_NEAR);
}

static Operand symbol_operand(Compiler *c, Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_CONSTANT:
        if (symbol->constant->kind != NODE_INTEGER) fail_reference(c, symbol, "a real, string or set constant");
        return (Operand){.address = {.value = symbol->constant->low}};
    case SYMBOL_TYPE: return (Operand){.size = symbol->type->size, .members = members_of(symbol->type)};
    case SYMBOL_FIELD:
        return (Operand){.address = {.value = symbol->offset}, symbol->type->size, .members = members_of(symbol->type)};
    case SYMBOL_VARIABLE: return variable_operand(c, symbol);
    case SYMBOL_ROUTINE: return routine_operand(c, symbol);
    case SYMBOL_LABEL: require_own_label(c, symbol, token_extent(c)); return label_operand(symbol);
    case SYMBOL_UNIT: return (Operand){.members.unit = symbol->unit};
    default: fail_reference(c, symbol, "built in");
    }
}

static Operand result_operand(Compiler *c) {
    Symbol *result = c->nesting.routine->result;
    if (result) return variable_operand(c, result);
    report(c, E_BAD_SYMBOL_REFERENCE, token_extent(c), "there is no @Result here");
    if (c->nesting.routine->signature.result) hint(c, "an 'assembler' function leaves its result in registers");
    abandon(c);
}

static bool is_special(const Name *name) {
    return name_is(name, "@Result") || name_is(name, "@Data") || name_is(name, "@Code");
}

static Operand special_operand(Compiler *c, const Name *name) {
    if (name_is(name, "@Result")) return result_operand(c);
    if (name_is(name, "@Code")) return code_operand((Address){.base = BASE_CODE}, SIZE_SEGMENT);
    return (Operand){data_segment_address(c), SIZE_SEGMENT, .is_memory = true};
}

// A local label needs no declaration.
static Symbol *local_label(AsmParser *p) {
    Compiler *c = p->c;
    Symbol *label = scope_find(&p->labels, c->lexer.token.name);
    if (label) return label;
    label = symbol_new(c, c->lexer.token.name, token_spelling(c), token_extent(c));
    label->kind = SYMBOL_LABEL;
    scope_add(c, &p->labels, label);
    return label;
}

// An editor hears only of the names that are Pascal's.
static Symbol *mentioned(Compiler *c, Symbol *symbol) {
    if (c->concordance) concordance_use(c, token_extent(c), symbol);
    return symbol;
}

static Symbol *find_name(AsmParser *p) {
    Compiler *c = p->c;
    const Name *name = c->lexer.token.name;
    Symbol *symbol =
        p->members.unit ? find_accessible(c, &p->members.unit->scope, name) : find_member(c, p->members.record, name);
    p->members = (Members){0};
    if (symbol && symbol->kind == SYMBOL_PENDING) abandon(c);
    if (symbol) return symbol;
    symbol = lookup(c, name).symbol;
    return symbol && symbol->kind == SYMBOL_UNIT ? symbol : resolve(c).symbol;
}

Operand named_operand(AsmParser *p) {
    const Name *name = p->c->lexer.token.name;
    if (name->text[0] != '@') return symbol_operand(p->c, mentioned(p->c, find_name(p)));
    return is_special(name) ? special_operand(p->c, name) : label_operand(local_label(p));
}

Symbol *label_to_define(AsmParser *p) {
    Compiler *c = p->c;
    const Name *name = c->lexer.token.name;
    bool is_local = name->text[0] == '@' && !is_special(name);
    Symbol *label = is_local ? local_label(p) : lookup(c, name).symbol;
    if (!label || label->kind != SYMBOL_LABEL) {
        report(c, E_UNKNOWN_IDENTIFIER, token_extent(c), "'%s' has not been declared as a label", token_spelling(c));
        hint(c, p->word ? "a segment override belongs to an operand, or is a prefix such as SEGES"
                        : "a label that starts with @ needs no declaration");
        abandon(c);
    }
    if (label->is_defined) fail(c, E_LABEL_DEFINED_TWICE, token_extent(c), "label %s is defined already", name->text);
    if (!is_local) require_own_label(c, mentioned(c, label), token_extent(c));
    label->is_defined = true;
    return label;
}
