// The heap of protected mode. It has no free list that a program could see, so all of its state is outside the block.
//
// A slab is up to eight pages of 8K under one selector, cut into blocks of one size.
#ifndef MPA_SYSTEM_SLABS_H
#define MPA_SYSTEM_SLABS_H

#include "ops/memory.h"

typedef struct Slabs Slabs;

Slabs *slabs_new(uint32_t first_selector, uint32_t end_selector);
void slabs_free(Slabs *slabs);

Far slabs_take(Slabs *slabs, uint32_t size);   // 1..65535 bytes; nil if there is no room
bool slabs_give_back(Slabs *slabs, Far block); // false unless it is a block in use
uint32_t slabs_free_bytes(const Slabs *slabs);
uint32_t slabs_largest_free(const Slabs *slabs);

#endif
