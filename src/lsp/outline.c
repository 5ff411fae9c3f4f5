// The declarations of a file, as a tree or a list; and those of the workspace that match a name.
#include "inspect/text.h"
#include "lsp/description.h"
#include "lsp/icons.h"
#include "lsp/query.h"

enum { MAX_WORKSPACE_SYMBOLS = 500 };

typedef struct {
    Extent whole;
    const Symbol *symbol;
    json_t *entry; // in a tree
} Container;

typedef struct {
    const Analysis *analysis;
    File *file;
    const char *wanted; // NULL for all, locals too
    bool is_tree, takes_later_kinds;
    json_t *entries;
    ARRAY(Container) open; // outermost first
} Outline;

static json_t *name_of(const Declaration *declaration) {
    const Symbol *symbol = declaration->symbol;
    bool is_body_of_method = symbol->kind == SYMBOL_ROUTINE && symbol->routine->owner && declaration->whole.start;
    return is_body_of_method ? json_sprintf("%s.%s", symbol->routine->owner->name, symbol->spelling)
                             : json_text_or_null(symbol->spelling);
}

static json_t *add_to_tree(Outline *outline, const Declaration *declaration, Extent whole, const Container *container) {
    Buffer detail = {0};
    describe_briefly(outline->analysis, declaration->symbol, &detail);
    json_t *entry = json_pack("{so so si so so s[]}", "name", name_of(declaration), "detail",
                              json_text_or_null(buffer_text(&detail)), "kind",
                              outline_icon(declaration->symbol, outline->takes_later_kinds), "range",
                              place_range(analysis_place(outline->analysis, whole)), "selectionRange",
                              place_range(analysis_place(outline->analysis, declaration->name)), "children");
    json_array_append_new(container ? json_object_get(container->entry, "children") : outline->entries, entry);
    buffer_free(&detail);
    return entry;
}

static void add_to_list(Outline *outline, const Declaration *declaration, Extent whole, const Container *container) {
    const Symbol *symbol = declaration->symbol;
    if (outline->wanted && (symbol->level || !strcasestr(symbol->spelling, outline->wanted))) return;
    json_array_append_new(outline->entries, json_pack("{so si so ss*}", "name", name_of(declaration), "kind",
                                                      outline_icon(symbol, outline->takes_later_kinds), "location",
                                                      place_location(analysis_place(outline->analysis, whole)),
                                                      "containerName", container ? container->symbol->spelling : NULL));
}

// Names that are declared together have one extent, and do not contain each other.
static const Container *find_container(Outline *outline, Extent whole) {
    for (; outline->open.count; outline->open.count--) {
        const Container *last = &outline->open.items[outline->open.count - 1];
        if (last->whole.start < whole.start && whole.end <= last->whole.end) return last;
    }
    return NULL;
}

static void add_declarations(Outline *outline) {
    const Source *source = analysis_source(outline->analysis, outline->file);
    ARRAY_EACH (declaration, outline->analysis->concordance->declarations) {
        const Symbol *symbol = declaration->symbol;
        if (!source || declaration->name.start - source->position >= source->size) continue;
        if ((symbol->kind == SYMBOL_UNIT && !symbol->unit->is_monitor) || symbol->kind == SYMBOL_LABEL) continue;
        if (concordance_word(outline->analysis->concordance, declaration->name.start)->symbol != symbol) continue;
        Extent whole = declaration->whole.end >= declaration->name.end ? declaration->whole : declaration->name;
        const Container *container = find_container(outline, whole);
        json_t *entry = outline->is_tree ? add_to_tree(outline, declaration, whole, container) : NULL;
        if (!entry) add_to_list(outline, declaration, whole, container);
        ARRAY_PUSH(outline->open, (Container){whole, symbol, entry});
    }
    ARRAY_FREE(outline->open);
}

json_t *answer_document_symbols(Query *query) {
    Outline outline = {&query->analysis, query->file, .is_tree = query->client->takes_symbol_trees,
                       .takes_later_kinds = query->client->lists_outline_kinds, .entries = json_array()};
    add_declarations(&outline);
    return outline.entries;
}

json_t *answer_workspace_symbols(Query *query) {
    const char *wanted = json_string_value(json_object_get(query->params, "query"));
    if (!wanted) return query_refuse(query, ERROR_INVALID_PARAMS, "'query' must be a string");
    json_t *entries = json_array();
    FileList files = workspace_sources(query->workspace, NULL, NULL);
    ARRAY_EACH (entry, files) {
        File *file = *entry;
        if (json_array_size(entries) >= MAX_WORKSPACE_SYMBOLS) break;
        if (!strcasestr(buffer_text(&file->text.bytes), wanted)) continue;
        Analysis analysis = analyse(query->workspace, file->is_open ? find_root(query->workspace, file) : file);
        add_declarations(&(Outline){&analysis, file, wanted, .takes_later_kinds = query->client->lists_workspace_kinds,
                                    .entries = entries});
        analysis_free(&analysis);
    }
    ARRAY_FREE(files);
    return entries;
}
