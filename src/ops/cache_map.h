// Which bytes of the block are true while native code runs.
//
// Native code keeps scalars in C variables and does not write its frames, so parts of the data segment and the stack
// are stale. Whatever reaches memory through a pointer asks this map first, and leaves to the interpreter if refused.
#ifndef MPA_OPS_CACHE_MAP_H
#define MPA_OPS_CACHE_MAP_H

#include "ops/memory.h"

// A run of a frame that stays in the block, as offsets from BP. A list of them ends with a zero size.
typedef struct {
    int32_t offset, size;
} Extent;

// A native frame that has handed out an address. Innermost first, and so in rising address order.
typedef struct Exposure {
    const struct Exposure *outer;
    const Extent *extents;
    uint32_t bp; // linear
} Exposure;

// All addresses are linear. A zeroed map says that everything is true, as it is under the interpreter.
typedef struct {
    uint32_t start;            // of the data segment
    uint32_t stack;            // where the globals end
    uint32_t top;              // the end of the outermost native frame
    bool has_planes;           // at A000, in place of the block (machine/planes.h). This holds for every engine
    const uint16_t *data_room; // for each byte from `start` to `stack`, the true bytes from there on
    const Exposure *exposed;
} CacheMap;

// How many bytes from `linear` on are known to be true, or SEGMENT_SIZE if at least that many.
OP uint32_t cache_map_room(const CacheMap *map, uint32_t linear) {
    if (linear - map->start < map->stack - map->start) return map->data_room[linear - map->start];
    if (linear >= map->top) return SEGMENT_SIZE;
    if (linear < map->start) return map->start - linear;
    for (const Exposure *frame = map->exposed; frame; frame = frame->outer)
        for (const Extent *extent = frame->extents; extent->size; extent++) {
            uint32_t within = linear - (frame->bp + (uint32_t)extent->offset);
            if (within < (uint32_t)extent->size) return (uint32_t)extent->size - within;
        }
    return 0;
}

// How many bytes from `pointer` on can be used as one plain run: true, writable, and short of the segment's end.
OP uint32_t cache_map_plain_room(const CacheMap *map, Far pointer, unsigned shift) {
    uint32_t linear = far_linear(pointer, shift), rom = (uint32_t)ROM_SEGMENT << shift;
    if (UNLIKELY(linear >= rom || (map->has_planes && far_is_in_planes(pointer)))) return 0;
    uint32_t room = cache_map_room(map, linear);
    if (room > SEGMENT_SIZE - far_offset(pointer)) room = SEGMENT_SIZE - far_offset(pointer);
    return room > rom - linear ? rom - linear : room;
}

#endif
