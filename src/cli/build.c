// `mpa build`: writes a stored image or an executable.
#include <errno.h>

#include "cli/commands.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/file.h"
#include "host/folder.h"
#include "pcode/image_file.h"

void build_name_beside(const char *path, const char *extension, Buffer *name) {
    const char *base = basename(path), *dot = strrchr(base, '.');
    buffer_append(name, path, dot && dot != base ? (size_t)(dot - path) : strlen(path));
    buffer_puts(name, extension);
}

// Beside the source, as TPC puts its output.
static const char *default_output(const Request *request, Buffer *name) {
    const Dialect *dialect = request->compile.dialect;
    if (dialect && dialect_image_name(dialect) && !request->wants_native) return dialect_image_name(dialect);
    build_name_beside(request->operand, request->wants_native ? "" : ".pcode", name);
    return buffer_text(name);
}

static bool is_file(const char *path, const FileFacts *file) {
    FileFacts other;
    return host_examine(NULL, path, &other) && other.device == file->device && other.inode == file->inode;
}

bool build_is_input(const char *output, const Request *request, const Image *image) {
    FileFacts file;
    if (!*output || !host_examine(NULL, output, &file)) return false;
    for (uint32_t i = 0; i < image->file_count; i++)
        if (is_file(image->files[i], &file)) return true;
    return is_file(request->operand, &file);
}

static int write_output(const char *output, const Buffer *contents, bool is_executable) {
    if (host_replace_file(output, contents->bytes, contents->size, is_executable)) return STATUS_OK;
    return output_failure("cannot write %s: %s", output, strerror(errno));
}

static int write_executable(const char *output, const Image *image, const Buffer *stored, bool is_os9) {
    Buffer library = {0}, executable = {0}, problem = {0};
    int status;
    if (!engine_build_library(image, &library, &problem))
        status = output_failure("%s", buffer_text(&problem));
    else if (!bundle_make(&(Bundle){{stored->bytes, stored->size}, {library.bytes, library.size}, is_os9}, &executable))
        status = output_failure("cannot read mpa's own executable: %s", strerror(errno));
    else
        status = write_output(output, &executable, true);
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
    if (build_is_input(output, request, image))
        status = output_failure("%s is an input of this build; choose another name with -o", output);
    else if (!overlays_build(image, request->operand, output))
        status = STATUS_FAILED;
    else
        status = request->wants_native ? write_executable(output, image, &stored, request->wants_os9_manners)
                                       : write_output(output, &stored, false);
    buffer_free(&name);
    buffer_free(&stored);
    image_free(image);
    return status;
}
