// Where the linker put everything: the memory map, the procedure table and the globals.
#include "inspect/listing.h"
#include "pcode/overlay_file.h"

static void put_area(Buffer *out, const Image *image, uint32_t segment, uint32_t size, const char *name) {
    buffer_printf(out, "  %04X     %05X  %7u  %s", segment, image_segment_base(image, segment), size, name);
}

static void put_area_up_to(Buffer *out, const Image *image, uint32_t segment, uint32_t end_segment, const char *name) {
    if (end_segment == segment) return;
    put_area(out, image, segment, image_segment_base(image, end_segment - segment), name);
    buffer_byte(out, '\n');
}

static void put_memory(const Image *image, Buffer *out) {
    enum { BIOS_DATA = 0x40, DOS_AREA = 0x50, UPPER_MEMORY = 0xC000 };
    buffer_puts(out, "Memory\n  Segment  Linear   Bytes  Contents\n");
    if (!image->is_protected) {
        put_area_up_to(out, image, 0, BIOS_DATA, "interrupt vectors");
        put_area_up_to(out, image, BIOS_DATA, DOS_AREA, "BIOS data");
        put_area_up_to(out, image, DOS_AREA, PREFIX_SEGMENT, "DOS and the environment");
        put_area_up_to(out, image, PREFIX_SEGMENT, FIRST_CODE_SEGMENT, "program segment prefix");
    }
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        put_area(out, image, unit->segment, unit->size, unit->is_overlaid ? "stub of " : "code of ");
        listing_put_name(out, unit->name);
        if (unit->code_is_absent)
            buffer_printf(out, " (entries and constants only; the whole is %u bytes)", unit->code_size);
        if (unit->is_overlaid) buffer_printf(out, " (the overlay is %u bytes)", unit->code_size);
        if (unit->code_size >= SEGMENT_SIZE) buffer_puts(out, ", over TP7's limit of 64K");
        buffer_byte(out, '\n');
    }
    put_area(out, image, image->data_segment, image->data_size, "data");
    buffer_printf(out, " (%u bytes initialised)\n", image->data.size);
    put_area(out, image, image->stack_segment, image->stack_size, "stack\n");
    put_area_up_to(out, image, image->heap_segment - image->overlay_size, image->heap_segment, "overlay buffer");
    put_area_up_to(out, image, image->heap_segment, image->heap_end_segment, "heap");
    if (image->is_protected) return;
    put_area_up_to(out, image, image->heap_end_segment, image_memory_end(image), "free");
    put_area_up_to(out, image, image_memory_end(image), VIDEO_SEGMENT, "absent");
    put_area_up_to(out, image, VIDEO_SEGMENT, UPPER_MEMORY, "video memory");
    put_area_up_to(out, image, UPPER_MEMORY, ROM_SEGMENT, "upper memory, with the EMS page frame at E000");
    put_area_up_to(out, image, ROM_SEGMENT, SEGMENT_SIZE, "ROM");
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
