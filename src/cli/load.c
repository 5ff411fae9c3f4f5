// From the FILE on the command line to an image.
#include "cli/load.h"

#include <errno.h>

#include "base/utf8.h"
#include "cli/diagnostics.h"
#include "cli/names.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/scratch.h"
#include "inspect/text.h"
#include "pcode/image_file.h"
#include "pcode/overlay_file.h"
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

// TP7 reads a NUL as a blank, and DOS tools padded text with them, so a NUL alone proves nothing.
static bool is_binary(const CompileResult *result, Code file) {
    enum { OPENING_LINES = 2 };
    if (!result->error_count || !file.size || !memchr(file.bytes, 0, file.size)) return false;
    return result->diagnostics.items[0].line <= OPENING_LINES && !utf8_is_wide(file.bytes, file.size);
}

static void refuse_binary(CompileResult *result, const char *path, Code file) {
    if (code_starts_with(file, "MZ") || code_starts_with(file, "TPU"))
        refuse(result, path, "this is a compiled DOS file, not Pascal source", "mpa needs the .PAS file");
    else
        refuse(result, path, "this is a binary file, not Pascal source or an image", NULL);
}

static CompileResult load_source(const Request *request, Code file, unsigned flags) {
    CompileOptions options = request->compile;
    options.wants_warnings = flags & LOAD_WARNINGS;
    options.wants_symbols = flags & LOAD_SYMBOLS;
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
           options->defines.count || options->switches.count || options->real_is_double || options->memory_kilobytes ||
           options->externals.count || options->is_protected;
}

Image *load_stored(const Request *request, ImageInput input, LoadFailure *failure, Buffer *problem) {
    SwapFileOutcome outcome = SWAP_FILE_BAD_IMAGE;
    Image *image = request->run.engine == ENGINE_PAGED ? pager_load(input, &request->paging, &outcome, problem)
                                                       : image_file_read(input.file, problem);
    *failure = outcome == SWAP_FILE_UNWRITABLE ? LOAD_NO_SWAP_FILE : LOAD_BAD_IMAGE;
    return image;
}

static CompileResult load_input(const Request *request, ImageInput input, LoadFailure *failure) {
    Buffer problem = {0};
    CompileResult result = {.image = load_stored(request, input, failure, &problem)};
    if (!result.image)
        refuse(&result, request->operand, buffer_text(&problem),
               *failure == LOAD_BAD_IMAGE ? "build it again from its source" : "TMPDIR can name another folder");
    buffer_free(&problem);
    return result;
}

static CompileResult load_image(const Request *request, ImageInput input, LoadFailure *failure) {
    CompileResult result = load_input(request, input, failure);
    if (result.image && has_compile_options(&request->compile))
        refuse(&result, request->operand, "compiler options cannot change an image", "give them to 'mpa build'");
    return result;
}

// The compiler's image shares its memory with its code, so the way to be rid of the code is to store and load it.
static void page_out(const Request *request, CompileResult *result, LoadFailure *failure) {
    Buffer stored = {0};
    image_file_write(result->image, &stored);
    buffer_append(&stored, result->image->overlay_file.bytes, result->image->overlay_file.size);
    Code file = {stored.bytes, (uint32_t)stored.size}, overlays = overlay_file_detach(&file);
    image_free(result->image);
    compile_result_free(result);
    *result = load_input(request, (ImageInput){file, -1}, failure);
    if (result->image && overlays.size) overlay_file_keep(result->image, overlays);
    buffer_free(&stored);
}

static CompileResult load_whole(const Request *request, unsigned flags, LoadFailure *failure) {
    Buffer contents = {0};
    CompileResult result = {0};
    bool is_read = host_read_file(request->operand, MAX_FILE_SIZE, &contents);
    Code file = {contents.bytes, (uint32_t)contents.size};
    if (!is_read) {
        Buffer message = {0};
        int cause = errno;
        if (cause == EFBIG)
            buffer_printf(&message, "the file is larger than the limit of %d MB", MAX_FILE_SIZE >> 20);
        else
            buffer_printf(&message, "cannot read the file: %s", strerror(cause));
        if (cause == ENOENT) name_suggest(request->operand, &message);
        refuse(&result, request->operand, buffer_text(&message), NULL);
        buffer_free(&message);
        *failure = LOAD_UNREADABLE;
    } else if (image_file_recognize(file) || flags & LOAD_ONLY_IMAGE) {
        overlay_file_detach(&file);
        result = load_image(request, (ImageInput){file, -1}, failure);
    } else {
        result = load_source(request, file, flags | DEFAULT_FLAGS);
        *failure = LOAD_BAD_SOURCE;
        if (result.image && request->run.engine == ENGINE_PAGED) page_out(request, &result, failure);
    }
    buffer_free(&contents);
    return result;
}

// An image that is to be paged is never in memory as a whole, unless it comes from a pipe or has overlays appended.
static bool open_image(const char *path, ImageInput *input) {
    uint8_t start[4], tail[OVERLAY_TAIL];
    input->descriptor = host_open_regular(path, UINT32_MAX, &input->file.size);
    return input->descriptor >= 0 && host_read_at(input->descriptor, 0, start, sizeof start) &&
           image_file_recognize((Code){start, sizeof start}) &&
           host_read_at(input->descriptor, input->file.size - OVERLAY_TAIL, tail, sizeof tail) &&
           !overlay_file_size_by_tail(tail);
}

CompileResult load_file_or_fail(const Request *request, unsigned flags, LoadFailure *failure) {
    bool is_paged = request->run.engine == ENGINE_PAGED;
    ImageInput input = {.descriptor = -1};
    CompileResult result = is_paged && open_image(request->operand, &input) ? load_image(request, input, failure)
                                                                            : load_whole(request, flags, failure);
    host_close(input.descriptor);
    if (is_paged) host_release_memory();
    if (flags & LOAD_PROGRAM && result.is_unit && !result.error_count)
        refuse(&result, request->operand, "this is a unit, not a program",
               "name the program that uses it, or try 'mpa check'");
    return result;
}

CompileResult load_file(const Request *request, unsigned flags) {
    LoadFailure ignored;
    return load_file_or_fail(request, flags, &ignored);
}

Image *load_program(const Request *request, unsigned flags) {
    CompileResult result = load_file(request, flags | LOAD_PROGRAM);
    diagnostics_print(&result, flags & LOAD_WARNINGS, request->compile.code_page);
    Image *image = result.image;
    compile_result_free(&result);
    return image;
}

// A stored image may name anything as its source, so devices and pipes are left alone.
static void load_text(const char *path, uint32_t code_page, Buffer *text) {
    enum { CONTROL_Z = 26 };
    FileFacts facts;
    Buffer file = {0};
    if (host_examine(NULL, path, &facts) && facts.is_regular && host_read_file(path, MAX_FILE_SIZE, &file)) {
        const char *start = buffer_text(&file), *end = memchr(start, CONTROL_Z, file.size);
        if (!end) end = start + file.size;
        start += utf8_mark_length(start, file.size);
        text_append_decoded(text, start, (size_t)(end - start), code_page);
    }
    buffer_free(&file);
}

Buffer *load_sources(const Image *image) {
    Buffer *sources = alloc_zeroed(image->file_count * sizeof(Buffer));
    for (uint32_t i = 0; i < image->file_count; i++) load_text(image->files[i], image->code_page, &sources[i]);
    return sources;
}

void load_free_sources(const Image *image, Buffer *sources) {
    for (uint32_t i = 0; i < image->file_count; i++) buffer_free(&sources[i]);
    free(sources);
}
