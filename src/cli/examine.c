// The commands that only look at a program: `check`, `dis` and `map`.
#include "cli/commands.h"
#include "cli/diagnostics.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/file.h"
#include "host/folder.h"
#include "inspect/listing.h"

int command_check(Request *request) {
    CompileResult result = load_file(request, LOAD_WARNINGS | LOAD_VERIFIED);
    int status = result.error_count ? STATUS_FAILED : STATUS_OK;
    if (result.image && !overlays_fetch(result.image, request->operand)) status = STATUS_FAILED;
    if (request->wants_json) {
        Buffer json = {0};
        diagnostics_to_json(&result, &json);
        if (output_result(&json) != STATUS_OK) status = STATUS_FAILED;
    } else {
        diagnostics_print(&result, true);
    }
    image_free(result.image);
    compile_result_free(&result);
    return status;
}

// A stored image may name anything as its source, so devices and pipes are left alone.
static void read_source(const char *path, Buffer *text) {
    FileFacts file;
    if (!host_examine(NULL, path, &file) || !file.is_regular || !host_read_file(path, MAX_FILE_SIZE, text))
        text->size = 0;
}

static void disassemble(const Image *image, bool with_standard_units, Buffer *listing) {
    Buffer *sources = alloc_zeroed(image->file_count * sizeof(Buffer));
    for (uint32_t i = 0; i < image->file_count; i++) read_source(image->files[i], &sources[i]);
    listing_disassemble(image, &(ListingOptions){with_standard_units, sources}, listing);
    for (uint32_t i = 0; i < image->file_count; i++) buffer_free(&sources[i]);
    free(sources);
}

int command_dis(Request *request) {
    Image *image = load_program(request, LOAD_VERIFIED);
    if (!image) return STATUS_FAILED;
    overlays_fetch(image, request->operand);
    Buffer listing = {0};
    if (request->wants_native)
        engine_translate(image, &listing);
    else
        disassemble(image, request->wants_all, &listing);
    image_free(image);
    return output_result(&listing);
}

int command_map(Request *request) {
    Image *image = load_program(request, LOAD_VERIFIED);
    if (!image) return STATUS_FAILED;
    overlays_fetch(image, request->operand);
    Buffer listing = {0};
    listing_map(image, &(ListingOptions){.with_standard_units = request->wants_all}, &listing);
    image_free(image);
    return output_result(&listing);
}
