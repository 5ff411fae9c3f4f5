// The parser: recursive descent with one token of lookahead, checking as it goes, like TP7's. That is what makes the
// first error come at the same token. Each rule is entered on its first token, and leaves on the one after its last.
#ifndef MPA_COMPILER_PARSE_PARSER_H
#define MPA_COMPILER_PARSE_PARSER_H

#include "compiler/check/check.h"
#include "compiler/dialect.h"

enum { MAX_NESTING = 500 }; // of expressions, statements, types and units, all together

static inline bool at(const Compiler *c, TokenKind kind) {
    return c->lexer.token.kind == kind;
}

static inline bool accept(Compiler *c, TokenKind kind) {
    if (!at(c, kind)) return false;
    advance(c);
    return true;
}

static inline Extent token_extent(const Compiler *c) {
    return c->lexer.token.extent;
}

static inline Origin token_origin(const Compiler *c) {
    return (Origin){c->lexer.token.file, c->lexer.token.line};
}

// From `start` to the end of the last token that was read.
static inline Extent extent_since(const Compiler *c, Extent start) {
    uint32_t end = c->lexer.previous.end;
    return (Extent){start.start, end > start.start ? end : start.end};
}

// A switch that changes inside a statement or declaration takes effect at the next one.
static inline void latch_switches(Compiler *c) {
    c->switches = c->lexer.switches;
}

// parser.c
void report_expected(Compiler *c, ErrorCode code, const char *what);
_Noreturn void fail_expected(Compiler *c, ErrorCode code, const char *what);
void report_missing(Compiler *c, TokenKind kind);
void require_at(Compiler *c, TokenKind kind); // stays on the token
void expect(Compiler *c, TokenKind kind);
void expect_closer(Compiler *c, TokenKind kind, Extent opener);
void end_declaration(Compiler *c);                 // its semicolon
bool at_word(const Compiler *c, const char *word); // a directive, which is not reserved
bool accept_word(Compiler *c, const char *word);
void enter_rule(Compiler *c);
void leave_rule(Compiler *c);
bool attempt_declaration(Compiler *c, Action *action, void *data); // after an error, passes over the rest of it

// persistence.c: these do something only for an editor.
bool attempt_apart(Compiler *c, Action *action, void *data); // not even give_up() goes further than the action
bool skip_stray_token(Compiler *c);                          // returns false at one that may follow declarations

// identifiers.c
Scope *current_scope(Compiler *c); // where a declaration goes
Scope *scope_of_body(Compiler *c); // where those of the block whose statements are being read have gone
Symbol *declare_name(Compiler *c, Scope *scope, Name *name, const char *spelling); // pending, at the current token
Symbol *declare(Compiler *c, Scope *scope);                                        // reads the identifier
_Noreturn void fail_duplicate(Compiler *c, const Symbol *earlier);
Meaning resolve(Compiler *c); // passes over a unit's name and its dot, and stays on the identifier
Symbol *resolve_member(Compiler *c, Type *type, ErrorCode missing); // stays on the identifier
Name *label_name(Compiler *c);                                      // of the token, or NULL if it cannot be a label

// modules.c
Module *find_compiled_module(const Compiler *c, const Name *name); // NULL if there is none
void compile_system_unit(Compiler *c);
void compile_main_module(Compiler *c, uint32_t file);
Module *compile_support_module(Compiler *c, uint32_t file); // at any point: a standard unit, or a dialect's program
bool parse_late_heading(Compiler *c); // BACI's may follow declarations. False if none is allowed here

// unit_sources.c
uint32_t read_unit_source(Compiler *c); // of the unit that the token names; returns the number of its file

// unit_order.c
void initialize_units(Compiler *c, Block *calls);           // also tells the linker their order
void initialize_support_modules(Compiler *c, Block *calls); // the same, once the program has been read

// declarations.c
void parse_declarations(Compiler *c);

// bodies.c
void parse_block_body(Compiler *c, Procedure *routine, Block prefix);
void generate_empty_body(Compiler *c, Procedure *routine);
void finish_scope(Compiler *c, const Scope *scope);

// routines.c
typedef struct {
    bool is_process, is_atomic;
} RoutineMarks;

void parse_routine(Compiler *c);
Procedure *parse_marked_routine(Compiler *c, RoutineMarks marks);
void parse_signature(Compiler *c, Signature *signature, bool is_function);
Role role_of(TokenKind keyword);

// types.c
Type *parse_type(Compiler *c);
Type *parse_type_identifier(Compiler *c); // also `string` and `file`
void parse_type_declaration(Compiler *c, void *unused);
void resolve_pending_pointers(Compiler *c);

// records.c
Type *parse_record_type(Compiler *c);
Type *structure_new(Compiler *c, TypeKind kind);
Symbol *declare_member(Compiler *c, Type *type, bool is_method, bool is_private);
uint32_t parse_field_group(Compiler *c, Type *owner, uint32_t offset, bool is_private); // returns the offset after it
uint32_t grown_size(Compiler *c, uint32_t size, uint32_t more, Extent extent);

// object_types.c
void parse_object_type(Compiler *c, Symbol *symbol);

// constants.c
Node *parse_constant(Compiler *c);
Node *require_constant(Compiler *c, Node *value);
Node *lasting_constant(Compiler *c, const Node *value); // a copy that outlives the tree
int32_t parse_integer_constant(Compiler *c);
void parse_constant_declaration(Compiler *c, void *section);
_Noreturn void fail_not_constant(Compiler *c, Extent extent);

// initializers.c
void parse_first_value(Compiler *c, const Symbol *constant); // of a typed constant that has its room

// statements.c
void require_own_label(Compiler *c, const Symbol *label, Extent extent);
Statement *parse_statement(Compiler *c);
Statement *parse_statement_list(Compiler *c, TokenKind closer, Extent opener); // stays on the closer
bool attempt_header(Compiler *c, Action *action, void *data, TokenKind closer);
bool ends_statements(const Compiler *c);

// case.c
Statement *parse_case(Compiler *c);

// simple_statements.c
void parse_simple_statement(Compiler *c, Block *block);
void assign_variable(Compiler *c, Block *block, Node *target, Node *value); // a semaphore too

// expressions.c
Node *parse_expression(Compiler *c);
Node *parse_simple_expression(Compiler *c);
Node *parse_value_for(Compiler *c, Type *type); // a procedure is not called where one is wanted
_Noreturn void fail_kind(Compiler *c, ErrorCode code, Node *value, const char *wanted);
Node *as_condition(Compiler *c, Node *value); // BACI takes an integer for one
Node *parse_condition(Compiler *c);
Node *parse_ordinal(Compiler *c);
Node *parse_integer(Compiler *c);
Node *parse_number(Compiler *c);
Node *parse_character(Compiler *c);
Node *parse_pointer(Compiler *c);
Node *parse_stringlike(Compiler *c);
Node *require_stringlike(Compiler *c, Node *value);

// designators.c
typedef enum {
    WANT_VALUE,
    WANT_VARIABLE, // a procedural variable is called only if arguments follow
    WANT_ADDRESS   // nor is a routine
} Want;

Node *parse_designator(Compiler *c, Want want);
Node *parse_after_identifier(Compiler *c, Meaning meaning, Extent start, Want want);
Node *parse_selectors(Compiler *c, Node *node, Extent start, Want want);
Node *parse_reference(Compiler *c, Want want); // a variable; under WANT_ADDRESS also a routine
Node *parse_cast(Compiler *c, Type *type);     // after the name of the type
Node *parse_variable(Compiler *c);
Node *parse_writable(Compiler *c);
Node *require_writable(Compiler *c, Node *node);
Node *parse_address_operand(Compiler *c, bool is_typed); // of @, Addr, Seg and Ofs

// arguments.c
Node *parse_call(Compiler *c, const Procedure *routine);
Node *parse_method_call(Compiler *c, const Procedure *method, Node *object, MethodCall how);
Node *parse_indirect_call(Compiler *c, Node *variable);
Node *parse_standard_argument(Compiler *c,
                              Type *type); // an integer or a Char with its exact value, or a string's address

#endif
