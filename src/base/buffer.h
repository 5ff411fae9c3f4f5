// A growable run of bytes, for text and binary data alike. A zeroed Buffer is empty and ready.
#ifndef MPA_BASE_BUFFER_H
#define MPA_BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} Buffer;

uint8_t *buffer_reserve(Buffer *buffer, size_t more); // returns the end, with room for `more` bytes after it
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
const char *buffer_text(Buffer *buffer); // the contents with a NUL after them, valid until the next change
void buffer_free(Buffer *buffer);

static inline void buffer_byte(Buffer *buffer, uint8_t byte) {
    if (buffer->size == buffer->capacity) buffer_reserve(buffer, 1);
    buffer->bytes[buffer->size++] = byte;
}

#endif
