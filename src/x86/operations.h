// What the common operations do. None of them can fault or jump.
#ifndef MPA_X86_OPERATIONS_H
#define MPA_X86_OPERATIONS_H

#include "x86/operands.h"

// Each bit of a ^ b ^ sum is the carry or the borrow into that bit. The carry flag is left alone.
OP uint64_t note_sum(Turn turn, uint32_t a, uint32_t b, uint64_t sum) {
    uint64_t carries = a ^ b ^ sum;
    turn.r->result = signed_value(sum, turn.width);
    turn.r->carries = carries << (63 - bits_of(turn.width)) | (carries & X86_HALF_CARRY);
    return sum;
}

OP uint32_t add(Turn turn, uint32_t a, uint32_t b, uint32_t carry) {
    uint64_t sum = note_sum(turn, a, b, (uint64_t)a + b + carry);
    turn.r->carry = (uint32_t)(sum >> bits_of(turn.width));
    return (uint32_t)sum;
}

OP uint32_t subtract(Turn turn, uint32_t a, uint32_t b, uint32_t borrow) {
    uint64_t difference = note_sum(turn, a, b, (uint64_t)a - b - borrow);
    turn.r->carry = (uint32_t)(difference >> 63);
    return (uint32_t)difference;
}

OP uint32_t note_result(Turn turn, uint32_t result, bool carry, bool overflow) {
    turn.r->result = signed_value(result, turn.width);
    turn.r->carries = (uint64_t)overflow << 63;
    turn.r->carry = carry;
    return result;
}

OP uint32_t logical(Turn turn, uint32_t result) {
    return note_result(turn, result, false, false);
}

OP bool top_bit(Turn turn, uint64_t value) {
    return value >> (bits_of(turn.width) - 1) & 1;
}

// A rotation changes only these two flags.
OP uint32_t note_rotation(Turn turn, uint32_t old, uint64_t result, bool carry) {
    turn.r->carry = carry;
    turn.r->carries = (uint8_t)turn.r->carries | (uint64_t)top_bit(turn, old ^ result) << 63;
    return (uint32_t)result;
}

OP uint64_t rotated_left(uint64_t value, unsigned count, unsigned bits) {
    return (value << count | value >> (bits - count)) & (((uint64_t)1 << bits) - 1);
}

OP uint32_t rotate(Turn turn, uint32_t a, unsigned count, bool is_left) {
    unsigned bits = bits_of(turn.width);
    uint64_t result = rotated_left(a, (is_left ? count : -count) & (bits - 1), bits);
    return note_rotation(turn, a, result, is_left ? result & 1 : top_bit(turn, result));
}

OP uint32_t rotate_with_carry(Turn turn, uint32_t a, unsigned count, bool is_left) {
    unsigned bits = bits_of(turn.width) + 1;
    while (count >= bits) count -= bits;
    uint64_t result = rotated_left((uint64_t)turn.r->carry << (bits - 1) | a, is_left ? count : bits - count, bits);
    return note_rotation(turn, a, result, result >> (bits - 1));
}

// `fill` comes in at the other end.
OP uint32_t shift_left(Turn turn, uint32_t a, uint32_t fill, unsigned count) {
    uint64_t wide = (uint64_t)a << count | (uint64_t)fill << count >> bits_of(turn.width);
    return note_result(turn, (uint32_t)wide, wide >> bits_of(turn.width) & 1, top_bit(turn, a ^ wide));
}

// `wide` is the operand with what comes in above it.
OP uint32_t shift_right(Turn turn, uint64_t wide, unsigned count) {
    uint64_t result = wide >> count;
    return note_result(turn, (uint32_t)result, wide >> (count - 1) & 1, top_bit(turn, wide ^ result));
}

OP uint32_t multiply_signed(Turn turn, uint32_t a, uint32_t b, uint32_t *high) {
    int64_t product = signed_value(a, turn.width) * signed_value(b, turn.width);
    bool overflows = product != signed_value((uint64_t)product, turn.width);
    *high = (uint32_t)(product >> bits_of(turn.width));
    return note_result(turn, (uint32_t)product, overflows, overflows);
}

// AH:AL, DX:AX or EDX:EAX
OP void set_pair(Turn turn, uint32_t high, uint32_t low) {
    set_register(turn.r, AX, turn.width, low);
    set_register(turn.r, turn.width == 1 ? AH : DX, turn.width, high);
}

OP uint32_t take_narrow_source(Turn turn, unsigned width) {
    turn.width = width;
    return take_source(turn);
}

// SHLD and SHRD take their count from CL if their opcode is odd.
OP unsigned third_count(Turn turn) {
    return (turn.instruction->detail & 1 ? turn.r->low[CX] : turn.instruction->constant) & 31;
}

// Each row below defines perform_NAME, with the target's value as `a` and the source's as `b`.
// clang-format off
#define WITH_OPERANDS(NAME, ...) \
    OP void perform_##NAME(Turn turn) { \
        __attribute__((unused)) uint32_t b = take_source(turn), a = get_target(turn), high; \
        __VA_ARGS__; \
    }
#define COMPUTES(NAME, value) WITH_OPERANDS(NAME, set_target(turn, value))
#define SHIFTS(NAME, value) WITH_OPERANDS(NAME, unsigned count = b & 31; if (count) set_target(turn, value))
#define SHIFTS_IN(NAME, value) WITH_OPERANDS(NAME, unsigned count = third_count(turn); if (count) set_target(turn, value))
#define ASSIGNS(NAME, value) OP void perform_##NAME(Turn turn) { set_target(turn, (uint32_t)(value)); }

COMPUTES(ADD, add(turn, a, b, 0))
COMPUTES(ADC, add(turn, a, b, turn.r->carry))
COMPUTES(SUB, subtract(turn, a, b, 0))
COMPUTES(SBB, subtract(turn, a, b, turn.r->carry))
COMPUTES(NEG, subtract(turn, 0, a, 0))
COMPUTES(INC, (uint32_t)note_sum(turn, a, 1, (uint64_t)a + 1))
COMPUTES(DEC, (uint32_t)note_sum(turn, a, 1, (uint64_t)a - 1))
COMPUTES(AND, logical(turn, a & b))
COMPUTES(OR, logical(turn, a | b))
COMPUTES(XOR, logical(turn, a ^ b))
COMPUTES(NOT, ~a)
COMPUTES(IMUL_INTO, multiply_signed(turn, a, b, &high))
COMPUTES(IMUL_BY, multiply_signed(turn, b, turn.instruction->constant, &high))
WITH_OPERANDS(CMP, subtract(turn, a, b, 0); advance(turn, turn.target, true))
WITH_OPERANDS(TEST, logical(turn, a & b))
WITH_OPERANDS(XCHG, set_target(turn, b); set_register(turn.r, turn.instruction->source_register, turn.width, a))
SHIFTS(ROL, rotate(turn, a, count, true))
SHIFTS(ROR, rotate(turn, a, count, false))
SHIFTS(RCL, rotate_with_carry(turn, a, count, true))
SHIFTS(RCR, rotate_with_carry(turn, a, count, false))
SHIFTS(SHL, shift_left(turn, a, 0, count))
SHIFTS(SAL, shift_left(turn, a, 0, count))
SHIFTS(SHR, shift_right(turn, a, count))
SHIFTS(SAR, shift_right(turn, (uint64_t)signed_value(a, turn.width), count))
SHIFTS_IN(SHLD, shift_left(turn, a, b, count))
SHIFTS_IN(SHRD, shift_right(turn, (uint64_t)b << bits_of(turn.width) | a, count))
ASSIGNS(CLEAR, logical(turn, 0))
ASSIGNS(MOV, take_source(turn))
ASSIGNS(LEA, effective_address(turn, turn.source))
ASSIGNS(ZERO_BYTE, take_narrow_source(turn, 1))
ASSIGNS(ZERO_WORD, take_narrow_source(turn, 2))
ASSIGNS(SIGN_BYTE, signed_value(take_narrow_source(turn, 1), 1))
ASSIGNS(SIGN_WORD, signed_value(take_narrow_source(turn, 2), 2))
// clang-format on

OP void perform_LOAD_FAR(Turn turn) {
    uint32_t linear = linear_of(turn, turn.source, false);
    uint32_t offset = load_at(turn, linear, turn.width), segment = load_at(turn, linear + turn.width, 2);
    load_segment(turn, turn.instruction->detail, segment);
    set_target(turn, offset);
}

OP void perform_MUL(Turn turn) {
    uint64_t product = (uint64_t)take_source(turn) * get_register(turn.r, AX, turn.width);
    uint32_t high = (uint32_t)(product >> bits_of(turn.width));
    set_pair(turn, high, note_result(turn, (uint32_t)product, high, high));
}

OP void perform_IMUL(Turn turn) {
    uint32_t high, low = multiply_signed(turn, take_source(turn), get_register(turn.r, AX, turn.width), &high);
    set_pair(turn, high, low);
}

OP void perform_CBW(Turn turn) {
    set_register(turn.r, AX, turn.width, (uint32_t)signed_value(turn.r->low[AX], turn.width == 4 ? 2 : 1));
}

OP void perform_CWD(Turn turn) {
    set_register(turn.r, DX, turn.width, -(uint32_t)top_bit(turn, get_register(turn.r, AX, turn.width)));
}

OP void perform_SET_CARRY(Turn turn) {
    turn.r->carry = turn.instruction->detail & 1;
}

OP void perform_CMC(Turn turn) {
    turn.r->carry ^= 1;
}

OP void perform_SET_DIRECTION(Turn turn) {
    turn.r->direction = turn.instruction->detail & 1 ? UINT32_MAX : 1;
}

OP void perform_LEAVE(Turn turn) {
    turn.r->low[SP] = turn.r->low[BP];
    set_register(turn.r, BP, turn.width, pop(turn));
}

OP void perform_SAHF(Turn turn) {
    x86_set_flags(turn.r, (x86_flags(turn.r) & 0xFF00) | get_register(turn.r, AH, 1));
}

OP void perform_NOP(Turn turn) {
    (void)turn;
}

// Returns false, having changed nothing, if the quotient does not fit.
OP bool divide(Turn turn, bool is_signed) {
    unsigned width = turn.width;
    uint64_t divisor = take_source(turn), quotient, remainder;
    uint64_t dividend =
        (uint64_t)get_register(turn.r, width == 1 ? AH : DX, width) << bits_of(width) | get_register(turn.r, AX, width);
    if (is_signed) {
        int64_t a = signed_value(dividend, 2 * width), b = signed_value(divisor, width);
        if (!b || a == INT64_MIN || a / b != signed_value((uint64_t)(a / b), width)) return false;
        quotient = (uint64_t)(a / b);
        remainder = (uint64_t)(a % b);
    } else {
        if (dividend >> bits_of(width) >= divisor) return false;
        quotient = dividend / divisor;
        remainder = dividend % divisor;
    }
    set_pair(turn, (uint32_t)remainder, (uint32_t)quotient);
    return true;
}

// `code` is the low four bits of the opcode.
OP bool condition_holds(const X86Registers *r, unsigned code) {
    bool holds;
    switch (code >> 1) {
    case 0: holds = x86_overflow(r); break;
    case 1: holds = r->carry; break;
    case 2: holds = x86_zero(r); break;
    case 3: holds = r->carry | x86_zero(r); break;
    case 4: holds = x86_sign(r); break;
    case 5: holds = x86_parity(r); break;
    case 6: holds = x86_sign(r) != x86_overflow(r); break;
    default: holds = x86_sign(r) != x86_overflow(r) || x86_zero(r); break;
    }
    return holds != (code & 1);
}

// For LOOP, LOOPE, LOOPNE and JCXZ. `width` is that of the counter.
OP bool loop_goes_on(X86Registers *r, X86Operation operation, unsigned width) {
    uint32_t count = get_register(r, CX, width);
    if (operation == X86_JCXZ) return count == 0;
    set_register(r, CX, width, count - 1);
    return count != 1 && (operation == X86_LOOP || x86_zero(r) == (operation == X86_LOOPE));
}

#endif
