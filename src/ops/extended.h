// The 8087's arithmetic, in 80 bits, on the host's own x87. Its control word is never changed, which would be slow.
#ifndef MPA_OPS_EXTENDED_H
#define MPA_OPS_EXTENDED_H

#include "ops/real.h"

DEFINE_FLOAT_BASICS(ext, long double)

OP long double ext_from_float(double a) {
    return a;
}
OP long double ext_neg(long double a) {
    return -a;
}
OP long double ext_abs(long double a) {
    return __builtin_fabsl(a);
}

// These two give INT64_MIN for a value that does not fit.
OP int64_t ext_chopped(long double a) {
    int64_t whole;
    __asm__("fisttpll %0" : "=m"(whole) : "t"(a) : "st");
    return whole;
}
OP int64_t ext_nearest(long double a) {
    int64_t whole;
    __asm__("fistpll %0" : "=m"(whole) : "t"(a) : "st");
    return whole;
}

OP long double ext_int(long double a) {
    int64_t whole = ext_chopped(a);
    if (UNLIKELY(whole == INT64_MIN)) return a;
    return whole ? (long double)whole : a * 0; // the 8087 keeps the sign of a zero
}
OP long double ext_frac(long double a) {
    return a - ext_int(a);
}

OP int ext_check(long double a, long double *result) {
    *result = a;
    return UNLIKELY(__builtin_isnan(a - a)) ? ERROR_FLOAT_OVERFLOW : 0; // needs no ten-byte constant, slow to load
}
OP int ext_div(long double a, long double b, long double *result) {
    // One comparison finds both a zero and an infinite divisor.
    if (UNLIKELY(!__builtin_islessgreater(b, b + b))) {
        if (b != 0) return ERROR_FLOAT_OVERFLOW;
        return a == 0 ? ERROR_INVALID_FLOAT : ERROR_DIVISION_BY_ZERO;
    }
    *result = a / b;
    return 0;
}

OP int ext_narrow(int64_t whole, int32_t *result) {
    *result = (int32_t)whole;
    return LIKELY(whole == (int32_t)whole) ? 0 : ERROR_INVALID_FLOAT;
}
OP int ext_trunc(long double a, int32_t *result) {
    return ext_narrow(ext_chopped(a), result);
}
OP int ext_round(long double a, int32_t *result) {
    return ext_narrow(ext_nearest(a), result);
}
OP int ext_to_comp(long double a, long double *result) {
    int64_t whole = ext_nearest(a);
    *result = (long double)whole;
    return UNLIKELY(whole == INT64_MIN) && a != -0x1p63L ? ERROR_INVALID_FLOAT : 0;
}
OP int ext_to_single(long double a, double *result) {
    return float_check((float)a, result);
}
OP int ext_to_double(long double a, double *result) {
    return float_check((double)a, result);
}

// Rounding to a double made a tie: the true value decides which way it goes.
OP_COLD double ext_break_tie(long double a, double tie) {
    return real_nearest(ext_abs(a) < float_abs(tie) ? float_of_bits(float_bits(tie) - 1) : tie);
}
OP int ext_to_real(long double a, double *result) {
    double near = (double)a;
    if (UNLIKELY(real_needs_care(near))) return real_limit(near == 0 ? 0 : ext_break_tie(a, near), result);
    *result = real_nearest(near);
    return 0;
}

OP int ext_sqrt(long double a, long double *result) {
    if (UNLIKELY(a < 0)) return ERROR_INVALID_FLOAT;
    *result = __builtin_sqrtl(a);
    return 0;
}

// The processor's sine and cosine leave an argument of 2^63 or more as it is.
OP long double ext_reduced(long double a) {
    return LIKELY(ext_abs(a) < 0x1p63F) ? a : __builtin_fmodl(a, 0xc.90fdaa22168c235p-1L);
}
OP int ext_sin(long double a, long double *result) {
    __asm__("fsin" : "=t"(a) : "0"(ext_reduced(a)));
    return ext_check(a, result);
}
OP int ext_cos(long double a, long double *result) {
    __asm__("fcos" : "=t"(a) : "0"(ext_reduced(a)));
    return ext_check(a, result);
}
OP int ext_arctan(long double a, long double *result) {
    __asm__("fpatan" : "=t"(a) : "0"(1.0L), "u"(a) : "st(1)");
    *result = a;
    return 0;
}
OP int ext_exp(long double a, long double *result) {
    __asm__("" : "+t"(a)); // as float_opaque
    return ext_check(__builtin_expl(a), result);
}
OP int ext_ln(long double a, long double *result) {
    if (UNLIKELY(a <= 0)) return a == 0 ? ERROR_DIVISION_BY_ZERO : ERROR_INVALID_FLOAT;
    __asm__("fyl2x" : "=t"(a) : "0"(a), "u"(0xb.17217f7d1cf79acp-4L) : "st(1)"); // Ln(2) * log2(a)
    *result = a;
    return 0;
}

#endif
