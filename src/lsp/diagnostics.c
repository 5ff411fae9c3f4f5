// Each open file has its root compiled; a file's diagnostics are what all those compilations found in it.
#include "lsp/diagnostics.h"

#include <strings.h>

#include "inspect/text.h"
#include "lsp/analysis.h"

enum { LSP_ERROR = 1, LSP_WARNING = 2, TAG_UNNECESSARY = 1 };

void diagnostics_after_edit(Workspace *workspace, File *file) {
    file->has_changed = file->is_stale = true;
    ARRAY_EACH (other, workspace->files) (*other)->is_stale |= file_list_has(&(*other)->sources, file);
}

void diagnostics_after_upheaval(Workspace *workspace) {
    ARRAY_EACH (file, workspace->files) {
        (*file)->is_stale = true;
        (*file)->root = NULL;
    }
}

// One without a place goes to the start of the root.
static Place place_of(Workspace *workspace, File *root, const Diagnostic *diagnostic) {
    File *file = diagnostic->file ? workspace_file(workspace, diagnostic->file) : NULL;
    if (!file || !file_load(file)) return (Place){.file = root};
    uint32_t start = diagnostic->line ? text_line_start(&file->text, diagnostic->line - 1) + diagnostic->column - 1 : 0;
    return (Place){file, start, start + diagnostic->length};
}

static json_t *describe(const Diagnostic *diagnostic, Place place) {
    bool is_warning = diagnostic->severity == SEVERITY_WARNING;
    Buffer message = {0};
    buffer_puts(&message, diagnostic->message);
    if (diagnostic->hint) buffer_printf(&message, "\n%s", diagnostic->hint);
    json_t *code = diagnostic->code ? json_sprintf("%c%d", is_warning ? 'W' : 'E', diagnostic->code) : NULL;
    json_t *tags = is_warning && diagnostic->code == W_UNUSED_VARIABLE ? json_pack("[i]", TAG_UNNECESSARY) : NULL;
    json_t *object = json_pack("{so si so* ss so so* s[]}", "range", place_range(place), "severity",
                               is_warning ? LSP_WARNING : LSP_ERROR, "code", code, "source", "mpa", "message",
                               json_text_or_null(buffer_text(&message)), "tags", tags, "relatedInformation");
    buffer_free(&message);
    return object;
}

// Warnings are only for the file that is being checked: another that is open has a compilation of its own.
static void keep_findings(Workspace *workspace, File *file, File *root, const CompileResult *result) {
    json_t *notes = NULL;
    ARRAY_EACH (diagnostic, result->diagnostics) {
        Place place = place_of(workspace, root, diagnostic);
        if (diagnostic->severity == SEVERITY_NOTE) {
            json_array_append_new(notes, json_pack("{so so}", "location", place_location(place), "message",
                                                   json_text_or_null(diagnostic->message)));
            continue;
        }
        notes = NULL;
        if (diagnostic->severity == SEVERITY_WARNING && place.file != file) continue;
        if (!json_object_get(file->findings, place.file->uri))
            json_object_set_new(file->findings, place.file->uri, json_array());
        json_t *object = describe(diagnostic, place);
        json_array_append_new(json_object_get(file->findings, place.file->uri), object);
        notes = json_object_get(object, "relatedInformation");
    }
}

// What a compilation reads is noted on its way.
typedef struct {
    Workspace *workspace;
    FileList *sources;
} Watch;

static const char *find_watched(void *context, const char *folder, const char *name) {
    Workspace *workspace = ((Watch *)context)->workspace;
    return workspace->supply.find(workspace, folder, name);
}

static bool read_watched(void *context, const char *path, Buffer *contents) {
    Watch *watch = context;
    ARRAY_PUSH(*watch->sources, workspace_file(watch->workspace, path));
    return watch->workspace->supply.read(watch->workspace, path, contents);
}

static bool is_include_file(const File *file) {
    const char *extension = strrchr(file->path, '.');
    return extension && strcasecmp(extension, ".inc") == 0;
}

static void check(Workspace *workspace, File *file) {
    json_decref(file->findings);
    file->findings = json_object();
    file->sources.count = 0;
    File *root = file->is_open ? find_root(workspace, file) : NULL;
    if (!root || is_include_file(root)) return; // alone it would be all errors
    ARRAY_PUSH(file->sources, root);
    CompileOptions options = workspace->options;
    SourceSupply supply = {find_watched, read_watched, &(Watch){workspace, &file->sources}};
    options.supply = &supply;
    options.wants_warnings = true;
    CompileResult result = compile(root->path, file_source(root), &options);
    keep_findings(workspace, file, root, &result);
    image_free(result.image);
    compile_result_free(&result);
}

static bool holds(json_t *list, const json_t *wanted) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), wanted)) return true;
    return false;
}

static void publish(const FileList *checked, File *file, Channel *channel) {
    json_t *all = json_array();
    ARRAY_EACH (other, *checked) {
        json_t *found = json_object_get((*other)->findings, file->uri), *earlier = json_copy(all);
        for (size_t i = 0; i < json_array_size(found); i++)
            if (!holds(earlier, json_array_get(found, i))) json_array_append(all, json_array_get(found, i));
        json_decref(earlier);
    }
    if (file->has_changed || (file->published ? !json_equal(all, file->published) : json_array_size(all) != 0))
        channel_send(channel, json_pack("{ss ss s{ss so* sO}}", "jsonrpc", "2.0", "method",
                                        "textDocument/publishDiagnostics", "params", "uri", file->uri, "version",
                                        file->is_open ? json_integer(file->version) : NULL, "diagnostics", all));
    json_decref(file->published);
    file->published = all;
    file->has_changed = false;
}

void diagnostics_publish(Workspace *workspace, Channel *channel) {
    bool any_was_stale = false;
    FileList checked = {0};
    for (uint32_t i = 0; i < workspace->files.count; i++) { // checking may add files
        File *file = workspace->files.items[i];
        if (file->is_stale && (file->is_open || file->findings)) check(workspace, file);
        any_was_stale |= file->is_stale;
        file->is_stale = false;
        if (json_object_size(file->findings)) ARRAY_PUSH(checked, file);
    }
    if (any_was_stale)
        ARRAY_EACH (file, workspace->files) publish(&checked, *file, channel);
    ARRAY_FREE(checked);
    workspace_unload(workspace);
}
