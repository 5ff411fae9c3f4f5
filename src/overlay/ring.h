// TP7's overlay buffer as arithmetic: which units are loaded, where, and which goes next. It touches no memory, so
// that it serves both the manager and the replays of --overlay-stats. Sizes are paragraphs, and places are segments.
#ifndef MPA_OVERLAY_RING_H
#define MPA_OVERLAY_RING_H

#include <stdbool.h>
#include <stdint.h>

enum { RING_NONE = -1 };

typedef struct {
    uint32_t size;
    uint32_t segment;     // 0 unless it is loaded
    int32_t newer, older; // its neighbours in the order of loading
    bool is_on_probation; // a call traps, although it is loaded
    bool is_reprieved;    // it was called on probation, and stays for another trip round the ring
    uint64_t loads, evictions, reprieves;
} RingUnit;

typedef struct {
    RingUnit *units;
    uint32_t origin, next, end; // OvrHeapOrg, OvrHeapPtr and OvrHeapEnd; the origin is not 0
    uint32_t retry;
    int32_t oldest, newest;
    uint8_t *memory; // if not NULL, a unit's bytes move with it
} Ring;

// An empty ring of `count` units without sizes. Release its units with free().
Ring ring_new(uint32_t count);

// Frees enough at Ring.next for a unit that is not loaded, and that the buffer can hold. If `active` is not NULL, the
// units that it flags are dropped only when no other is left.
void ring_make_room(Ring *ring, uint32_t unit, const bool *active);
// The unit has been read to Ring.next.
void ring_add(Ring *ring, uint32_t unit);
// The unit has been called on probation.
void ring_reprieve(Ring *ring, uint32_t unit);
void ring_clear(Ring *ring);

#endif
