// How a command speaks: results go to standard output, and problems to standard error.
#ifndef MPA_CLI_OUTPUT_H
#define MPA_CLI_OUTPUT_H

#include "base/buffer.h"

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_LIMIT = 124 };

// Appends each line of the text, indented, made printable and ended.
void output_lines(Buffer *out, const char *indent, const char *text);

// Prints "mpa: " and one line. Returns STATUS_FAILED.
int output_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Prints the text and frees it. Returns STATUS_OK, or says why it could not.
int output_result(Buffer *text);

#endif
