// What names stand for, and where they are visible.
#ifndef MPA_COMPILER_CHECK_SYMBOLS_H
#define MPA_COMPILER_CHECK_SYMBOLS_H

#include "compiler/check/types.h"

typedef enum {
    SYMBOL_PENDING, // its declaration is being read, or had an error
    SYMBOL_CONSTANT,
    SYMBOL_TYPE,
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_ROUTINE, // methods too
    SYMBOL_STANDARD,
    SYMBOL_LABEL,
    SYMBOL_UNIT
} SymbolKind;

typedef enum {
    STORAGE_GLOBAL,    // at `offset` in a section
    STORAGE_FRAME,     // at `offset` from BP
    STORAGE_REFERENCE, // a parameter whose address is at `offset` from BP
    STORAGE_TEMPORARY, // like STORAGE_FRAME, once the generator has given it an offset
    STORAGE_ALIAS,     // `absolute`, at `offset` in another variable
    STORAGE_FIXED      // `absolute` at the address in `offset`
} Storage;

// One variant of a record.
typedef struct Variant {
    const Symbol *tag; // or NULL
    struct Variant *outer;
    struct {
        int32_t low, high;
    } * labels;
    uint32_t label_count;
    uint32_t number; // for describe.c: its place among the image's symbols plus 1
} Variant;

struct Symbol {
    Name *name;
    const char *spelling;
    Type *type;
    Module *module;
    Symbol *next; // in its scope
    Extent extent;
    uint8_t kind;        // SymbolKind
    uint8_t storage;     // Storage
    uint8_t level;       // of the routine that declares it; 0 outside any
    uint8_t tracked;     // for the flow analysis: its bit plus 1, or 0
    bool is_private : 1; // to its module
    bool is_used : 1;    // a label: by a goto
    bool is_defined : 1; // of a label
    bool is_read_only : 1;
    bool is_captured : 1; // a nested routine uses it
    bool is_parameter : 1;
    bool is_initialized : 1; // a typed constant
    bool is_read_unset : 1;  // found by the flow analysis, like the next
    bool shows_tail : 1;     // a string whose bytes past its length could be seen
    bool is_unsized : 1;     // an open array that is no `var` parameter: it has no size in assembler
    bool is_cleared : 1;     // on entry, for either reason
    int32_t offset;          // of a variable or field; the number of a label
    uint32_t section;
    uint32_t reach; // of a global: how far the `absolute` variables on it extend
    union {
        Node *constant;
        Symbol *alias;
        Procedure *routine;
        Module *unit;
        struct Piece *mark; // of a label in machine code, while its routine is being compiled
        Variant *variant;   // that a field lies in, or NULL
        const struct StandardRoutine *standard;
    };
};

// The variable that an `absolute` one lies on; any other is its own.
static inline Symbol *storage_of(Symbol *variable) {
    return variable->storage == STORAGE_ALIAS ? variable->alias : variable;
}

typedef enum { ROLE_PLAIN, ROLE_CONSTRUCTOR, ROLE_DESTRUCTOR } Role;
typedef enum { BINDING_STATIC, BINDING_VIRTUAL, BINDING_DYNAMIC } Binding;

// A procedure, function or method; or the body of the program or of a unit.
struct Procedure {
    Symbol *symbol; // NULL for the body of a module
    Signature signature;
    uint32_t number; // the linker's
    uint32_t level;
    Procedure *parent;
    bool is_far, is_interrupt, has_body;
    bool is_builtin, checks_io; // it is BUILTIN or BUILTIN_IO, and `slot` says which

    bool is_process, is_atomic;
    struct Monitor *monitor; // that it locks, or NULL

    Type *owner; // of a method
    Role role;
    Binding binding;
    uint32_t slot; // in the VMT, or the index of a dynamic method

    Scope scope;
    Symbol *result, *self, *vmt_word;
    uint32_t locals_size;

    bool is_assembler, is_external; // the second implies the first: it copies no parameters, and has no @Result
    const Stretch *macro;           // if it is `inline`
    Stretch *stretches, *last_stretch;
    uint32_t machine_block; // the linker's number for them, or for its object file's code
};

static inline bool has_address(const Procedure *routine) {
    return !routine->is_builtin && !routine->macro;
}

// A link in the chain of scopes, innermost first. It has either a scope, or the members of a variable.
typedef struct Visible {
    const Scope *scope;
    Node *record; // of a `with` statement, or Self
    const struct Visible *outer;
    const Scope *index; // or NULL: it has all that can be found from here outwards, in its slots only
} Visible;

typedef struct {
    Symbol *symbol; // NULL if there is none
    Node *record;   // that it is a member of, or NULL
} Meaning;

Symbol *scope_find(const Scope *scope, const Name *name);
void scope_add(Compiler *c, Scope *scope, Symbol *symbol);
Symbol *symbol_new(Compiler *c, Name *name, const char *spelling, Extent extent);
Symbol *hidden_variable(Compiler *c, const char *spelling, Type *type); // it has no name, and no place yet
void make_visible(Compiler *c, const Scope *scope, Node *record);
// Returns a chain that finds the same names as that of a module's units, and as quickly however many they are.
const Visible *index_imports(Compiler *c, const Visible *imports);

// These pass over what another module keeps private.
Symbol *find_accessible(const Compiler *c, const Scope *scope, const Name *name);
Symbol *find_member(const Compiler *c, const Type *type, const Name *name); // inherited ones too
Meaning lookup(const Compiler *c, const Name *name);

// spelling.c: these add a hint to the last error, about a name that was not found.
void explain_unknown(Compiler *c, const Name *name);
void explain_unknown_member(Compiler *c, const Type *type, const Name *name);
void explain_unknown_in_scope(Compiler *c, const Scope *scope, const Name *name);

#endif
