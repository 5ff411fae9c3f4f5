// A decoded x86 instruction. Operands carry most of the variety: PUSH is a MOV to the stack, LODSB a MOV from DS:SI,
// and OUT a MOV to a port.
#ifndef MPA_X86_INSTRUCTION_H
#define MPA_X86_INSTRUCTION_H

#include "x86/cpu.h"

// clang-format off
// Each of these is `perform_NAME` in operations.h. The first sixteen are in the order of their codes.
#define EACH_PLAIN_OPERATION(X) \
    X(ADD) X(OR) X(ADC) X(SBB) X(AND) X(SUB) X(XOR) X(CMP) X(ROL) X(ROR) X(RCL) X(RCR) X(SHL) X(SHR) X(SAL) X(SAR) \
    X(MOV) X(TEST) X(INC) X(DEC) X(NOT) X(NEG) X(XCHG) X(LEA) X(LOAD_FAR) X(MUL) X(IMUL) X(IMUL_INTO) X(IMUL_BY) \
    X(ZERO_BYTE) X(ZERO_WORD) X(SIGN_BYTE) X(SIGN_WORD) X(CBW) X(CWD) X(SET_CARRY) X(CMC) X(SET_DIRECTION) X(LEAVE) \
    X(SHLD) X(SHRD) X(SAHF) X(CLEAR) X(NOP)

#define X86_OPERATION(NAME) X86_##NAME,
typedef enum {
    EACH_PLAIN_OPERATION(X86_OPERATION)
    X86_DIV, X86_IDIV, X86_DAA, X86_DAS, X86_AAA, X86_AAS, X86_AAM, X86_AAD, X86_SALC, X86_LAHF,
    X86_SET_INTERRUPTS, X86_PUSHA, X86_POPA, X86_ENTER, X86_BOUND, X86_BT, X86_BTS, X86_BTR, X86_BTC, X86_BSF, X86_BSR,
    X86_SET_IF, X86_BSWAP, X86_SMSW, X86_ESCAPE, X86_INTO,
    X86_JUMP_IF, X86_LOOPNE, X86_LOOPE, X86_LOOP, X86_JCXZ,
    // Control never goes straight on after the rest.
    X86_JMP, X86_JMP_FAR, X86_CALL, X86_CALL_FAR, X86_RET, X86_RET_FAR, X86_INT, X86_IRET, X86_HLT, X86_EXIT,
    X86_INVALID
} X86Operation;
// clang-format on

typedef enum {
    AT_NOTHING,
    AT_REGISTER,
    AT_CONSTANT,
    AT_SEGMENT,
    AT_FLAGS,
    AT_PORT,
    AT_PORT_DX,
    // The rest are in memory.
    AT_MEMORY,
    AT_WIDE_MEMORY, // after prefix 67h
    AT_STACK,
    AT_SI,
    AT_DI,
    AT_TABLE, // BX + AL
    AT_KINDS
} X86Operand;

enum { ONCE, WHILE_UNEQUAL, WHILE_EQUAL };
enum { LONGEST_INSTRUCTION = 15 };

typedef struct {
    uint32_t constant;     // an immediate operand, a port, or a jump's target
    uint32_t displacement; // of a memory operand; or the second immediate of ENTER or a far jump
    uint16_t ip;
    uint8_t length;
    uint8_t operation;                        // X86Operation
    uint8_t width;                            // bytes: 1, 2 or 4
    uint8_t target, source;                   // X86Operand
    uint8_t target_register, source_register; // as the instruction codes them
    uint8_t segment, base, index, scale;
    uint8_t detail; // a condition, a flag's value, a segment register, or an escape's opcode
    uint8_t repeat;
    bool has_wide_address;
} X86Instruction;

// `bytes` has at least twice LONGEST_INSTRUCTION. What is no instruction decodes as X86_INVALID.
X86Instruction x86_decode(const uint8_t *bytes, uint16_t ip);

OP bool x86_goes_on(const X86Instruction *instruction) {
    return instruction->operation < X86_JMP;
}

OP uint32_t x86_next_ip(const X86Instruction *instruction) {
    return (uint16_t)(instruction->ip + instruction->length);
}

#endif
