// The commands. Each returns the exit status.
#ifndef MPA_CLI_COMMANDS_H
#define MPA_CLI_COMMANDS_H

#include "cli/bundle.h"
#include "cli/options.h"

// The first is the one that `mpa FILE` stands for.
extern const Command command_table[];
extern const size_t command_count;
const Command *command_find(const char *name); // or NULL

int command_run(Request *request);
int command_build(Request *request);
int command_check(Request *request);
int command_test(Request *request);
int command_debug(Request *request);
int command_dap(Request *request);
int command_dis(Request *request);
int command_map(Request *request);
int command_trace(Request *request);
int command_lsp(Request *request);
int command_explore(Request *request);
int command_explain(Request *request);
int command_pascaln(Request *request);
int command_pascals(Request *request);
int command_pascalt(Request *request);

// Parts that commands share. Those that take an image that is not const free it.
int build_image(const Request *request, Image *image);
int run_image(Image *image, const RunOptions *options);
int watch_check_options(const Request *request); // returns STATUS_OK, or says what is wrong
int watch_run_checked(const Request *request, Image *image, RunOptions *options);
int watch_run_profiled(const Request *request, Image *image, RunOptions *options);
int os9_run_translated(Image *image, const RunOptions *options);
// Does the work within the request's limits, and says so if one is reached.
int run_in_sandbox(const Request *request, SandboxWork work, void *context);
// Prints what --swap-report asks for, if it was given.
void run_report_paging(const Image *image, bool is_os9);

// What a built executable does in place of a command.
int command_run_bundle(const Bundle *bundle, const CommandLine *command);

#endif
