// The graphics controller: latches, two read modes and four write modes.
#include "machine/planes.h"

enum { READS_BY_COMPARING = 8 };
enum { WRITE_BYTE, WRITE_LATCHES, WRITE_COLOUR, WRITE_AS_MASK };
enum { FUNCTION_COPY, FUNCTION_AND, FUNCTION_OR, FUNCTION_XOR };

uint8_t planes_load(Planes *planes, uint16_t offset) {
    const uint8_t *graphics = planes->graphics;
    Quad quad = planes->latches = planes->quads[offset];
    if (!(graphics[GRAPHICS_MODE] & READS_BY_COMPARING)) return (uint8_t)(quad >> graphics[GRAPHICS_READ_MAP] % 4 * 8);
    Quad differs =
        (quad ^ quad_of_colour(graphics[GRAPHICS_COLOUR_COMPARE])) & quad_of_colour(graphics[GRAPHICS_COLOUR_CARE]);
    return (uint8_t) ~(differs | differs >> 8 | differs >> 16 | differs >> 24);
}

static Quad written_quad(const Planes *planes, uint8_t value) {
    const uint8_t *graphics = planes->graphics;
    uint8_t rotated = (uint8_t)(value * 0x0101 >> graphics[GRAPHICS_ROTATE] % 8), bits = graphics[GRAPHICS_BIT_MASK];
    Quad data = quad_of_colour(graphics[GRAPHICS_SET_RESET]), latches = planes->latches;
    Quad is_set = quad_of_colour(graphics[GRAPHICS_ENABLE_SET_RESET]);
    switch (graphics[GRAPHICS_MODE] % 4) {
    case WRITE_BYTE: data = (data & is_set) | (quad_of_byte(rotated) & ~is_set); break;
    case WRITE_LATCHES: return latches;
    case WRITE_COLOUR: data = quad_of_colour(value); break;
    default: bits &= rotated; break;
    }
    switch (graphics[GRAPHICS_ROTATE] / 8 % 4) {
    case FUNCTION_AND: data &= latches; break;
    case FUNCTION_OR: data |= latches; break;
    case FUNCTION_XOR: data ^= latches; break;
    default: break;
    }
    return (data & quad_of_byte(bits)) | (latches & ~quad_of_byte(bits));
}

void planes_store(Planes *planes, uint16_t offset, uint8_t value) {
    Quad enabled = quad_of_colour(planes->map_mask);
    planes->quads[offset] = (planes->quads[offset] & ~enabled) | (written_quad(planes, value) & enabled);
}

// From A000:0000. A segment above A000 can reach past the planes, where the block is plain.
static uint32_t offset_of(const Machine *machine, Far pointer, uint32_t distance) {
    return machine_linear(machine, far_add(pointer, distance) - far_make(VIDEO_SEGMENT, 0));
}

void planes_read(const Machine *machine, Far source, void *target, uint32_t size) {
    const uint8_t *plain = machine_segment(machine, VIDEO_SEGMENT);
    for (uint32_t i = 0; i < size; i++) {
        uint32_t at = offset_of(machine, source, i);
        ((uint8_t *)target)[i] = at < SEGMENT_SIZE ? planes_load(machine->planes, (uint16_t)at) : plain[at];
    }
}

void planes_write(const Machine *machine, Far target, const void *source, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        uint32_t at = offset_of(machine, target, i);
        uint8_t value = ((const uint8_t *)source)[i];
        if (at < SEGMENT_SIZE)
            planes_store(machine->planes, (uint16_t)at, value);
        else
            machine_segment(machine, VIDEO_SEGMENT)[at] = value;
    }
}

static void move_piece(Machine *machine, Far target, Far source, uint32_t at, uint32_t size) {
    uint8_t bytes[256];
    machine_read(machine, far_add(source, at), bytes, size);
    machine_write(machine, far_add(target, at), bytes, size);
}

// Within the planes each read fills the latches for the next write.
void planes_move(Machine *machine, Far target, Far source, uint32_t size) {
    uint32_t step = machine_is_planar(machine, source) && machine_is_planar(machine, target) ? 1 : 256;
    bool goes_down = step == 1 && far_offset(source) < far_offset(target);
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = size - done < step ? size - done : step;
        move_piece(machine, target, source, goes_down ? size - done - piece : done, piece);
    }
}

// Nothing is read, so every address gets the same quad.
void planes_fill(Machine *machine, Far target, uint32_t size, uint8_t value) {
    Planes *planes = machine->planes;
    uint32_t start = offset_of(machine, target, 0);
    if (start + size > SEGMENT_SIZE) {
        for (uint32_t i = 0; i < size; i++) planes_write(machine, far_add(target, i), &value, 1);
        return;
    }
    Quad enabled = quad_of_colour(planes->map_mask), written = written_quad(planes, value) & enabled;
    for (Quad *quad = planes->quads + start, *end = quad + size; quad < end; quad++)
        *quad = (*quad & ~enabled) | written;
}
