// --overlay-stats. Each call and return is replayed at once in rings of other sizes, so no trace has to be kept.
#include "overlay/state.h"

enum { MOST_SIZES = 16, PARAGRAPH = 1 << REAL_MODE_SHIFT };
// The recommended buffer is the least that leaves at most this part of the reloads that more room could save.
enum { TOLERATED_PART = 20 };

// The retry size is the buffer's divided by one of these; 0 means none.
static const uint32_t retry_divisors[] = {0, 4, 3, 2};
enum { RETRIES = COUNT_OF(retry_divisors) };

typedef struct Replays {
    uint64_t *calls; // by unit
    uint32_t size_count;
    Ring rings[MOST_SIZES][RETRIES];
} Replays;

static int compare_falling(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left < right) - (left > right);
}

static void add_size(Machine *machine, uint32_t size) {
    Replays *replays = machine->overlays->replays;
    for (uint32_t i = 0; i < RETRIES; i++) {
        Ring *ring = &replays->rings[replays->size_count][i];
        *ring = ring_new(machine->image->unit_count);
        memcpy(ring->units, machine->overlays->ring.units, machine->image->unit_count * sizeof(RingUnit));
        ring->origin = ring->next = 1;
        ring->end = ring->origin + size;
        ring->retry = retry_divisors[i] ? size / retry_divisors[i] : 0;
    }
    replays->size_count++;
}

// The sizes that are tried hold the largest unit, the two largest, and so on, as far as the heap has room.
void replays_start(Machine *machine) {
    const Image *image = machine->image;
    Replays *replays = machine->overlays->replays = alloc_zeroed(sizeof *replays);
    replays->calls = alloc_zeroed(image->unit_count * sizeof(uint64_t));
    uint32_t *sums = alloc_zeroed(image->unit_count * sizeof *sums), count = 1;
    for (uint32_t i = 0; i < image->unit_count; i++) sums[i] = machine->overlays->ring.units[i].size;
    qsort(sums, image->unit_count, sizeof *sums, compare_falling);
    uint32_t room = image->heap_end_segment - image->heap_segment + image->overlay_size;
    for (; count < image->unit_count && sums[count] && sums[count - 1] + sums[count] <= room; count++)
        sums[count] += sums[count - 1];
    uint32_t tried = count < MOST_SIZES ? count : MOST_SIZES;
    for (uint32_t i = 0; i < tried; i++) add_size(machine, sums[i ? i * (count - 1) / (tried - 1) : 0]);
    free(sums);
}

#define EACH_RING(ring, replays)                               \
    for (uint32_t row = 0; row < (replays)->size_count; row++) \
        for (Ring *ring = (replays)->rings[row]; ring < (replays)->rings[row] + RETRIES; ring++)

void replays_visit(Machine *machine, uint32_t unit, bool is_call) {
    Replays *replays = machine->overlays->replays;
    const bool *spared = NULL;
    replays->calls[unit] += is_call;
    EACH_RING(ring, replays) {
        if (ring->units[unit].segment) {
            if (is_call && ring->units[unit].is_on_probation) ring_reprieve(ring, unit);
            continue;
        }
        if (!spared) spared = overlay_spared_units(machine);
        ring_make_room(ring, unit, spared);
        ring_add(ring, unit);
    }
}

void replays_clear(Machine *machine) {
    EACH_RING(ring, machine->overlays->replays) ring_clear(ring);
}

static unsigned long long loads_of(const Machine *machine, const Ring *ring) {
    unsigned long long loads = 0;
    for (uint32_t i = 0; i < machine->image->unit_count; i++) loads += ring->units[i].loads;
    return loads;
}

static uint32_t bytes_of(const Ring *ring) {
    return (ring->end - ring->origin) * PARAGRAPH;
}

static void put_units(const Machine *machine, Buffer *report) {
    const Overlays *overlays = machine->overlays;
    const OverlayVariables *variables = overlay_variables(machine);
    buffer_printf(report, "Overlays: %llu loads, with a buffer of %d bytes and a retry size of %u\n",
                  loads_of(machine, &overlays->ring), (variables->heap_end - variables->heap_origin) * PARAGRAPH,
                  overlays->ring.retry * PARAGRAPH);
    buffer_puts(report, "    Size       Calls       Loads   Evictions   Reprieves  Unit\n");
    for (uint32_t i = machine->image->unit_count; i-- > 0;) {
        const Unit *unit = &machine->image->units[i];
        const RingUnit *counts = &overlays->ring.units[i];
        if (!unit->is_overlaid) continue;
        buffer_printf(report, "  %6u %11llu %11llu %11llu %11llu  %s\n", unit->code_size,
                      (unsigned long long)overlays->replays->calls[i], (unsigned long long)counts->loads,
                      (unsigned long long)counts->evictions, (unsigned long long)counts->reprieves, unit->name);
    }
}

// Puts a row of the table, and returns its ring with the fewest loads.
static const Ring *put_size(const Machine *machine, const Ring *rings, Buffer *report) {
    const Ring *best = rings;
    buffer_printf(report, "  %6u", bytes_of(rings));
    for (const Ring *ring = rings; ring < rings + RETRIES; ring++) {
        buffer_printf(report, " %11llu", loads_of(machine, ring));
        if (loads_of(machine, ring) < loads_of(machine, best)) best = ring;
    }
    buffer_byte(report, '\n');
    return best;
}

static void put_replays(const Machine *machine, Buffer *report) {
    const Replays *replays = machine->overlays->replays;
    buffer_puts(report, "\nLoads at other sizes\n  Buffer    No retry");
    for (uint32_t i = 1; i < RETRIES; i++) buffer_printf(report, "   Retry 1/%u", retry_divisors[i]);
    buffer_byte(report, '\n');
    const Ring *best[MOST_SIZES] = {put_size(machine, replays->rings[0], report)};
    unsigned long long most = loads_of(machine, best[0]), fewest = most;
    for (uint32_t row = 1; row < replays->size_count; row++) {
        best[row] = put_size(machine, replays->rings[row], report);
        if (loads_of(machine, best[row]) < fewest) fewest = loads_of(machine, best[row]);
    }
    const Ring *const *chosen = best;
    while (chosen + 1 < best + replays->size_count &&
           loads_of(machine, *chosen) > fewest + (most - fewest) / TOLERATED_PART)
        chosen++;
    buffer_printf(report, "\nRecommended, for %llu loads: OvrSetBuf(%u); OvrSetRetry(%u);\n",
                  loads_of(machine, *chosen), bytes_of(*chosen), (*chosen)->retry * PARAGRAPH);
}

void replays_finish(Machine *machine, Buffer *report) {
    Replays *replays = machine->overlays->replays;
    put_units(machine, report);
    put_replays(machine, report);
    EACH_RING(ring, replays) free(ring->units);
    free(replays->calls);
    free(replays);
    machine->overlays->replays = NULL;
}
