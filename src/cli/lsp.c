// `mpa lsp`.
#include "cli/commands.h"
#include "cli/output.h"
#include "lsp/server.h"

int command_lsp(Request *request) {
    enum { STANDARD_INPUT, STANDARD_OUTPUT };
    return lsp_serve(STANDARD_INPUT, STANDARD_OUTPUT, &request->compile) ? STATUS_OK : STATUS_FAILED;
}
