// Doubles. Comparisons, conversions, Int and Frac are exact, so they serve Real too. The arithmetic serves
// --float=double, and costs what it does in C: only a divisor, a domain or a conversion is checked.
#ifndef MPA_OPS_FLOAT_H
#define MPA_OPS_FLOAT_H

#include "ops/memory.h"

#define FLOAT_SIGN 0x8000000000000000ULL

OP uint64_t float_bits(double a) {
    uint64_t bits;
    __builtin_memcpy(&bits, &a, sizeof bits);
    return bits;
}
OP double float_of_bits(uint64_t bits) {
    double a;
    __builtin_memcpy(&a, &bits, sizeof a);
    return a;
}

// Hides a constant from cc, whose own Sin or Exp of it could differ from libm's in the last bit.
OP double float_opaque(double a) {
    __asm__("" : "+x"(a));
    return a;
}

// The operations that read the same for every width. extended.h uses them too.
#define DEFINE_FLOAT_BINARY(name, Result, Float, operator) \
    OP Result name(Float a, Float b) {                     \
        return a operator b;                               \
    }
#define DEFINE_FLOAT_BASICS(prefix, Float)               \
    DEFINE_FLOAT_BINARY(prefix##_eq, int32_t, Float, ==) \
    DEFINE_FLOAT_BINARY(prefix##_ne, int32_t, Float, !=) \
    DEFINE_FLOAT_BINARY(prefix##_lt, int32_t, Float, <)  \
    DEFINE_FLOAT_BINARY(prefix##_le, int32_t, Float, <=) \
    DEFINE_FLOAT_BINARY(prefix##_gt, int32_t, Float, >)  \
    DEFINE_FLOAT_BINARY(prefix##_ge, int32_t, Float, >=) \
    DEFINE_FLOAT_BINARY(prefix##_add, Float, Float, +)   \
    DEFINE_FLOAT_BINARY(prefix##_sub, Float, Float, -)   \
    DEFINE_FLOAT_BINARY(prefix##_mul, Float, Float, *)   \
    OP Float prefix##_sqr(Float a) {                     \
        return a * a;                                    \
    }                                                    \
    OP Float prefix##_from_int(int32_t a) {              \
        return a;                                        \
    }

DEFINE_FLOAT_BASICS(float, double)

OP double float_from_unsigned(int32_t a) {
    return (uint32_t)a;
}
OP double float_neg(double a) {
    // gcc 12 folds a plain 0.0 - a to -a when `a` comes from an integer, which would make -0.
    return float_opaque(0.0) - a;
}
OP double float_abs(double a) {
    return __builtin_fabs(a);
}
OP double float_int(double a) {
    return float_abs(a) < 0x1p52 ? (double)(int64_t)a : a;
}
OP double float_frac(double a) {
    return a - float_int(a);
}

OP int float_check(double a, double *result) {
    *result = a;
    return LIKELY(float_bits(a) << 1 < 0x7FFULL << 53) ? 0 : ERROR_FLOAT_OVERFLOW;
}
OP int float_div(double a, double b, double *result) {
    if (UNLIKELY(b == 0)) return ERROR_DIVISION_BY_ZERO;
    *result = a / b;
    return 0;
}
OP int float_trunc(double a, int32_t *result) {
    if (UNLIKELY(!(a > INT32_MIN - 1.0 && a < INT32_MAX + 1.0))) return ERROR_INVALID_FLOAT;
    *result = (int32_t)a;
    return 0;
}
OP int float_round(double a, int32_t *result) {
    // Adding 1.5 * 2^52 leaves no fraction bits, so the processor does the rounding.
    return float_trunc(a + 0x1.8p52 - 0x1.8p52, result);
}
OP int float_to_single(double a, double *result) {
    return float_check((float)a, result);
}
OP int float_sqrt(double a, double *result) {
    if (UNLIKELY(a < 0)) return ERROR_INVALID_FLOAT;
    *result = __builtin_sqrt(a);
    return 0;
}
OP int float_sin(double a, double *result) {
    *result = __builtin_sin(float_opaque(a));
    return 0;
}
OP int float_cos(double a, double *result) {
    *result = __builtin_cos(float_opaque(a));
    return 0;
}
OP int float_arctan(double a, double *result) {
    *result = __builtin_atan(float_opaque(a));
    return 0;
}
OP int float_exp(double a, double *result) {
    return float_check(__builtin_exp(float_opaque(a)), result);
}
OP int float_ln(double a, double *result) {
    if (UNLIKELY(a <= 0)) return ERROR_INVALID_FLOAT;
    *result = __builtin_log(float_opaque(a));
    return 0;
}

#endif
