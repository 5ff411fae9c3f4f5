// Reals that are likely to bring out the rare cases of their arithmetic.
#ifndef MPA_TESTS_RANDOM_REAL_H
#define MPA_TESTS_RANDOM_REAL_H

#include <math.h>

#include "seeded.h"

// mantissa * 2^(exponent - 168), with the top one of 40 bits set; an exponent below 1 is zero.
typedef struct {
    bool is_negative;
    int exponent;
    uint64_t mantissa;
} Model;

static inline double value_of(Model a) {
    return a.exponent < 1 ? 0 : ldexp(a.is_negative ? -(double)a.mantissa : (double)a.mantissa, a.exponent - 168);
}

// Runs of equal bits make ties, near-ties and powers of two common.
static inline Model random_real(uint64_t *seed, int exponent) {
    uint64_t mantissa = random_bits(seed) >> 24;
    for (int runs = random_below(seed, 4); runs > 0; runs--) {
        uint64_t run = (1ULL << random_below(seed, 41)) - 1;
        run <<= random_below(seed, 2) ? random_below(seed, 40) : 0;
        mantissa = random_below(seed, 2) ? mantissa | run : mantissa & ~run;
    }
    return (Model){random_below(seed, 2), exponent, (mantissa & 0xFFFFFFFFFF) | 1ULL << 39};
}

#endif
