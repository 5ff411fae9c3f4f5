// The commands. Each returns the exit status.
#ifndef MPA_CLI_COMMANDS_H
#define MPA_CLI_COMMANDS_H

#include "cli/bundle.h"
#include "cli/options.h"

int command_run(Request *request);
int command_build(Request *request);
int command_check(Request *request);
int command_test(Request *request);
int command_dis(Request *request);
int command_map(Request *request);
int command_explain(Request *request);

// What a built executable does in place of a command.
int command_run_bundle(const Bundle *bundle, const CommandLine *command);

#endif
