// P-code instructions: their description, and their encoding as bytes. opcodes.def is the reference.
#ifndef MPA_PCODE_PCODE_H
#define MPA_PCODE_PCODE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/alloc.h"
#include "base/buffer.h"

// X(NAME, name, bytes, value kind): how a scalar lies in memory. src/ops has load_name and store_name for each.
#define DATA_TYPES(X)            \
    X(U8, u8, 1, i)              \
    X(S8, s8, 1, i)              \
    X(U16, u16, 2, i)            \
    X(S16, s16, 2, i)            \
    X(S32, s32, 4, i)            \
    X(REAL, real, 6, f)          \
    X(SINGLE, single, 4, f)      \
    X(DOUBLE, double, 8, f)      \
    X(EXTENDED, extended, 10, x) \
    X(COMP, comp, 8, x)

typedef enum {
#define X(NAME, name, bytes, kind) DATA_##NAME,
    DATA_TYPES(X)
#undef X
        DATA_TYPE_COUNT
} DataType;

typedef struct {
    const char *name;
    uint8_t size;
    char kind;
} DataTypeInfo;

extern const DataTypeInfo data_types[DATA_TYPE_COUNT];

// The type that holds any float of a value kind exactly.
static inline DataType data_for_float_kind(char kind) {
    return kind == 'f' ? DATA_DOUBLE : DATA_EXTENDED;
}

typedef enum {
#define OPCODE(name, ...) OP_##name,
#define TYPED OPCODE
#define UNARY OPCODE
#define BINARY OPCODE
#define CHECKED_UNARY OPCODE
#define CHECKED_BINARY OPCODE
#define MEMORY OPCODE
#include "pcode/opcodes.def"
    OPCODE_COUNT
} Opcode;

// Of integers.
static inline bool is_comparison(int op) {
    return op >= OP_EQ && op <= OP_GE;
}

static inline bool runs_machine_code(int op) {
    return op == OP_ASM || op == OP_ASM_FUNCTION;
}

typedef enum { FORM_SPECIAL, FORM_TYPED, FORM_PURE, FORM_CHECKED, FORM_MEMORY } OpcodeForm;

typedef struct {
    const char *name;
    const char *operands;
    const char *pops;     // for FORM_MEMORY, the shape: each letter is an 'i'
    const char *function; // in src/ops, for FORM_PURE, FORM_CHECKED and FORM_MEMORY
    const char *meaning;
    char pushes;
    uint8_t form;  // OpcodeForm
    uint16_t code; // a typed instruction adds its DataType
} OpcodeInfo;

extern const OpcodeInfo opcodes[OPCODE_COUNT];

typedef enum {
#define BUILTIN(NAME, ...) BUILTIN_##NAME,
#include "pcode/builtins.def"
    BUILTIN_COUNT
} Builtin;

typedef struct {
    const char *name;
    const char *parameters;
    const char *meaning;
    char result;
} BuiltinInfo;

extern const BuiltinInfo builtins[BUILTIN_COUNT];

enum {
    MAX_OPERANDS = 3,
    MAX_POPS = 5,
    SET_BYTES = 32,
    MAX_EXPRESSION_DEPTH = 256,  // values on the expression stack
    MAX_EXPRESSION_HEIGHT = 512, // instructions from a statement's root to a leaf; the compiler splits taller ones
    DEFAULT_WIDTH = INT32_MIN    // of a float that is written without one
};

typedef struct {
    Opcode op;
    DataType type;                  // of a typed instruction
    int32_t operands[MAX_OPERANDS]; // a jump is decoded to an offset in the routine's code
    uint32_t pc, next;              // where it starts and ends
    uint32_t arms;                  // where a CASE's table starts
} Instruction;

typedef struct {
    int32_t low, high;
    uint32_t target;
} CaseArm;

// A run of bytes that something else owns: P-code, but also text or a whole file.
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} Code;

bool code_starts_with(Code code, const char *prefix);

static inline Code code_copy(Arena *arena, const void *bytes, size_t size) {
    return (Code){arena_copy(arena, bytes, size), (uint32_t)size};
}

static inline bool code_equal(Code a, Code b) {
    return a.size == b.size && (a.size == 0 || __builtin_memcmp(a.bytes, b.bytes, a.size) == 0);
}

// Codes from PCODE_ESCAPE up take two bytes: PCODE_ESCAPE, then the rest.
enum { PCODE_ESCAPE = 255 };

// Pass type 0 for an instruction that is not typed.
static inline void pcode_put_opcode(Buffer *out, Opcode op, DataType type) {
    unsigned code = opcodes[op].code + type;
    if (code >= PCODE_ESCAPE) {
        buffer_byte(out, PCODE_ESCAPE);
        code -= PCODE_ESCAPE;
    }
    buffer_byte(out, (uint8_t)code);
}

// Returns false if the bytes at `pc` are not one whole instruction.
bool pcode_decode(Code code, uint32_t pc, Instruction *instruction);
// Reads the arm at *cursor, which starts as instruction->arms, and moves the cursor on.
bool pcode_case_arm(Code code, const Instruction *instruction, uint32_t *cursor, CaseArm *arm);
// The last instruction of the statement at `pc`. Its `next` is 0 if the bytes end before the statement does.
Instruction pcode_statement_end(Code code, uint32_t pc);

static inline bool pcode_transfers_control(Opcode op) {
    return op == OP_JUMP || op == OP_CASE || op == OP_RETURN || op == OP_RETURN_VALUE;
}

// For qsort and bsearch, on pcs or addresses, or on structures that start with one.
int pcode_compare_pcs(const void *left, const void *right);
#define FIND_BY_PC(items, count, pc) bsearch(&(uint32_t){pc}, items, count, sizeof *(items), pcode_compare_pcs)

// The kinds that an instruction pops, deepest first, and the one it pushes, with types and built-ins resolved.
void pcode_pops(const Instruction *instruction, char kinds[MAX_POPS + 1]);
char pcode_pushes(const Instruction *instruction);

// LEB128, also used by the image's tables. The readers return false at the end of the bytes or past 32 bits.
bool pcode_read_unsigned(Code code, uint32_t *cursor, uint32_t *value);
bool pcode_read_signed(Code code, uint32_t *cursor, int32_t *value);
void pcode_put_unsigned(Buffer *out, uint32_t value);
void pcode_put_signed(Buffer *out, int32_t value);
// Overwrites `width` bytes with a padded LEB128, signed or not. The value must fit in 7 * width bits.
void pcode_patch(uint8_t *at, int32_t value, unsigned width);

#endif
