// Bytes to instructions: the 8086's, the 286's and the 386's, as far as real mode has them.
#include "x86/instruction.h"

// How an operand is coded, where it is not simply an X86Operand.
enum {
    RM = AT_KINDS, // the ModR/M byte's register or memory
    MEM,           // the same, but it must be memory
    REG,           // the ModR/M byte's middle field
    SEG,
    LOW_REG, // in the opcode
    MID_SEG,
    ACC,
    COUNT, // CL
    ONE,
    IMM,
    IMM8, // sign-extended
    IMM16,
    SHORT_JUMP,
    NEAR_JUMP,
    FAR_JUMP,
    ABSOLUTE
};

enum { WORDS, BYTES, BY_LOW_BIT }; // the width
enum { GROUP = X86_INVALID + 1 };  // the middle field chooses the operation

typedef struct {
    bool is_defined;
    uint8_t operation, size, target, source, detail;
} Row;

// clang-format off
#define ROW(operation, ...) {true, X86_##operation, __VA_ARGS__}
#define GROUP_ROW(...) {true, GROUP, __VA_ARGS__}
#define PAIR(code, operation, ...) [(code) ... (code) + 1] = ROW(operation, BY_LOW_BIT, __VA_ARGS__)
#define ARITHMETIC(code, operation) \
    PAIR(code, operation, RM, REG), PAIR((code) + 2, operation, REG, RM), PAIR((code) + 4, operation, ACC, IMM)
#define PUSH(source) ROW(MOV, WORDS, AT_STACK, source)
#define POP(target) ROW(MOV, WORDS, target, AT_STACK)
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static const Row first_rows[256] = {
    ARITHMETIC(0x00, ADD), ARITHMETIC(0x08, OR), ARITHMETIC(0x10, ADC), ARITHMETIC(0x18, SBB),
    ARITHMETIC(0x20, AND), ARITHMETIC(0x28, SUB), ARITHMETIC(0x30, XOR), ARITHMETIC(0x38, CMP),
    [0x06] = PUSH(MID_SEG), [0x0E] = PUSH(MID_SEG), [0x16] = PUSH(MID_SEG), [0x1E] = PUSH(MID_SEG),
    [0x07] = POP(MID_SEG), [0x17] = POP(MID_SEG), [0x1F] = POP(MID_SEG),
    [0x27] = ROW(DAA, BYTES), [0x2F] = ROW(DAS, BYTES), [0x37] = ROW(AAA, BYTES), [0x3F] = ROW(AAS, BYTES),
    [0x40 ... 0x47] = ROW(INC, WORDS, LOW_REG), [0x48 ... 0x4F] = ROW(DEC, WORDS, LOW_REG),
    [0x50 ... 0x57] = PUSH(LOW_REG), [0x58 ... 0x5F] = POP(LOW_REG),
    [0x60] = ROW(PUSHA, WORDS), [0x61] = ROW(POPA, WORDS), [0x62] = ROW(BOUND, WORDS, REG, MEM),
    [0x68] = PUSH(IMM), [0x69] = ROW(IMUL_BY, WORDS, REG, RM, IMM),
    [0x6A] = PUSH(IMM8), [0x6B] = ROW(IMUL_BY, WORDS, REG, RM, IMM8),
    PAIR(0x6C, MOV, AT_DI, AT_PORT_DX), PAIR(0x6E, MOV, AT_PORT_DX, AT_SI),
    [0x70 ... 0x7F] = ROW(JUMP_IF, WORDS, AT_NOTHING, SHORT_JUMP),
    [0x80 ... 0x82] = GROUP_ROW(BY_LOW_BIT, RM, IMM), [0x83] = GROUP_ROW(WORDS, RM, IMM8),
    PAIR(0x84, TEST, RM, REG), PAIR(0x86, XCHG, RM, REG), PAIR(0x88, MOV, RM, REG), PAIR(0x8A, MOV, REG, RM),
    [0x8C] = ROW(MOV, WORDS, RM, SEG), [0x8D] = ROW(LEA, WORDS, REG, MEM), [0x8E] = ROW(MOV, WORDS, SEG, RM),
    [0x8F] = POP(RM), [0x90] = ROW(NOP, WORDS), [0x91 ... 0x97] = ROW(XCHG, WORDS, ACC, LOW_REG),
    [0x98] = ROW(CBW, WORDS), [0x99] = ROW(CWD, WORDS), [0x9A] = ROW(CALL_FAR, WORDS, AT_NOTHING, FAR_JUMP),
    [0x9B] = ROW(NOP, WORDS), [0x9C] = PUSH(AT_FLAGS), [0x9D] = POP(AT_FLAGS),
    [0x9E] = ROW(SAHF, BYTES), [0x9F] = ROW(LAHF, BYTES),
    PAIR(0xA0, MOV, ACC, ABSOLUTE), PAIR(0xA2, MOV, ABSOLUTE, ACC),
    PAIR(0xA4, MOV, AT_DI, AT_SI), PAIR(0xA6, CMP, AT_SI, AT_DI), PAIR(0xA8, TEST, ACC, IMM),
    PAIR(0xAA, MOV, AT_DI, ACC), PAIR(0xAC, MOV, ACC, AT_SI), PAIR(0xAE, CMP, ACC, AT_DI),
    [0xB0 ... 0xB7] = ROW(MOV, BYTES, LOW_REG, IMM), [0xB8 ... 0xBF] = ROW(MOV, WORDS, LOW_REG, IMM),
    [0xC0 ... 0xC1] = GROUP_ROW(BY_LOW_BIT, RM, IMM8),
    [0xC2] = ROW(RET, WORDS, AT_NOTHING, IMM16), [0xC3] = ROW(RET, WORDS),
    [0xC4] = ROW(LOAD_FAR, WORDS, REG, MEM, ES), [0xC5] = ROW(LOAD_FAR, WORDS, REG, MEM, DS), PAIR(0xC6, MOV, RM, IMM),
    [0xC8] = ROW(ENTER, WORDS, AT_NOTHING, IMM16), [0xC9] = ROW(LEAVE, WORDS),
    [0xCA] = ROW(RET_FAR, WORDS, AT_NOTHING, IMM16), [0xCB] = ROW(RET_FAR, WORDS),
    [0xCC] = ROW(INT, BYTES), [0xCD] = ROW(INT, BYTES, AT_NOTHING, IMM), [0xCE] = ROW(INTO, BYTES),
    [0xCF] = ROW(IRET, WORDS),
    [0xD0 ... 0xD1] = GROUP_ROW(BY_LOW_BIT, RM, ONE), [0xD2 ... 0xD3] = GROUP_ROW(BY_LOW_BIT, RM, COUNT),
    [0xD4] = ROW(AAM, BYTES, AT_NOTHING, IMM), [0xD5] = ROW(AAD, BYTES, AT_NOTHING, IMM), [0xD6] = ROW(SALC, BYTES),
    [0xD7] = ROW(MOV, BYTES, ACC, AT_TABLE), [0xD8 ... 0xDF] = ROW(ESCAPE, WORDS, REG, RM),
    [0xE0] = ROW(LOOPNE, WORDS, AT_NOTHING, SHORT_JUMP), [0xE1] = ROW(LOOPE, WORDS, AT_NOTHING, SHORT_JUMP),
    [0xE2] = ROW(LOOP, WORDS, AT_NOTHING, SHORT_JUMP), [0xE3] = ROW(JCXZ, WORDS, AT_NOTHING, SHORT_JUMP),
    PAIR(0xE4, MOV, ACC, AT_PORT), PAIR(0xE6, MOV, AT_PORT, ACC),
    [0xE8] = ROW(CALL, WORDS, AT_NOTHING, NEAR_JUMP), [0xE9] = ROW(JMP, WORDS, AT_NOTHING, NEAR_JUMP),
    [0xEA] = ROW(JMP_FAR, WORDS, AT_NOTHING, FAR_JUMP), [0xEB] = ROW(JMP, WORDS, AT_NOTHING, SHORT_JUMP),
    PAIR(0xEC, MOV, ACC, AT_PORT_DX), PAIR(0xEE, MOV, AT_PORT_DX, ACC),
    [0xF4] = ROW(HLT, WORDS), [0xF5] = ROW(CMC, WORDS), [0xF6 ... 0xF7] = GROUP_ROW(BY_LOW_BIT),
    [0xF8 ... 0xF9] = ROW(SET_CARRY, WORDS), [0xFA ... 0xFB] = ROW(SET_INTERRUPTS, WORDS),
    [0xFC ... 0xFD] = ROW(SET_DIRECTION, WORDS), [0xFE ... 0xFF] = GROUP_ROW(BY_LOW_BIT)};

// After 0Fh.
static const Row second_rows[256] = {
    [0x01] = GROUP_ROW(WORDS), [0x80 ... 0x8F] = ROW(JUMP_IF, WORDS, AT_NOTHING, NEAR_JUMP),
    [0x90 ... 0x9F] = ROW(SET_IF, BYTES, RM),
    [0xA0] = PUSH(MID_SEG), [0xA1] = POP(MID_SEG), [0xA8] = PUSH(MID_SEG), [0xA9] = POP(MID_SEG),
    [0xA3] = ROW(BT, WORDS, RM, REG), [0xAB] = ROW(BTS, WORDS, RM, REG),
    [0xB3] = ROW(BTR, WORDS, RM, REG), [0xBB] = ROW(BTC, WORDS, RM, REG), [0xBA] = GROUP_ROW(WORDS, RM, IMM8),
    [0xA4] = ROW(SHLD, WORDS, RM, REG, IMM8), [0xA5] = ROW(SHLD, WORDS, RM, REG, COUNT),
    [0xAC] = ROW(SHRD, WORDS, RM, REG, IMM8), [0xAD] = ROW(SHRD, WORDS, RM, REG, COUNT),
    [0xAF] = ROW(IMUL_INTO, WORDS, REG, RM), [0xB2] = ROW(LOAD_FAR, WORDS, REG, MEM, SS),
    [0xB4] = ROW(LOAD_FAR, WORDS, REG, MEM, FS), [0xB5] = ROW(LOAD_FAR, WORDS, REG, MEM, GS),
    [0xB6] = ROW(ZERO_BYTE, WORDS, REG, RM), [0xB7] = ROW(ZERO_WORD, WORDS, REG, RM),
    [0xBE] = ROW(SIGN_BYTE, WORDS, REG, RM), [0xBF] = ROW(SIGN_WORD, WORDS, REG, RM),
    [0xBC] = ROW(BSF, WORDS, REG, RM), [0xBD] = ROW(BSR, WORDS, REG, RM), [0xC8 ... 0xCF] = ROW(BSWAP, WORDS, LOW_REG),
    [0xFF] = ROW(EXIT, BYTES, AT_NOTHING, IMM)};

static const Row unary_rows[8] = {
    ROW(TEST, BY_LOW_BIT, RM, IMM), ROW(TEST, BY_LOW_BIT, RM, IMM), ROW(NOT, BY_LOW_BIT, RM), ROW(NEG, BY_LOW_BIT, RM),
    ROW(MUL, BY_LOW_BIT, AT_NOTHING, RM), ROW(IMUL, BY_LOW_BIT, AT_NOTHING, RM),
    ROW(DIV, BY_LOW_BIT, AT_NOTHING, RM), ROW(IDIV, BY_LOW_BIT, AT_NOTHING, RM)};

static const Row indirect_rows[8] = {
    ROW(INC, BY_LOW_BIT, RM), ROW(DEC, BY_LOW_BIT, RM),
    ROW(CALL, WORDS, AT_NOTHING, RM), ROW(CALL_FAR, WORDS, AT_NOTHING, MEM),
    ROW(JMP, WORDS, AT_NOTHING, RM), ROW(JMP_FAR, WORDS, AT_NOTHING, MEM), PUSH(RM)};
// clang-format on

enum { SECOND_TABLE = 0x0F, NO_OVERRIDE = SEGMENT_REGISTERS };

typedef struct {
    const uint8_t *next;
    X86Instruction instruction;
    uint8_t opcode, modrm, override;
    bool has_wide_data, is_valid;
} Reader;

static uint32_t take(Reader *reader, unsigned size) {
    uint32_t value = 0;
    __builtin_memcpy(&value, reader->next, size);
    reader->next += size;
    return value;
}

static uint32_t take_signed_byte(Reader *reader) {
    return (uint32_t)load_s8(reader->next++);
}

static bool take_prefix(Reader *reader, uint8_t byte) {
    switch (byte) {
    case 0x26:
    case 0x2E:
    case 0x36:
    case 0x3E: reader->override = byte >> 3 & 3; return true;
    case 0x64:
    case 0x65: reader->override = FS + (byte & 1); return true;
    case 0x66: return reader->has_wide_data = true;
    case 0x67: return reader->instruction.has_wide_address = true;
    case 0xF2:
    case 0xF3: reader->instruction.repeat = WHILE_UNEQUAL + (byte & 1); return true;
    case 0x9B: return (reader->next[1] & 0xF8) == 0xD8; // a WAIT that has nothing to wait for
    default: return byte == 0xF0;                       // LOCK
    }
}

// Programs built with the emulator library hold INT 34h..3Dh for WAIT and the escapes. Returns the true opcode.
static uint8_t unemulated(Reader *reader) {
    enum { INT = 0xCD, FIRST = 0x34, OVERRIDDEN = 0x3C, WAIT = 0x3D, ESCAPE = 0xD8 };
    uint8_t opcode = (uint8_t)take(reader, 1), vector = *reader->next;
    if (opcode != INT || vector < FIRST || vector > WAIT) return opcode;
    reader->next++;
    if (vector != OVERRIDDEN) return vector == WAIT ? 0x9B : ESCAPE + vector - FIRST;
    reader->override = DS - (*reader->next >> 6);
    return ESCAPE | (take(reader, 1) & 7);
}

static void take_narrow_address(Reader *reader, unsigned mode, unsigned code) {
    static const uint8_t bases[] = {BX, BX, BP, BP, SI, DI, BP, BX}, indexes[] = {SI, DI, SI, DI};
    X86Instruction *instruction = &reader->instruction;
    bool is_absolute = mode == 0 && code == 6;
    if (!is_absolute) instruction->base = bases[code];
    if (code < sizeof indexes) instruction->index = indexes[code];
    if (mode || is_absolute) instruction->displacement = mode == 1 ? take_signed_byte(reader) : take(reader, 2);
}

static void take_wide_address(Reader *reader, unsigned mode, unsigned code) {
    X86Instruction *instruction = &reader->instruction;
    if (code == SP) {
        uint32_t scaled = take(reader, 1);
        instruction->scale = scaled >> 6;
        if ((scaled >> 3 & 7) != SP) instruction->index = scaled >> 3 & 7;
        code = scaled & 7;
    }
    bool is_absolute = mode == 0 && code == BP;
    if (!is_absolute) instruction->base = code;
    if (mode || is_absolute) instruction->displacement = mode == 1 ? take_signed_byte(reader) : take(reader, 4);
}

static bool names_memory(const Reader *reader) {
    return reader->modrm >> 6 != 3;
}

static void take_modrm(Reader *reader) {
    X86Instruction *instruction = &reader->instruction;
    reader->modrm = (uint8_t)take(reader, 1);
    if (!names_memory(reader)) return;
    (instruction->has_wide_address ? take_wide_address : take_narrow_address)(reader, reader->modrm >> 6,
                                                                              reader->modrm & 7);
    if (instruction->base == BP || instruction->base == SP) instruction->segment = SS;
}

static Row row_in_group(const Reader *reader, Row row, bool is_second) {
    unsigned field = reader->modrm >> 3 & 7, opcode = reader->opcode;
    if (is_second && opcode == 0x01) return field == 4 ? (Row)ROW(SMSW, WORDS, RM) : (Row){0};
    if (opcode == 0xFE && field > 1) return (Row){0};
    if (opcode >= 0xF6) return (opcode >= 0xFE ? indirect_rows : unary_rows)[field];
    row.is_defined = !is_second || field >= 4;
    row.operation = is_second ? X86_BT + field - 4 : opcode < 0xC0 ? X86_ADD + field : X86_ROL + field;
    return row;
}

static uint32_t take_constant(Reader *reader, unsigned coding) {
    X86Instruction *instruction = &reader->instruction;
    if (coding == ONE) return 1;
    if (coding == SHORT_JUMP) return take_signed_byte(reader);
    if (coding == IMM8) return take_signed_byte(reader) & UINT32_MAX >> (32 - 8 * instruction->width);
    uint32_t value = take(reader, coding == IMM16 ? 2 : instruction->width);
    if (coding == FAR_JUMP || instruction->operation == X86_ENTER)
        instruction->displacement = take(reader, coding == FAR_JUMP ? 2 : 1);
    return value;
}

// Returns the X86Operand.
static uint8_t take_operand(Reader *reader, unsigned coding, uint8_t *number) {
    X86Instruction *instruction = &reader->instruction;
    uint8_t memory = instruction->has_wide_address ? AT_WIDE_MEMORY : AT_MEMORY;
    if (coding == AT_PORT) instruction->constant = take(reader, 1);
    if (coding < AT_KINDS) return coding;
    switch (coding) {
    case MEM: reader->is_valid &= names_memory(reader); return memory;
    case RM: *number = reader->modrm & 7; return names_memory(reader) ? memory : AT_REGISTER;
    case REG: *number = reader->modrm >> 3 & 7; return AT_REGISTER;
    case LOW_REG: *number = reader->opcode & 7; return AT_REGISTER;
    case ACC:
    case COUNT: *number = coding == ACC ? AX : CX; return AT_REGISTER;
    case SEG:
    case MID_SEG:
        *number = (coding == SEG ? reader->modrm : reader->opcode) >> 3 & 7;
        reader->is_valid &= *number < SEGMENT_REGISTERS && (*number != CS || number == &instruction->source_register);
        return AT_SEGMENT;
    case ABSOLUTE: instruction->displacement = take(reader, instruction->has_wide_address ? 4 : 2); return memory;
    default: instruction->constant = take_constant(reader, coding); return AT_CONSTANT;
    }
}

static bool has_modrm(Row row) {
    return row.operation == GROUP || row.target == RM || row.source == RM || row.source == MEM;
}

static void take_operands(Reader *reader, Row row) {
    X86Instruction *instruction = &reader->instruction;
    bool is_byte = row.size == BYTES || (row.size == BY_LOW_BIT && !(reader->opcode & 1));
    bool is_selector = row.target == SEG || (row.source == SEG && names_memory(reader));
    instruction->operation = row.operation;
    instruction->width = is_byte ? 1 : reader->has_wide_data && !is_selector ? 4 : 2;
    instruction->target = take_operand(reader, row.target, &instruction->target_register);
    instruction->source = take_operand(reader, row.source, &instruction->source_register);
    instruction->detail = row.operation == X86_LOAD_FAR ? row.detail : reader->opcode & 15;
    if (row.detail == IMM || row.detail == IMM8) instruction->constant = take_constant(reader, row.detail);
    if (row.operation == X86_INT && !row.source) instruction->constant = 3;
    // Waiting for the register's old value would chain each turn of a loop to the last.
    if ((row.operation == X86_XOR || row.operation == X86_SUB) && instruction->target == AT_REGISTER &&
        instruction->source == AT_REGISTER && instruction->target_register == instruction->source_register)
        instruction->operation = X86_CLEAR;
    bool is_string = row.target == AT_SI || row.target == AT_DI || row.source == AT_SI || row.source == AT_DI;
    if (!is_string) instruction->repeat = ONCE;
    if (reader->override != NO_OVERRIDE) instruction->segment = reader->override;
}

X86Instruction x86_decode(const uint8_t *bytes, uint16_t ip) {
    Reader reader = {.next = bytes,
                     .instruction = {.ip = ip, .segment = DS, .base = NO_REGISTER, .index = NO_REGISTER},
                     .override = NO_OVERRIDE};
    X86Instruction *instruction = &reader.instruction;
    while (reader.next < bytes + LONGEST_INSTRUCTION && take_prefix(&reader, *reader.next)) reader.next++;
    reader.opcode = unemulated(&reader);
    bool is_second = reader.opcode == SECOND_TABLE;
    if (is_second) reader.opcode = (uint8_t)take(&reader, 1);
    Row row = (is_second ? second_rows : first_rows)[reader.opcode];
    if (has_modrm(row)) take_modrm(&reader);
    if (row.operation == GROUP) row = row_in_group(&reader, row, is_second);
    reader.is_valid = row.is_defined;
    take_operands(&reader, row);
    instruction->length = (uint8_t)(reader.next - bytes);
    if (row.source == SHORT_JUMP || row.source == NEAR_JUMP)
        instruction->constant = far_offset(instruction->constant + x86_next_ip(instruction));
    if (reader.is_valid && instruction->length <= LONGEST_INSTRUCTION) return *instruction;
    return (X86Instruction){.ip = ip, .length = instruction->length, .operation = X86_INVALID, .width = 2};
}
