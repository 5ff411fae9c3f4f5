// Where the linker put everything: the memory map, the procedure table and the globals.
#include "inspect/listing.h"
#include "pcode/overlay_file.h"

static void add_area(MemoryAreas *areas, const Image *image, uint32_t segment, uint32_t end_segment, const char *kind,
                     const char *name) {
    if (end_segment != segment)
        ARRAY_PUSH(*areas, (MemoryArea){kind, name, NULL, segment, image_segment_base(image, end_segment - segment)});
}

MemoryAreas listing_areas(const Image *image) {
    enum { BIOS_DATA = 0x40, DOS_AREA = 0x50, UPPER_MEMORY = 0xC000 };
    MemoryAreas areas = {0};
    if (!image->is_protected) {
        add_area(&areas, image, 0, BIOS_DATA, "system", "interrupt vectors");
        add_area(&areas, image, BIOS_DATA, DOS_AREA, "system", "BIOS data");
        add_area(&areas, image, DOS_AREA, PREFIX_SEGMENT, "system", "DOS and the environment");
        add_area(&areas, image, PREFIX_SEGMENT, FIRST_CODE_SEGMENT, "system", "program segment prefix");
    }
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        ARRAY_PUSH(areas,
                   (MemoryArea){"code", unit->is_overlaid ? "stub of " : "code of ", unit, unit->segment, unit->size});
    ARRAY_PUSH(areas, (MemoryArea){"data", "data", NULL, image->data_segment, image->data_size});
    ARRAY_PUSH(areas, (MemoryArea){"stack", "stack", NULL, image->stack_segment, image->stack_size});
    add_area(&areas, image, image->heap_segment - image->overlay_size, image->heap_segment, "overlays",
             "overlay buffer");
    add_area(&areas, image, image->heap_segment, image->heap_end_segment, "heap", "heap");
    if (image->is_protected) return areas;
    add_area(&areas, image, image->heap_end_segment, image_memory_end(image), "free", "free");
    add_area(&areas, image, image_memory_end(image), VIDEO_SEGMENT, "free", "absent");
    add_area(&areas, image, VIDEO_SEGMENT, UPPER_MEMORY, "video", "video memory");
    add_area(&areas, image, UPPER_MEMORY, ROM_SEGMENT, "system", "upper memory, with the EMS page frame at E000");
    add_area(&areas, image, ROM_SEGMENT, SEGMENT_SIZE, "system", "ROM");
    return areas;
}

static void put_unit(const Unit *unit, Buffer *out) {
    listing_put_name(out, unit->name);
    if (unit->code_is_absent)
        buffer_printf(out, " (entries and constants only; the whole is %u bytes)", unit->code_size);
    if (unit->is_overlaid) buffer_printf(out, " (the overlay is %u bytes)", unit->code_size);
    if (unit->code_size >= SEGMENT_SIZE) buffer_puts(out, ", over TP7's limit of 64K");
}

static void put_memory(const Image *image, Buffer *out) {
    buffer_puts(out, "Memory\n  Segment  Linear   Bytes  Contents\n");
    MemoryAreas areas = listing_areas(image);
    ARRAY_EACH (area, areas) {
        buffer_printf(out, "  %04X     %05X  %7u  %s", area->segment, image_segment_base(image, area->segment),
                      area->size, area->name);
        if (area->unit) put_unit(area->unit, out);
        if (strcmp(area->kind, "data") == 0) buffer_printf(out, " (%u bytes initialised)", image->data.size);
        buffer_byte(out, '\n');
    }
    ARRAY_FREE(areas);
}

static void put_comparison(Buffer *out, const char *name, int64_t with, int64_t without) {
    buffer_printf(out, "  %-14s  %13lld  %16lld\n", name, (long long)with, (long long)without);
}

// Without overlays, a heap below zero is the memory that the program would lack.
static void put_overlays(const Image *image, Buffer *out) {
    int64_t code = image_segment_base(image, image->data_segment - image->units[0].segment), whole = code;
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (!unit->is_overlaid) continue;
        uint32_t routines = (unit->size - (uint32_t)sizeof(OverlayStub)) / OVERLAY_ENTRY_SIZE;
        int64_t resident = paragraphs_for(unit->code_size - OVERLAY_UNIT_HEAD - routines * OVERLAY_ROUTINE_HEAD);
        whole += (resident - paragraphs_for(unit->size)) * image_segment_base(image, 1);
    }
    int64_t buffer = image_segment_base(image, image->overlay_size);
    int64_t data = image_segment_base(image, image->heap_segment - image->data_segment) - buffer;
    int64_t room = image_segment_base(image, image_memory_end(image) - image->heap_segment);
    buffer_puts(out, "\nOverlays, in ");
    listing_put_name(out, image->overlay_name);
    buffer_puts(out, "\n  Bytes           With overlays  Without overlays\n");
    put_comparison(out, "resident code", code, whole);
    put_comparison(out, "data and stack", data, data);
    put_comparison(out, "overlay buffer", buffer, 0);
    put_comparison(out, "left for heap", room, room + buffer + code - whole);
}

static void put_routines(const Image *image, const ListingOptions *options, Buffer *out) {
    buffer_puts(out, "\nRoutines\n  Number  Address     Code  Constants  Level  Parameters  Frame  Name\n");
    for (uint32_t i = 0; i < image->routine_count; i++) {
        const Routine *routine = &image->routines[i];
        if ((routine->flags & ROUTINE_STANDARD) && !options->with_standard_units) continue;
        buffer_printf(out, "  %6u  ", i);
        listing_put_address(out, routine->address);
        buffer_printf(out, "  %5u  %9u  %5u  %10u  %5u  ", routine->code.size, routine->constants.size, routine->level,
                      routine_parameter_bytes(routine), routine->frame_size);
        listing_put_routine(out, image, routine);
        buffer_byte(out, ',');
        listing_put_flags(out, routine);
        buffer_byte(out, '\n');
    }
}

static void put_globals(const Image *image, const ListingOptions *options, Buffer *out) {
    bool *is_hidden = alloc_zeroed(image->unit_count * sizeof(bool));
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++)
        if (routine->flags & ROUTINE_STANDARD) is_hidden[routine->unit] = !options->with_standard_units;
    uint32_t *order = listing_sort_variables(image);
    buffer_puts(out, "\nGlobals\n  Address    Bytes  Name\n");
    for (uint32_t i = 0; i < image->variable_count; i++) {
        const Variable *variable = &image->variables[order[i]];
        if (variable->routine != NO_ROUTINE || is_hidden[variable->unit]) continue;
        buffer_puts(out, "  ");
        listing_put_address(out, far_make(image->data_segment, variable->offset));
        buffer_printf(out, "  %5u  ", variable->size);
        listing_put_name(out, image->units[variable->unit].name);
        buffer_byte(out, '.');
        listing_put_name(out, variable->name);
        buffer_puts(out, ": ");
        listing_put_name(out, variable->type);
        buffer_byte(out, '\n');
    }
    free(order);
    free(is_hidden);
}

void listing_map(const Image *image, const ListingOptions *options, Buffer *out) {
    put_memory(image, out);
    if (image->overlay_size) put_overlays(image, out);
    put_routines(image, options, out);
    put_globals(image, options, out);
}
