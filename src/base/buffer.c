// A growable run of bytes.
#include "base/buffer.h"

#include <stdio.h>

#include "base/alloc.h"

uint8_t *buffer_reserve(Buffer *buffer, size_t more) {
    if (!buffer->bytes || more > buffer->capacity - buffer->size) {
        buffer->capacity = 2 * buffer->capacity + more + 64;
        buffer->bytes = alloc_resize(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (size) memcpy(buffer_reserve(buffer, size), bytes, size);
    buffer->size += size;
}

void buffer_puts(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = (char *)buffer_reserve(buffer, 128);
    size_t room = buffer->capacity - buffer->size;
    size_t length = (size_t)vsnprintf(end, room, format, arguments);
    if (length >= room) (void)vsnprintf((char *)buffer_reserve(buffer, length + 1), length + 1, format, again);
    va_end(again);
    buffer->size += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    *buffer_reserve(buffer, 1) = 0;
    return (const char *)buffer->bytes;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
