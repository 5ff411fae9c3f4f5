// How a command speaks: results go to standard output, and problems to standard error.
#ifndef MPA_CLI_OUTPUT_H
#define MPA_CLI_OUTPUT_H

#include "base/buffer.h"

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_LIMIT = 124 };

// Appends each line of the text, indented, made printable and ended.
void output_lines(Buffer *out, const char *indent, const char *text);

// Appends a blank and the word, quoted if a shell would need that.
void output_shell_word(Buffer *out, const char *word);

// Each prints "mpa: " and one line. A failure returns STATUS_FAILED. A mistake on the command line also points to the
// command's help, and returns STATUS_USAGE.
void output_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
int output_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
int output_mistake(const char *command, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Prints the text and frees it. Returns STATUS_OK, or says why it could not.
int output_result(Buffer *text);

#endif
