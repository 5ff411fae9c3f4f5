// Parses a command's words by the table of options, and writes its help.
#include "cli/options.h"

#include <getopt.h>
#include <limits.h>

#include "cli/option_table.h"
#include "cli/output.h"
#include "cli/schedule_options.h"

bool option_is_for(const Command *command, const Option *option) {
    return (command->groups | GROUP_HELP) & option->groups;
}

static int usage_failure(const Command *command, const char *before, const char *word, const char *after) {
    output_failure("%s%s%s; see 'mpa %s --help'", before, word, after, command->name);
    return STATUS_USAGE;
}

static int value_status(const char *dashes, const char *name, const char *value, const char *choices) {
    if (!choices) return STATUS_OK;
    output_failure("%s%s must be %s, not '%s'", dashes, name, choices, value);
    return STATUS_USAGE;
}

// What getopt_long returns for an option.
static int key_of(const Option *option) {
    return option->letter ? option->letter : UCHAR_MAX + 1 + (int)(option - option_table);
}

static int take_option(int key, const char *value, Request *request) {
    const Option *option = option_table;
    while (key_of(option) != key) option++;
    if (option->groups & GROUP_LIMITS) request->wants_sandbox = true;
    return value_status("--", option->name, value, option->read(value, (char *)request + option->field));
}

// A trace's own options may follow FILE too.
bool options_end_at_file(const Command *command) {
    return command->groups & (GROUP_RUN | GROUP_OS9) && !(command->groups & GROUP_TRACE);
}

typedef struct {
    char letters[2 * MAX_OPTIONS + 3];
    struct option names[MAX_OPTIONS + 1];
} Grammar;

static int value_kind(const Option *option) {
    return !option->value ? no_argument : *option->value == '[' ? optional_argument : required_argument;
}

// `grammar` starts zeroed.
static void make_grammar(const Command *command, Grammar *grammar) {
    char *letter = grammar->letters;
    struct option *name = grammar->names;
    // "+" stops at FILE, since the words after it are the program's; "-" hands over operands wherever they stand.
    *letter++ = options_end_at_file(command) ? '+' : '-';
    *letter++ = ':';
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (!option_is_for(command, option)) continue;
        *name++ = (struct option){option->name, value_kind(option), NULL, key_of(option)};
        if (!option->letter) continue;
        *letter++ = option->letter;
        if (option->value) *letter++ = ':';
    }
}

static int take_operand(const Command *command, const char *word, Request *request) {
    if (!request->operand && *command->operand)
        request->operand = word;
    else if (command->groups & GROUP_TEST)
        ARRAY_PUSH(request->test.programs, word);
    else if (command->groups & (GROUP_TRACE | GROUP_EXPLORE))
        ARRAY_PUSH(request->trace.arguments, word);
    else
        return usage_failure(command, "unexpected '", word, "'");
    return STATUS_OK;
}

static int take_options(const Command *command, int count, char **words, Request *request) {
    enum { KEY_OPERAND = 1 };
    Grammar grammar = {0};
    make_grammar(command, &grammar);
    for (int status = STATUS_OK; status == STATUS_OK;) {
        const char *word = words[optind];
        int key = getopt_long(count, words, grammar.letters, grammar.names, NULL);
        if (key == -1) return STATUS_OK;
        if (key == '?') return usage_failure(command, "unknown option '", word, "'");
        if (key == ':') return usage_failure(command, "option '", word, "' needs a value");
        status = key == KEY_OPERAND ? take_operand(command, optarg, request) : take_option(key, optarg, request);
    }
    return STATUS_USAGE;
}

int options_parse(const Command *command, int count, char **words, Request *request) {
    bool runs = options_end_at_file(command);
    int status = runs ? options_read_environment(&request->run) : STATUS_OK;
    if (status == STATUS_OK) status = take_options(command, count, words, request);
    int next = optind;
    while (status == STATUS_OK && next < count && !(runs && request->operand))
        status = take_operand(command, words[next++], request);
    if (status != STATUS_OK || request->wants_help) return status;
    if (!request->operand && *command->operand) return usage_failure(command, "", command->operand, " is missing");
    if (command->groups & GROUP_TEST && !request->test.programs.count)
        return usage_failure(command, "", "PROGRAM", " is missing");
    if (request->paging.buffers || request->paging.wants_trials) {
        if (request->run.engine != ENGINE_AUTO && request->run.engine != ENGINE_PAGED)
            return usage_failure(command, "", "--buffers and --swap-report", " are for --engine paged");
        request->run.engine = ENGINE_PAGED;
    }
    if (schedule_options_finish(request) != STATUS_OK) return STATUS_FAILED;
    request->compile.code_page = request->run.command.pc.code_page;
    request->run.command.program = request->operand;
    request->run.command.arguments = words + next;
    request->run.command.argument_count = count - next;
    return STATUS_OK;
}

static int read_variable(const char *name, ValueReader *read, void *field) {
    const char *value = getenv(name);
    return value && *value ? value_status("", name, value, read(value, field)) : STATUS_OK;
}

int options_read_environment(RunOptions *run) {
    int status = read_variable("MPA_SWITCH_ENGINES_EVERY", value_count, &run->switch_every);
    if (status == STATUS_OK) status = read_variable("MPA_SCHED", value_policy, &run->scheduling.is_fifo);
    return status == STATUS_OK ? read_variable("MPA_SEED", value_schedule_seed, &run->scheduling) : status;
}

void options_describe(const Command *command, Buffer *out) {
    enum { HELP_COLUMN = 32, LEAST_GAP = 2 };
    buffer_printf(out, "Usage: mpa %s [OPTION...]%s%s%s\n\n%s\n\nOptions:\n", command->name,
                  *command->operand ? " " : "", command->operand,
                  command->groups & (GROUP_RUN | GROUP_EXPLORE) ? " [ARG...]"
                  : command->groups & GROUP_OS9                 ? " [RUN-TIME OPTION...] [:PARAMETERS]"
                  : command->groups & GROUP_TEST                ? " PROGRAM..."
                                                                : "",
                  command->details);
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (!option_is_for(command, option)) continue;
        size_t start = out->size;
        buffer_printf(out, option->letter ? "  -%c," : "     ", option->letter);
        buffer_printf(out, " --%s%s%s", option->name, value_kind(option) == optional_argument ? "" : " ",
                      option->value ? option->value : "");
        int gap = HELP_COLUMN - (int)(out->size - start);
        buffer_printf(out, "%*s%s\n", gap < LEAST_GAP ? LEAST_GAP : gap, "", option->help);
    }
}

void request_free(Request *request) {
    ARRAY_FREE(request->compile.unit_folders);
    ARRAY_FREE(request->compile.include_folders);
    ARRAY_FREE(request->compile.object_folders);
    ARRAY_FREE(request->compile.defines);
    ARRAY_FREE(request->compile.externals);
    ARRAY_FREE(request->compile.switches);
    ARRAY_FREE(request->test.programs);
    ARRAY_FREE(request->replay.moves);
    ARRAY_FREE(request->explore.critical);
    ARRAY_FREE(request->trace.arguments);
}
