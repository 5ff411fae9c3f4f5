// The part of a trace that holds for every step: the machine's layout, the sources and the code.
#include "base/utf8.h"
#include "inspect/listing.h"
#include "inspect/text.h"
#include "paging/pager.h"
#include "trace/trace.h"
#include "units/units.h"

static json_t *take_text(Buffer *text) {
    json_t *string = json_text(buffer_text(text), text->size);
    buffer_free(text);
    return string;
}

static json_t *describe_regions(const Image *image) {
    json_t *regions = json_array();
    MemoryAreas areas = listing_areas(image);
    ARRAY_EACH (area, areas) {
        Buffer name = {0};
        buffer_printf(&name, "%s%s", area->name, area->unit ? area->unit->name : "");
        json_array_append_new(regions, json_pack("{so ss si sI}", "name", take_text(&name), "kind", area->kind,
                                                 "segment", area->segment, "size", (json_int_t)area->size));
    }
    ARRAY_FREE(areas);
    return regions;
}

static bool has_byte_text(const Image *image) {
    return image->encoding == ENCODING_DOS || image->code_page;
}

static json_t *describe_machine(const RecordedRun *run) {
    const Image *image = run->image;
    Buffer characters = {0};
    for (size_t i = 0; i < COUNT_OF(run->tape->characters.characters); i++) {
        uint32_t character = run->tape->characters.characters[i];
        utf8_append(&characters, character > UINT16_MAX ? REPLACEMENT_CHARACTER : character ? character : ' ');
    }
    return json_pack("{si si si si sI sI sb so so}", "shift", image_shift(image), "dataSegment", image->data_segment,
                     "stackSegment", image->stack_segment, "stackSize", image->stack_size, "heapOrg",
                     (json_int_t)image_linear(image, image->anchors[ANCHOR_HEAP_ORG]), "heapPtr",
                     (json_int_t)image_linear(image, image->anchors[ANCHOR_HEAP_PTR]), "isUtf8", !has_byte_text(image),
                     "characters", take_text(&characters), "regions", describe_regions(image));
}

static json_t *describe_source(const Buffer *source) {
    return json_stringn(source->size ? (const char *)source->bytes : "", source->size);
}

static json_t *describe_files(const RecordedRun *run) {
    json_t *files = json_array();
    for (uint32_t i = 0; i < run->image->file_count; i++)
        json_array_append_new(files, json_pack("{so so}", "name", json_text_or_null(run->image->files[i]), "text",
                                               describe_source(&run->sources[i])));
    return files;
}

// A program may have its own unit under a standard one's name.
static json_t *describe_units(const Image *image) {
    bool *has_own_code = alloc_zeroed(image->unit_count);
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++)
        has_own_code[routine->unit] |= !(routine->flags & ROUTINE_STANDARD);
    json_t *units = json_array();
    for (uint32_t i = 0; i < image->unit_count; i++) {
        const Unit *unit = &image->units[i];
        json_array_append_new(units, json_pack("{so sb sb si}", "name", json_text_or_null(unit->name), "standard",
                                               !has_own_code[i] && standard_unit_find(unit->name), "overlaid",
                                               unit->is_overlaid, "size", unit->code_size));
    }
    free(has_own_code);
    return units;
}

static json_t *describe_instruction(const Image *image, const uint32_t *variables, const Routine *routine,
                                    const Instruction *instruction, LineEntry place) {
    Buffer text = {0}, remark = {0};
    listing_instruction(image, variables, routine, instruction, &text, &remark);
    json_t *operands = json_array();
    for (size_t i = 0; opcodes[instruction->op].operands[i]; i++)
        json_array_append_new(operands, json_integer(instruction->operands[i]));
    char popped[MAX_POPS + 1];
    pcode_pops(instruction, popped);
    return json_pack("{si si si ss so si sb so so}", "pc", instruction->pc, "file", place.file, "line", place.line,
                     "op", opcodes[instruction->op].name, "operands", operands, "pops", (int)strlen(popped), "pushes",
                     pcode_pushes(instruction) != '-', "text", take_text(&text), "remark", take_text(&remark));
}

static json_t *describe_code(Image *image, const uint32_t *variables, uint32_t number) {
    const Routine *routine = &image->routines[number];
    json_t *code = json_array();
    if (pager_has_pages_of(pager_of(image), number) && !routine->code.bytes)
        pager_load_routine(pager_of(image), number);
    LineEntry place = {0}, next = {0};
    bool has_next = image_next_line(image, routine, &next);
    Instruction instruction;
    for (uint32_t pc = 0; routine->code.bytes && pcode_decode(routine->code, pc, &instruction); pc = instruction.next) {
        for (; has_next && (next.pc <= pc || !place.line); has_next = image_next_line(image, routine, &next))
            place = next;
        json_array_append_new(code, describe_instruction(image, variables, routine, &instruction, place));
    }
    return code;
}

static json_t *describe_routine(const Image *image, const Routine *routine, json_t *code) {
    LineEntry entry = {0};
    uint32_t last_line = 0;
    while (image_next_line(image, routine, &entry))
        if (entry.line > last_line) last_line = entry.line;
    return json_pack("{so si si si sb sb sb sI si si si si so}", "name", json_text_or_null(routine->name), "unit",
                     routine->unit, "parent", routine->parent, "level", routine->level, "main",
                     routine == &image->routines[image->main], "far", routine->flags & ROUTINE_FAR, "standard",
                     routine->flags & ROUTINE_STANDARD, "address", (json_int_t)routine->address, "parameterBytes",
                     routine_parameter_bytes(routine), "linkageBytes", routine_linkage_bytes(routine), "frameBytes",
                     routine->frame_size, "lastLine", last_line, "code", code);
}

static json_t *describe_routines(Image *image, Code events) {
    bool *has_run = alloc_zeroed(image->routine_count);
    TraceEvent event;
    for (uint32_t cursor = 0; events_next(events, &cursor, &event);)
        if (event.kind == TRACE_CALL) has_run[event.fields[0].number] = true;
    uint32_t *variables = listing_sort_variables(image);
    json_t *routines = json_array();
    for (uint32_t i = 0; i < image->routine_count; i++) {
        const Routine *routine = &image->routines[i];
        bool is_shown = has_run[i] && !(routine->flags & ROUTINE_STANDARD);
        json_array_append_new(
            routines, describe_routine(image, routine, is_shown ? describe_code(image, variables, i) : json_array()));
    }
    free(variables);
    free(has_run);
    return routines;
}

static json_t *describe_paging(const Image *image) {
    const Pager *pager = pager_of(image);
    if (!pager) return json_null();
    json_t *pages = json_array();
    for (uint32_t routine = 0; routine < image->routine_count; routine++) {
        const RoutinePages *own = &pager->file.routines[routine];
        for (uint32_t page = own->code; page < own->lines; page++)
            json_array_append_new(pages,
                                  json_pack("{si si sb sI}", "number", page, "routine", routine, "constants",
                                            page >= own->constants, "position", (json_int_t)pager->file.offsets[page]));
    }
    return json_pack("{si so}", "buffers", pager->buffers.limit, "pages", pages);
}

static json_t *describe_outcome(const RecordedRun *run) {
    const Tape *tape = run->tape;
    const char *kind = run->was_interrupted ? "interrupted" : run->status && tape->report_size ? "error" : "ended";
    return json_pack("{ss si so}", "kind", kind, "status", run->status, "text",
                     json_text(tape->report, tape->report_size));
}

json_t *trace_describe(const RecordedRun *run, Code events) {
    Image *image = run->image;
    return json_pack("{ss si so sn so so so so so so so so}", "format", TRACE_FORMAT_NAME, "version", TRACE_VERSION,
                     "program", json_text_or_null(image->routines[image->main].name), "window", "outcome",
                     describe_outcome(run), "machine", describe_machine(run), "files", describe_files(run), "units",
                     describe_units(image), "types", trace_describe_types(image), "variables",
                     trace_describe_variables(image), "routines", describe_routines(image, events), "paging",
                     describe_paging(image));
}
