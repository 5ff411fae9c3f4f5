// Finding the programs and units that read a file. Only those that mention its name are compiled to find out.
#include "lsp/analysis.h"

enum { SHORT_STEM = 8 };

// A name of eight letters may have been cut from a longer one.
static bool mentions(const File *file, const File *other) {
    const char *text = (const char *)file->text.bytes.bytes, *end = text + file->text.bytes.size;
    char *stem = alloc_string(basename(other->path));
    size_t length = strcspn(stem, ".");
    stem[length] = '\0';
    bool is_found = false;
    for (const char *at = text; length && at < end && !is_found;) {
        const char *match = strcasestr(at, stem);
        is_found = match && (match == text || !is_name_part(match[-1])) &&
                   (length == SHORT_STEM || !is_name_part(match[length]));
        at = (match ? match : at + strlen(at)) + 1;
    }
    free(stem);
    return is_found;
}

static bool is_read_by_any(const AnalysisList *list, const File *file) {
    ARRAY_EACH (analysis, *list)
        if (file_list_has(&analysis->files, file)) return true;
    return false;
}

static void add_reader(AnalysisList *list, Analysis reader) {
    for (uint32_t i = list->count; i-- > 0;) {
        if (!file_list_has(&reader.files, list->items[i].root)) continue;
        analysis_free(&list->items[i]);
        memmove(list->items + i, list->items + i + 1, (--list->count - i) * sizeof reader);
    }
    ARRAY_PUSH(*list, reader);
}

bool add_readers(Workspace *workspace, File *file, AnalysisList *list) {
    bool is_complete;
    FileList candidates = workspace_sources(workspace, file, &is_complete), leads = {0};
    ARRAY_PUSH(leads, file);
    for (uint32_t i = 0; i < leads.count; i++) {
        ARRAY_EACH (entry, candidates) {
            File *candidate = *entry;
            if (!candidate || candidate == file || !mentions(candidate, leads.items[i])) continue;
            *entry = NULL;
            if (is_read_by_any(list, candidate)) {
                ARRAY_PUSH(leads, candidate);
                continue;
            }
            Analysis analysis = analyse(workspace, candidate);
            bool reads = file_list_has(&analysis.files, file);
            // One with errors may be a link in the chain, which does not find the file without its program's settings.
            if (reads || (i == 0 && analysis.concordance->result.error_count)) ARRAY_PUSH(leads, candidate);
            if (reads)
                add_reader(list, analysis);
            else
                analysis_free(&analysis);
        }
    }
    ARRAY_FREE(candidates);
    ARRAY_FREE(leads);
    return is_complete;
}

static bool has_program_heading(const Analysis *analysis) {
    const Source *source = analysis_source(analysis, analysis->root);
    const WordList *words = source ? analysis_words(analysis, source->position) : NULL;
    return words && words->count && words->items[0].kind == TOKEN_PROGRAM;
}

// An include file needs its includer. A unit stands alone, unless it does better with a program's folders and settings.
static File *search_for_root(Workspace *workspace, File *file) {
    Analysis own = analyse(workspace, file);
    const CompileResult *result = &own.concordance->result;
    AnalysisList readers = {0};
    if (result->error_count && !has_program_heading(&own)) add_readers(workspace, file, &readers);
    File *root = file;
    uint32_t fewest = result->is_unit ? result->error_count : UINT32_MAX;
    ARRAY_EACH (reader, readers) {
        if (reader->concordance->result.error_count >= fewest) continue;
        fewest = reader->concordance->result.error_count;
        root = reader->root;
    }
    analyses_free(&readers);
    analysis_free(&own);
    return root;
}

File *find_root(Workspace *workspace, File *file) {
    if (file->root && file_load(file->root)) return file->root;
    File *root = search_for_root(workspace, file);
    if (file->is_open) file->root = root;
    return root;
}
