// What can be typed next, by the tables of commands and options.
#include "cli/completion.h"

#include "cli/commands.h"
#include "cli/option_table.h"

static void offer(const char *typed, const char *lead, const char *name, const char *meaning, Buffer *out) {
    size_t start = out->size;
    buffer_printf(out, "%s%s", lead, name);
    if (strncmp(buffer_text(out) + start, typed, strlen(typed)) == 0)
        buffer_printf(out, "%s%s\n", *meaning ? "\t" : "", meaning);
    else
        out->size = start;
}

// Returns NULL if the option takes this value, or else what it should have been.
static const char *try_value(const Option *option, const char *value) {
    Request request = {0};
    const char *refusal = option->read(value, (char *)&request + option->field);
    request_free(&request);
    return refusal;
}

// A reader that refuses a value lists the choices, as in "real, fixed, or a date".
static void offer_values(const Option *option, const char *typed, const char *lead, Buffer *out) {
    bool is_file = strcmp(option->value, "FILE") == 0 || strcmp(option->value, "DEVICE") == 0;
    buffer_puts(out, is_file ? "files\n" : strcmp(option->value, "DIR") == 0 ? "folders\n" : "words\n");
    const char *refusal = try_value(option, "");
    char *choices = alloc_string(refusal ? refusal : ""), *rest = choices;
    for (const char *word; (word = strtok_r(rest, ", ", &rest));) {
        if (strcmp(word, "or") == 0) continue;
        if (try_value(option, word)) break;
        offer(typed, lead, word, "", out);
    }
    free(choices);
}

// The option that needs a value, and is spelled by the first `length` characters of a word; or NULL.
static const Option *find_needy(const Command *command, const char *word, size_t length) {
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (!option_is_for(command, option) || !option->value || *option->value == '[' || *word != '-') continue;
        if (length == 2 && word[1] == option->letter) return option;
        if (word[1] == '-' && length == 2 + strlen(option->name) && strncmp(word + 2, option->name, length - 2) == 0)
            return option;
    }
    return NULL;
}

static void complete_word(const Command *command, const char *typed, Buffer *out) {
    size_t length = strcspn(typed, "=");
    const Option *joined = typed[length] ? find_needy(command, typed, length) : NULL;
    if (joined) {
        Buffer lead = {0};
        buffer_append(&lead, typed, length + 1);
        offer_values(joined, typed, buffer_text(&lead), out);
        buffer_free(&lead);
    } else if (*typed == '-' || !*command->operand) {
        buffer_puts(out, "words\n");
        for (const Option *option = option_table; option < option_table + option_count; option++)
            if (option_is_for(command, option)) offer(typed, "--", option->name, option->help, out);
    } else {
        buffer_puts(out, strcmp(command->operand, "CODE") == 0 ? "words\n" : "files\n");
    }
}

static void complete_first_word(const char *typed, Buffer *out) {
    complete_word(command_table, typed, out);
    if (*typed == '-') offer(typed, "--", "version", "print the version", out);
    for (const Command *command = command_table; command < command_table + command_count; command++)
        offer(typed, "", command->name, command->summary, out);
}

void completion_list(int count, char **words, Buffer *out) {
    const char *typed = count ? words[count - 1] : "";
    if (count <= 1) {
        complete_first_word(typed, out);
        return;
    }
    const Command *named = command_find(words[0]), *command = named ? named : command_table;
    for (int i = named ? 1 : 0; i < count - 1; i++) {
        const Option *needy = find_needy(command, words[i], strlen(words[i]));
        if (needy && ++i == count - 1) {
            offer_values(needy, typed, "", out);
            return;
        }
        if (!needy && (strcmp(words[i], "--") == 0 || (*words[i] != '-' && options_end_at_file(command)))) {
            buffer_puts(out, "files\n");
            return;
        }
    }
    complete_word(command, typed, out);
}
