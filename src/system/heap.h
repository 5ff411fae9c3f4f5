// The heap manager's state. The truth is TP7's free list, in the block; this is an index of it.
#ifndef MPA_SYSTEM_HEAP_H
#define MPA_SYSTEM_HEAP_H

#include "machine/machine.h"

// Native code keeps this much stack spare, so that a call of HeapError which it skips could not have overflowed.
enum { HEAP_NOTICE_STACK = 32 };

typedef struct {
    uint8_t *memory; // the block

    uint8_t *origin, *top, *end, *free_list, *on_error; // HeapOrg, HeapPtr, HeapEnd, FreeList and HeapError
    Far default_on_error, judged_on_error;
    bool on_error_is_deaf; // the one that was judged
    Far least_origin;      // where the heap began; in protected mode, above any HeapOrg

    Far known_top, known_free_list; // as the index has them: if the program changes either, it is rebuilt
    uint32_t hole_granules;         // the sum of the holes' sizes
    uint32_t peak;                  // the most that HeapPtr has been, in granules; with slabs, the most bytes in use
    struct HoleIndex *holes;
    struct Slabs *slabs; // in protected mode, all of the heap; otherwise NULL
} Heap;

void heap_start(Machine *machine);
void heap_stop(Heap *heap);

#endif
