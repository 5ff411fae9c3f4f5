// The notifications that keep the workspace in step with the editor.
#ifndef MPA_LSP_NOTICES_H
#define MPA_LSP_NOTICES_H

#include "lsp/workspace.h"

// Returns what is wrong with the notification, or NULL. One that is not known is ignored.
const char *notices_follow(Workspace *workspace, const char *method, json_t *params);
void notices_set_folders(Workspace *workspace, json_t *folders, bool are_members); // an array of WorkspaceFolder

#endif
