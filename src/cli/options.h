// The command line: what each command accepts, its help, and what the user asked for.
#ifndef MPA_CLI_OPTIONS_H
#define MPA_CLI_OPTIONS_H

#include "compiler/compiler.h"
#include "engine/engine.h"
#include "paging/pager.h"

// Each option belongs to one group, and a command accepts whole groups.
typedef enum {
    GROUP_COMPILE = 1,
    GROUP_RUN = 2,
    GROUP_BUILD = 4,
    GROUP_CHECK = 8,
    GROUP_LISTING = 16,
    GROUP_DIS = 32,
    GROUP_HELP = 64,
    GROUP_OS9 = 1 << 16, // has no options, but OS-9's follow FILE
    GROUP_SWAPPING = 1 << 17,
    GROUP_OUTPUT = 1 << 18,
    GROUP_LIMITS = 128,
    GROUP_TEST = 256
} OptionGroup;

typedef struct {
    StringList programs;
    const char *input_file, *output_file; // NULL for the standard streams
    uint32_t jobs;                        // 0 for one on each processor
    bool is_exact, wants_junit;
} TestOptions;

typedef struct {
    const char *operand; // FILE, CODE or CASES
    CompileOptions compile;
    RunOptions run;
    PagingOptions paging;
    bool wants_os9_manners; // of the executable that is built
    TestOptions test;
    Limits limits; // 0 where the default applies
    bool wants_sandbox;
    const char *output; // -o, or NULL
    bool wants_native, wants_json, wants_all, wants_help;
} Request;

typedef struct {
    const char *name;
    const char *operand;
    const char *summary, *details;
    unsigned groups; // OptionGroup
    int (*perform)(Request *request);
} Command;

// `words` follow the command's name, which is words[0]. Returns STATUS_OK, or says what is wrong.
int options_parse(const Command *command, int count, char **words, Request *request);
// Takes what MPA_SWITCH_ENGINES_EVERY says. Returns STATUS_OK, or says what is wrong.
int options_read_environment(RunOptions *run);
void options_describe(const Command *command, Buffer *out);
void request_free(Request *request);

#endif
