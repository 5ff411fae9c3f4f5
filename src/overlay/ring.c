// The ring, probation and reprieve, in the order that gives TP7's counts and load addresses.
#include "overlay/ring.h"

#include "base/alloc.h"
#include "ops/memory.h"

Ring ring_new(uint32_t count) {
    return (Ring){.units = alloc_zeroed(count * sizeof(RingUnit)), .oldest = RING_NONE, .newest = RING_NONE};
}

static bool oldest_lies_ahead(const Ring *ring) {
    return ring->oldest != RING_NONE && ring->units[ring->oldest].segment >= ring->next;
}

static uint32_t free_room(const Ring *ring) {
    return (oldest_lies_ahead(ring) ? ring->units[ring->oldest].segment : ring->end) - ring->next;
}

static void move(Ring *ring, RingUnit *unit, uint32_t segment) {
    if (ring->memory)
        memmove(ring->memory + ((size_t)segment << REAL_MODE_SHIFT),
                ring->memory + ((size_t)unit->segment << REAL_MODE_SHIFT), (size_t)unit->size << REAL_MODE_SHIFT);
    unit->segment = segment;
}

static void slide_to_end(Ring *ring) {
    uint32_t top = ring->end;
    for (int32_t number = ring->newest; number != RING_NONE; number = ring->units[number].older) {
        top -= ring->units[number].size;
        move(ring, &ring->units[number], top);
    }
    ring->next = ring->origin;
}

static RingUnit *take_oldest(Ring *ring) {
    RingUnit *unit = &ring->units[ring->oldest];
    ring->oldest = unit->newer;
    *(unit->newer == RING_NONE ? &ring->newest : &ring->units[unit->newer].older) = RING_NONE;
    return unit;
}

static void make_newest(Ring *ring, RingUnit *unit) {
    int32_t number = (int32_t)(unit - ring->units);
    unit->newer = RING_NONE;
    unit->older = ring->newest;
    *(ring->newest == RING_NONE ? &ring->oldest : &ring->units[ring->newest].newer) = number;
    ring->newest = number;
    ring->next += unit->size;
}

static void drop(RingUnit *unit) {
    unit->segment = 0;
    unit->is_on_probation = unit->is_reprieved = false;
    unit->evictions++;
}

static bool holds_inactive(const Ring *ring, const bool *active) {
    for (int32_t number = ring->oldest; number != RING_NONE; number = ring->units[number].newer)
        if (!active[number]) return true;
    return false;
}

void ring_make_room(Ring *ring, uint32_t unit, const bool *active) {
    while (free_room(ring) < ring->units[unit].size) {
        if (!oldest_lies_ahead(ring)) slide_to_end(ring);
        if (ring->oldest == RING_NONE) return;
        bool is_spared = active && active[ring->oldest] && holds_inactive(ring, active);
        RingUnit *oldest = take_oldest(ring);
        if (oldest->is_reprieved || is_spared) {
            oldest->is_reprieved = false;
            move(ring, oldest, ring->next);
            make_newest(ring, oldest);
        } else {
            drop(oldest);
        }
    }
}

static void begin_probation(Ring *ring) {
    uint32_t room = free_room(ring);
    for (int32_t number = ring->oldest; number != ring->newest && room < ring->retry;) {
        RingUnit *unit = &ring->units[number];
        unit->is_on_probation = !unit->is_reprieved;
        room += unit->size;
        number = unit->newer;
    }
}

void ring_add(Ring *ring, uint32_t unit) {
    ring->units[unit].segment = ring->next;
    ring->units[unit].loads++;
    make_newest(ring, &ring->units[unit]);
    begin_probation(ring);
}

void ring_reprieve(Ring *ring, uint32_t unit) {
    ring->units[unit].is_on_probation = false;
    ring->units[unit].is_reprieved = true;
    ring->units[unit].reprieves++;
    begin_probation(ring);
}

void ring_clear(Ring *ring) {
    while (ring->oldest != RING_NONE) drop(take_oldest(ring));
    ring->next = ring->origin;
}
