// The program that `debug` or `dap` has been asked to run, ready for the debugger.
#ifndef MPA_CLI_DEBUG_TARGET_H
#define MPA_CLI_DEBUG_TARGET_H

#include "cli/options.h"
#include "debug/debugger.h"

typedef struct {
    Image *image;
    RunOptions options;
    int input, terminal; // descriptors that it has opened, or -1
    Debugger *debugger;
} Target;

// The request's --input and --tty take the place of those in `setup`, whose first stream may be -1 for no input.
// On a failure, it has said why on standard error. It must be closed in either case.
bool target_open(Target *target, const Request *request, DebugSetup setup);
bool target_restart(Target *target);
void target_close(Target *target);

#endif
