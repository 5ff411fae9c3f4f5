// Reaching an instruction's operands. A quick handler fixes every field of the Turn but the pointers, so that these
// functions fold to a few host instructions; x86_execute uses the same ones with nothing fixed.
#ifndef MPA_X86_OPERANDS_H
#define MPA_X86_OPERANDS_H

#include "x86/core.h"

// One execution of an instruction.
typedef struct {
    X86Core *core;
    X86Registers *r;
    const X86Instruction *instruction;
    uint8_t *memory; // the block, for a quick turn
    bool is_quick;   // its bytes are known to have no marks
    unsigned width;
    X86Operand target, source;
} Turn;

OP Turn slow_turn(X86Core *core, const X86Instruction *instruction) {
    return (Turn){core,  &core->cpu.registers, instruction,         NULL,
                  false, instruction->width,   instruction->target, instruction->source};
}

OP unsigned bits_of(unsigned width) {
    return 8 * width;
}
OP uint32_t mask_of(unsigned width) {
    return UINT32_MAX >> (32 - bits_of(width));
}
OP int64_t signed_value(uint64_t value, unsigned width) {
    return (int64_t)(value << (64 - bits_of(width))) >> (64 - bits_of(width));
}

enum { AH = 4 };

OP uint32_t get_register(const X86Registers *r, unsigned number, unsigned width) {
    if (width == 1) return ((const uint8_t *)&r->low[number & 3])[number >> 2];
    return width == 2 ? r->low[number] : r->low[number] | r->high[number] << 16;
}

OP void set_register(X86Registers *r, unsigned number, unsigned width, uint32_t value) {
    if (width == 1) {
        uint32_t *word = &r->low[number & 3], mask = number & AH ? 0xFF00 : 0xFF;
        *word = (*word & ~mask) | ((value & 0xFF) * 0x101 & mask);
        return;
    }
    r->low[number] = (uint16_t)value;
    if (width == 4) r->high[number] = value >> 16;
}

OP void add_to_word(X86Registers *r, unsigned number, uint32_t amount) {
    r->low[number] = (uint16_t)(r->low[number] + amount);
}

// The offset that a ModR/M byte names.
OP uint32_t effective_address(Turn turn, X86Operand kind) {
    const X86Instruction *in = turn.instruction;
    if (kind == AT_MEMORY) return (uint16_t)(turn.r->low[in->base] + turn.r->low[in->index] + in->displacement);
    return get_register(turn.r, in->base, 4) + (get_register(turn.r, in->index, 4) << in->scale) + in->displacement;
}

// Offsets have 16 bits, as real mode's limit demands.
OP uint32_t linear_of(Turn turn, X86Operand kind, bool is_target) {
    const X86Registers *r = turn.r;
    switch (kind) {
    case AT_STACK: return r->base[SS] + (uint16_t)(r->low[SP] - (is_target ? turn.width : 0));
    case AT_DI: return r->base[ES] + r->low[DI];
    case AT_SI: return r->base[turn.instruction->segment] + r->low[SI];
    case AT_TABLE: return r->base[turn.instruction->segment] + (uint16_t)(r->low[BX] + (uint8_t)r->low[AX]);
    default: return r->base[turn.instruction->segment] + (uint16_t)effective_address(turn, kind);
    }
}

OP void advance(Turn turn, X86Operand kind, bool is_target) {
    if (kind == AT_STACK) add_to_word(turn.r, SP, is_target ? -turn.width : turn.width);
    if (kind == AT_SI || kind == AT_DI) add_to_word(turn.r, kind == AT_SI ? SI : DI, turn.r->direction * turn.width);
}

OP uint32_t load_at(Turn turn, uint32_t linear, unsigned width) {
    return turn.is_quick ? x86_load_plain(turn.memory + linear, width) : x86_load(turn.core, linear, width);
}

OP void store_at(Turn turn, uint32_t linear, uint32_t value) {
    if (turn.is_quick)
        __builtin_memcpy(turn.memory + linear, &value, turn.width);
    else
        x86_write(turn.core, linear, &value, turn.width);
}

OP uint32_t port_of(Turn turn, X86Operand kind) {
    return kind == AT_PORT ? turn.instruction->constant : turn.r->low[DX];
}

OP uint32_t get_operand(Turn turn, X86Operand kind, unsigned number) {
    switch (kind) {
    case AT_NOTHING: return 0;
    case AT_REGISTER: return get_register(turn.r, number, turn.width);
    case AT_CONSTANT: return turn.instruction->constant;
    case AT_SEGMENT: return turn.r->segment[number];
    case AT_FLAGS: return x86_flags(turn.r);
    case AT_PORT:
    case AT_PORT_DX: return x86_input(turn.core, port_of(turn, kind), turn.width);
    default: return load_at(turn, linear_of(turn, kind, false), turn.width);
    }
}

OP uint32_t take_source(Turn turn) {
    uint32_t value = get_operand(turn, turn.source, turn.instruction->source_register);
    advance(turn, turn.source, false);
    return value;
}

OP uint32_t get_target(Turn turn) {
    return get_operand(turn, turn.target, turn.instruction->target_register);
}

OP void load_segment(Turn turn, unsigned number, uint32_t value) {
    if (number == SS && (uint16_t)value != turn.r->segment[SS]) turn.core->last_stack = x86_stack_top(turn.r);
    x86_set_segment(turn.core, number, (uint16_t)value);
}

OP void set_target(Turn turn, uint32_t value) {
    switch (turn.target) {
    case AT_REGISTER: set_register(turn.r, turn.instruction->target_register, turn.width, value); break;
    case AT_SEGMENT: load_segment(turn, turn.instruction->target_register, value); break;
    case AT_FLAGS: x86_set_flags(turn.r, value); break;
    case AT_PORT:
    case AT_PORT_DX: x86_output(turn.core, port_of(turn, turn.target), turn.width, value); break;
    default: {
        uint32_t linear = linear_of(turn, turn.target, true);
        advance(turn, turn.target, true); // first, because the store might be to any register for all that cc knows
        store_at(turn, linear, value);
    }
    }
}

OP void push(Turn turn, uint32_t value) {
    turn.target = AT_STACK;
    set_target(turn, value);
}

OP uint32_t pop(Turn turn) {
    turn.source = AT_STACK;
    return take_source(turn);
}

#endif
