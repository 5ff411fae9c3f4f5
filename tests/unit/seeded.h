// cmocka, and repeatable random numbers for the tests that compare code with a model.
#ifndef MPA_TESTS_SEEDED_H
#define MPA_TESTS_SEEDED_H

#include "testing.h"

static inline uint64_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed ^ *seed >> 32) * 0x9E3779B97F4A7C15U;
}

static inline int random_below(uint64_t *seed, int limit) {
    return (int)((random_bits(seed) >> 32) % (uint64_t)limit);
}

#endif
