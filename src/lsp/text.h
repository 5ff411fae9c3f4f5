// A file's text, and the protocol's positions in it: lines from 0, and columns in UTF-16 units.
#ifndef MPA_LSP_TEXT_H
#define MPA_LSP_TEXT_H

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "compiler/lex/lines.h"

// A zeroed Text is empty, and ready for text_index.
typedef struct {
    Buffer bytes; // with a NUL after them
    bool is_utf8; // otherwise each byte is a character
    LineStarts line_starts;
} Text;

void text_index(Text *text, bool is_utf8); // after the bytes have changed
void text_free(Text *text);

// Returns false unless the value is a Position. One past the end of its line or of the text stands for that end.
bool text_offset(const Text *text, json_t *position, uint32_t *offset);
uint32_t text_line_start(const Text *text, uint32_t line);
json_t *text_range(const Text *text, uint32_t start, uint32_t end);

// Appends the text with something else in place of a part.
void text_splice(const Text *text, uint32_t start, uint32_t end, const char *bytes, size_t size, Buffer *out);

#endif
