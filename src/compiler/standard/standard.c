// Declaring the predefined names of unit System, and what the parsers of its routines share.
#include "compiler/standard/routines.h"

static const StandardRoutine routines[] = {
#define STANDARD(name, function, procedure, variant) {name, function, procedure, variant},
#include "compiler/standard/standard.def"
};

static Symbol *predefine(Compiler *c, const char *name, SymbolKind kind) {
    Symbol *symbol = declare_name(c, &c->module->scope, name_intern_text(c, name), name);
    symbol->kind = (uint8_t)kind;
    return symbol;
}

void declare_standard_names(Compiler *c) {
    const PredefinedTypes *types = &c->types;
    Type *named[] = {types->shortint,
                     types->byte,
                     types->integer,
                     types->word,
                     types->longint,
                     types->boolean,
                     types->character,
                     types->real,
                     types->single,
                     types->double_real,
                     types->extended,
                     types->comp,
                     types->pointer,
                     types->pchar,
                     types->open_string,
                     types->text,
                     scalar_type(c, TYPE_BOOLEAN, DATA_U8, "ByteBool"),
                     scalar_type(c, TYPE_BOOLEAN, DATA_U16, "WordBool"),
                     scalar_type(c, TYPE_BOOLEAN, DATA_S32, "LongBool")};
    for (size_t i = 0; i < COUNT_OF(named); i++) predefine(c, named[i]->name, SYMBOL_TYPE)->type = named[i];
    for (size_t i = 0; i < COUNT_OF(routines); i++)
        predefine(c, routines[i].name, SYMBOL_STANDARD)->standard = &routines[i];
}

void declare_standard_routine(Compiler *c, Scope *scope, Name *name, const StandardRoutine *routine) {
    Symbol *symbol = symbol_new(c, name, routine->name, NOWHERE);
    symbol->kind = SYMBOL_STANDARD;
    symbol->standard = routine;
    scope_add(c, scope, symbol);
}

static Symbol *system_symbol(Compiler *c, const char *name) {
    return scope_find(&c->modules.items[SYSTEM_UNIT]->scope, name_intern_text(c, name));
}

Node *system_variable(Compiler *c, const char *name) {
    return variable_place(c, system_symbol(c, name));
}

void find_system_anchors(Compiler *c) {
    static const char *const names[ANCHOR_COUNT] = {
#define X(NAME, identifier) identifier,
        ANCHORS(X)
#undef X
    };
    for (int i = 0; i < ANCHOR_COUNT; i++) {
        const Symbol *symbol = system_symbol(c, names[i]);
        c->program.anchors[i] = symbol->kind == SYMBOL_ROUTINE
                                    ? (LinkAnchor){true, symbol->routine->number, 0}
                                    : (LinkAnchor){false, symbol->section, (uint32_t)symbol->offset};
    }
}

bool is_standard_function(const Symbol *symbol) {
    return symbol->standard->function != NULL;
}

Node *parse_standard_function(Compiler *c, const Symbol *symbol) {
    return symbol->standard->function(c, symbol->standard->variant);
}

bool parse_standard_procedure(Compiler *c, Block *block, const Symbol *symbol) {
    StandardProcedure *procedure = symbol->standard->procedure;
    if (procedure) procedure(c, block, symbol->standard->variant);
    return procedure != NULL;
}

void open_arguments(Compiler *c) {
    expect(c, TOKEN_OPEN_PAREN);
}

void next_argument(Compiler *c) {
    expect(c, TOKEN_COMMA);
}

Node *close_arguments(Compiler *c, Node *result) {
    expect(c, TOKEN_CLOSE_PAREN);
    return result;
}

Node *only_argument(Compiler *c, Node *(*parse)(Compiler *c)) {
    open_arguments(c);
    return close_arguments(c, parse(c));
}

Node *next_integer(Compiler *c, Type *type) {
    next_argument(c);
    return parse_standard_argument(c, type);
}

Node *variable_of_kind(Compiler *c, TypeKind kind, ErrorCode code, const char *what) {
    Node *variable = parse_writable(c);
    if (variable->type->kind != kind) fail_kind(c, code, variable, what);
    return variable;
}

Node *counter_address(Compiler *c) {
    Node *variable = parse_writable(c);
    if (variable->type->kind != TYPE_INTEGER || variable->type->size != 2)
        fail_kind(c, E_INTEGER_VARIABLE_EXPECTED, variable, "an Integer or Word variable");
    return address_of(c, variable, USE_ANY);
}

Node *parse_type_or_variable(Compiler *c, Type **type) {
    Extent start = token_extent(c);
    Node *variable = NULL;
    if (at(c, TOKEN_STRING) || at(c, TOKEN_FILE) ||
        (at(c, TOKEN_IDENTIFIER) && resolve(c).symbol->kind == SYMBOL_TYPE)) {
        *type = parse_type_identifier(c);
        if ((*type)->is_open) *type = c->types.string;
        if (!at(c, TOKEN_OPEN_PAREN)) return NULL;
        variable = parse_selectors(c, parse_cast(c, *type), start, WANT_VARIABLE);
        if (!is_variable(variable)) require_writable(c, variable);
    } else {
        variable = parse_variable(c);
    }
    *type = variable->type;
    return variable;
}
