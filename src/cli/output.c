// How a command speaks.
#include "cli/output.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "inspect/text.h"

void output_lines(Buffer *out, const char *indent, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        buffer_puts(out, indent);
        text_append_printable(out, text, length);
        buffer_byte(out, '\n');
    }
}

void output_shell_word(Buffer *out, const char *word) {
    bool is_plain = *word;
    for (const uint8_t *at = (const uint8_t *)word; *at; at++)
        is_plain = is_plain && (isalnum(*at) || !isascii(*at) || strchr("+,-./:=@_", *at));
    buffer_puts(out, is_plain ? " " : " '");
    for (; *word; word++) buffer_printf(out, *word == '\'' ? "'\\%c'" : "%c", *word);
    if (!is_plain) buffer_byte(out, '\'');
}

static __attribute__((format(printf, 2, 0))) void say(const char *command, const char *format, va_list arguments) {
    Buffer message = {0}, shown = {0};
    buffer_vprintf(&message, format, arguments);
    if (command) buffer_printf(&message, "; see 'mpa %s --help'", command);
    // A message may quote a file's name or contents, or pass on the several lines that the C compiler printed.
    output_lines(&shown, "", buffer_text(&message));
    (void)fprintf(stderr, "mpa: %s", buffer_text(&shown));
    buffer_free(&message);
    buffer_free(&shown);
}

void output_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(NULL, format, arguments);
    va_end(arguments);
}

int output_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(NULL, format, arguments);
    va_end(arguments);
    return STATUS_FAILED;
}

int output_mistake(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(command, format, arguments);
    va_end(arguments);
    return STATUS_USAGE;
}

int output_result(Buffer *text) {
    int status = STATUS_OK;
    if (fputs(buffer_text(text), stdout) == EOF || fflush(stdout) == EOF)
        status = output_failure("cannot write to standard output: %s", strerror(errno));
    buffer_free(text);
    return status;
}
