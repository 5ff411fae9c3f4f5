// Four Reals at once, for loops over arrays. These operations have no rare cases: they note in a Doubt the lanes whose
// result may not be TP7's, errors included, and the caller then uses those of real.h instead.
#ifndef MPA_OPS_REAL_LANES_H
#define MPA_OPS_REAL_LANES_H

#include "ops/real.h"

#if defined __AVX2__ && defined __FMA__
#define HAS_LANES

enum { LANES = 4, REAL_SIZE = 6 };
// A shorter loop is slower in lanes when it is repeated, since a wide load has to wait for the stores before it.
enum { LEAST_TURNS = 8 };

typedef double Lanes __attribute__((vector_size(32)));
typedef uint64_t LaneBits __attribute__((vector_size(32)));
typedef int8_t LaneBytes __attribute__((vector_size(32)));
typedef uint8_t TwoLanes __attribute__((vector_size(16), aligned(1), may_alias));

// Picks bytes within each half. A negative place gives zero.
OP LaneBits lanes_picked(LaneBits from, LaneBytes places) {
    __asm__("vpshufb %2, %1, %0" : "=x"(from) : "x"(from), "xm"(places));
    return from;
}

// Each lane holds a stored Real in its top six bytes.
OP Lanes lanes_unpacked(LaneBits stored) {
    LaneBits exponent = stored << 36 & 0xFFULL << 52;
    LaneBits bits = (stored >> 11 & REAL_FRACTION) | (stored & FLOAT_SIGN) | (exponent + ((uint64_t)REAL_BIAS << 52));
    return (Lanes)(bits & ~(LaneBits)(exponent == 0));
}

// Lane `number` of `count` Reals that lie `stride` bytes apart. The lanes beyond those repeat the first.
OP const uint8_t *lane_address(const uint8_t *at, int64_t stride, int64_t count, int number) {
    return number < count ? at + number * stride : at;
}

OP uint64_t lane_stored(const uint8_t *at) {
    return (uint64_t)load_u16(at) << 16 | (uint64_t)load_s32(at + 2) << 32;
}

OP Lanes lanes_load(const uint8_t *at, int64_t stride, int64_t count) {
    LaneBits bytes;
    if (stride != REAL_SIZE) {
        for (int i = 0; i < LANES; i++) bytes[i] = lane_stored(lane_address(at, stride, count, i));
        return lanes_unpacked(bytes);
    }
    __asm__("vmovdqu %1, %x0\n\tvinserti128 $1, %2, %0, %0"
            : "=x"(bytes)
            : "m"(*(const TwoLanes *)at), "m"(*(const TwoLanes *)(at + 8)));
    // clang-format off
    return lanes_unpacked(lanes_picked(bytes, (LaneBytes){-1, -1, 0, 1, 2, 3, 4, 5, -1, -1, 6, 7, 8, 9, 10, 11,
                                                          -1, -1, 4, 5, 6, 7, 8, 9, -1, -1, 10, 11, 12, 13, 14, 15}));
    // clang-format on
}

// Whether loading all lanes first gives what loading each after the store of the one before it would.
OP bool lanes_are_independent(const uint8_t *load, int64_t stride, const uint8_t *store) {
    if (stride == REAL_SIZE) return (uintptr_t)(store - load - 1) >= LANES * REAL_SIZE - 1;
    bool are_apart = true;
    for (int64_t i = 1; i < LANES; i++)
        are_apart &= (uint64_t)(load - store + i * stride + REAL_SIZE - 1) >= (uint64_t)(i + 1) * REAL_SIZE - 1;
    return are_apart;
}

// Stores the first `count` lanes side by side. The bytes of the others are written as they were.
OP void lanes_store(uint8_t *at, Lanes a, int64_t count) {
    LaneBits bits = (LaneBits)(a * 0x1p-894 + 0.0); // as in store_real; the addition turns -0 into 0
    bits = bits << 12 >> 1 | (bits & FLOAT_SIGN) | bits >> 52;
    // clang-format off
    bits = lanes_picked(bits, (LaneBytes){0, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, -1, -1, -1, -1,
                                          0, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, -1, -1, -1, -1});
    const LaneBytes lane_of_byte = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3};
    // clang-format on
    typedef int32_t Places __attribute__((vector_size(32)));
    __asm__("vpermd %1, %2, %0" : "=x"(bits) : "x"(bits), "x"((Places){0, 1, 2, 4, 5, 6}));
    if (count < LANES) {
        LaneBits old, is_new = (LaneBits)(lane_of_byte < (int8_t)count);
        __builtin_memcpy(&old, at, sizeof old);
        bits = (bits & is_new) | (old & ~is_new);
    }
    __asm__("vmovdqu %x2, %0\n\tvextracti128 $1, %2, %x2\n\tvmovq %x2, %1"
            : "=m"(*(TwoLanes *)at), "=m"(*(uint8_t(*)[8])(at + 16)), "+x"(bits));
}

OP Lanes lanes_all(double a) {
    return (Lanes){a, a, a, a};
}
OP Lanes lanes_from_line(int64_t first, int64_t slope) {
    return (double)first + (double)slope * (Lanes){0, 1, 2, 3};
}
OP Lanes lanes_neg(Lanes a) {
    return -a;
}
OP Lanes lanes_abs(Lanes a) {
    return (Lanes)((LaneBits)a & ~FLOAT_SIGN);
}

// What the operations so far have come across. Each is kept as an extreme of 32 bits, which takes one instruction.
typedef struct {
    LaneBits greatest,
        least;          // high halves: of the results' sizes, and of their sizes less one, so that 0 is no concern
    LaneBits clearance; // low halves: 0 if a rounding was in doubt
} Doubt;

OP Doubt lanes_no_doubt(void) {
    return (Doubt){.least = ~(LaneBits){0}, .clearance = ~(LaneBits){0}};
}

OP LaneBits lanes_lesser(LaneBits a, LaneBits b) {
    __asm__("vpminud %2, %1, %0" : "=x"(a) : "x"(a), "x"(b));
    return a;
}
OP LaneBits lanes_greater(LaneBits a, LaneBits b) {
    __asm__("vpmaxud %2, %1, %0" : "=x"(a) : "x"(a), "x"(b));
    return a;
}

// Doubts the lanes in which these bits, of the low 32, are all clear.
OP void lanes_require(LaneBits bits, Doubt *doubt) {
    doubt->clearance = lanes_lesser(doubt->clearance, bits);
}

OP bool lanes_are_sure(Doubt doubt, int64_t count) {
    LaneBits is_extreme =
        (float_bits(REAL_LIMIT) - 1 - doubt.greatest) | (~doubt.least & (doubt.least - float_bits(REAL_LEAST)));
    LaneBits is_unsure = is_extreme | (LaneBits)(doubt.clearance << 32 == 0); // only the signs count
    return !(__builtin_ia32_movmskpd256((Lanes)is_unsure) & ((1 << count) - 1));
}

// Finishes a result that has 40 bits.
OP Lanes lanes_limited(Lanes a, Doubt *doubt) {
    doubt->greatest = lanes_greater(doubt->greatest, (LaneBits)lanes_abs(a));
    doubt->least = lanes_lesser(doubt->least, (LaneBits)lanes_abs(a) - 1);
    return a;
}

OP Lanes lanes_nearest(Lanes a, Doubt *doubt) {
    return lanes_limited((Lanes)(((LaneBits)a + REAL_HALF) & -(uint64_t)REAL_UNIT), doubt);
}

// As real_sum_needs_care. Where an operand that TP7 ignores takes a place off a power of two, the digits end in ones.
OP Lanes lanes_finish_sum(Lanes a, Lanes b, Lanes sum, Doubt *doubt) {
    const uint64_t narrow = (uint64_t)REAL_GUARD_BITS << 52;
    LaneBits off_tie = ((LaneBits)sum + (REAL_HALF + REAL_SUM_REACH - 1)) & (REAL_UNIT - REAL_SUM_REACH);
    LaneBits has_small_gap = (LaneBits)((((LaneBits)a - (LaneBits)b + narrow) & (FLOAT_SIGN - 2 * narrow)) == 0);
    __asm__("" : "+x"(has_small_gap)); // or cc would make a slower blend
    lanes_require(off_tie | has_small_gap, doubt);
    Lanes rounded = lanes_nearest(sum, doubt);
    lanes_require(~(LaneBits)rounded & -(uint64_t)REAL_UNIT, doubt);
    return rounded;
}

OP Lanes lanes_add(Lanes a, Lanes b, Doubt *doubt) {
    return lanes_finish_sum(a, b, a + b, doubt);
}
OP Lanes lanes_sub(Lanes a, Lanes b, Doubt *doubt) {
    return lanes_finish_sum(a, b, a - b, doubt);
}

OP LaneBits lanes_off_tie(Lanes a) {
    return ((LaneBits)a + REAL_HALF) & (REAL_UNIT - 1);
}

// A tie is a true one if the product is exact, as it mostly is with a factor such as 3 or 2.5.
OP Lanes lanes_mul(Lanes a, Lanes b, Doubt *doubt) {
    LaneBits is_exact = (LaneBits)(__builtin_ia32_vfmaddpd256(a, b, -(a * b)) == 0);
    lanes_require(lanes_off_tie(a * b) | is_exact, doubt);
    return lanes_nearest(a * b, doubt);
}
OP Lanes lanes_mul_power(Lanes a, Lanes power, Doubt *doubt) {
    return lanes_limited(a * power, doubt);
}
OP Lanes lanes_sqr(Lanes a, Doubt *doubt) {
    return lanes_mul(a, a, doubt);
}
OP Lanes lanes_div(Lanes a, Lanes b, Doubt *doubt) {
    lanes_require(lanes_off_tie(a / b) & (LaneBits)(lanes_abs(b) >= REAL_LEAST), doubt);
    return lanes_nearest(a / b, doubt);
}

#endif
#endif
