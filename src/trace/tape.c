// The ring of events, and its keyframes.
#include "trace/tape.h"

#include <string.h>

#include "base/bounds.h"
#include "host/block.h"

enum {
    LARGEST_RING = 256 << 20, // only what is written takes memory
    SMALLEST_RING = 48 << 20,
    BYTES_FOR_A_STEP = 256,
    KEYFRAME_BYTES = 4 << 20, // the most between two, so that the events after one always fit in a page
    KEYFRAMES_IN_A_WINDOW = 8,
    KEYFRAME_STEPS = 1 << 14 // the fewest between two
};

Tape *tape_new(const TraceWindow *window) {
    int64_t wanted = SMALLEST_RING + (int64_t)window->steps * BYTES_FOR_A_STEP;
    size_t capacity = (size_t)(window->keeps_last ? least(wanted, LARGEST_RING) : LARGEST_RING);
    Tape *tape = host_shared_new(sizeof *tape + capacity);
    tape->capacity = capacity;
    return tape;
}

void tape_free(Tape *tape) {
    host_shared_free(tape, sizeof *tape + tape->capacity);
}

static const Keyframe *keyframe_numbered(const Tape *tape, uint64_t number) {
    return &tape->keyframes[number % TAPE_KEYFRAMES];
}

bool tape_append(Tape *tape, Buffer *events) {
    uint64_t start = tape->written, size = events->size, count = tape->keyframe_count;
    events->size = 0;
    if (start + size - (count ? keyframe_numbered(tape, count - 1)->start : 0) > tape->capacity) return false;
    if (!size) return true;
    atomic_store_explicit(&tape->claimed, start + size, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    size_t at = start % tape->capacity, run = (size_t)least((int64_t)size, (int64_t)(tape->capacity - at));
    memcpy(tape->ring + at, events->bytes, run);
    memcpy(tape->ring, events->bytes + run, size - run);
    atomic_store_explicit(&tape->written, start + size, memory_order_release);
    return true;
}

// It is listed first, so that no reader takes it for ordinary events.
bool tape_append_keyframe(Tape *tape, Buffer *events) {
    if (events->size > tape->capacity / 2) return false;
    tape->keyframes[tape->keyframe_count % TAPE_KEYFRAMES] =
        (Keyframe){tape->written, tape->written + events->size, tape->steps};
    tape->keyframe_count++;
    return tape_append(tape, events);
}

bool tape_wants_keyframe(const Tape *tape, const TraceWindow *window) {
    const Keyframe *latest = keyframe_numbered(tape, tape->keyframe_count - 1);
    return tape->written - latest->end >= KEYFRAME_BYTES ||
           tape->steps - latest->steps >= (uint64_t)most(window->steps / KEYFRAMES_IN_A_WINDOW, KEYFRAME_STEPS);
}

static void copy_out(const Tape *tape, uint64_t start, uint64_t end, Buffer *out) {
    size_t at = start % tape->capacity, run = (size_t)least((int64_t)(end - start), (int64_t)(tape->capacity - at));
    buffer_append(out, tape->ring + at, run);
    buffer_append(out, tape->ring, end - start - run);
}

uint64_t tape_read(const Tape *tape, uint64_t steps, Buffer *events) {
    uint64_t count = tape->keyframe_count;
    if (count && keyframe_numbered(tape, count - 1)->end > tape->written) count--;
    if (!count) return tape->steps;
    uint64_t first = count - 1;
    while (first && count - first < TAPE_KEYFRAMES - 2 && keyframe_numbered(tape, first)->steps > steps &&
           keyframe_numbered(tape, first - 1)->start + tape->capacity >= tape->claimed)
        first--;
    uint64_t start = keyframe_numbered(tape, first)->start;
    for (uint64_t later = first + 1; later < count; later++) {
        copy_out(tape, start, keyframe_numbered(tape, later)->start, events);
        start = keyframe_numbered(tape, later)->end;
    }
    copy_out(tape, start, tape->written, events);
    return keyframe_numbered(tape, first)->steps;
}
