// {$L} and `external`: the segments of object files join the module, and their symbols meet Pascal's.
#include <strings.h>

#include "compiler/asm/asm.h"
#include "compiler/asm/code.h"
#include "compiler/generate/generate.h"
#include "compiler/parse/parser.h"
#include "host/file.h"
#include "link/object_file.h"

enum { MAX_OBJECT_FILE_SIZE = 1 << 24 };

// What one {$L} names.
struct ObjectRequest {
    const char *path;
    bool is_found;
    Extent extent;
    Origin origin;
    struct ObjectRequest *next;
};

typedef enum { SEGMENT_IGNORED, SEGMENT_CODE, SEGMENT_CONSTANTS, SEGMENT_VARIABLES } SegmentKind;

typedef struct {
    SegmentKind kind;
    uint32_t number; // of its block or section
} Placement;

typedef struct {
    const struct ObjectRequest *request;
    ObjectFile file;
    Placement *placements; // of its segments
} Linking;

// Unit Graph has these built in, so a program that links one in order to register it does not need the file.
static bool is_part_of_graph(const char *name) {
    static const char files[] = "att cga egavga herc ibm8514 pc3270 svga256 vga256 bgi256 "
                                "bold euro goth lcom litt sans scri simp trip tscr";
    for (const char *separator; (separator = strpbrk(name, "/\\:"));) name = separator + 1;
    return is_among_words(files, name, strcspn(name, "."));
}

// Missing files come last in the list, so that what stands in for one defines only what the real ones have not.
void request_object_file(Compiler *c, const char *name, Extent extent) {
    const char *path = source_search(c, c->options->include_fence, &c->config.object_folders, name);
    struct ObjectRequest **link = &c->module->object_requests;
    while (*link && (!path || (*link)->is_found)) link = &(*link)->next;
    Origin origin = {c->lexer.input.file, c->lexer.input.line};
    struct ObjectRequest request = {path ? path : name, path != NULL, extent, origin, *link};
    *link = arena_copy(&c->arena, &request, sizeof request);
}

void declare_external(Compiler *c, Procedure *routine) {
    routine->is_external = routine->is_assembler = true;
    open_frame(c, routine);
}

// TP7 reads object files at the end of the module, and blames that line.
static _Noreturn void fail_object(Compiler *c, const Linking *linking, ErrorCode code, const char *problem,
                                  const char *advice) {
    report(c, code, NOWHERE, "object file '%s' %s", linking->request->path, problem);
    if (advice) hint(c, "%s", advice);
    note(c, linking->request->extent, "it is linked here");
    abandon(c);
}

// `ending` starts with an underscore.
static bool is_named(const char *name, const char *names, const char *ending) {
    const char *last = strrchr(name, '_');
    return is_among_words(names, name, strlen(name)) || (last && strcasecmp(last, ending) == 0);
}

static SegmentKind kind_of(const char *name) {
    if (is_named(name, "CODE CSEG", "_TEXT")) return SEGMENT_CODE;
    if (is_named(name, "CONST", "_DATA")) return SEGMENT_CONSTANTS;
    return is_named(name, "DATA DSEG", "_BSS") ? SEGMENT_VARIABLES : SEGMENT_IGNORED;
}

static Placement placement_of(const Linking *linking, uint32_t segment) {
    return segment == NO_SEGMENT ? (Placement){.kind = SEGMENT_IGNORED} : linking->placements[segment];
}

static uint8_t *bytes_of(Compiler *c, Placement placement) {
    return placement.kind == SEGMENT_CODE ? c->program.machine_blocks.items[placement.number].bytes
                                          : c->program.sections.items[placement.number].bytes.bytes;
}

// Code gets a byte more, so that a symbol at its very end lies inside it. The values in DATA are dropped, as in TP7.
static Placement place_segment(Compiler *c, const Linking *linking, const ObjectSegment *segment) {
    Placement placement = {.kind = kind_of(segment->name)};
    if (placement.kind == SEGMENT_IGNORED) return placement;
    if (placement.kind == SEGMENT_CODE) {
        Origin origin = linking->request->origin;
        placement.number = machine_block_new(&c->program, c->module->number, segment->size + 1);
        ARRAY_PUSH(c->program.machine_blocks.items[placement.number].lines,
                   (LineEntry){0, origin.line, .file = origin.file});
    } else {
        placement.number = section_new(c, placement.kind == SEGMENT_CONSTANTS);
        grow_section(&c->program.sections.items[placement.number], segment->size);
    }
    if (placement.kind != SEGMENT_VARIABLES && segment->bytes.size)
        memcpy(bytes_of(c, placement), segment->bytes.bytes, segment->bytes.size);
    return placement;
}

// A method is Type@Method.
static Symbol *find_symbol(Compiler *c, const char *name) {
    const char *separator = strchrnul(name, '@');
    Symbol *symbol = lookup(c, name_intern(c, name, (size_t)(separator - name))).symbol;
    if (!symbol || !*separator) return symbol;
    bool is_object = symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_OBJECT;
    return is_object ? find_member(c, symbol->type, name_intern_text(c, separator + 1)) : NULL;
}

// For the disassembly, a routine reaches to the next one.
static uint32_t end_of_public(const ObjectFile *file, const ObjectPublic *public) {
    uint32_t end = file->segments.items[public->segment].size;
    ARRAY_EACH (other, file->publics) {
        if (other->segment == public->segment && other->offset > public->offset && other->offset < end)
            end = other->offset;
    }
    return end;
}

static void define_public(Compiler *c, const Linking *linking, const ObjectPublic *public) {
    const Symbol *symbol = find_symbol(c, public->name);
    if (!symbol || symbol->module != c->module) return;
    Procedure *routine = symbol->kind == SYMBOL_ROUTINE ? symbol->routine : NULL;
    Placement placement = placement_of(linking, public->segment);
    const char *problem = !routine || !routine->is_external ? "which is not declared as an external routine"
                          : routine->stretches              ? "which is defined already"
                          : placement.kind != SEGMENT_CODE  ? "but not in a segment called CODE, CSEG or ..._TEXT"
                                                            : NULL;
    if (problem) fail_object(c, linking, E_BAD_PUBLIC, format_text(c, "defines '%s', %s", public->name, problem), NULL);
    routine->machine_block = placement.number;
    routine->stretches = stretch_new(c, &c->arena);
    routine->stretches->first->offset = public->offset;
    put_mark(routine->stretches, NULL);
    routine->stretches->last->offset = end_of_public(&linking->file, public);
    c->nesting.routine = routine;
    generate_routine(c, routine, (Body){.begin = linking->request->origin});
    c->nesting.routine = NULL;
}

// The linker of TP7 turns the 8087's instructions into calls of its emulator by way of these.
static bool is_emulator_fixup(const char *name) {
    return strlen(name) == strlen("FIDRQQ") && name[0] == 'F' && strcmp(name + 3, "RQQ") == 0;
}

static Address external_address(Compiler *c, const Linking *linking, const char *name) {
    Symbol *symbol = find_symbol(c, name);
    if (!symbol)
        fail_object(c, linking, E_UNDEFINED_EXTERNAL, format_text(c, "uses '%s', which is not declared", name),
                    "an EXTRN symbol must be a variable or routine that this module can see");
    symbol->is_used = true;
    if (symbol->kind == SYMBOL_VARIABLE && storage_of(symbol)->storage == STORAGE_GLOBAL)
        return variable_address(c, symbol);
    if (symbol->kind == SYMBOL_ROUTINE && has_address(symbol->routine))
        return (Address){BASE_ROUTINE, {symbol->routine->number}, 0};
    fail_object(c, linking, E_BAD_EXTERNAL, format_text(c, "uses '%s', which has no address to link", name),
                "an EXTRN symbol must be a variable of the data segment, or a routine that is not built in");
}

// A group such as DGROUP may start with a segment that is not linked. It stands for the data segment all the same.
static Address segment_address(Compiler *c, const Linking *linking, const ObjectFixup *fixup) {
    Placement placement = placement_of(linking, fixup->target);
    if (placement.kind == SEGMENT_IGNORED && fixup->is_group && fixup->part == PART_OF_SEGMENT)
        return data_segment_address(c);
    if (placement.kind == SEGMENT_IGNORED)
        fail_object(c, linking, E_BAD_RELOCATION, "refers to a segment that is not linked",
                    "code must be in CODE, CSEG or ..._TEXT, and data in CONST, ..._DATA, DATA, DSEG or ..._BSS");
    return (Address){placement.kind == SEGMENT_CODE ? BASE_BLOCK : BASE_SECTION, {placement.number}, 0};
}

static void add_object_fixup(Compiler *c, const Linking *linking, const ObjectFixup *given) {
    static const PieceKind parts[] = {PIECE_OFFSET, PIECE_SEGMENT, PIECE_DISTANCE};
    Placement place = linking->placements[given->segment];
    const char *name = given->is_external ? linking->file.externals.items[given->target] : NULL;
    if (place.kind == SEGMENT_IGNORED || place.kind == SEGMENT_VARIABLES || (name && is_emulator_fixup(name))) return;
    Address target = name ? external_address(c, linking, name) : segment_address(c, linking, given);
    if (given->is_in_repeated_data)
        fail_object(c, linking, E_BAD_RELOCATION, "has an address in repeated data",
                    "write each address out, instead of using DUP");
    if (given->part == PART_OF_OTHER_SIZE)
        fail_object(c, linking, E_BAD_RELOCATION, "has an address of 8 or 32 bits", "only words can be relocated");
    if (given->part == PART_OF_DISTANCE && (target.base == BASE_SECTION || place.kind != SEGMENT_CODE))
        fail_object(c, linking, E_BAD_RELOCATION, "has a near jump or call between code and data", NULL);
    target.value = (int32_t)((uint32_t)target.value + given->displacement);
    Fixup fixup = relocate(bytes_of(c, place), given->at, parts[given->part], target);
    if (place.kind == SEGMENT_CODE)
        ARRAY_PUSH(c->program.machine_blocks.items[place.number].fixups, fixup);
    else
        ARRAY_PUSH(c->program.sections.items[place.number].fixups, fixup);
}

static void read_object_file(Compiler *c, Linking *linking) {
    if (!linking->request->is_found)
        fail_object(c, linking, E_FILE_NOT_FOUND, "not found",
                    c->options->include_fence ? "a sandbox has only the folders that it is given: name one with -O"
                                              : "name its folder with -O, or assemble it from its .ASM source");
    c->scratch.size = 0;
    if (!host_read_file_within(c->options->include_fence, linking->request->path, MAX_OBJECT_FILE_SIZE, &c->scratch))
        fail_object(c, linking, E_FILE_NOT_FOUND, format_text(c, "cannot be read: %s", host_cause()), NULL);
    Buffer problem = {0};
    if (object_file_read(&linking->file, (Code){c->scratch.bytes, (uint32_t)c->scratch.size}, &problem)) return;
    const char *text = format_text(c, "is damaged, or is not a 16-bit OMF file: %s", buffer_text(&problem));
    buffer_free(&problem);
    fail_object(c, linking, E_BAD_OBJECT_FILE, text, "TASM, MASM, BINOBJ and 'nasm -f obj' write this format");
}

// Each external procedure that has no parameters, and that no real file defines, becomes one that only returns.
static void invent_object_file(Compiler *c, ObjectFile *file) {
    enum { FAR_RETURN = 0xCB };
    ARRAY_PUSH(file->segments, (ObjectSegment){.name = "CODE", .size = 1});
    buffer_byte(&file->segments.items[0].bytes, FAR_RETURN);
    for (const Symbol *symbol = c->module->scope.first; symbol; symbol = symbol->next) {
        const Procedure *routine = symbol->kind == SYMBOL_ROUTINE ? symbol->routine : NULL;
        if (routine && routine->is_external && !routine->stretches && !routine->signature.parameters &&
            !routine->signature.result)
            ARRAY_PUSH(file->publics, (ObjectPublic){.name = symbol->spelling});
    }
}

static void link_object_file(Compiler *c, void *data) {
    Linking *linking = data;
    const ObjectFile *file = &linking->file;
    if (linking->request->is_found || !is_part_of_graph(linking->request->path))
        read_object_file(c, linking);
    else
        invent_object_file(c, &linking->file);
    linking->placements = ARENA_ARRAY(&c->arena, Placement, file->segments.count);
    uint32_t size = 0;
    for (uint32_t i = 0; i < file->segments.count; i++) {
        linking->placements[i] = place_segment(c, linking, &file->segments.items[i]);
        SegmentKind kind = linking->placements[i].kind;
        if (kind == SEGMENT_CODE || kind == SEGMENT_CONSTANTS) size += file->segments.items[i].size;
    }
    if (size > MAX_DATA_SIZE)
        fail_object(c, linking, E_OBJECT_TOO_LARGE, "has more than 64K of code and constants", NULL);
    ARRAY_EACH (public, file->publics) define_public(c, linking, public);
    ARRAY_EACH (fixup, file->fixups) add_object_fixup(c, linking, fixup);
}

void link_object_files(Compiler *c) {
    if (c->concordance) return;
    Procedure *body = c->nesting.routine;
    c->nesting.routine = NULL;
    for (const struct ObjectRequest *request = c->module->object_requests; request && !c->result->error_count;
         request = request->next) {
        Linking linking = {.request = request};
        attempt(c, link_object_file, &linking);
        object_file_free(&linking.file);
    }
    c->nesting.routine = body;
}
