// The tables that describe P-code, and its decoder.
#include "pcode/pcode.h"

#include <string.h>

#define KIND_i 'i'
#define KIND_f 'f'
#define KIND_x 'x'
#define KIND_s 's'

const DataTypeInfo data_types[DATA_TYPE_COUNT] = {
#define X(NAME, name, bytes, kind) {#name, bytes, KIND_##kind},
    DATA_TYPES(X)
#undef X
};

enum {
#define OPCODE(name, ...) CODE_##name,
#define TYPED(name, ...) CODE_##name, LAST_CODE_##name = CODE_##name + DATA_TYPE_COUNT - 1,
#define UNARY OPCODE
#define BINARY OPCODE
#define CHECKED_UNARY OPCODE
#define CHECKED_BINARY OPCODE
#define MEMORY OPCODE
#include "pcode/opcodes.def"
    CODE_COUNT
};

const OpcodeInfo opcodes[OPCODE_COUNT] = {
#define ROW(name, operands, pops, function, meaning, pushes, form) \
    {#name, operands, pops, function, meaning, pushes, form, CODE_##name},
#define OPCODE(name, operands, pops, pushes, text) ROW(name, operands, pops, NULL, text, pushes, FORM_SPECIAL)
#define TYPED(name, operands, pops, pushes, text) ROW(name, operands, pops, NULL, text, pushes, FORM_TYPED)
#define UNARY(name, function, a, r, text) ROW(name, "", #a, #function, text, KIND_##r, FORM_PURE)
#define BINARY(name, function, a, b, r, text) ROW(name, "", #a #b, #function, text, KIND_##r, FORM_PURE)
#define CHECKED_UNARY(name, function, a, r, text) ROW(name, "", #a, #function, text, KIND_##r, FORM_CHECKED)
#define CHECKED_BINARY(name, function, a, b, r, text) ROW(name, "", #a #b, #function, text, KIND_##r, FORM_CHECKED)
#define MEMORY(name, function, shape, pushes, text) ROW(name, "", #shape, #function, text, pushes, FORM_MEMORY)
#include "pcode/opcodes.def"
};

const BuiltinInfo builtins[BUILTIN_COUNT] = {
#define BUILTIN(NAME, name, parameters, result, meaning) {#name, parameters, meaning, result},
#include "pcode/builtins.def"
};

static const uint8_t opcode_of_code[CODE_COUNT] = {
#define OPCODE(name, ...) [CODE_##name] = OP_##name,
#define TYPED(name, ...) [CODE_##name... LAST_CODE_##name] = OP_##name,
#define UNARY OPCODE
#define BINARY OPCODE
#define CHECKED_UNARY OPCODE
#define CHECKED_BINARY OPCODE
#define MEMORY OPCODE
#include "pcode/opcodes.def"
};

// Returns the number of bits read, or 0.
static unsigned read_groups(Code code, uint32_t *cursor, uint32_t *value) {
    *value = 0;
    for (unsigned bits = 0; bits < 35 && *cursor < code.size; bits += 7) {
        uint8_t byte = code.bytes[(*cursor)++];
        *value |= (uint32_t)(byte & 0x7F) << bits;
        if (byte < 0x80) return bits + 7;
    }
    return 0;
}

bool pcode_read_unsigned(Code code, uint32_t *cursor, uint32_t *value) {
    return read_groups(code, cursor, value) != 0;
}

bool pcode_read_signed(Code code, uint32_t *cursor, int32_t *value) {
    uint32_t groups;
    unsigned bits = read_groups(code, cursor, &groups);
    if (!bits) return false;
    unsigned spare = bits < 32 ? 32 - bits : 0;
    *value = (int32_t)(groups << spare) >> spare;
    return true;
}

void pcode_put_unsigned(Buffer *out, uint32_t value) {
    for (; value >= 0x80; value >>= 7) buffer_byte(out, (uint8_t)(value | 0x80));
    buffer_byte(out, (uint8_t)value);
}

void pcode_put_signed(Buffer *out, int32_t value) {
    for (; value < -64 || value >= 64; value >>= 7) buffer_byte(out, (uint8_t)(value | 0x80));
    buffer_byte(out, value & 0x7F);
}

void pcode_patch(uint8_t *at, int32_t value, unsigned width) {
    for (; width > 1; width--, value >>= 7) *at++ = (uint8_t)(value | 0x80);
    *at = value & 0x7F;
}

static bool read_operand(Code code, char format, uint32_t pc, uint32_t *cursor, int32_t *value) {
    switch (format) {
    case 'g':
        if (code.size - *cursor < 2) return false;
        *value = code.bytes[*cursor] | code.bytes[*cursor + 1] << 8;
        *cursor += 2;
        return true;
    case 's': return pcode_read_signed(code, cursor, value);
    case 'j':
        if (!pcode_read_signed(code, cursor, value)) return false;
        *value = (int32_t)(pc + (uint32_t)*value);
        return true;
    default: return pcode_read_unsigned(code, cursor, (uint32_t *)value);
    }
}

bool pcode_case_arm(Code code, const Instruction *instruction, uint32_t *cursor, CaseArm *arm) {
    uint32_t span;
    if (!pcode_read_signed(code, cursor, &arm->low) || !pcode_read_unsigned(code, cursor, &span)) return false;
    arm->high = (int32_t)((uint32_t)arm->low + span);
    return read_operand(code, 'j', instruction->pc, cursor, (int32_t *)&arm->target);
}

bool pcode_decode(Code code, uint32_t pc, Instruction *instruction) {
    uint32_t cursor = pc;
    if (cursor >= code.size) return false;
    unsigned number = code.bytes[cursor++];
    if (number == PCODE_ESCAPE) {
        if (cursor >= code.size) return false;
        number += code.bytes[cursor++];
    }
    if (number >= CODE_COUNT) return false;
    const OpcodeInfo *info = &opcodes[opcode_of_code[number]];
    *instruction = (Instruction){.op = opcode_of_code[number], .type = number - info->code, .pc = pc};
    for (int i = 0; info->operands[i]; i++)
        if (!read_operand(code, info->operands[i], pc, &cursor, &instruction->operands[i])) return false;
    if (instruction->op == OP_CASE) {
        instruction->arms = cursor;
        CaseArm arm;
        for (uint32_t i = 0; i < (uint32_t)instruction->operands[1]; i++)
            if (!pcode_case_arm(code, instruction, &cursor, &arm)) return false;
    }
    instruction->next = cursor;
    bool is_builtin = instruction->op == OP_BUILTIN || instruction->op == OP_BUILTIN_IO;
    return !is_builtin || (uint32_t)instruction->operands[0] < BUILTIN_COUNT;
}

static char resolve_kind(const Instruction *instruction, char kind) {
    if (kind == 't') return data_types[instruction->type].kind;
    if (kind == 'W' || kind == 'R' || kind == 'I') return 'i';
    return kind;
}

void pcode_pops(const Instruction *instruction, char kinds[MAX_POPS + 1]) {
    const char *pops = opcodes[instruction->op].pops;
    if (*pops == '*') pops = builtins[instruction->operands[0]].parameters;
    for (; *pops; pops++) *kinds++ = resolve_kind(instruction, *pops);
    *kinds = '\0';
}

char pcode_pushes(const Instruction *instruction) {
    return resolve_kind(instruction, opcodes[instruction->op].pushes);
}

Instruction pcode_statement_end(Code code, uint32_t pc) {
    for (Instruction instruction = {.next = pc}; pcode_decode(code, instruction.next, &instruction);)
        if (pcode_pushes(&instruction) == '-') return instruction;
    return (Instruction){0};
}

int pcode_compare_pcs(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

bool code_starts_with(Code code, const char *prefix) {
    size_t length = strlen(prefix);
    return code.size >= length && memcmp(code.bytes, prefix, length) == 0;
}
