// The heap's blocks that are in use. TP7's heap does not know them: it has only a list of the holes.
#include <search.h>

#include "base/bounds.h"
#include "system/holes.h"
#include "trace/state.h"

typedef struct {
    Far pointer;
    uint32_t size;
    int64_t start, end; // linear
} Block;

static Block block_at(const Recorder *recorder, Far pointer, uint32_t size) {
    int64_t start = machine_linear(recorder->machine, pointer);
    return (Block){pointer, size, start, start + ((int64_t)size + GRANULE - 1) / GRANULE * GRANULE};
}

// Blocks that overlap are equal.
static int compare_blocks(const void *left, const void *right) {
    const Block *a = left, *b = right;
    return (a->start >= b->end) - (b->start >= a->end);
}

static void put(Recorder *recorder, TraceKind kind, Far pointer, int64_t size) {
    if (recorder->is_recording) PUT_EVENT(&recorder->events, kind, field_number(pointer), field_number((uint32_t)size));
}

static void add(Recorder *recorder, TraceKind kind, Far pointer, int64_t size) {
    Block *block = alloc_resize(NULL, sizeof *block);
    *block = block_at(recorder, pointer, (uint32_t)size);
    recorder->heap_reach = (uint32_t)most(recorder->heap_reach, block->end);
    put(recorder, kind, pointer, size);
    alloc_present(tsearch(block, &recorder->blocks, compare_blocks));
}

// A part of a block may be freed, and the rest lives on.
void blocks_free(Recorder *recorder, Far pointer, uint32_t size) {
    Block freed = block_at(recorder, pointer, size);
    for (Block **found; size && (found = tfind(&freed, &recorder->blocks, compare_blocks));) {
        Block block = **found;
        void *held = *found;
        tdelete(held, &recorder->blocks, compare_blocks);
        free(held);
        recorder->has_freed |= recorder->is_recording;
        int64_t end = block.start + block.size;
        put(recorder, TRACE_FREE, block.pointer, most(least(end, freed.end) - most(block.start, freed.start), 0));
        if (block.start < freed.start) add(recorder, TRACE_BLOCK, block.pointer, freed.start - block.start);
        if (end > freed.end)
            add(recorder, TRACE_BLOCK, far_add(block.pointer, (uint32_t)(freed.end - block.start)), end - freed.end);
    }
}

// A program that moves HeapPtr itself frees blocks unseen.
void blocks_allocate(Recorder *recorder, Far pointer, uint32_t size) {
    if (!pointer || !size) return;
    blocks_free(recorder, pointer, size);
    add(recorder, TRACE_ALLOCATE, pointer, size);
}

bool blocks_start_at(const Recorder *recorder, Far pointer) {
    if (far_segment(pointer) < recorder->machine->image->heap_segment) return false;
    Block wanted = block_at(recorder, pointer, 1);
    Block **found = wanted.start < recorder->heap_reach ? tfind(&wanted, &recorder->blocks, compare_blocks) : NULL;
    return found && (*found)->pointer == pointer;
}

static void put_block(const void *node, VISIT visit, void *recorder) {
    const Block *block = *(const Block *const *)node;
    if (visit == postorder || visit == leaf) put(recorder, TRACE_BLOCK, block->pointer, block->size);
}

void blocks_put_keyframe(Recorder *recorder) {
    twalk_r(recorder->blocks, put_block, recorder);
}

void blocks_stop(Recorder *recorder) {
    tdestroy(recorder->blocks, free);
}
