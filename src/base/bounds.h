// The lesser and the greater of two integers, and rounding.
#ifndef MPA_BASE_BOUNDS_H
#define MPA_BASE_BOUNDS_H

#include <stdint.h>

static inline int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static inline uint32_t round_up_to_even(uint32_t size) {
    return (size + 1) & ~1U;
}

#endif
