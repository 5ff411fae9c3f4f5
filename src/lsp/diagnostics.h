// Keeping the editor's errors and warnings up to date. They are those of `mpa check`.
#ifndef MPA_LSP_DIAGNOSTICS_H
#define MPA_LSP_DIAGNOSTICS_H

#include "lsp/workspace.h"
#include "rpc/channel.h"

void diagnostics_after_edit(Workspace *workspace, File *file);
// Which files exist, or which are open, may have changed.
void diagnostics_after_upheaval(Workspace *workspace);
// Compiles what is out of date, and sends what differs.
void diagnostics_publish(Workspace *workspace, Channel *channel);

#endif
