// The layout of overlaid units.
#include "link/overlays.h"

#include "pcode/overlay_file.h"

void overlays_choose(const LinkProgram *program, const uint32_t *places, Image *image) {
    ARRAY_EACH (number, program->overlaid_units) {
        Unit *unit = &image->units[places[*number]];
        EACH_ROUTINE_OF(routine, image, places[*number]) {
            routine->flags |= ROUTINE_OVERLAID;
            unit->code_size += OVERLAY_ROUTINE_HEAD + routine->constants.size + routine->code.size;
            unit->is_overlaid = true;
            image->overlay_name = program->overlay_name;
        }
    }
}

const Unit *overlays_measure(Image *image) {
    for (Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (!unit->is_overlaid) continue;
        unit->code_size += OVERLAY_UNIT_HEAD + unit->machine_size;
        if (unit->code_size > OVERLAY_LARGEST_UNIT) return unit;
        if (paragraphs_for(unit->code_size) > image->overlay_size)
            image->overlay_size = paragraphs_for(unit->code_size);
    }
    return NULL;
}

void overlays_place_unit(Image *image, uint32_t number) {
    Unit *unit = &image->units[number];
    uint32_t offset = OVERLAY_UNIT_HEAD + unit->machine_size;
    unit->size = sizeof(OverlayStub);
    EACH_ROUTINE_OF(routine, image, number) {
        routine->address = far_make(unit->segment, unit->size);
        unit->size += OVERLAY_ENTRY_SIZE;
        offset += OVERLAY_ROUTINE_HEAD + routine->constants.size;
        routine->overlay_address = far_make(unit->segment, offset);
        offset += routine->code.size;
    }
}
