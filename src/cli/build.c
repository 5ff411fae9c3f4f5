// `mpa build`: writes a stored image or an executable.
#include <errno.h>

#include "cli/commands.h"
#include "cli/load.h"
#include "cli/names.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/draft.h"
#include "pcode/image_file.h"

// Beside the source, as TPC puts its output.
static const char *default_output(const Request *request, Buffer *name) {
    const Dialect *dialect = request->compile.dialect;
    if (dialect && dialect_image_name(dialect) && !request->wants_native) return dialect_image_name(dialect);
    name_beside(request->operand, request->wants_native ? "" : ".pcode", name);
    return buffer_text(name);
}

// The overlay file and the output belong together, so the first is replaced only once the second is on the disk.
static int write_output(const Request *request, Image *image, const char *output, const Buffer *contents) {
    Draft draft;
    bool is_drafted = draft_write(&draft, output, contents->bytes, contents->size, request->wants_native);
    if (is_drafted && !overlays_build(image, output)) {
        draft_discard(&draft);
        return STATUS_FAILED;
    }
    if (is_drafted && draft_publish(&draft)) return STATUS_OK;
    return output_failure("cannot write %s: %s", output, strerror(errno));
}

static int write_executable(const Request *request, Image *image, const char *output, const Buffer *stored) {
    Buffer library = {0}, executable = {0}, problem = {0};
    bool is_built = engine_build_library(image, &library, &problem);
    Bundle bundle = {{stored->bytes, stored->size}, {library.bytes, library.size}, request->wants_os9_manners};
    int status;
    if (!is_built)
        status = output_failure("%s", buffer_text(&problem));
    else if (!bundle_make(&bundle, &executable))
        status = output_failure("cannot read mpa's own executable: %s", strerror(errno));
    else
        status = write_output(request, image, output, &executable);
    buffer_free(&library);
    buffer_free(&executable);
    buffer_free(&problem);
    return status;
}

int command_build(Request *request) {
    Image *image = load_program(request, LOAD_WARNINGS | LOAD_SYMBOLS);
    return image ? build_image(request, image) : STATUS_FAILED;
}

int build_image(const Request *request, Image *image) {
    Buffer name = {0}, stored = {0};
    const char *output = request->output ? request->output : default_output(request, &name);
    image_file_write(image, &stored);
    int status;
    if (name_is_input(output, request, image))
        status = output_failure("%s is an input of this build; choose another name with -o", output);
    else if (!overlays_fetch(image, request->operand))
        status = STATUS_FAILED;
    else
        status = request->wants_native ? write_executable(request, image, output, &stored)
                                       : write_output(request, image, output, &stored);
    buffer_free(&name);
    buffer_free(&stored);
    image_free(image);
    return status;
}
