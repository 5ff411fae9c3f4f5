// An index of the heap's holes, which finds one's neighbour or the first fit without walking the free list.
//
// Places and sizes are in granules of eight bytes. Granule 0 is never a hole, and stands for none.
#ifndef MPA_SYSTEM_HOLES_H
#define MPA_SYSTEM_HOLES_H

#include "ops/memory.h"

enum {
    GRANULE = 8,
    GRANULE_LIMIT = (ROM_SEGMENT << REAL_MODE_SHIFT) / GRANULE,
    HOLE_GROUPS = GRANULE_LIMIT / 64 / 64 + 1
};

// A bit for each granule where a hole starts; 64 of them make a word, and 64 words a group.
typedef struct HoleIndex {
    uint64_t starts[HOLE_GROUPS * 64];
    uint64_t words[HOLE_GROUPS], groups; // a bit for each that has a hole
    // No hole that starts in the word or the group is larger; all may be smaller.
    uint32_t word_bound[HOLE_GROUPS * 64], group_bound[HOLE_GROUPS];
} HoleIndex;

static inline uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}
static inline uint32_t highest_bit(uint64_t bits) {
    return 63 ^ (uint32_t)__builtin_clzll(bits);
}
static inline uint64_t bit_for(uint32_t number) {
    return 1ULL << number % 64;
}

static inline bool holes_have(const HoleIndex *index, uint32_t hole) {
    return hole < GRANULE_LIMIT && index->starts[hole / 64] >> hole % 64 & 1;
}

// Also for a hole that has grown.
static inline void holes_add(HoleIndex *index, uint32_t hole, uint32_t size) {
    uint32_t word = hole / 64, group = word / 64;
    index->groups |= bit_for(group);
    index->words[group] |= bit_for(word);
    index->starts[word] |= bit_for(hole);
    index->group_bound[group] = size > index->group_bound[group] ? size : index->group_bound[group];
    index->word_bound[word] = size > index->word_bound[word] ? size : index->word_bound[word];
}

// The place must be a hole's if `removes`, and in any case at most GRANULE_LIMIT.
static inline void holes_remove_if(HoleIndex *index, bool removes, uint32_t hole) {
    uint32_t word = hole / 64, group = word / 64;
    index->starts[word] &= ~((uint64_t)removes << hole % 64);
    index->words[group] &= ~((uint64_t)!index->starts[word] << word % 64);
    if (!index->words[group]) index->groups &= ~bit_for(group);
}

static inline void holes_clear(HoleIndex *index) {
    for (; index->groups; index->groups &= index->groups - 1) {
        uint32_t group = lowest_bit(index->groups);
        for (uint64_t *words = &index->words[group]; *words; *words &= *words - 1)
            index->starts[group * 64 + lowest_bit(*words)] = 0;
    }
}

// The last hole that starts below `place`, which is at most GRANULE_LIMIT.
static inline uint32_t holes_before(const HoleIndex *index, uint32_t place) {
    uint32_t word = place / 64;
    uint64_t starts = index->starts[word] & (bit_for(place) - 1);
    if (!starts) {
        uint32_t group = word / 64;
        uint64_t words = index->words[group] & (bit_for(word) - 1);
        if (!words) {
            uint64_t groups = index->groups & (bit_for(group) - 1);
            if (!groups) return 0;
            group = highest_bit(groups);
            words = index->words[group];
        }
        word = group * 64 + highest_bit(words);
        starts = index->starts[word];
    }
    return word * 64 + highest_bit(starts);
}

#endif
