// What each notification does to the workspace.
#include "lsp/notices.h"

#include "lsp/diagnostics.h"
#include "lsp/query.h"

typedef enum { DOCUMENT_OPENED, DOCUMENT_CHANGED, DOCUMENT_SAVED, DOCUMENT_CLOSED } DocumentEvent;

static const char *const document_methods[] = {[DOCUMENT_OPENED] = "textDocument/didOpen",
                                               [DOCUMENT_CHANGED] = "textDocument/didChange",
                                               [DOCUMENT_SAVED] = "textDocument/didSave",
                                               [DOCUMENT_CLOSED] = "textDocument/didClose"};

static const char *follow_document(Workspace *workspace, DocumentEvent event, json_t *params) {
    const char *uri = string_at(params, "textDocument.uri");
    if (!uri) return "'textDocument.uri' must be a string";
    File *file = workspace_file_at(workspace, uri);
    json_t *text = value_at(params, "textDocument.text"), *version = value_at(params, "textDocument.version");
    if (event == DOCUMENT_OPENED) {
        if (!json_is_string(text)) return "'textDocument.text' must be a string";
        workspace_open(workspace, file, uri, text);
    }
    if (!file->is_open) return "the document is not open";
    if (json_is_integer(version)) file->version = json_integer_value(version);
    diagnostics_after_edit(workspace, file);
    if (event == DOCUMENT_CHANGED)
        return workspace_edit(workspace, file, value_at(params, "contentChanges")) ? NULL : "a change is malformed";
    if (event == DOCUMENT_SAVED) workspace_check_encoding(workspace, file);
    if (event == DOCUMENT_CLOSED) file_close(file);
    diagnostics_after_upheaval(workspace);
    return NULL;
}

void notices_set_folders(Workspace *workspace, json_t *folders, bool are_members) {
    for (size_t i = 0; i < json_array_size(folders); i++)
        workspace_set_folder(workspace, string_at(json_array_get(folders, i), "uri"), are_members);
}

const char *notices_follow(Workspace *workspace, const char *method, json_t *params) {
    for (DocumentEvent event = 0; event < COUNT_OF(document_methods); event++)
        if (strcmp(method, document_methods[event]) == 0) return follow_document(workspace, event, params);
    if (strcmp(method, "workspace/didChangeWorkspaceFolders") == 0) {
        notices_set_folders(workspace, value_at(params, "event.removed"), false);
        notices_set_folders(workspace, value_at(params, "event.added"), true);
        diagnostics_after_upheaval(workspace);
    } else if (strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        diagnostics_after_upheaval(workspace);
    }
    return NULL;
}
