// File variables as they lie in the block, and the transfers of one character that need only a text file's buffer.
#ifndef MPA_OPS_FILE_H
#define MPA_OPS_FILE_H

#include "ops/memory.h"

enum { FM_CLOSED = 0xD7B0, FM_INPUT, FM_OUTPUT, FM_IN_OUT };
enum { FILE_NAME_SIZE = 80, TEXT_BUFFER_SIZE = 128 };
enum { END_OF_FILE_MARK = 26 }; // Ctrl-Z

// FileRec, and TextRec up to its own buffer. Only a text file uses the fields from `position` to `close`.
typedef struct __attribute__((packed, may_alias)) {
    uint16_t handle, mode;
    uint16_t size; // of a record, or of the text buffer
    uint16_t private, position, end;
    Far buffer;
    Far open, in_out, flush, close;
    uint8_t user_data[16];
    char name[FILE_NAME_SIZE];
} FileRecord;

enum { TEXT_VARIABLE_SIZE = sizeof(FileRecord) + TEXT_BUFFER_SIZE };

OP bool text_has_own_buffer(const FileRecord *record, Far file) {
    return LIKELY(record->buffer == file + sizeof *record && record->size <= TEXT_BUFFER_SIZE &&
                  record->end <= TEXT_BUFFER_SIZE);
}
OP bool text_fits(const FileRecord *record, Span buffer) {
    return LIKELY(buffer.room >= record->size && buffer.room >= record->end);
}

// A lone LF ends a line too, unlike in TP7.
OP bool text_ends_line(int character) {
    return character == END_OF_FILE_MARK || character == '\r' || character == '\n';
}

// A text file that is open in the right mode, with no error pending. Its buffer is NULL if that is not so.
typedef struct {
    FileRecord *record;
    uint8_t *buffer;
} OpenText;

// Each of these returns false, having changed nothing, if the file's driver is needed.
OP bool text_peek(OpenText text, int32_t *character) {
    if (UNLIKELY(!text.buffer || text.record->position >= text.record->end)) return false;
    *character = text.buffer[text.record->position];
    return true;
}

OP bool text_read_char(OpenText text, int32_t *character) {
    if (!text_peek(text, character)) return false;
    text.record->position++;
    return true;
}

OP bool text_eof(OpenText text, int32_t *result) {
    if (!text_peek(text, result)) return false;
    *result = *result == END_OF_FILE_MARK;
    return true;
}

OP bool text_eoln(OpenText text, int32_t *result) {
    if (!text_peek(text, result)) return false;
    *result = text_ends_line(*result);
    return true;
}

OP bool text_read_end(OpenText text) {
    return LIKELY(text.buffer && !text.record->flush);
}

OP bool text_write_char(OpenText text, int32_t character, int32_t width) {
    if (UNLIKELY(!text.buffer || (int16_t)width > 1 || text.record->position + 1 >= text.record->size)) return false;
    text.buffer[text.record->position++] = (uint8_t)character;
    return true;
}

#endif
