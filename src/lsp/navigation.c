// From a name to its declaration, its body, its type and its other mentions.
#include "compiler/check/tree.h"
#include "lsp/query.h"

static json_t *location_of(const Query *query, Extent extent) {
    return place_location(analysis_place(&query->analysis, extent));
}

json_t *answer_declaration(Query *query) {
    return location_of(query, query->name->symbol->extent);
}

// A routine is defined where its body is. From there the way leads back to its first heading.
json_t *answer_definition(Query *query) {
    const Symbol *symbol = query->name->symbol;
    Extent extent = symbol->extent;
    ARRAY_EACH (declaration, query->analysis.concordance->declarations)
        if (declaration->symbol == symbol && query->name->mention != MENTION_REPETITION) extent = declaration->name;
    return location_of(query, extent);
}

// For a type without a name, that of its elements or its target.
json_t *answer_type_definition(Query *query) {
    const Type *type = designator_type(analysis_words(&query->analysis, query->name->extent.start), query->name);
    if (query->name->symbol->kind == SYMBOL_CONSTANT) type = query->name->symbol->constant->type;
    for (; type; type = type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER ? type->base : NULL) {
        ARRAY_EACH (declaration, query->analysis.concordance->declarations)
            if (declaration->symbol->kind == SYMBOL_TYPE && declaration->symbol->type == type)
                return location_of(query, declaration->name);
    }
    return json_null();
}

static void add_mentions(const Query *query, const Analysis *analysis, bool with_declarations, PlaceList *places) {
    ARRAY_EACH (words, analysis->concordance->files) {
        ARRAY_EACH (word, *words) {
            if (!word->symbol || !same_thing(analysis, word->symbol, &query->analysis, query->name->symbol)) continue;
            bool declares = word->mention == MENTION_DECLARATION || word->mention == MENTION_REPETITION;
            Place place = analysis_place(analysis, word->extent);
            if (place.file && (with_declarations || !declares)) ARRAY_PUSH(*places, place);
        }
    }
}

static int compare_places(const void *first, const void *second) {
    const Place *a = first, *b = second;
    return a->file != b->file ? strcmp(a->file->true_path, b->file->true_path) : (int)a->start - (int)b->start;
}

PlaceList query_find_mentions(const Query *query, const AnalysisList *readers, bool with_declarations) {
    PlaceList places = {0};
    add_mentions(query, &query->analysis, with_declarations, &places);
    ARRAY_EACH (reader, *readers) add_mentions(query, reader, with_declarations, &places);
    if (!places.count) return places;
    qsort(places.items, places.count, sizeof(Place), compare_places);
    uint32_t count = 1;
    ARRAY_EACH (place, places)
        if (compare_places(place, &places.items[count - 1]) != 0) places.items[count++] = *place;
    places.count = count;
    return places;
}

bool query_find_readers(const Query *query, AnalysisList *readers) {
    ARRAY_PUSH(*readers, analyse(query->workspace, query->analysis.root));
    File *file = analysis_place(&query->analysis, first_of_family(query->name->symbol)->extent).file;
    return !file || add_readers(query->workspace, file, readers);
}

json_t *answer_references(Query *query) {
    json_t *locations = json_array();
    AnalysisList readers = {0};
    query_find_readers(query, &readers);
    PlaceList places =
        query_find_mentions(query, &readers, !json_is_false(value_at(query->params, "context.includeDeclaration")));
    ARRAY_EACH (place, places) json_array_append_new(locations, place_location(*place));
    ARRAY_FREE(places);
    analyses_free(&readers);
    return locations;
}

json_t *answer_highlights(Query *query) {
    json_t *highlights = json_array();
    PlaceList places = query_find_mentions(query, &(AnalysisList){0}, true);
    ARRAY_EACH (place, places)
        if (place->file == query->file)
            json_array_append_new(highlights, json_pack("{so}", "range", place_range(*place)));
    ARRAY_FREE(places);
    return highlights;
}
