// The six-byte Real, bit for bit, held as a double whose low 13 bits are zero.
//
// TP7 rounds to 40 bits, halves away from zero. Each operation here does the double operation and rounds that. The two
// differ only when the double lies on or just under a tie, and then a cold routine works the result out in integers.
#ifndef MPA_OPS_REAL_H
#define MPA_OPS_REAL_H

#include "ops/float.h"

enum {
    REAL_SPARE_BITS = 13,             // of a double's mantissa
    REAL_UNIT = 1 << REAL_SPARE_BITS, // the last place of a Real, in a double's bits
    REAL_HALF = REAL_UNIT / 2,
    REAL_BIAS = 1023 - 129, // a double's exponent field less a Real's exponent byte
    REAL_GUARD_BITS = 8,    // of the smaller operand, kept by + and -
    REAL_WIDEST_GAP = 40    // between exponents; beyond it + and - ignore the smaller operand
};

#define REAL_FRACTION 0x000FFFFFFFFFE000ULL
#define REAL_LEAST 0x1p-128
#define REAL_LIMIT 0x1p127 // the least value that overflows
#define REAL_PI 0x1.921fb54442p1
// A stored zero with its sign bit set compares below 0 and prints a minus, but is 0 to arithmetic
// (system/real-underflow-and-zero). So is this, because it underflows whatever it is multiplied by.
#define REAL_MINUS_ZERO (-0x1p-600)

// Two pieces, the same that store_real writes, so that the processor can forward them.
OP double load_real(const uint8_t *at) {
    uint64_t low = (uint64_t)load_u16(at);
    int64_t high = load_s32(at + 2);
    if (UNLIKELY((uint8_t)low == 0)) return high < 0 ? REAL_MINUS_ZERO : 0;
    uint64_t sign_and_fraction = ((uint64_t)high << 21 | low << 5) & (FLOAT_SIGN | REAL_FRACTION);
    return float_of_bits(sign_and_fraction | ((low & 0xFF) + REAL_BIAS) << 52);
}

OP void store_real(uint8_t *at, double value) {
    uint64_t bits = float_bits(value * 0x1p-894); // takes REAL_BIAS off the exponent, except that of zero
    store_u16(at, (int32_t)((bits >> 5 & 0xFF00) | (bits >> 52 & 0xFF)));
    store_s32(at + 2, (int32_t)((bits >> 21 & 0x7FFFFFFF) | (bits >> 32 & 0x80000000)));
}

// Rounds to 40 bits. Vector instructions keep the value in its register, which saves four cycles of latency. Given
// them in C, cc would first fill the register's upper half, which takes two more.
OP double real_nearest(double a) {
    typedef uint64_t Words __attribute__((vector_size(16)));
    const Words half = {REAL_HALF}, kept = {-(uint64_t)REAL_UNIT};
#ifdef __AVX__
    __asm__("vpaddq %2, %1, %0" : "=x"(a) : "x"(a), "xm"(half));
    __asm__("vpand %2, %1, %0" : "=x"(a) : "x"(a), "xm"(kept));
#else
    __asm__("paddq %1, %0\n\tpand %2, %0" : "+x"(a) : "xm"(half), "xm"(kept));
#endif
    return a;
}

// One word answers both questions about a double that is to be rounded. It holds the exponent above Real's least, then
// the mantissa raised by half a place and by `lead`, and last a bit that is always set.
OP uint64_t real_gauge(double a, uint64_t lead) {
    return float_bits(a) * 2 + ((REAL_HALF + lead) * 2 + 1 - ((uint64_t)(REAL_BIAS + 1) << 53));
}
// Whether it rounds to zero or to a value outside Real's range.
OP bool real_is_extreme(uint64_t gauge) {
    return gauge >= 255ULL << 53;
}

// Finishes a result that has 40 bits: underflow is silent.
OP int real_limit(double a, double *result) {
    *result = float_abs(a) < REAL_LEAST ? 0 : a;
    return float_abs(a) < REAL_LIMIT ? 0 : ERROR_FLOAT_OVERFLOW;
}

OP bool real_is_zero(double a) {
    return float_abs(a) < REAL_LEAST;
}
OP int real_exponent(double a) {
    return (int)(float_bits(a) >> 52 & 0x7FF);
}
OP uint64_t real_mantissa(double a) {
    return (float_bits(a) & REAL_FRACTION) >> REAL_SPARE_BITS | 1ULL << 39;
}

// The Real nearest to `digits` * 2^(exponent - 1023), which a double must hold exactly, with the sign of `sign`.
OP double real_compose(uint64_t digits, int exponent, double sign) {
    return __builtin_copysign(real_nearest((double)(int64_t)digits * float_of_bits((uint64_t)exponent << 52)), sign);
}

OP_COLD double real_exact_sum(double a, double b) {
    double larger = float_abs(a) < float_abs(b) ? b : a;
    double smaller = float_abs(a) < float_abs(b) ? a : b;
    int gap = real_exponent(larger) - real_exponent(smaller);
    if (gap > REAL_WIDEST_GAP || real_is_zero(larger)) return larger;
    uint64_t digits = real_mantissa(larger) << REAL_GUARD_BITS;
    uint64_t aligned = real_mantissa(smaller) << REAL_GUARD_BITS >> gap;
    digits = (a < 0) == (b < 0) ? digits + aligned : digits - aligned;
    return real_compose(digits, real_exponent(larger) - 39 - REAL_GUARD_BITS, larger);
}

// Dropping low bits cannot change a rounding that takes halves up, so 50 bits of a product or quotient are enough.
OP_COLD double real_exact_product(double a, double b) {
    if (real_is_zero(a) || real_is_zero(b)) return 0;
    uint64_t digits = (uint64_t)((unsigned __int128)real_mantissa(a) * real_mantissa(b) >> 30);
    return real_compose(digits, real_exponent(a) + real_exponent(b) - 1023 - 48, a * b);
}

OP_COLD double real_exact_quotient(double a, double b) {
    if (real_is_zero(a)) return 0;
    uint64_t high = real_mantissa(a) << 24, divisor = real_mantissa(b);
    uint64_t digits = (high / divisor << 24) + (high % divisor << 24) / divisor;
    return real_compose(digits, real_exponent(a) - real_exponent(b) + 1023 - 48, a * b);
}

// The whole of each operation, for a result that is in doubt. An overflow is left for the caller to find.
OP double real_flushed(double a) {
    return real_is_zero(a) ? 0 : a;
}
static __attribute__((noinline, const, unused)) double real_careful_sum(double a, double b) {
    return a + b == 0 ? 0 : real_flushed(real_exact_sum(a, b));
}
static __attribute__((noinline, const, unused)) double real_careful_product(double a, double b) {
    return a * b == 0 ? 0 : real_flushed(real_exact_product(a, b));
}
static __attribute__((noinline, const, unused)) double real_careful_quotient(double a, double b) {
    return a == 0 ? 0 : real_flushed(real_exact_quotient(a, b));
}
OP int real_accept(double a, double *result) {
    *result = a;
    return float_abs(a) < REAL_LIMIT ? 0 : ERROR_FLOAT_OVERFLOW;
}

// Dropped guard bits can lift a difference over a tie from 64 units of a double below it. This many, ending with the
// tie, are in doubt: a power of two, so that a mask finds them.
enum { REAL_SUM_REACH = 4 * REAL_UNIT >> REAL_GUARD_BITS };

// The bits of `a` less those of `b`, without a trip through two more integer registers.
OP uint64_t real_distance(double a, double b) {
#ifdef __AVX__
    __asm__("vpsubq %2, %1, %0" : "=x"(a) : "x"(a), "x"(b));
    return float_bits(a);
#else
    return float_bits(a) - float_bits(b);
#endif
}

// Whether rounding `sum`, which is a + b or a - b as a double, may not give TP7's result.
OP bool real_sum_needs_care(double a, double b, double sum) {
    // For each gap between the exponents, mod 256, bits of the gauge that are all clear if there is doubt. With a small
    // gap there is none, not even in a tie. An operand that TP7 just ignores can still take a place off a power of two,
    // so that is always in doubt. A borrow from the mantissas can make the index one less than the gap.
    enum { NEVER = 1, NEAR_TIE = 2 * (REAL_UNIT - REAL_SUM_REACH), ALWAYS = 0 };
    static const uint16_t settling[256] = {[0 ... REAL_GUARD_BITS - 1] = NEVER,
                                           [REAL_GUARD_BITS... REAL_WIDEST_GAP - 1] = NEAR_TIE,
                                           [REAL_WIDEST_GAP... REAL_WIDEST_GAP + 1] = ALWAYS,
                                           [REAL_WIDEST_GAP + 2 ... 253 - REAL_WIDEST_GAP] = NEVER,
                                           [254 - REAL_WIDEST_GAP... 255 - REAL_WIDEST_GAP] = ALWAYS,
                                           [256 - REAL_WIDEST_GAP... 255 - REAL_GUARD_BITS] = NEAR_TIE,
                                           [256 - REAL_GUARD_BITS... 255] = NEVER};
    uint64_t gauge = real_gauge(sum, REAL_SUM_REACH - 1);
    return UNLIKELY(!((uint16_t)gauge & settling[(uint8_t)(real_distance(a, b) >> 52)])) ||
           UNLIKELY(real_is_extreme(gauge));
}

OP int real_add(double a, double b, double *result) {
    if (real_sum_needs_care(a, b, a + b)) return real_accept(real_careful_sum(a, b), result);
    *result = real_nearest(a + b);
    return 0;
}

OP int real_sub(double a, double b, double *result) {
    if (real_sum_needs_care(a, b, a - b)) return real_accept(real_careful_sum(a, -b), result);
    *result = real_nearest(a - b);
    return 0;
}

OP bool real_needs_care(double rounded_once) {
    uint64_t gauge = real_gauge(rounded_once, 0);
    return UNLIKELY(!(gauge & 2 * (REAL_UNIT - 1))) || UNLIKELY(real_is_extreme(gauge));
}

OP int real_mul(double a, double b, double *result) {
    if (real_needs_care(a * b)) return real_accept(real_careful_product(a, b), result);
    *result = real_nearest(a * b);
    return 0;
}

// For a factor of at most REAL_SPARE_BITS digits. A double holds the product, so its many ties are true ones.
OP int real_mul_short(double a, double factor, double *result) {
    if (UNLIKELY(real_is_extreme(real_gauge(a * factor, 0))))
        return real_accept(real_careful_product(a, factor), result);
    *result = real_nearest(a * factor);
    return 0;
}

OP int real_mul_integer(double a, int32_t factor, double *result) {
    uint64_t gauge = real_gauge(a * factor, 0);
    bool is_short = (uint32_t)factor + REAL_UNIT <= 2 * REAL_UNIT;
    if (UNLIKELY(!(gauge & (2 * (REAL_UNIT - 1) | is_short))) || UNLIKELY(real_is_extreme(gauge)))
        return real_accept(real_careful_product(a, factor), result);
    *result = real_nearest(a * factor);
    return 0;
}

// For a power of two, which leaves nothing to round.
OP int real_mul_power(double a, double power, double *result) {
    if (UNLIKELY(real_is_extreme(real_gauge(a * power, 0)))) return real_accept(real_careful_product(a, power), result);
    *result = a * power;
    return 0;
}

OP int real_div(double a, double b, double *result) {
    if (UNLIKELY(real_is_zero(b))) return ERROR_DIVISION_BY_ZERO;
    if (real_needs_care(a / b)) return real_accept(real_careful_quotient(a, b), result);
    *result = real_nearest(a / b);
    return 0;
}

OP int real_sqr(double a, double *result) {
    return real_mul(a, a, result);
}

// TP7's Sqrt is Newton's iteration from `guess`, until a step is below `tolerance`.
OP_COLD double real_iterated_root(double a, double guess, double tolerance) {
    for (;;) {
        double next = real_exact_sum(guess, real_exact_quotient(a, guess)) / 2;
        if (float_abs(real_exact_sum(next, -guess)) < tolerance) return next;
        guess = next;
    }
}

// The same bits without iterating. Each step squares the ratio (guess - root) / (guess + root), so the last step's
// error is known, and its two roundings amount to adding three quarters of a place and cutting. Close calls iterate.
static __attribute__((noinline, unused)) double real_root(double a) {
    uint64_t exponent = (uint64_t)(real_exponent(a) + REAL_BIAS + 128) / 2;
    double guess = float_of_bits((float_bits(a) & REAL_FRACTION) | exponent << 52);
    double tolerance = float_of_bits((exponent - 20) << 52);
    double root = __builtin_sqrt(a);
    double ratio = float_abs(guess - root) / (guess + root);
    double last_ratio = tolerance / (2 * root);
    while (ratio > last_ratio * (1 + 0x1p-14)) ratio *= ratio;
    uint64_t raised = float_bits(root + 2 * root * ratio * ratio) + REAL_UNIT * 3 / 4;
    bool near_boundary = ((raised + 2) & (REAL_UNIT - 1)) <= 4;
    bool near_power_of_two = (raised + (1ULL << 35)) << 12 < 1ULL << 48;
    if (UNLIKELY(ratio > last_ratio * (1 - 0x1p-14) || near_boundary || near_power_of_two))
        return real_iterated_root(a, guess, tolerance);
    return float_of_bits(raised & ~(uint64_t)(REAL_UNIT - 1));
}

OP int real_sqrt(double a, double *result) {
    *result = LIKELY(a >= REAL_LEAST) ? real_root(a) : 0;
    return a <= -REAL_LEAST ? ERROR_INVALID_FLOAT : 0;
}

// The angle within a quarter turn of 0 that has the same sine, with TP7's roundings.
OP_COLD double real_reduced_angle(double a) {
    if (float_abs(a) >= 2 * REAL_PI)
        a = real_exact_product(float_frac(real_exact_quotient(a, 2 * REAL_PI)), 2 * REAL_PI);
    if (a < 0) a = real_exact_sum(a, 2 * REAL_PI);
    if (a >= 1.5 * REAL_PI) return a - 2 * REAL_PI;
    return a >= REAL_PI / 2 ? REAL_PI - a : a;
}

// Sin(a + phase * Pi), for a phase of 0 or 0.5. Near a zero the angle is reduced as in TP7, so that a table of sines
// shows -0.00 in the same places (system/sines-at-multiples-of-pi).
static __attribute__((noinline, unused)) double real_sine(double a, double phase) {
    double shifted = a * (1 / REAL_PI) + phase + 0x1.8p52; // its low bits count the half turns
    double x = a - (shifted - 0x1.8p52 - phase) * REAL_PI;
    x = float_of_bits(float_bits(x) ^ float_bits(shifted) << 63);
    if (UNLIKELY(float_abs(a) > 0x1p13 || (float_abs(x) < 0x1p-26 && float_abs(a) > 1)))
        x = real_reduced_angle(phase == 0 ? a : real_exact_sum(REAL_PI / 2, -a));
    if (UNLIKELY(real_is_zero(x))) return 0;
    // Taylor's series to x^19, grouped so that the terms are worked out side by side.
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double low = (-1 / 6.0 + x2 * (1 / 120.0)) + x4 * (-1 / 5040.0 + x2 * (1 / 362880.0));
    double high = (-1 / 39916800.0 + x2 * (1 / 6227020800.0)) +
                  x4 * (-1 / 1307674368000.0 + x2 * (1 / 355687428096000.0)) + x8 * (-1 / 121645100408832000.0);
    return real_nearest(x + x * x2 * (low + x8 * high));
}

OP int real_sin(double a, double *result) {
    *result = real_sine(float_opaque(a), 0);
    return 0;
}
OP int real_cos(double a, double *result) {
    *result = real_sine(float_opaque(a), 0.5);
    return 0;
}
OP int real_arctan(double a, double *result) {
    return real_limit(real_nearest(__builtin_atan(float_opaque(a))), result);
}
OP int real_exp(double a, double *result) {
    // TP7 takes the reciprocal of Exp(-a), so a large negative argument overflows too.
    if (UNLIKELY(float_abs(a) > 88.02969193111305)) return ERROR_FLOAT_OVERFLOW;
    return real_limit(real_nearest(__builtin_exp(float_opaque(a))), result);
}
OP int real_ln(double a, double *result) {
    if (UNLIKELY(a < REAL_LEAST)) return ERROR_INVALID_FLOAT;
    *result = real_nearest(__builtin_log(float_opaque(a)));
    return 0;
}
OP int real_check_angle(double a, double *result) {
    *result = a;
    return float_abs(a) <= 102942.13 ? 0 : ERROR_INVALID_FLOAT;
}
OP int real_round(double a, int32_t *result) {
    return float_trunc(a + __builtin_copysign(0.5, a), result);
}

#endif
