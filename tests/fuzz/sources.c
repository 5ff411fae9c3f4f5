// The targets that go through the compiler: each dialect, the assembler and object files.
#include "cli/diagnostics.h"
#include "fuzz.h"
#include "host/file.h"
#include "pcode/image_file.h"
#include "pcode/overlay_file.h"
#include "pcode/verify.h"

#define NEXT_FILE "\n=== "

// Whatever the compiler makes must be accepted as a stored image.
static void try_image(const Image *image) {
    Buffer stored = {0}, problem = {0};
    image_file_write(image, &stored);
    Image *copy = image_file_read(code_of(stored), &problem);
    if (!copy || !overlay_supply_all(copy, image->overlay_file, &problem))
        fuzz_fail("the compiler has made an invalid image", buffer_text(&problem));
    image_look_at(copy);
    image_free(copy);
    buffer_free(&stored);
    program_run(image, (RunOptions){.engine = ENGINE_INTERP});
}

static void try_source(Code source, CompileOptions options) {
    options.wants_warnings = options.wants_symbols = true;
    CompileResult result = compile("main.pas", source, &options);
    if (!result.image && !result.error_count && !result.is_unit) fuzz_fail("the compiler has failed", "in silence");
    Buffer json = {0};
    diagnostics_to_json(&result, 0, &json);
    diagnostics_print(&result, true, 0);
    if (result.image) try_image(result.image);
    buffer_free(&json);
    image_free(result.image);
    compile_result_free(&result);
}

// The main source comes first. A line "=== NAME" starts each further file: a unit, an include file or TPC.CFG.
static void try_files(Code input, const char *dialect) {
    Code source = take_until(&input, NEXT_FILE);
    while (input.size) {
        char *name = text_of(take_until(&input, "\n"));
        folder_put(name, take_until(&input, NEXT_FILE));
        free(name);
    }
    CompileOptions options = folder_fenced_options();
    options.dialect = dialect ? dialect_find(dialect) : NULL;
    try_source(source, options);
}

void fuzz_tp7(Code input) {
    try_files(input, NULL);
}

void fuzz_os9(Code input) {
    try_files(input, "os9");
}

void fuzz_baci(Code input) {
    try_files(input, "baci");
}

// The program includes or links the file. A process has only one target.
static void try_part(const char *program, const char *name, Code part) {
    static Buffer source;
    if (!source.size) source = program_read(program);
    folder_put(name, part);
    try_source(code_of(source), folder_fenced_options());
}

void fuzz_assembler(Code input) {
    Buffer routine = {0};
    buffer_puts(&routine, "begin asm\n");
    buffer_append(&routine, input.bytes, input.size);
    buffer_puts(&routine, "\nend; Away: end;");
    try_part("assembler.pas", "body.inc", code_of(routine));
    buffer_free(&routine);
}

void fuzz_object(Code input) {
    try_part("object.pas", "input.obj", input);
}
