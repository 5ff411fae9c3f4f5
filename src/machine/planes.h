// The VGA's four planes, as a program reaches them through segments A000 to AFFF.
//
// In most modes those addresses are plain bytes of the block. While CacheMap.has_planes is set, every access passes the
// graphics controller instead, and the block's bytes there are only a place to stage them.
#ifndef MPA_MACHINE_PLANES_H
#define MPA_MACHINE_PLANES_H

#include "machine/machine.h"

enum {
    GRAPHICS_SET_RESET,
    GRAPHICS_ENABLE_SET_RESET,
    GRAPHICS_COLOUR_COMPARE,
    GRAPHICS_ROTATE,
    GRAPHICS_READ_MAP,
    GRAPHICS_MODE,
    GRAPHICS_MISCELLANEOUS,
    GRAPHICS_COLOUR_CARE,
    GRAPHICS_BIT_MASK,
    GRAPHICS_REGISTERS
};

// The bytes of the four planes at one address. Plane 0 is the lowest.
typedef uint32_t Quad;

typedef struct Planes {
    Quad *quads; // SEGMENT_SIZE of them
    Quad latches;
    uint8_t graphics[GRAPHICS_REGISTERS], map_mask;
} Planes;

static inline Quad quad_of_byte(uint8_t byte) {
    return byte * 0x01010101U;
}

// Each of four bits fills its plane's byte. In these three, a multiplication moves all of the bits at once.
static inline Quad quad_of_colour(uint32_t colour) {
    return ((colour & 15) * 0x00204081U & 0x01010101U) * 0xFF;
}

// The colour of one of the eight pixels, from the left.
static inline uint8_t quad_pixel(Quad quad, int x) {
    return (uint8_t)((quad >> (7 - x) & 0x01010101U) * 0x01020408U >> 24);
}

// The same for all eight, a byte each, with the leftmost lowest.
static inline uint64_t quad_pixels(Quad quad) {
    uint64_t pixels = 0;
    for (int plane = 0; plane < 4; plane++)
        pixels |= ((quad >> 8 * plane & 0xFF) * 0x8040201008040201U >> 7 & 0x0101010101010101U) << plane;
    return pixels;
}

// One byte, at an offset from A000:0000.
uint8_t planes_load(Planes *planes, uint16_t offset);
void planes_store(Planes *planes, uint16_t offset, uint8_t value);

// These are for a pointer that machine_is_planar accepts. They go a byte at a time, upwards.
void planes_read(const Machine *machine, Far source, void *target, uint32_t size);
void planes_write(const Machine *machine, Far target, const void *source, uint32_t size);

// Move and FillChar, where either pointer may be planar.
void planes_move(Machine *machine, Far target, Far source, uint32_t size);
void planes_fill(Machine *machine, Far target, uint32_t size, uint8_t value);

#endif
