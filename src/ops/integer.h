// Integer operations. All are 32 bits wide and wrap; the compiler narrows a result where TP7's type demands it.
#ifndef MPA_OPS_INTEGER_H
#define MPA_OPS_INTEGER_H

#include "ops/memory.h"

#define DEFINE_UNARY(name, result)     \
    OP int32_t int_##name(int32_t a) { \
        return (int32_t)(result);      \
    }
#define DEFINE_BINARY(name, result)               \
    OP int32_t int_##name(int32_t a, int32_t b) { \
        return (int32_t)(result);                 \
    }

// clang-format off
// The commonest are macros, which cc compiles in half the time that it takes to inline functions.
#define int_add(a, b) ((int32_t)((uint32_t)(a) + (uint32_t)(b)))
#define int_sub(a, b) ((int32_t)((uint32_t)(a) - (uint32_t)(b)))
#define int_mul(a, b) ((int32_t)((uint32_t)(a) * (uint32_t)(b)))
#define int_and(a, b) ((int32_t)(a) & (int32_t)(b))
#define int_or(a, b) ((int32_t)(a) | (int32_t)(b))
#define int_xor(a, b) ((int32_t)(a) ^ (int32_t)(b))
#define int_shl(a, b) ((int32_t)((uint32_t)(a) << ((b) & 31)))
#define int_shr(a, b) ((int32_t)((uint32_t)(a) >> ((b) & 31)))
#define int_eq(a, b) ((int32_t)(a) == (int32_t)(b))
#define int_ne(a, b) ((int32_t)(a) != (int32_t)(b))
#define int_lt(a, b) ((int32_t)(a) < (int32_t)(b))
#define int_le(a, b) ((int32_t)(a) <= (int32_t)(b))
#define int_gt(a, b) ((int32_t)(a) > (int32_t)(b))
#define int_ge(a, b) ((int32_t)(a) >= (int32_t)(b))
#define int_is_zero(a) ((int32_t)(a) == 0)
#define int_to_u8(a) ((int32_t)(uint8_t)(a))
#define int_to_s8(a) ((int32_t)(int8_t)(a))
#define int_to_u16(a) ((int32_t)(uint16_t)(a))
#define int_to_s16(a) ((int32_t)(int16_t)(a))
// For a divisor other than 0 and -1.
#define int_quotient(a, b) ((int32_t)(a) / (int32_t)(b))
#define int_remainder(a, b) ((int32_t)(a) % (int32_t)(b))

DEFINE_BINARY(mul_high, (uint64_t)(uint32_t)a * (uint32_t)b >> 32)
DEFINE_BINARY(make_far, far_make((uint32_t)a, (uint32_t)b))
DEFINE_BINARY(far_add, far_add((Far)a, (uint32_t)b))
DEFINE_UNARY(neg, 0U - (uint32_t)a)
DEFINE_UNARY(not, ~a)
DEFINE_UNARY(abs, a < 0 ? int_neg(a) : a)
DEFINE_UNARY(sqr, int_mul(a, a))
DEFINE_UNARY(swap, __builtin_bswap16((uint16_t)a))
DEFINE_UNARY(upcase, (uint8_t)(a - 'a') < 26 ? a - ('a' - 'A') : a)
// clang-format on

OP bool int_within(int32_t value, int32_t low, int32_t high) {
    return (uint32_t)value - (uint32_t)low <= (uint32_t)high - (uint32_t)low;
}

// The processor faults on a quotient that does not fit, and TP7 reports that as a division by zero.
#define DEFINE_DIVISION(name, divide, least)                                              \
    OP int int_##name(int32_t a, int32_t b, int32_t *result) {                            \
        if (UNLIKELY(b == 0 || (b == -1 && a <= (least)))) return ERROR_DIVISION_BY_ZERO; \
        *result = divide(a, b);                                                           \
        return 0;                                                                         \
    }

DEFINE_DIVISION(div, int_quotient, INT32_MIN)
DEFINE_DIVISION(mod, int_remainder, INT32_MIN)
DEFINE_DIVISION(div16, int_quotient, INT16_MIN)
DEFINE_DIVISION(mod16, int_remainder, INT16_MIN)

OP int int_add_checked(int32_t a, int32_t b, int32_t *result) {
    return __builtin_add_overflow(a, b, result) ? ERROR_ARITHMETIC_OVERFLOW : 0;
}
OP int int_sub_checked(int32_t a, int32_t b, int32_t *result) {
    return __builtin_sub_overflow(a, b, result) ? ERROR_ARITHMETIC_OVERFLOW : 0;
}
OP int int_mul_checked(int32_t a, int32_t b, int32_t *result) {
    return __builtin_mul_overflow(a, b, result) ? ERROR_ARITHMETIC_OVERFLOW : 0;
}
OP int int_sqr_checked(int32_t a, int32_t *result) {
    return int_mul_checked(a, a, result);
}
OP int int_abs_checked(int32_t a, int32_t *result) {
    *result = int_abs(a);
    return a == INT32_MIN ? ERROR_ARITHMETIC_OVERFLOW : 0;
}
OP int int_check_open(int32_t index, int32_t high, int32_t *result) {
    *result = index;
    return int_within(index, 0, high) ? 0 : ERROR_RANGE;
}

// For the OS-9 dialect.
OP int int_check_integer(int32_t a, int32_t error, int32_t *result) {
    (void)error;
    *result = a;
    return a == (int16_t)a ? 0 : ERROR_ARITHMETIC_OVERFLOW;
}
OP int int_check_byte(int32_t a, int32_t error, int32_t *result) {
    (void)error;
    return int_check_open(a, 255, result);
}
OP int int_check_pointer(int32_t pointer, int32_t limit, int32_t *result) {
    *result = pointer;
    return pointer > 0 && pointer < limit ? 0 : ERROR_INVALID_POINTER;
}
// Only the cases on which all rules agree succeed here.
OP int int_iso_mod(int32_t a, int32_t b, int32_t *result) {
    if (UNLIKELY(a < 0 || b <= 0)) return ERROR_DIVISION_BY_ZERO;
    *result = a % b;
    return 0;
}
// A two-byte pointer counts the eight-byte granules of a real-mode heap from 1.
OP int32_t int_heap_address(int32_t pointer, int32_t origin) {
    uint32_t granule = (uint16_t)((uint32_t)pointer - 1);
    return (int32_t)((uint32_t)origin + far_make(granule / 2, granule % 2 * 8));
}

#endif
