// mpa: finds the command and hands over to it.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/completion.h"
#include "cli/names.h"
#include "cli/output.h"
#include "host/folder.h"
#include "host/process.h"

static void describe_commands(Buffer *out) {
    buffer_puts(out, "Usage: mpa COMMAND [OPTION...] FILE\n"
                     "       mpa [OPTION...] FILE [ARG...]   is short for 'mpa run'\n\n"
                     "Megapascal runs Turbo Pascal 7 programs, interpreted or as native code.\n\nCommands:\n");
    for (const Command *command = command_table; command < command_table + command_count; command++)
        buffer_printf(out, "  %-9s %s\n", command->name, command->summary);
    buffer_puts(out, "\n'mpa COMMAND --help' lists a command's options. 'mpa --version' prints the version.\n");
}

static int print_help(const Command *command) {
    Buffer help = {0};
    if (command)
        options_describe(command, &help);
    else
        describe_commands(&help);
    return output_result(&help);
}

static int perform(const Command *command, int count, char **words) {
    Request request = {0};
    int status = options_parse(command, count, words, &request);
    if (status == STATUS_OK) status = request.wants_help ? print_help(command) : command->perform(&request);
    request_free(&request);
    return status;
}

static int refuse_word(const char *word) {
    Buffer suggestion = {0};
    name_suggest(word, &suggestion);
    output_note("'%s' is neither a command nor a file%s; see 'mpa --help'", word, buffer_text(&suggestion));
    buffer_free(&suggestion);
    return STATUS_USAGE;
}

static int dispatch(int count, char **words) {
    const Command *own = count ? command_find(basename(words[0])) : NULL;
    if (own && strncmp(own->name, "pascal", strlen("pascal")) == 0) return perform(own, count, words);
    Buffer text = {0};
    if (count < 2) {
        describe_commands(&text);
        (void)fputs(buffer_text(&text), stderr);
        buffer_free(&text);
        return STATUS_USAGE;
    }
    const char *first = words[1];
    const Command *command = command_find(first);
    if (command) return perform(command, count - 1, words + 1);
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) return print_help(NULL);
    if (strcmp(first, "--version") == 0) {
        buffer_puts(&text, "mpa (Megapascal) " MPA_VERSION "\n");
        return output_result(&text);
    }
    if (strcmp(first, "--complete") == 0) {
        completion_list(count - 2, words + 2, &text);
        return output_result(&text);
    }
    if (*first == '-' || strpbrk(first, "./") || (*first && host_examine(NULL, first, &(FileFacts){0})))
        return perform(command_table, count, words);
    return strcmp(first, "help") == 0 ? print_help(count > 2 ? command_find(words[2]) : NULL) : refuse_word(first);
}

int main(int count, char **words) {
    host_survive_failed_writes();
    Bundle bundle;
    switch (count && strcmp(words[0], DOS_CHILD_NAME) == 0 ? BUNDLE_NONE : bundle_find(&bundle)) {
    case BUNDLE_FOUND:
        return command_run_bundle(
            &bundle, &(CommandLine){.program = words[0], .arguments = words + 1, .argument_count = count - 1});
    case BUNDLE_DAMAGED: return output_failure("%s is damaged; build it again", words[0]);
    default: return dispatch(count, words);
    }
}
