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

static int value_status(const char *dashes, const char *name, const char *value, const char *choices) {
    if (!choices) return STATUS_OK;
    output_note("%s%s must be %s, not '%s'", dashes, name, choices, value);
    return STATUS_USAGE;
}

// What getopt_long returns for an option.
static int key_of(const Option *option) {
    return option->letter ? option->letter : UCHAR_MAX + 1 + (int)(option - option_table);
}

static void note_compile_option(const Option *option, const char *value, Buffer *words) {
    if (option->letter)
        buffer_printf(words, " -%c", option->letter);
    else
        buffer_printf(words, " --%s", option->name);
    if (option->value) output_shell_word(words, value);
}

static int take_option(int key, const char *value, Request *request) {
    const Option *option = option_table;
    while (key_of(option) != key) option++;
    if (option->groups & GROUP_LIMITS) request->wants_sandbox = true;
    if (option->groups & GROUP_COMPILE) note_compile_option(option, value, &request->compile_words);
    return value_status("--", option->name, value, option->read(value, (char *)request + option->field));
}

bool options_end_at_file(const Command *command) {
    return command->tail == TAIL_ARGUMENTS || command->tail == TAIL_OS9;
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
    else if (command->tail == TAIL_PROGRAMS)
        ARRAY_PUSH(request->test.programs, word);
    else if (command->tail != TAIL_NONE)
        ARRAY_PUSH(request->arguments, word);
    else
        return output_mistake(command->name, "unexpected '%s'", word);
    return STATUS_OK;
}

static int take_words(const Command *command, int count, char **words, Request *request) {
    enum { KEY_OPERAND = 1 };
    Grammar grammar = {0};
    make_grammar(command, &grammar);
    int status = STATUS_OK;
    optind = 0; // makes getopt start afresh, since the debug adapter parses the words of each launch
    for (const char *word = words[1]; status == STATUS_OK; word = words[optind]) {
        int key = getopt_long(count, words, grammar.letters, grammar.names, NULL);
        if (key == -1) break;
        if (key == '?' && optopt && word[1] == '-')
            return output_mistake(command->name, "option '%.*s' takes no value", (int)strcspn(word, "="), word);
        if (key == '?') return output_mistake(command->name, "unknown option '%s'", word);
        if (key == ':') return output_mistake(command->name, "option '%s' needs a value", word);
        status = key == KEY_OPERAND ? take_operand(command, optarg, request) : take_option(key, optarg, request);
    }
    for (int next = optind; status == STATUS_OK && next < count; next++)
        status = take_operand(command, words[next], request);
    return status;
}

// What the options say together.
static int settle(const Command *command, Request *request) {
    if (!request->operand && *command->operand) return output_mistake(command->name, "%s is missing", command->operand);
    if (command->tail == TAIL_PROGRAMS && !request->test.programs.count)
        return output_mistake(command->name, "PROGRAM is missing");
    if (request->paging.buffers || request->paging.wants_trials) {
        if (request->run.engine != ENGINE_AUTO && request->run.engine != ENGINE_PAGED)
            return output_mistake(command->name, "--buffers and --swap-report are for --engine paged");
        request->run.engine = ENGINE_PAGED;
    }
    const ScheduleOptions *scheduling = &request->run.scheduling;
    if (request->replay_path && (scheduling->is_fifo || scheduling->cpus > 1))
        return output_mistake(command->name,
                              "--replay makes every choice itself, so it cannot be given with --sched=fifo or --cpus");
    request->compile.code_page = request->run.command.pc.code_page;
    request->run.command.program = request->operand;
    request->run.command.arguments = (char *const *)request->arguments.items;
    request->run.command.argument_count = (int)request->arguments.count;
    return schedule_options_finish(request);
}

int options_parse(const Command *command, int count, char **words, Request *request) {
    bool runs = command->groups & GROUP_MACHINE || command->tail == TAIL_OS9;
    int status = runs ? options_read_environment(&request->run) : STATUS_OK;
    if (status == STATUS_OK) status = take_words(command, count, words, request);
    return status != STATUS_OK || request->wants_help ? status : settle(command, request);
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
    static const char *const tails[] = {[TAIL_NONE] = "",
                                        [TAIL_ARGUMENTS] = " [ARG...]",
                                        [TAIL_OS9] = " [RUN-TIME OPTION...] [:PARAMETERS]",
                                        [TAIL_MIXED_ARGUMENTS] = " [ARG...]",
                                        [TAIL_PROGRAMS] = " PROGRAM..."};
    buffer_printf(out, "Usage: mpa %s [OPTION...]%s%s%s\n\n%s\n\nOptions:\n", command->name,
                  *command->operand ? " " : "", command->operand, tails[command->tail], command->details);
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
    ARRAY_FREE(request->arguments);
    buffer_free(&request->compile_words);
}
