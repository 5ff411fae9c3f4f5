// What a program can see of the overlay manager: the stubs, their lists, and the return addresses on its stack.
#include "overlay/state.h"

enum { INT_3F = 0x3FCD, JUMP_FAR = 0xEA };

static void write_entry(uint8_t *entry, int32_t offset, Shown shown) {
    if (shown.is_open) {
        entry[0] = JUMP_FAR;
        store_s32(entry + 1, (int32_t)far_make(shown.segment, (uint32_t)offset));
    } else {
        store_u16(entry, INT_3F);
        store_u16(entry + 2, offset);
        entry[4] = 0;
    }
}

static uint32_t entry_count(const Unit *unit) {
    return (unit->size - (uint32_t)sizeof(OverlayStub)) / OVERLAY_ENTRY_SIZE;
}

void stubs_start(Machine *machine) {
    const Image *image = machine->image;
    OverlayVariables *variables = overlay_variables(machine);
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (!unit->is_overlaid) continue;
        *overlay_stub(machine, unit) = (OverlayStub){.trap = INT_3F,
                                                     .file_position = unit->file_position,
                                                     .code_size = (uint16_t)unit->code_size,
                                                     .entry_count = (uint16_t)entry_count(unit),
                                                     .next_stub = variables->code_list};
        variables->code_list = (uint16_t)(unit->segment - FIRST_CODE_SEGMENT);
        machine->closed_stubs[unit->segment] = true;
    }
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++)
        if (routine->flags & ROUTINE_OVERLAID)
            write_entry(machine_at(machine, routine->address), (int32_t)far_offset(routine->overlay_address),
                        (Shown){0});
    variables->heap_size = (uint16_t)image->overlay_size;
    variables->heap_origin = variables->heap_next = (uint16_t)(image->heap_segment - image->overlay_size);
}

static uint16_t stub_segment(const Machine *machine, int32_t unit) {
    return unit == RING_NONE ? 0 : (uint16_t)machine->image->units[unit].segment;
}

// Returns whether the unit has been loaded, moved or dropped.
static bool update_stub(Machine *machine, uint32_t number) {
    Overlays *overlays = machine->overlays;
    const RingUnit *place = &overlays->ring.units[number];
    Shown was = overlays->shown[number];
    if (!was.segment && !place->segment) return false;
    Shown now = {place->segment, place->segment && !place->is_on_probation, place->segment != was.segment};
    overlays->shown[number] = now;

    const Unit *unit = &machine->image->units[number];
    OverlayStub *stub = overlay_stub(machine, unit);
    stub->load_segment = (uint16_t)now.segment;
    stub->is_reprieved = place->is_reprieved;
    if (now.segment) stub->next_loaded = stub_segment(machine, place->newer);
    if (!now.has_moved && now.is_open == was.is_open) return false;

    machine->closed_stubs[unit->segment] = !now.is_open || overlays->replays;
    uint8_t *entry = (uint8_t *)(stub + 1);
    for (uint32_t left = entry_count(unit); left; left--, entry += OVERLAY_ENTRY_SIZE)
        write_entry(entry, load_u16(entry + (was.is_open ? 1 : 2)), now);
    return now.has_moved;
}

// The newest return into a dropped unit leads to the trap at the start of its stub, which keeps the true offset.
static void redirect_return(OverlayStub *stub, uint8_t *offset) {
    if (!stub->load_segment) {
        stub->return_offset = (uint16_t)load_u16(offset);
        store_u16(offset, 0);
    } else if (!load_u16(offset)) {
        store_u16(offset, stub->return_offset);
    }
}

static void update_frames(Machine *machine) {
    const Image *image = machine->image;
    for (Frame *frame = machine->frames + machine->depth - 1; frame > machine->frames; frame--) {
        const Routine *caller = &image->routines[frame[-1].at.routine];
        if (!(caller->flags & ROUTINE_OVERLAID)) continue;
        const Unit *unit = &image->units[caller->unit];
        Shown *shown = &machine->overlays->shown[caller->unit];
        if (!shown->segment) frame[-1].resume = NULL;
        if ((image->routines[frame->at.routine].flags & (ROUTINE_FAR | ROUTINE_INTERRUPT)) != ROUTINE_FAR) continue;
        uint8_t *address = machine->memory + frame->bp + 2;
        store_u16(address + 2, (int32_t)(shown->segment ? shown->segment : unit->segment));
        if (shown->has_moved) redirect_return(overlay_stub(machine, unit), address);
        shown->has_moved = false;
    }
}

void stubs_update(Machine *machine) {
    const Ring *ring = &machine->overlays->ring;
    bool any_has_moved = false;
    for (uint32_t number = 0; number < machine->image->unit_count; number++) {
        machine->overlays->shown[number].has_moved = false;
        any_has_moved |= update_stub(machine, number);
    }
    if (any_has_moved) update_frames(machine);
    overlay_variables(machine)->heap_next = (uint16_t)ring->next;
    overlay_variables(machine)->load_list = stub_segment(machine, ring->oldest);
}
