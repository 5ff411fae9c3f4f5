// Sets. A value has all 256 members, as four words that cc can keep in registers or drop when they are known to be
// empty. A variable holds only `bytes` bytes of it, from byte `first` on.
#ifndef MPA_OPS_SET_H
#define MPA_OPS_SET_H

#include "ops/memory.h"

typedef struct {
    uint64_t word[4];
} Set;

// `bytes` is at most 8. Loads and stores use the same pieces, so that the processor can forward them.
OP uint64_t set_load_bytes(const uint8_t *at, unsigned bytes) {
    uint64_t word = 0;
    if (bytes == 8) {
        __builtin_memcpy(&word, at, 8);
        return word;
    }
    if (bytes & 1) word = at[bytes - 1];
    if (bytes & 2) word = word << 16 | (uint32_t)load_u16(at + (bytes & 4));
    if (bytes & 4) word = word << 32 | (uint32_t)load_s32(at);
    return word;
}
OP void set_store_bytes(uint8_t *at, uint64_t word, unsigned bytes) {
    if (bytes == 8) __builtin_memcpy(at, &word, 8);
    if (bytes & 4) store_s32(at, (int32_t)word);
    if (bytes & 2) store_u16(at + (bytes & 4), (int32_t)(word >> 8 * (bytes & 4)));
    if (bytes & 1) at[bytes - 1] = (uint8_t)(word >> 8 * (bytes - 1));
}

// The bytes that a variable has of the word that starts at byte `base`.
typedef struct {
    unsigned offset, shift, bytes;
} SetPiece;

OP SetPiece set_piece(unsigned base, unsigned first, unsigned bytes) {
    unsigned start = first > base ? first : base;
    unsigned end = first + bytes < base + 8 ? first + bytes : base + 8;
    if (start >= end) return (SetPiece){0, 0, 0};
    return (SetPiece){start - first, 8 * (start - base), end - start};
}
OP uint64_t set_load_piece(const uint8_t *at, SetPiece piece) {
    return set_load_bytes(at + piece.offset, piece.bytes) << piece.shift;
}
OP void set_store_piece(uint8_t *at, uint64_t word, SetPiece piece) {
    set_store_bytes(at + piece.offset, word >> piece.shift, piece.bytes);
}

// Written out, because a loop would keep the words in memory until cc had unrolled it.
#define SET_OF_WORDS(WORD) ((Set){{WORD(0), WORD(1), WORD(2), WORD(3)}})

OP Set set_load(const uint8_t *at, unsigned first, unsigned bytes) {
#define WHOLE(i) set_load_bytes(at + (size_t)8 * (i), 8)
#define PART(i) set_load_piece(at, set_piece(8 * (i), first, bytes))
    return bytes == 32 ? SET_OF_WORDS(WHOLE) : SET_OF_WORDS(PART);
#undef WHOLE
#undef PART
}

OP void set_store(uint8_t *at, Set s, unsigned first, unsigned bytes) {
    if (bytes == 32) {
        __builtin_memcpy(at, &s, sizeof s);
        return;
    }
    set_store_piece(at, s.word[0], set_piece(0, first, bytes));
    set_store_piece(at, s.word[1], set_piece(8, first, bytes));
    set_store_piece(at, s.word[2], set_piece(16, first, bytes));
    set_store_piece(at, s.word[3], set_piece(24, first, bytes));
}

// `member in` a variable, without loading all of it.
OP int32_t set_stored_has(const uint8_t *at, unsigned first, unsigned bytes, int32_t member) {
    unsigned index = ((uint8_t)member >> 3) - first;
    return index < bytes && at[index] >> (member & 7) & 1;
}

OP Set set_of(int32_t member) {
#define WORD(i) (uint64_t)((uint8_t)member >> 6 == (i)) << (member & 63)
    return SET_OF_WORDS(WORD);
#undef WORD
}

// A word whose lowest `count` bits are set, for any count.
OP uint64_t set_low_bits(int count) {
    if (count >= 64) return ~0ULL;
    return count <= 0 ? 0 : (1ULL << count) - 1;
}
OP Set set_range(int32_t low, int32_t high) {
#define WORD(i) set_low_bits((uint8_t)high + 1 - 64 * (i)) & ~set_low_bits((uint8_t)low - 64 * (i))
    return SET_OF_WORDS(WORD);
#undef WORD
}

OP Set set_union(Set a, Set b) {
#define WORD(i) a.word[i] | b.word[i]
    return SET_OF_WORDS(WORD);
#undef WORD
}
OP Set set_intersection(Set a, Set b) {
#define WORD(i) a.word[i] & b.word[i]
    return SET_OF_WORDS(WORD);
#undef WORD
}
OP Set set_difference(Set a, Set b) {
#define WORD(i) a.word[i] & ~b.word[i]
    return SET_OF_WORDS(WORD);
#undef WORD
}

OP int32_t set_eq(Set a, Set b) {
    return !((a.word[0] ^ b.word[0]) | (a.word[1] ^ b.word[1]) | (a.word[2] ^ b.word[2]) | (a.word[3] ^ b.word[3]));
}
OP int32_t set_le(Set a, Set b) {
    return set_eq(set_difference(a, b), (Set){{0}});
}
OP int32_t set_ge(Set a, Set b) {
    return set_le(b, a);
}

// Masks pick the word, since a branch on the member would often be mispredicted.
OP int32_t set_in(int32_t member, Set s) {
    uint64_t odd = 0 - (uint64_t)(member >> 6 & 1), upper = 0 - (uint64_t)(member >> 7 & 1);
    uint64_t low = s.word[0] ^ ((s.word[0] ^ s.word[1]) & odd);
    uint64_t high = s.word[2] ^ ((s.word[2] ^ s.word[3]) & odd);
    return (int32_t)((low ^ ((low ^ high) & upper)) >> (member & 63) & 1);
}

#endif
