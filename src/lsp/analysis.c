// One compilation with a concordance, and the places in it.
#include "lsp/analysis.h"

Analysis analyse(Workspace *workspace, File *root) {
    Analysis analysis = {root, concordance_new(root->path, file_source(root), &workspace->options), {0}};
    ARRAY_EACH (source, analysis.concordance->compiler->sources)
        ARRAY_PUSH(analysis.files, source->is_standard                     ? NULL
                                   : strcmp(source->path, root->path) == 0 ? root
                                                                           : workspace_file(workspace, source->path));
    return analysis;
}

void analysis_free(Analysis *analysis) {
    concordance_free(analysis->concordance);
    ARRAY_FREE(analysis->files);
    analysis->concordance = NULL;
}

void analyses_free(AnalysisList *list) {
    ARRAY_EACH (analysis, *list) analysis_free(analysis);
    ARRAY_FREE(*list);
}

const Source *analysis_source(const Analysis *analysis, const File *file) {
    for (uint32_t i = 0; i < analysis->files.count; i++)
        if (analysis->files.items[i] == file) return &analysis->concordance->compiler->sources.items[i];
    return NULL;
}

const WordList *analysis_words(const Analysis *analysis, uint32_t position) {
    return concordance_words(analysis->concordance, source_at(analysis->concordance->compiler, position));
}

const char *analysis_text(const Analysis *analysis, uint32_t position) {
    const Source *source = source_at(analysis->concordance->compiler, position);
    return source->text + (position - source->position);
}

// The cursor may be just after the name.
const Word *analysis_name_at(const Analysis *analysis, const File *file, uint32_t offset) {
    const Source *source = analysis_source(analysis, file);
    if (!source) return NULL;
    const WordList *words = analysis_words(analysis, source->position);
    uint32_t position = source->position + offset;
    for (uint32_t i = words_before(words, position + 1); i > 0 && words->items[i - 1].extent.end >= position; i--)
        if (words->items[i - 1].symbol) return &words->items[i - 1];
    return NULL;
}

Passage gap_before(const Source *source, const WordList *words, uint32_t index) {
    uint32_t start = index ? words->items[index - 1].extent.end - source->position : 0;
    uint32_t end = index < words->count ? words->items[index].extent.start - source->position : source->size;
    return (Passage){source->text + start, source->text + (end > start ? end : start)};
}

Place analysis_place(const Analysis *analysis, Extent extent) {
    if (!extent.start) return (Place){0};
    Compiler *c = analysis->concordance->compiler;
    const Source *source = source_at(c, extent.start);
    return (Place){analysis->files.items[source - c->sources.items], extent.start - source->position,
                   extent.end - source->position};
}

json_t *place_range(Place place) {
    return text_range(&place.file->text, place.start, place.end);
}

json_t *place_location(Place place) {
    return place.file ? json_pack("{ss so}", "uri", place.file->uri, "range", place_range(place)) : json_null();
}

const Symbol *first_of_family(const Symbol *symbol) {
    if (symbol->kind != SYMBOL_ROUTINE || symbol->routine->binding == BINDING_STATIC) return symbol;
    const Procedure *method = symbol->routine;
    for (const Type *type = method->owner->base; type; type = type->base) {
        const Symbol *older = scope_find(type->members, symbol->name);
        if (older && older->kind == SYMBOL_ROUTINE && older->routine->binding == method->binding &&
            older->routine->slot == method->slot)
            symbol = older;
    }
    return symbol;
}

bool same_thing(const Analysis *analysis, const Symbol *symbol, const Analysis *other_analysis, const Symbol *other) {
    if (symbol == other) return true;
    if (!symbol->name || !other->name || symbol->name->hash != other->name->hash) return false;
    if (!symbol->extent.start || !other->extent.start) return false;
    Place place = analysis_place(analysis, first_of_family(symbol)->extent);
    Place other_place = analysis_place(other_analysis, first_of_family(other)->extent);
    return place.file == other_place.file && place.start == other_place.start;
}
