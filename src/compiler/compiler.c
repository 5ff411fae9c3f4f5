// The compiler's driver: settings, unit System, the source and its units, then the linker.
#include <strings.h>

#include "compiler/concordance.h"
#include "compiler/describe.h"
#include "compiler/dialect.h"
#include "compiler/parse/parser.h"

typedef struct {
    const char *path;
    Code source;
} Request;

// As TPC names it: after the main source.
static const char *overlay_file_name(Compiler *c, const char *path) {
    const char *base = basename(path), *dot = strrchr(base, '.');
    return format_text(c, "%.*s.OVR", (int)(dot && dot != base ? (size_t)(dot - base) : strlen(base)), base);
}

static void report_link_problem(Compiler *c, LinkResult linked) {
    uint32_t kilobytes = c->program.memory_kilobytes;
    switch (linked.problem) {
    case LINK_DATA_TOO_LARGE:
        report_at(c, E_DATA_TOO_LARGE, NOWHERE, "the data segment is too large: %u bytes, and at most %d fit",
                  linked.bytes, MAX_DATA_SIZE);
        hint(c, "move large variables to the heap, with New");
        break;
    case LINK_OVERLAY_TOO_LARGE:
        report_at(c, E_CODE_TOO_LARGE, NOWHERE, "unit %s has %u bytes of code, and an overlay must be under 64K",
                  linked.unit, linked.bytes);
        hint(c, "split the unit, or leave it resident");
        break;
    case LINK_CODE_TOO_LARGE:
        report_at(c, E_CODE_TOO_LARGE, NOWHERE, "%s has %u bytes of machine code, which must fit in one 64K segment",
                  linked.unit, linked.bytes);
        hint(c, "move some of its assembler or object files to another unit");
        break;
    default:
        report_at(c, E_UNNUMBERED, NOWHERE, "the program needs %u bytes more than the %uK of memory", linked.bytes,
                  kilobytes ? kilobytes : 640);
        hint(c, kilobytes ? "overlay its larger units with {$O Name}, or lower the sizes in {$M}"
                          : "its constants, data, stack and the least heap that {$M} asks for must fit together");
    }
}

static void link_image(Compiler *c, const char *path) {
    check_overlays(c);
    c->program.overlay_name = overlay_file_name(c, path);
    c->program.memory_kilobytes = c->options->is_protected ? 0 : c->options->memory_kilobytes;
    ARRAY_EACH (source, c->sources) ARRAY_PUSH(c->program.files, source->path);
    c->program.real_is_double = c->options->real_is_double;
    c->program.is_protected = c->options->is_protected;
    LinkResult linked = link_program(&c->program);
    Image *image = c->result->image = linked.image;
    if (!image) {
        report_link_problem(c, linked);
        return;
    }
    describe_program(c, image);
    image->code_page = c->options->code_page;
    ARRAY_EACH (source, c->sources)
        if (source->encoding > image->encoding) image->encoding = source->encoding;
}

static void run_stages(Compiler *c, void *data) {
    const Request *request = data;
    names_start(c);
    types_start(c);
    config_load(c, request->path);
    const Dialect *dialect = c->options->dialect;
    const char *extension = strrchr(request->path, '.');
    bool is_baci = dialect ? dialect->is_baci : extension && strcasecmp(extension, ".pm") == 0;
    if (is_baci) dialect = NULL;
    if (c->options->externals.count && !dialect) report_at(c, E_UNNUMBERED, NOWHERE, "--external needs --dialect=os9");
    if (c->result->error_count) return;
    if (dialect) dialect->configure(c);
    compile_system_unit(c);
    uint32_t file = source_add(c, request->path, request->source);
    c->sources.items[file].dialect = dialect;
    c->sources.items[file].is_baci = is_baci;
    compile_main_module(c, file);
    if (!c->result->error_count && !c->result->is_unit && !c->concordance) link_image(c, request->path);
}

static void compiler_free(Compiler *c) {
    sources_free(c);
    ARRAY_FREE(c->modules);
    ARRAY_FREE(c->procedures);
    ARRAY_FREE(c->waiting);
    free(c->names.slots);
    buffer_free(&c->scratch);
    writer_free(&c->writer);
    link_program_free(&c->program);
    config_free(&c->config);
    arena_free(&c->tree_arena);
    arena_free(&c->arena);
    free(c);
}

CompileResult compile(const char *path, Code source, const CompileOptions *options) {
    CompileResult result = {0};
    Compiler *c = alloc_zeroed(sizeof *c);
    c->options = options;
    c->wants_symbols = options->wants_symbols;
    c->result = &result;
    attempt(c, run_stages, &(Request){path, source});
    compiler_free(c);
    return result;
}

Concordance *concordance_new(const char *path, Code source, const CompileOptions *options) {
    Concordance *concordance = alloc_zeroed(sizeof *concordance);
    Compiler *c = concordance->compiler = alloc_zeroed(sizeof *c);
    concordance->options = *options;
    c->options = &concordance->options;
    c->result = &concordance->result;
    c->concordance = concordance;
    attempt(c, run_stages, &(Request){path, source});
    concordance_finish(c);
    return concordance;
}

void concordance_free(Concordance *concordance) {
    if (!concordance) return;
    compiler_free(concordance->compiler);
    compile_result_free(&concordance->result);
    ARRAY_EACH (words, concordance->files) ARRAY_FREE(*words);
    ARRAY_FREE(concordance->files);
    ARRAY_FREE(concordance->declarations);
    ARRAY_FREE(concordance->offers);
    free(concordance);
}

void compile_result_free(CompileResult *result) {
    ARRAY_FREE(result->diagnostics);
    arena_free(&result->arena);
}
