// What a program's names stand for, and its types: for people and their tools. No engine uses these.
// An image has them only if the compiler was asked (CompileOptions.wants_symbols).
#ifndef MPA_PCODE_SYMBOLS_H
#define MPA_PCODE_SYMBOLS_H

#include "pcode/pcode.h"

enum { NO_TYPE = -1, NO_SYMBOL = -1, NO_LINK = -1 };

typedef enum {
    TYPE_INTEGER,
    TYPE_BOOLEAN,
    TYPE_CHAR,
    TYPE_ENUMERATION, // the last of the ordinal kinds
    TYPE_REAL,
    TYPE_POINTER,
    TYPE_PROCEDURE, // the last of the kinds that one instruction can load
    TYPE_STRING,
    TYPE_SET,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_OBJECT,
    TYPE_FILE,
    TYPE_TEXT,
    TYPE_UNTYPED
} TypeKind;

// The first of an image's types.
typedef enum {
    BASIC_UNTYPED,
    BASIC_BYTE,
    BASIC_WORD,
    BASIC_LONGINT,
    BASIC_BOOLEAN,
    BASIC_CHAR,
    BASIC_EXTENDED,
    BASIC_POINTER,
    BASIC_STRING,
    BASIC_TYPE_COUNT
} BasicType;

typedef struct {
    const char *name; // as declared, or else as Pascal text
    uint32_t kind;    // TypeKind
    uint32_t data;    // DataType: how a scalar is loaded
    uint32_t size;
    int32_t low, high; // the values of an ordinal, the indexes of an array or string, or the members of a set
    bool is_open;      // an open array or string: High is the word below its parameter's pointer
    int32_t base;      // an ordinal's host, a pointer's target, an object's parent (an earlier type), or the elements
    int32_t index;     // of an array that is not open
    // Among the symbols: the fields and variants of a record, an object's own fields, or an enumeration's values.
    uint32_t first_member, member_count;
    int32_t link; // the offset of an object's VMT link, or NO_LINK
    uint32_t vmt; // the offset of its VMT in the data segment; 0 if it has none, or the linker dropped it
} ImageType;

typedef enum {
    NAME_VARIABLE, // typed constants, parameters and function results too
    NAME_CONSTANT, // `value` has its bytes, as a variable of its type would
    NAME_TYPE,
    NAME_ROUTINE, // `offset` is its number, and `type` its result's. A method is named as in Routine.name
    NAME_UNIT,    // in a `uses` clause: `offset` is its number
    NAME_FIELD,   // at `offset`
    NAME_VARIANT, // `offset` is the tag field's symbol, or NO_SYMBOL; `value` has ranges of labels, each two LongInts
    NAME_WITH,    // a `with` statement's record, placed like a variable, from `line` to `last_line`
    NAME_KIND_COUNT
} NameKind;

typedef enum {
    PLACE_NONE,      // not a variable, or one that the linker dropped
    PLACE_DATA,      // at `offset` in the data segment
    PLACE_FRAME,     // at `offset` from the BP of `level`
    PLACE_REFERENCE, // `displacement` bytes after the pointer that is there
    PLACE_FIXED,     // at the address in `offset`
    VARIABLE_PLACE_COUNT
} VariablePlace;

typedef enum {
    NAME_IS_PARAMETER = 1,
    NAME_IS_READ_ONLY = 2,
    NAME_IS_RESULT = 4,      // it has its function's name
    NAME_IS_INITIALIZED = 8, // a typed constant
    NAME_IS_ABSOLUTE = 16,   // it takes no room of its own
    NAME_IS_PRIVATE = 32,    // to its unit
    NAME_IS_HIDDEN = 64, // a parameter that cannot be named: a VMT word, High, or the pointer that a copy was made from
    NAME_IS_CLEARED = 128 // a local that one of its routine's first statements zeroes, since it may be read unset
} NameFlag;

typedef struct {
    const char *name;
    uint32_t kind;   // NameKind
    uint32_t flags;  // NameFlag
    int32_t type;    // or NO_TYPE
    int32_t routine; // that declares it, or NO_ROUTINE
    uint32_t unit;
    uint32_t place; // VariablePlace
    uint32_t level;
    int32_t offset;
    uint32_t displacement;
    int32_t variant;                // an earlier symbol: the variant that a field or variant lies in. Or NO_SYMBOL
    uint32_t file, line, last_line; // the line is 0 if it has none
    Code value;
} ImageSymbol;

static inline bool symbol_is_member(const ImageSymbol *symbol) {
    return symbol->kind == NAME_FIELD || symbol->kind == NAME_VARIANT;
}

#endif
