// The language server: version 3.17 of the Language Server Protocol.
#ifndef MPA_LSP_SERVER_H
#define MPA_LSP_SERVER_H

#include "compiler/compiler.h"

// Serves until the editor says `exit` or goes away. Returns whether it had said `shutdown`.
bool lsp_serve(int input, int output, const CompileOptions *options);

#endif
