// Renaming. The edit is tried first: every program that it touches is compiled again, and each name in them must still
// stand for what it did. Where that cannot be known, the rename is refused.
#include "lsp/query.h"

typedef struct {
    Query *query;
    const char *old_name, *new_name;
    AnalysisList readers;
    PlaceList places;
} Renaming;

static bool refuse_at(Renaming *renaming, const Analysis *analysis, uint32_t position, const char *problem) {
    SourcePlace place = source_place(analysis->concordance->compiler, position);
    const char *text = analysis_text(analysis, position);
    int length = (int)(past_name(text) - text);
    query_refuse(renaming->query, ERROR_REQUEST_FAILED, "cannot rename '%s' to '%s': '%.*s' at %s:%u %s",
                 renaming->old_name, renaming->new_name, length, text, basename(place.path), place.line, problem);
    return false;
}

static bool may_be_renamed(Query *query) {
    const Symbol *symbol = query->name ? query->name->symbol : NULL;
    if (!symbol)
        query_refuse(query, ERROR_REQUEST_FAILED, "there is no known name here to rename");
    else if (!analysis_place(&query->analysis, first_of_family(symbol)->extent).file)
        query_refuse(query, ERROR_REQUEST_FAILED, "'%s' is a standard name, and cannot be renamed", symbol->spelling);
    else if (symbol->kind == SYMBOL_UNIT && !symbol->unit->is_monitor &&
             !is_main_program(query->analysis.concordance->compiler, symbol->unit))
        query_refuse(query, ERROR_REQUEST_FAILED, "unit %s must keep the name of its file", symbol->spelling);
    else if (query->workspace->options.dialect && symbol->kind == SYMBOL_VARIABLE && is_file(symbol->type) &&
             !symbol->is_parameter)
        query_refuse(query, ERROR_REQUEST_FAILED, "in this dialect '%s' may also name the file on disk",
                     symbol->spelling);
    return !query->error;
}

json_t *answer_prepare_rename(Query *query) {
    if (!query->name) return json_null();
    return may_be_renamed(query) ? place_range(analysis_place(&query->analysis, query->name->extent)) : NULL;
}

static bool is_identifier(Renaming *renaming, size_t length) {
    const char *name = renaming->new_name;
    Query *query = renaming->query;
    if (!is_name_start(*name) || past_name(name) != name + length)
        query_refuse(query, ERROR_INVALID_PARAMS, "'%s' is not an identifier: use letters, digits and '_'", name);
    else if (name_intern_text(query->analysis.concordance->compiler, name)->token != TOKEN_IDENTIFIER)
        query_refuse(query, ERROR_INVALID_PARAMS, "'%s' is a reserved word", name);
    return !query->error;
}

// Whether the name at a position is the old or the new one, and lies where it could be affected.
static bool is_concerned(const Renaming *renaming, Extent reach, uint32_t position, Passage name) {
    return position >= reach.start && position < reach.end &&
           (passage_is(name, renaming->old_name) || passage_is(name, renaming->new_name));
}

// The part of an analysis where the name could be meant: for a local one, only its routine.
static Extent find_reach(const Renaming *renaming, const Analysis *analysis) {
    const Query *query = renaming->query;
    const Symbol *symbol = query->name->symbol;
    Place own = analysis_place(&query->analysis, symbol->extent);
    Extent reach = {1, UINT32_MAX};
    if (!symbol->level && !symbol->is_parameter) return reach;
    uint32_t last = 0; // where its last mention in that file ends
    ARRAY_EACH (place, renaming->places) last = place->file == own.file ? place->end : last;
    ARRAY_EACH (declaration, analysis->concordance->declarations) {
        Place whole = analysis_place(analysis, declaration->whole);
        if (declaration->symbol->kind != SYMBOL_ROUTINE || whole.file != own.file) continue;
        bool is_itself = analysis_place(analysis, declaration->name).start == own.start;
        if (whole.start <= own.start && last <= whole.end && !is_itself) reach = declaration->whole;
    }
    return reach;
}

// Refuses if either name occurs where the compiler could not tell what it means.
static bool source_is_understood(Renaming *renaming, const Analysis *analysis, const Source *source, Extent reach) {
    const WordList *words = analysis_words(analysis, source->position);
    bool has_errors = analysis->concordance->result.error_count;
    for (uint32_t i = 0; i <= words->count; i++) {
        const Word *word = i < words->count ? &words->items[i] : NULL;
        if (!word && i && words->items[i - 1].kind == TOKEN_DOT && !has_errors) break; // what follows 'end.'
        Passage gap = gap_before(source, words, i), piece;
        for (PassageKind kind; (kind = passage_take(&gap, &piece)) != PASSAGE_NONE;) {
            uint32_t position = source->position + (uint32_t)(piece.start - source->text);
            if (kind == PASSAGE_NAME && is_concerned(renaming, reach, position, piece))
                return refuse_at(renaming, analysis, position, "is in code that is not compiled, and may be affected");
        }
        if (!has_errors || !word || word->kind != TOKEN_IDENTIFIER || (word->symbol && word->mention != MENTION_GUESS))
            continue;
        const char *text = analysis_text(analysis, word->extent.start);
        if (is_concerned(renaming, reach, word->extent.start,
                         (Passage){text, text + (word->extent.end - word->extent.start)}))
            return refuse_at(renaming, analysis, word->extent.start, "is in code with an error; mend that first");
    }
    return true;
}

static bool is_understood(Renaming *renaming, const Analysis *analysis) {
    const Symbol *symbol = first_of_family(renaming->query->name->symbol);
    const File *home = analysis_place(&renaming->query->analysis, symbol->extent).file;
    Extent reach = find_reach(renaming, analysis);
    ARRAY_EACH (source, analysis->concordance->compiler->sources) {
        const File *file = analysis_place(analysis, (Extent){source->position, source->position}).file;
        const WordList *words = analysis_words(analysis, source->position);
        bool is_other_unit = file != home && words->count && words->items[0].kind == TOKEN_UNIT;
        if (!file || (symbol->is_private && is_other_unit && home == analysis->root)) continue;
        if (!source_is_understood(renaming, analysis, source, reach)) return false;
    }
    return true;
}

// Names the declaration behind a word in a way that a rename does not change.
static uint64_t declaration_number(const Analysis *analysis, const Word *word) {
    if (!word->symbol || word->mention == MENTION_GUESS) return 0;
    const Symbol *symbol = first_of_family(word->symbol);
    uint32_t position = symbol->extent.start;
    if (!position) return 1;
    uint64_t file = source_number_at(analysis->concordance->compiler, position);
    return (file + 1) << 32 | words_before(analysis_words(analysis, position), position);
}

static bool keeps_meanings(Renaming *renaming, const Analysis *before, const Analysis *after) {
    const Word *changed = NULL;
    for (uint32_t file = 0; file < before->concordance->files.count && file < after->concordance->files.count; file++) {
        const WordList *old = &before->concordance->files.items[file], *new = &after->concordance->files.items[file];
        for (uint32_t i = 0; i < old->count && i < new->count; i++) {
            const Word *was = &old->items[i], *is = &new->items[i];
            if (was->kind == is->kind && declaration_number(before, was) == declaration_number(after, is)) continue;
            if (was->mention == MENTION_DECLARATION)
                return refuse_at(renaming, before, was->extent.start, "would clash with another declaration");
            if (!changed) changed = was;
        }
    }
    return !changed || refuse_at(renaming, before, changed->extent.start, "would then mean something else");
}

// An ordinary compilation also links, where names matter too.
static uint32_t count_errors(Workspace *workspace, const File *root) {
    CompileResult result = compile(root->path, file_source(root), &workspace->options);
    image_free(result.image);
    compile_result_free(&result);
    return result.error_count;
}

static void make_trials(const Renaming *renaming) {
    const Place *end = renaming->places.items + renaming->places.count;
    uint32_t done = 0;
    ARRAY_EACH (place, renaming->places) {
        const Buffer *text = &place->file->text.bytes;
        buffer_append(&place->file->trial, text->bytes + done, place->start - done);
        buffer_puts(&place->file->trial, renaming->new_name);
        done = place->end;
        if (place + 1 != end && place[1].file == place->file) continue;
        buffer_append(&place->file->trial, text->bytes + done, text->size - done);
        done = 0;
    }
}

static bool survives(Renaming *renaming, const Analysis *before) {
    Workspace *workspace = renaming->query->workspace;
    uint32_t errors = count_errors(workspace, before->root);
    make_trials(renaming);
    Analysis after = analyse(workspace, before->root);
    if (keeps_meanings(renaming, before, &after) && count_errors(workspace, before->root) != errors)
        query_refuse(renaming->query, ERROR_REQUEST_FAILED, "cannot rename '%s' to '%s': %s would get a new error",
                     renaming->old_name, renaming->new_name, basename(before->root->path));
    analysis_free(&after);
    ARRAY_EACH (place, renaming->places) buffer_free(&place->file->trial);
    return !renaming->query->error;
}

static json_t *describe_edits(const Renaming *renaming) {
    bool has_versions = renaming->query->client->takes_versioned_edits;
    json_t *changes = has_versions ? json_array() : json_object(), *edits = NULL;
    ARRAY_EACH (place, renaming->places) {
        const File *file = place->file;
        if (place == renaming->places.items || place[-1].file != file) {
            edits = json_array();
            if (has_versions)
                json_array_append_new(changes, json_pack("{s{ss so} so}", "textDocument", "uri", file->uri, "version",
                                                         file->is_open ? json_integer(file->version) : json_null(),
                                                         "edits", edits));
            else
                json_object_set_new(changes, file->uri, edits);
        }
        json_array_append_new(edits, json_pack("{so ss}", "range", place_range(*place), "newText", renaming->new_name));
    }
    return json_pack("{so}", has_versions ? "documentChanges" : "changes", changes);
}

// An include file that is changed may serve other programs as well.
static bool gather(Renaming *renaming) {
    Query *query = renaming->query;
    bool is_complete = query_find_readers(query, &renaming->readers);
    renaming->places = query_find_mentions(query, &renaming->readers, true);
    ARRAY_EACH (place, renaming->places) {
        bool is_root = false;
        ARRAY_EACH (reader, renaming->readers) is_root |= reader->root == place->file;
        if (!is_root && (place == renaming->places.items || place[-1].file != place->file))
            is_complete &= add_readers(query->workspace, place->file, &renaming->readers);
    }
    if (!is_complete)
        query_refuse(query, ERROR_REQUEST_FAILED, "the workspace has too many files to search; open a smaller folder");
    return is_complete;
}

json_t *answer_rename(Query *query) {
    json_t *name = json_object_get(query->params, "newName");
    if (!json_is_string(name)) return query_refuse(query, ERROR_INVALID_PARAMS, "'newName' must be a string");
    if (!may_be_renamed(query)) return NULL;
    Renaming renaming = {query, query->name->symbol->spelling, json_string_value(name), {0}, {0}};
    bool is_safe = is_identifier(&renaming, json_string_length(name)) && gather(&renaming);
    ARRAY_EACH (reader, renaming.readers)
        is_safe = is_safe && survives(&renaming, reader) && is_understood(&renaming, reader);
    json_t *edit = is_safe ? describe_edits(&renaming) : NULL;
    analyses_free(&renaming.readers);
    ARRAY_FREE(renaming.places);
    return edit;
}
