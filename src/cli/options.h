// The command line: what each command accepts, its help, and what the user asked for.
#ifndef MPA_CLI_OPTIONS_H
#define MPA_CLI_OPTIONS_H

#include "compiler/compiler.h"
#include "engine/engine.h"
#include "explore/options.h"
#include "paging/pager.h"
#include "process/schedule.h"

// A command accepts whole groups of options.
typedef enum {
    GROUP_HELP = 1 << 0,
    GROUP_COMPILE = 1 << 1,
    GROUP_MACHINE = 1 << 2,    // the PC and the scheduler: for run, trace and debug
    GROUP_UNATTENDED = 1 << 3, // for run and trace, which go to the program's end without a stop
    GROUP_LIMITS = 1 << 4,
    GROUP_SWAPPING = 1 << 5,
    GROUP_OUTPUT = 1 << 6,
    GROUP_LISTING = 1 << 7,
    // Each of these is one command's own.
    GROUP_RUN = 1 << 8,
    GROUP_BUILD = 1 << 9,
    GROUP_CHECK = 1 << 10,
    GROUP_TEST = 1 << 11,
    GROUP_DEBUG = 1 << 12,
    GROUP_DIS = 1 << 13,
    GROUP_TRACE = 1 << 14,
    GROUP_LSP = 1 << 15,
    GROUP_EXPLORE = 1 << 16
} OptionGroup;

typedef struct {
    StringList programs;
    const char *input_file, *output_file; // NULL for the standard streams
    uint32_t jobs;                        // 0 for one on each processor
    bool is_exact, wants_junit;
} TestOptions;

// Each is NULL unless it is given.
typedef struct {
    const char *script, *input, *terminal;
} DebugOptions;

typedef struct {
    const char *form, *from;
    uint32_t steps, last;
} TraceOptions;

typedef struct {
    bool wants_check, wants_only_errors, wants_profile;
    const char *profile_output; // or NULL
} WatchOptions;

static inline bool watch_checks(const WatchOptions *watch) {
    return watch->wants_check || watch->wants_only_errors;
}
static inline bool watch_profiles(const WatchOptions *watch) {
    return watch->wants_profile || watch->profile_output;
}

typedef struct {
    const char *operand;  // FILE, CODE or CASES
    StringList arguments; // the program's
    CompileOptions compile;
    Buffer compile_words; // the options that set it, as a shell takes them
    RunOptions run;
    PagingOptions paging;
    WatchOptions watch;
    bool wants_os9_manners; // of the executable that is built
    TestOptions test;
    TraceOptions trace;
    DebugOptions debug;
    ExploreOptions explore;
    const char *replay_path; // or NULL
    Schedule replay;
    Limits limits; // 0 where the default applies
    bool wants_sandbox;
    bool wants_stdio;   // editors say so, and there is no other way
    const char *output; // -o, or NULL
    bool wants_native, wants_json, wants_all, wants_help;
} Request;

// The words that may follow a command's operand.
typedef enum {
    TAIL_NONE,
    TAIL_ARGUMENTS,       // all are the program's, even if they look like options
    TAIL_OS9,             // the same, in OS-9's form
    TAIL_MIXED_ARGUMENTS, // the program's, among more options
    TAIL_PROGRAMS
} Tail;

typedef struct {
    const char *name;
    const char *operand; // "" if it has none
    Tail tail;
    const char *summary, *details;
    unsigned groups; // OptionGroup
    int (*perform)(Request *request);
} Command;

// `words` follow the command's name, which is words[0]. Returns STATUS_OK, or says what is wrong.
int options_parse(const Command *command, int count, char **words, Request *request);
// Takes what MPA_SWITCH_ENGINES_EVERY, MPA_SCHED and MPA_SEED say. Returns STATUS_OK, or says what is wrong.
int options_read_environment(RunOptions *run);
// Whether the words after FILE are the program's, even if they look like options.
bool options_end_at_file(const Command *command);
void options_describe(const Command *command, Buffer *out);
void request_free(Request *request);

#endif
