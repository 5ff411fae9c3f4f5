// From the FILE on the command line to an image.
#include "cli/load.h"

#include <errno.h>

#include "cli/diagnostics.h"
#include "host/file.h"
#include "pcode/image_file.h"
#include "pcode/verify.h"

// Other builds verify all that the compiler makes. A release spends that time only when asked to.
#ifdef MPA_RELEASE
enum { DEFAULT_FLAGS = 0 };
#else
enum { DEFAULT_FLAGS = LOAD_VERIFIED };
#endif

// Replaces whatever the result holds with one error about the whole file.
static void refuse(CompileResult *result, const char *path, const char *message, const char *hint) {
    image_free(result->image);
    compile_result_free(result);
    *result = (CompileResult){.error_count = 1};
    const char *copy = arena_string(&result->arena, message, strlen(message));
    ARRAY_PUSH(result->diagnostics,
               (Diagnostic){.severity = SEVERITY_ERROR, .message = copy, .hint = hint, .file = path});
}

static bool starts_with(Code file, const char *prefix) {
    return file.size >= strlen(prefix) && memcmp(file.bytes, prefix, strlen(prefix)) == 0;
}

// TP7 reads a NUL as a blank, and DOS tools padded text with them, so a NUL alone proves nothing.
static bool is_binary(const CompileResult *result, Code file) {
    enum { OPENING_LINES = 2 };
    if (!result->error_count || !file.size || !memchr(file.bytes, 0, file.size)) return false;
    return result->diagnostics.items[0].line <= OPENING_LINES;
}

static void refuse_binary(CompileResult *result, const char *path, Code file) {
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF"))
        refuse(result, path, "the file is in UTF-16", "save it as UTF-8, or in a DOS code page");
    else if (starts_with(file, "MZ") || starts_with(file, "TPU"))
        refuse(result, path, "this is a compiled DOS file, not Pascal source", "mpa needs the .PAS file");
    else
        refuse(result, path, "this is a binary file, not Pascal source or an image", NULL);
}

static CompileResult load_source(const Request *request, Code file, unsigned flags) {
    CompileOptions options = request->compile;
    options.wants_warnings = flags & LOAD_WARNINGS;
    CompileResult result = compile(request->operand, file, &options);
    if (is_binary(&result, file)) refuse_binary(&result, request->operand, file);
    if (!result.image || !(flags & LOAD_VERIFIED)) return result;

    Buffer problem = {0};
    buffer_puts(&problem, "the compiler made invalid P-code: ");
    if (!verify_image(result.image, &problem))
        refuse(&result, request->operand, buffer_text(&problem), "this is a bug in mpa; please report it");
    buffer_free(&problem);
    return result;
}

static bool has_compile_options(const CompileOptions *options) {
    return options->unit_folders.count || options->include_folders.count || options->object_folders.count ||
           options->defines.count || options->switches.count || options->real_is_double || options->is_protected;
}

static CompileResult load_image(const Request *request, Code file) {
    Buffer problem = {0};
    CompileResult result = {.image = image_file_read(file, &problem)};
    if (!result.image)
        refuse(&result, request->operand, buffer_text(&problem), "build it again from its source");
    else if (has_compile_options(&request->compile))
        refuse(&result, request->operand, "compiler options cannot change an image", "give them to 'mpa build'");
    buffer_free(&problem);
    return result;
}

CompileResult load_file(const Request *request, unsigned flags) {
    Buffer contents = {0};
    CompileResult result = {0};
    if (host_read_file(request->operand, MAX_FILE_SIZE, &contents)) {
        Code file = {contents.bytes, (uint32_t)contents.size};
        result =
            image_file_recognize(file) ? load_image(request, file) : load_source(request, file, flags | DEFAULT_FLAGS);
    } else {
        Buffer message = {0};
        buffer_printf(&message, "cannot read the file: %s", strerror(errno));
        refuse(&result, request->operand, buffer_text(&message), NULL);
        buffer_free(&message);
    }
    buffer_free(&contents);
    if (flags & LOAD_PROGRAM && result.is_unit && !result.error_count)
        refuse(&result, request->operand, "this is a unit, not a program",
               "name the program that uses it, or try 'mpa check'");
    return result;
}

Image *load_program(const Request *request, unsigned flags) {
    CompileResult result = load_file(request, flags | LOAD_PROGRAM);
    diagnostics_print(&result, flags & LOAD_WARNINGS);
    Image *image = result.image;
    compile_result_free(&result);
    return image;
}
