// The built-in assembler's own tokens, and the values of its expressions.
#ifndef MPA_COMPILER_ASM_OPERAND_H
#define MPA_COMPILER_ASM_OPERAND_H

#include "compiler/asm/code.h"

// The reserved words of operands. The registers of each kind are in the order of their numbers.
// clang-format off
#define ASM_WORDS(X) \
    X(AL) X(CL) X(DL) X(BL) X(AH) X(CH) X(DH) X(BH) X(AX) X(CX) X(DX) X(BX) X(SP) X(BP) X(SI) X(DI) \
    X(ES) X(CS) X(SS) X(DS) X(ST) X(BYTE) X(WORD) X(DWORD) X(QWORD) X(TBYTE) X(NEAR) X(FAR) \
    X(AND) X(OR) X(XOR) X(NOT) X(MOD) X(SHL) X(SHR) X(HIGH) X(LOW) X(OFFSET) X(SEG) X(TYPE) X(PTR)

typedef enum {
    WORD_NONE,
#define X(NAME) WORD_##NAME,
    ASM_WORDS(X)
#undef X
    WORD_COUNT
} AsmWord;
// clang-format on

// What TYPE gives for things that are not data.
enum { SIZE_SEGMENT = 0xFFF0, SIZE_SHORT = 0xFFFD, SIZE_FAR = 0xFFFE, SIZE_NEAR = 0xFFFF };

enum { INDEX_BX = 1, INDEX_BP = 2, INDEX_SI = 4, INDEX_DI = 8 };

// What a dot after an operand makes visible: neither, or one of these.
typedef struct {
    const Type *record;
    const Module *unit;
} Members;

typedef struct {
    Address address; // for ST, its number
    uint32_t size;   // 0 if it is not known
    AsmWord reg;     // if it is a register and nothing else
    AsmWord segment; // that overrides the usual one
    uint8_t indexes;
    bool is_memory;
    bool is_segment_part; // of the address, as SEG gives it
    Code text;            // if it is a string and nothing else
    Members members;
    Extent extent;
} Operand;

// The state of one `asm` statement. The token itself is the lexer's: a line's end or a comment is a semicolon there.
typedef struct {
    Compiler *c;
    Stretch *out;
    AsmWord word;    // that the token is
    Scope labels;    // those that start with @
    Members members; // that the last dot has made visible
} AsmParser;

static inline bool is_register(AsmWord word) {
    return word >= WORD_AL && word <= WORD_ST;
}
static inline bool is_segment_register(AsmWord word) {
    return word >= WORD_ES && word <= WORD_DS;
}
static inline bool is_immediate(const Operand *operand) {
    return !operand->reg && !operand->is_memory && !operand->indexes;
}
static inline bool is_plain_number(const Operand *operand) {
    return is_immediate(operand) && operand->address.base == BASE_NONE;
}
static inline bool is_within(const Operand *operand, int32_t low, int32_t high) {
    return operand->address.value >= low && operand->address.value <= high;
}
static inline void put_operand_word(Stretch *out, const Operand *operand) {
    put_address(out, operand->is_segment_part ? PIECE_SEGMENT : PIECE_OFFSET, operand->address);
}

// scanner.c
void asm_advance(AsmParser *p);
bool asm_accept(AsmParser *p, TokenKind kind);
bool asm_colon_follows(const AsmParser *p);
_Noreturn void fail_asm_syntax(AsmParser *p, const char *expected);

// names.c: these stay on the identifier.
Operand named_operand(AsmParser *p);
Symbol *label_to_define(AsmParser *p);

// expressions.c
Operand parse_asm_operand(AsmParser *p);
void require_operand_within(AsmParser *p, const Operand *operand, int32_t low, int32_t high);

// encoder.c
enum { MAX_ASM_OPERANDS = 3 };
typedef struct InstructionForm InstructionForm;
const InstructionForm *find_instruction(const Name *name); // its first form, or NULL
bool is_prefix(const InstructionForm *form);
// Operands that are not there are NULL.
void encode_instruction(AsmParser *p, const InstructionForm *first, const Operand *const *operands, Extent extent);

#endif
