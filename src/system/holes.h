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
    uint64_t groups; // a bit for each that has a hole
    struct HoleGroup {
        uint64_t words;   // likewise
        uint32_t largest; // no hole that starts in it is larger; all may be smaller
        struct HoleWord {
            uint64_t starts;
            uint32_t largest;
        } word[64];
    } group[HOLE_GROUPS];
} HoleIndex;

static inline uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}
static inline uint32_t highest_bit(uint64_t bits) {
    return 63 - (uint32_t)__builtin_clzll(bits);
}
static inline uint64_t bit_for(uint32_t number) {
    return 1ULL << number % 64;
}

static inline bool holes_have(const HoleIndex *index, uint32_t hole) {
    return hole < GRANULE_LIMIT && index->group[hole / 4096].word[hole / 64 % 64].starts & bit_for(hole);
}

// Also for a hole that has grown.
static inline void holes_add(HoleIndex *index, uint32_t hole, uint32_t size) {
    struct HoleGroup *group = &index->group[hole / 4096];
    struct HoleWord *word = &group->word[hole / 64 % 64];
    index->groups |= bit_for(hole / 4096);
    group->words |= bit_for(hole / 64);
    word->starts |= bit_for(hole);
    group->largest = size > group->largest ? size : group->largest;
    word->largest = size > word->largest ? size : word->largest;
}

static inline void holes_remove(HoleIndex *index, uint32_t hole) {
    struct HoleGroup *group = &index->group[hole / 4096];
    if ((group->word[hole / 64 % 64].starts &= ~bit_for(hole))) return;
    if (!(group->words &= ~bit_for(hole / 64))) index->groups &= ~bit_for(hole / 4096);
}

static inline void holes_clear(HoleIndex *index) {
    for (; index->groups; index->groups &= index->groups - 1) {
        struct HoleGroup *group = &index->group[lowest_bit(index->groups)];
        for (; group->words; group->words &= group->words - 1) group->word[lowest_bit(group->words)].starts = 0;
    }
}

// The last hole that starts below `place`, which is at most GRANULE_LIMIT.
static inline uint32_t holes_before(const HoleIndex *index, uint32_t place) {
    uint32_t group = place / 4096, word = place / 64 % 64;
    uint64_t starts = index->group[group].word[word].starts & (bit_for(place) - 1);
    if (!starts) {
        uint64_t words = index->group[group].words & (bit_for(word) - 1);
        if (!words) {
            uint64_t groups = index->groups & (bit_for(group) - 1);
            if (!groups) return 0;
            group = highest_bit(groups);
            words = index->group[group].words;
        }
        word = highest_bit(words);
        starts = index->group[group].word[word].starts;
    }
    return (group * 64 + word) * 64 + highest_bit(starts);
}

#endif
