// The memory map of a program, as TP7 lays it out: code, data, stack, heap.
#include "link/layout.h"

#include "base/bounds.h"
#include "link/overlays.h"

enum {
    SELECTOR_STEP = SEGMENT_SIZE >> PROTECTED_MODE_SHIFT,
    PROTECTED_HEAP_SIZE = 256 << 20,
    FIRST_DATA_OFFSET = 2, // the zero word before it makes a VMT link of 0 invalid
    STUB_SIZE = 1
};

// How far the next segment number is, after a segment of this size.
static uint32_t span_of(const Image *image, uint32_t bytes) {
    if (image->is_protected) return (bytes + SEGMENT_SIZE - 1) / SEGMENT_SIZE * SELECTOR_STEP;
    return paragraphs_for(bytes);
}

// Places the constant sections, or the others, from `start` on: unit after unit, each in the order of declaration.
static uint32_t place_sections(LinkProgram *program, const uint32_t *places, bool constants, uint32_t start) {
    uint32_t unit_count = program->unit_order.count;
    uint32_t *cursors = alloc_zeroed(unit_count * sizeof *cursors);
    ARRAY_EACH (section, program->sections) {
        if (!section->is_live || section->is_constant != constants) continue;
        uint32_t *cursor = &cursors[places[section->unit]];
        section->offset = section->is_aligned ? round_up_to_even(*cursor) : *cursor;
        *cursor = section->offset + section->size;
    }
    for (uint32_t unit = 0; unit < unit_count; unit++) {
        uint32_t size = round_up_to_even(cursors[unit]);
        cursors[unit] = start;
        start += size;
    }
    ARRAY_EACH (section, program->sections) {
        if (section->is_live && section->is_constant == constants) section->offset += cursors[places[section->unit]];
    }
    free(cursors);
    return start;
}

void layout_data(LinkProgram *program, const uint32_t *places, Image *image) {
    image->data.size = place_sections(program, places, true, FIRST_DATA_OFFSET);
    image->data_size = place_sections(program, places, false, image->data.size);
}

// Takes `size` more bytes of a unit, and returns their address as if its segment were 0. Only a unit without its code
// can outgrow its segment; what lies beyond it gets a segment of its own.
static Far take(const Image *image, Unit *unit, uint32_t size) {
    uint32_t offset = unit->size;
    unit->size += size;
    if (unit->size <= SEGMENT_SIZE) return far_make(0, offset);
    return far_make(offset >> image_shift(image), offset % image_segment_base(image, 1));
}

// A resident unit holds its machine code, then its P-code, then its constants.
static void fill_resident_units(const LinkProgram *program, Image *image) {
    for (Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (!unit->is_overlaid) unit->size = unit->machine_size;
    ARRAY_EACH (linked, program->routines) {
        Routine *routine = &image->routines[linked->final_number];
        Unit *unit = &image->units[routine->unit];
        if (!linked->is_live || unit->is_overlaid) continue;
        if (routine->flags & ROUTINE_MACHINE)
            routine->address = far_make(0, machine_entry_offset(program, linked));
        else
            routine->address = take(image, unit, unit->code_is_absent ? STUB_SIZE : routine->code.size);
    }
    for (Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        Unit *unit = &image->units[routine->unit];
        if (!unit->is_overlaid) routine->constants_address = take(image, unit, routine->constants.size);
    }
}

// Returns the segment after the code.
static uint32_t place_code(const LinkProgram *program, Image *image) {
    fill_resident_units(program, image);
    uint32_t segment = FIRST_CODE_SEGMENT;
    for (uint32_t number = 0; number < image->unit_count; number++) {
        Unit *unit = &image->units[number];
        unit->segment = segment;
        if (unit->is_overlaid)
            overlays_place_unit(image, number);
        else if (image->memory_kilobytes && unit->size < unit->code_size)
            unit->size = unit->code_size; // under --memory, even one that is too large for a segment is charged in full
        segment += span_of(image, unit->size);
    }
    for (Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        const Unit *unit = &image->units[routine->unit];
        if (unit->is_overlaid) continue;
        routine->address += far_make(unit->segment, 0);
        routine->constants_address += far_make(unit->segment, 0);
    }
    return segment;
}

static uint32_t place_all(const LinkProgram *program, Image *image) {
    MemorySizes memory = program->memory;
    image->data_segment = place_code(program, image);
    image->stack_segment = image->data_segment + span_of(image, image->data_size);
    image->stack_size = memory.stack;
    image->heap_segment = image->stack_segment + span_of(image, memory.stack) + image->overlay_size;
    uint32_t memory_end = image_memory_end(image);
    if (image->is_protected) memory.heap_min = memory.heap_max = PROTECTED_HEAP_SIZE;
    uint32_t least_end = image->heap_segment + span_of(image, memory.heap_min);
    uint32_t most_end = image->heap_segment + span_of(image, memory.heap_max);
    image->heap_end_segment = most_end < memory_end ? most_end : memory_end;
    return least_end > memory_end ? image_segment_base(image, least_end - memory_end) : 0;
}

uint32_t layout_segments(const LinkProgram *program, Image *image) {
    for (Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (!unit->is_overlaid) unit->code_size = unit->machine_size;
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        Unit *unit = &image->units[routine->unit];
        if (unit->is_overlaid || (routine->flags & ROUTINE_MACHINE)) continue;
        unit->code_size += routine->code.size + routine->constants.size;
        unit->code_is_absent = unit->code_size >= SEGMENT_SIZE;
    }
    uint32_t lacking = place_all(program, image);
    if (!lacking || image->memory_kilobytes) return lacking;
    // The engines never read P-code from the block, so it gives way to the data.
    for (Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        unit->code_is_absent = !unit->is_overlaid;
    return place_all(program, image);
}
