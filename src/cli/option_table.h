// Every option of every command: its name, its help, and where its value goes.
#ifndef MPA_CLI_OPTION_TABLE_H
#define MPA_CLI_OPTION_TABLE_H

#include "cli/option_values.h"
#include "cli/options.h"

typedef struct {
    OptionGroup groups;
    const char *name, *value; // `value` is NULL if it takes none
    ValueReader *read;
    size_t field; // the offset in a Request of what `read` sets
    const char *help;
    char letter; // of its short form, or 0
} Option;

enum { MAX_OPTIONS = 128 };

// In the order of --help.
extern const Option option_table[];
extern const size_t option_count;

bool option_is_for(const Command *command, const Option *option);

#endif
