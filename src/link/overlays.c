// The layout of overlaid units.
#include "link/overlays.h"

#include "pcode/overlay_file.h"

const Unit *overlays_choose(const LinkProgram *program, const uint32_t *places, Image *image) {
    ARRAY_EACH (number, program->overlaid_units) {
        Unit *unit = &image->units[places[*number]];
        uint32_t size = OVERLAY_UNIT_HEAD;
        for (Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
            if (routine->unit != places[*number]) continue;
            routine->flags |= ROUTINE_OVERLAID;
            size += OVERLAY_ROUTINE_HEAD + routine->constants.size + routine->code.size;
            unit->is_overlaid = true;
        }
        if (!unit->is_overlaid) continue;
        unit->code_size = size;
        if (size > OVERLAY_LARGEST_UNIT) return unit;
        if (paragraphs_for(size) > image->overlay_size) image->overlay_size = paragraphs_for(size);
        image->overlay_name = program->overlay_name;
    }
    return NULL;
}

void overlays_place_unit(Image *image, uint32_t number) {
    Unit *unit = &image->units[number];
    uint32_t offset = OVERLAY_UNIT_HEAD;
    unit->size = sizeof(OverlayStub);
    for (Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        if (routine->unit != number) continue;
        routine->address = far_make(unit->segment, unit->size);
        unit->size += OVERLAY_ENTRY_SIZE;
        offset += OVERLAY_ROUTINE_HEAD + routine->constants.size;
        routine->overlay_address = far_make(unit->segment, offset);
        offset += routine->code.size;
    }
}
