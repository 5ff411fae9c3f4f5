// Pascal's types. Two types are identical only if they are the same Type.
#ifndef MPA_COMPILER_CHECK_TYPES_H
#define MPA_COMPILER_CHECK_TYPES_H

#include "compiler/lex/names.h"
#include "pcode/integers.h"
#include "pcode/symbols.h"

typedef struct Module Module;
typedef struct Node Node;
typedef struct Procedure Procedure;
typedef struct Stretch Stretch;
typedef struct Symbol Symbol;
typedef struct Type Type;

enum { MAX_TYPE_SIZE = 65535, MAX_PARAMETERS = 250 };

// A table of symbols by name, which also lists them in the order of declaration.
typedef struct {
    Symbol **slots;
    uint32_t mask, count;
    Symbol *first, *last;
} Scope;

typedef enum { PASS_VALUE, PASS_CONST, PASS_VAR } Passing;

// What a type is to processes. A semaphore is otherwise an integer, and the others are records without fields.
typedef enum { SYNC_NONE, SYNC_SEMAPHORE, SYNC_CONDITION, SYNC_PROCESS } SyncKind;

typedef struct Parameter {
    Name *name;
    const char *spelling;
    Extent extent;
    Type *type;
    Passing passing;
    struct Parameter *next;
} Parameter;

typedef struct {
    Parameter *parameters;
    Type *result; // NULL for a procedure
} Signature;

// What an object type has beyond a record.
typedef struct {
    int32_t link;         // the offset of the VMT link, or NO_LINK
    Symbol *vmt, *dmt;    // the tables of virtual and dynamic methods, as hidden typed constants; or NULL
    Procedure **virtuals; // by slot
    uint32_t virtual_count;
} ObjectLayout;

struct Type {
    TypeKind kind;
    DataType data; // how a scalar is loaded
    uint32_t size;
    int32_t low, high;  // the values of an ordinal, the indexes of an array or string, or the members of a set
    bool is_open;       // an open array or string
    bool is_incomplete; // an object whose declaration is being read, or a pointer whose target had an error
    Type *base; // a subrange's host, a pointer's target, an object's parent, or the elements of an array, set or file
    const char *name; // NULL until it is declared or described
    union {
        Type *index;          // of an array
        Symbol *bound;        // of an open type inside its routine: the hidden parameter that holds High
        Signature *signature; // of a procedural type
        Scope *members;       // of a record or object
        Symbol *first_value;  // of an enumeration that is no subrange
    };
    ObjectLayout *object;
    SyncKind sync;
    const Procedure *process;      // of a process type
    Type *whole_set;               // of an ordinal host type: the type of its set expressions, once there is one
    uint32_t number, first_symbol; // for describe.c: its place in the image plus 1, and that of `first_value`
};

typedef struct {
    Type *shortint, *byte, *integer, *word, *longint;
    Type *small; // of arithmetic on values within 0..32767: a Word beside a Word, otherwise an Integer
    Type *tiny;  // 0..127: a Byte beside a Byte, otherwise a ShortInt
    Type *boolean, *character;
    Type *real, *single, *double_real, *extended, *comp;
    Type *pointer, *pchar, *string, *open_string, *empty_set, *text, *file, *untyped;
} PredefinedTypes;

void types_start(Compiler *c);
Type *type_new(Compiler *c, TypeKind kind, uint32_t size);
Type *type_copy(Compiler *c, const Type *type);
Type *subrange_type(Compiler *c, Type *host, int32_t low, int32_t high);
Type *scalar_type(Compiler *c, TypeKind kind, DataType data, const char *name);
Type *pointer_type(Compiler *c, Type *target);
Type *string_type(Compiler *c, int32_t max);
Type *set_type(Compiler *c, Type *element, int32_t low, int32_t high);
Type *type_of_size(Compiler *c, uint32_t size); // Byte, Word or LongInt; NULL for other sizes
const char *type_text(Compiler *c, Type *type);
const char *ordinal_text(Compiler *c, const Type *type, int32_t value);

DataType data_for_range(Range range);

static inline bool range_within(Range inner, Range outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}
static inline Range type_range(const Type *type) {
    return (Range){type->low, type->high};
}
static inline bool is_ordinal(const Type *type) {
    return type->kind <= TYPE_ENUMERATION;
}
static inline bool is_scalar(const Type *type) {
    return type->kind <= TYPE_PROCEDURE;
}
static inline bool is_number(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_REAL;
}
static inline bool is_file(const Type *type) {
    return type->kind == TYPE_FILE || type->kind == TYPE_TEXT;
}
static inline bool has_members(const Type *type) {
    return type->kind == TYPE_RECORD || type->kind == TYPE_OBJECT;
}
static inline bool has_vmt(const Type *type) {
    return type->kind == TYPE_OBJECT && type->object->link != NO_LINK;
}
static inline bool is_char_array(const Type *type) {
    return type->kind == TYPE_ARRAY && !type->is_open && type->base->kind == TYPE_CHAR;
}
static inline int32_t set_first_byte(const Type *type) {
    return type->low / 8;
}

bool is_stringlike(const Type *type);                     // a string, a Char, or a short enough array of Char
bool is_pchar_array(const Compiler *c, const Type *type); // a zero-based array of Char, under $X+
bool is_pchar(const Compiler *c, const Type *type);       // that, or a PChar
bool same_ordinal_family(const Type *a, const Type *b);
bool descends_from(const Type *type, const Type *ancestor); // or is it
bool pointer_fits(const Compiler *c, const Type *source, const Type *target);
bool same_signature(const Signature *a, const Signature *b, bool with_names);

#endif
