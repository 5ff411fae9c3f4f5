// The commands that only look at a program: `check`, `dis` and `map`.
#include "cli/commands.h"
#include "cli/diagnostics.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "inspect/listing.h"

int command_check(Request *request) {
    CompileResult result = load_file(request, LOAD_WARNINGS | LOAD_VERIFIED);
    int status = result.error_count ? STATUS_FAILED : STATUS_OK;
    if (result.image && !overlays_fetch(result.image, request->operand)) status = STATUS_FAILED;
    if (request->wants_json) {
        Buffer json = {0};
        diagnostics_to_json(&result, request->compile.code_page, &json);
        if (output_result(&json) != STATUS_OK) status = STATUS_FAILED;
    } else {
        diagnostics_print(&result, true, request->compile.code_page);
    }
    image_free(result.image);
    compile_result_free(&result);
    return status;
}

static void disassemble(const Image *image, bool with_standard_units, Buffer *listing) {
    Buffer *sources = load_sources(image);
    listing_disassemble(image, &(ListingOptions){with_standard_units, sources}, listing);
    load_free_sources(image, sources);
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
