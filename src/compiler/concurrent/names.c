// The types and routines for processes. They are found only after every scope has been searched, and only where they
// make sense, so that a TP7 program which forgets to declare `p` or `start` still gets TP7's error.
#include "compiler/concurrent/state.h"

Concurrency *concurrency_of(Compiler *c) {
    if (!c->concurrency) c->concurrency = ARENA_NEW(&c->arena, Concurrency);
    c->wants_symbols = true; // reports name semaphores and arguments
    return c->concurrency;
}

void fail_as_undeclared(Compiler *c, Extent extent, const char *wanted) {
    const char *spelling = extent_text(c, extent);
    const Name *name = name_intern_text(c, spelling);
    report_at(c, E_UNKNOWN_IDENTIFIER, extent, "unknown identifier '%s'", spelling);
    if (wanted && name->length > 1 && !name_is(name, "Delay"))
        hint(c, "the '%s' of concurrent programs takes %s", spelling, wanted);
    else if (c->last_diagnostic)
        explain_unknown(c, name);
    abandon(c);
}

// Reads '(' and a variable that is a semaphore or a condition.
static Node *parse_first_argument(Compiler *c, SyncKind kind) {
    Extent name = c->lexer.previous;
    open_arguments(c);
    Node *variable = parse_expression(c);
    if (!is_variable(variable) || variable->type->sync != kind)
        fail_as_undeclared(c, name, kind == SYNC_SEMAPHORE ? "a semaphore" : "a condition");
    return require_writable(c, variable);
}

static Node *parse_address_of_first(Compiler *c, SyncKind kind) {
    return address_of(c, parse_first_argument(c, kind), USE_ANY);
}

void assign_semaphore(Compiler *c, Block *block, Node *semaphore, Node *value) {
    Node *most = integer(c, semaphore->type->high);
    append_builtin(c, block, BUILTIN_SEMAPHORE_SET,
                   OPERANDS(address_of(c, semaphore, USE_ANY), exactly(c, value, c->types.longint), most));
}

void require_passable(Compiler *c, const Type *type, Passing passing, Extent extent) {
    if (type->sync && passing != PASS_VAR)
        fail(c, E_TYPE_MISMATCH, extent, "a %s must be a var parameter: a copy would be another one", type->name);
}

// SemInit(semaphore, integer)
static void parse_set(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *semaphore = parse_first_argument(c, SYNC_SEMAPHORE);
    next_argument(c);
    assign_semaphore(c, block, semaphore, close_arguments(c, parse_integer(c)));
}

// Wait(semaphore), SignalC(condition)
static void parse_operation(Compiler *c, Block *block, int builtin) {
    Node *address = parse_address_of_first(c, builtin == BUILTIN_SEMAPHORE_WAIT ? SYNC_SEMAPHORE : SYNC_CONDITION);
    append_builtin(c, block, (Builtin)builtin, OPERANDS(close_arguments(c, address)));
}

// Signal(semaphore)
static void parse_signal(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *semaphore = close_arguments(c, parse_first_argument(c, SYNC_SEMAPHORE));
    append_builtin(c, block, BUILTIN_SEMAPHORE_SIGNAL,
                   OPERANDS(address_of(c, semaphore, USE_ANY), integer(c, semaphore->type->high)));
}

// WaitC(condition [, priority])
static void parse_condition_wait(Compiler *c, Block *block, int variant) {
    (void)variant;
    Node *address = parse_address_of_first(c, SYNC_CONDITION);
    Node *priority = at(c, TOKEN_COMMA) ? next_integer(c, c->types.longint) : integer(c, DEFAULT_WAIT_PRIORITY);
    append_builtin(c, block, BUILTIN_CONDITION_WAIT, OPERANDS(address, close_arguments(c, priority)));
}

// Empty(condition)
static Node *parse_empty(Compiler *c, int variant) {
    (void)variant;
    Node *address = close_arguments(c, parse_address_of_first(c, SYNC_CONDITION));
    return builtin_call(c, BUILTIN_CONDITION_EMPTY, c->types.boolean, OPERANDS(address));
}

// Clock, Which_Proc
static Node *parse_question(Compiler *c, int builtin) {
    Type *type = builtin == BUILTIN_PROCESS_CLOCK ? c->types.longint : c->types.integer;
    return builtin_call(c, (Builtin)builtin, type, NULL, 0);
}

// Sleep(integer), Priority(integer)
static void parse_setting(Compiler *c, Block *block, int builtin) {
    Extent name = c->lexer.previous;
    open_arguments(c);
    Node *value = parse_expression(c);
    if (value->type->kind != TYPE_INTEGER) fail_as_undeclared(c, name, "an integer");
    append_builtin(c, block, (Builtin)builtin, OPERANDS(close_arguments(c, exactly(c, value, c->types.longint))));
}

// Yield, Null
static void parse_word(Compiler *c, Block *block, int yields) {
    if (yields) append_builtin(c, block, BUILTIN_PROCESS_SLEEP, OPERANDS(integer(c, 0)));
}

// Assert(condition [, message])
static void parse_assert(Compiler *c, Block *block, int variant) {
    (void)variant;
    Extent name = c->lexer.previous;
    open_arguments(c);
    Extent start = token_extent(c);
    Node *condition = as_condition(c, parse_expression(c));
    if (condition->type->kind != TYPE_BOOLEAN) fail_as_undeclared(c, name, "a Boolean");
    const char *text = extent_text(c, extent_since(c, start));
    Node *message = accept(c, TOKEN_COMMA) ? parse_stringlike(c)
                                           : string_constant(c, (const uint8_t *)text, (uint32_t)strlen(text));
    Block failure = {0};
    append_builtin(c, &failure, BUILTIN_ASSERT_FAILED, OPERANDS(close_arguments(c, string_address(c, message))));
    append_if(c, block, logical_not(c, value_of(c, condition)), failure, (Block){0});
}

// One of the procedures, where a value is wanted.
static Node *refuse_value(Compiler *c, int variant) {
    (void)variant;
    fail_as_undeclared(c, c->lexer.previous, NULL);
}

typedef struct {
    StandardRoutine routine;
    bool has_arguments, is_baci;
} ConcurrentRoutine;

static const ConcurrentRoutine routines[] = {
    {{"cobegin", refuse_value, parse_cobegin, 0}, false, false},
    {{"parbegin", refuse_value, parse_cobegin, 0}, false, true},
    {{"start", refuse_value, parse_start, 0}, true, false},
    {{"wait", refuse_value, parse_operation, BUILTIN_SEMAPHORE_WAIT}, true, false},
    {{"p", refuse_value, parse_operation, BUILTIN_SEMAPHORE_WAIT}, true, false},
    {{"signal", refuse_value, parse_signal, 0}, true, false},
    {{"v", refuse_value, parse_signal, 0}, true, false},
    {{"seminit", refuse_value, parse_set, 0}, true, false},
    {{"initial", refuse_value, parse_set, 0}, true, false},
    {{"initialsem", refuse_value, parse_set, 0}, true, false},
    {{"waitc", refuse_value, parse_condition_wait, 0}, true, false},
    {{"delay", refuse_value, parse_condition_wait, 0}, true, false},
    {{"signalc", refuse_value, parse_operation, BUILTIN_CONDITION_SIGNAL}, true, false},
    {{"resume", refuse_value, parse_operation, BUILTIN_CONDITION_SIGNAL}, true, false},
    {{"empty", parse_empty, NULL, 0}, true, false},
    {{"yield", refuse_value, parse_word, true}, false, false},
    {{"null", refuse_value, parse_word, false}, false, false},
    {{"sleep", refuse_value, parse_setting, BUILTIN_PROCESS_SLEEP}, true, false},
    {{"priority", refuse_value, parse_setting, BUILTIN_PROCESS_PRIORITY}, true, false},
    {{"clock", parse_question, NULL, BUILTIN_PROCESS_CLOCK}, false, false},
    {{"which_proc", parse_question, NULL, BUILTIN_PROCESS_NUMBER}, false, false},
    {{"assert", refuse_value, parse_assert, 0}, true, false},
};

static const ConcurrentRoutine *find_routine(const Compiler *c, const Name *name) {
    for (const ConcurrentRoutine *entry = routines; entry < routines + COUNT_OF(routines); entry++)
        if (name_is(name, entry->routine.name) && (!entry->is_baci || c->lexer.is_baci)) return entry;
    return NULL;
}

bool is_concurrent_routine(const Compiler *c, const Name *name) {
    return find_routine(c, name) != NULL;
}

static Type *make_type(Compiler *c, const Name *name) {
    if (name_is(name, "processid")) return scalar_type(c, TYPE_INTEGER, DATA_S16, "processid");
    if (name_is(name, "condition")) return opaque_type(c, "condition", SYNC_CONDITION);
    bool is_binary = name_is(name, "binarysem");
    if (!is_binary && !name_is(name, "semaphore")) return NULL;
    Type *type = subrange_type(c, c->types.integer, 0, MOST_SEMAPHORE);
    type->name = is_binary ? "binarysem" : "semaphore";
    type->high = is_binary ? 1 : MOST_SEMAPHORE;
    type->sync = SYNC_SEMAPHORE;
    return type;
}

Type *opaque_type(Compiler *c, const char *name, SyncKind kind) {
    Type *type = type_new(c, TYPE_RECORD, SEMAPHORE_BYTES);
    type->members = ARENA_NEW(&c->arena, Scope);
    type->name = name;
    type->sync = kind;
    return type;
}

static Symbol *used_before(const Compiler *c, const Name *name) {
    return c->concurrency ? scope_find(&c->concurrency->names, name) : NULL;
}

Symbol *concurrent_find_type(Compiler *c, Name *name) {
    Symbol *symbol = used_before(c, name);
    Type *type = symbol || c->lexer.dialect ? NULL : make_type(c, name);
    if (!type) return symbol;
    symbol = symbol_new(c, name, type->name, NOWHERE);
    symbol->kind = SYMBOL_TYPE;
    symbol->type = type;
    scope_add(c, &concurrency_of(c)->names, symbol);
    return symbol;
}

Symbol *concurrent_find_name(Compiler *c) {
    if (c->lexer.dialect) return NULL;
    Name *name = c->lexer.token.name;
    const ConcurrentRoutine *entry = find_routine(c, name);
    const char *ahead = lexer_peek(c);
    char next = *ahead;
    if (!entry && !c->lexer.is_in_statements) return concurrent_find_type(c, name);
    if (!entry) return next == '(' || next == ')' ? used_before(c, name) : NULL; // a cast, or SizeOf
    if (!c->lexer.is_in_statements || (next == '(') != entry->has_arguments) return NULL;
    if (next == '[' || next == '^' || next == '.' || (next == ':' && ahead[1] == '=')) return NULL;
    if (!used_before(c, name)) declare_standard_routine(c, &concurrency_of(c)->names, name, &entry->routine);
    return used_before(c, name);
}

void concurrent_recognise_closer(Compiler *c) {
    // Every statement passes through here, so most are turned away by their length.
    if (!at(c, TOKEN_IDENTIFIER) || c->lexer.dialect) return;
    if (!c->nesting.is_in_cobegin && c->lexer.token.name->length != strlen("forever")) return;
    bool is_coend = c->nesting.is_in_cobegin && (at_word(c, "coend") || (c->lexer.is_baci && at_word(c, "parend")));
    bool is_forever = c->nesting.loops && at_word(c, "forever");
    if ((is_coend || is_forever) && !lookup(c, c->lexer.token.name).symbol)
        c->lexer.token.kind = is_coend ? TOKEN_COEND : TOKEN_FOREVER;
}
