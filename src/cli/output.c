// How a command speaks.
#include "cli/output.h"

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

int output_failure(const char *format, ...) {
    Buffer message = {0}, shown = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    // A message may quote a file's name or contents, or pass on the several lines that the C compiler printed.
    output_lines(&shown, "", buffer_text(&message));
    (void)fprintf(stderr, "mpa: %s", buffer_text(&shown));
    buffer_free(&message);
    buffer_free(&shown);
    return STATUS_FAILED;
}

int output_result(Buffer *text) {
    int status = STATUS_OK;
    if (fputs(buffer_text(text), stdout) == EOF || fflush(stdout) == EOF)
        status = output_failure("cannot write to standard output: %s", strerror(errno));
    buffer_free(text);
    return status;
}
