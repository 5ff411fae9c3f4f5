// The targets for stored images and overlay files. Checksums are mended first, or no change would get past them.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "fuzz.h"
#include "host/file.h"
#include "inspect/inspector.h"
#include "inspect/listing.h"
#include "pcode/image_file.h"
#include "pcode/overlay_file.h"

void image_look_at(const Image *image) {
    Buffer text = {0};
    listing_disassemble(image, &(ListingOptions){0}, &text);
    listing_map(image, &(ListingOptions){0}, &text);
    engine_translate(image, &text);
    buffer_free(&text);
}

// As the debugger and the reports of processes do.
static void print_globals(const Image *image) {
    Machine *machine = machine_new(image);
    Inspector *inspector = inspector_new(image, machine);
    Activation top = inspect_activation(inspector, 0);
    Buffer text = {0};
    for (uint32_t unit = 0; unit < image->unit_count; unit++)
        for (const ImageSymbol *at = inspect_unit_scope(inspector, unit); at;
             at = inspect_next_in_scope(inspector, at)) {
            if (!symbol_is_shown(at)) continue;
            Datum datum = inspect_symbol(inspector, top, at);
            datum_text(inspector, datum, UINT8_MAX, &text);
            inspect_name_address(inspector, top, machine_linear(machine, datum.address), 1, &text);
        }
    buffer_free(&text);
    inspector_free(inspector);
    machine_free(machine);
}

static void adopt_overlays(Image *image, Code file) {
    if (!image->overlay_size) return;
    overlay_file_keep(image, file);
    for (Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (!unit->is_overlaid || (uint64_t)unit->file_position + unit->code_size > file.size) continue;
        uint64_t checksum = XXH3_64bits(file.bytes + unit->file_position, unit->code_size);
        memcpy(unit->checksum, &checksum, sizeof checksum);
    }
}

static void try_stored(Code stored, Code overlays) {
    Buffer problem = {0};
    Image *paged = program_page(stored), *image = image_file_read(stored, &problem);
    if (!paged != !image) fuzz_fail("the pager and the reader disagree about an image", buffer_text(&problem));
    if (image) {
        adopt_overlays(paged, overlays);
        adopt_overlays(image, overlays);
        program_run(paged, (RunOptions){.engine = ENGINE_PAGED});
        program_run(image, (RunOptions){.engine = ENGINE_INTERP});
        program_run(image, (RunOptions){.engine = ENGINE_STEP});
        overlay_supply_all(image, overlays, &problem);
        image_look_at(image);
        print_globals(image);
    }
    image_free(paged);
    image_free(image);
    buffer_free(&problem);
}

// An image, with any overlay file after it.
void fuzz_image(Code input) {
    Code overlays = overlay_file_detach(&input);
    uint8_t *sealed = alloc_zeroed(input.size);
    memcpy(sealed, input.bytes, input.size);
    image_file_seal(sealed, input.size);
    try_stored((Code){sealed, input.size}, overlays);
    free(sealed);
}

void fuzz_overlay(Code input) {
    static Buffer stored;
    if (!stored.size) stored = program_read("../../fixtures/overlays-1/main.pcode");
    try_stored(code_of(stored), input);
}
