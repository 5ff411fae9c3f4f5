// Read, ReadLn, and the tests for the end of a line or file.
#include <stdio.h>

#include "base/utf8.h"
#include "ops/string.h"
#include "system/number.h"
#include "system/text.h"

enum { NO_MORE = -1 };                             // from peek: the end, a failure, or a wait for the driver
enum { LONGEST_INTEGER = 32, LONGEST_FLOAT = 64 }; // TP7 leaves the rest of a longer number unread

// One run of a built-in over the file's buffer.
typedef struct {
    Machine *machine;
    FileRecord *record;
    const uint8_t *buffer;
    uint32_t position, end;
    uint32_t progress; // the built-in's own count, which is kept across callbacks
    bool is_exhausted; // the driver has nothing more, or must not be asked
    Step step;
} Reader;

#define READER_PART static inline __attribute__((always_inline))

READER_PART void look_at_buffer(Reader *reader) {
    reader->buffer = text_buffer(reader->machine, reader->record);
    if (UNLIKELY(!reader->buffer)) reader->step = file_unreachable(reader->machine);
    if (UNLIKELY(!reader->buffer || reader->step != STEP_DONE || io_error_is_pending(reader->machine))) {
        reader->buffer = NULL;
        reader->position = reader->end = 0;
        reader->is_exhausted = true;
        return;
    }
    reader->position = reader->record->position;
    reader->end = reader->record->end;
}

static __attribute__((noinline)) Reader start_with_care(Machine *machine) {
    Reader reader = {.machine = machine, .record = file_record(machine), .is_exhausted = true};
    bool resumes = text_resume(machine);
    if (UNLIKELY(resumes)) reader.progress = (uint32_t)machine->call.saved[0];
    if (!file_is_reachable(machine)) {
        reader.step = file_unreachable(machine);
    } else if (LIKELY(reader.record->mode == FM_INPUT)) {
        reader.is_exhausted = resumes && reader.record->position >= reader.record->end;
        look_at_buffer(&reader);
    } else if (!io_error_is_pending(machine)) {
        reader.step = file_fail(machine, ERROR_NOT_OPEN_FOR_INPUT, NULL);
    }
    return reader;
}

READER_PART Reader start_reading(Machine *machine) {
    FileRecord *record = file_record(machine);
    const uint8_t *buffer = text_ready(machine, FM_INPUT);
    if (UNLIKELY(!buffer)) return start_with_care(machine);
    return (Reader){machine, record, buffer, record->position, record->end, 0, false, STEP_DONE};
}

READER_PART Step stop_reading(const Reader *reader) {
    if (LIKELY(reader->buffer)) reader->record->position = (uint16_t)reader->position;
    return reader->step;
}

// The next character, which `position++` then takes.
READER_PART int peek(Reader *reader) {
    if (LIKELY(reader->position < reader->end)) return reader->buffer[reader->position];
    if (reader->is_exhausted) return NO_MORE;
    stop_reading(reader);
    reader->machine->call.saved[0] = (int32_t)reader->progress;
    reader->step = text_call(reader->machine, reader->record->in_out, TEXT_FILLED);
    look_at_buffer(reader);
    reader->is_exhausted = reader->position >= reader->end;
    return reader->is_exhausted ? NO_MORE : reader->buffer[reader->position];
}

READER_PART bool ends_file(int character) {
    return character == NO_MORE || character == END_OF_FILE_MARK;
}
READER_PART bool ends_line(int character) {
    return character == NO_MORE || text_ends_line(character);
}

// How many buffered characters come before the end of the line, sixteen at a time.
READER_PART uint32_t line_run(const Reader *reader) {
    uint32_t at = reader->position, ends = 0;
    for (; at < reader->end; at += 16) {
        const uint8_t *next = reader->buffer + at;
        ends = bytes_match_mask(next, '\r') | bytes_match_mask(next, '\n') | bytes_match_mask(next, END_OF_FILE_MARK);
        if (ends) break;
    }
    return bytes_least(ends ? at + (uint32_t)__builtin_ctz(ends) : at, reader->end) - reader->position;
}

static __attribute__((noinline)) Step test_end(Machine *machine, bool of_line, bool skips_blanks) {
    Reader reader = start_reading(machine);
    int character = peek(&reader);
    while (skips_blanks && character <= ' ' && !(of_line ? ends_line(character) : ends_file(character))) {
        reader.position++;
        character = peek(&reader);
    }
    machine->result.i = of_line ? ends_line(character) : ends_file(character);
    return stop_reading(&reader);
}

Step builtin_text_eof(Machine *machine) {
    return text_eof(text_usual(machine, FM_INPUT), &machine->result.i) ? STEP_DONE : test_end(machine, false, false);
}

Step builtin_text_eoln(Machine *machine) {
    return text_eoln(text_usual(machine, FM_INPUT), &machine->result.i) ? STEP_DONE : test_end(machine, true, false);
}

Step builtin_text_seek_eof(Machine *machine) {
    return test_end(machine, false, true);
}

Step builtin_text_seek_eoln(Machine *machine) {
    return test_end(machine, true, true);
}

static __attribute__((noinline)) Step read_character(Machine *machine) {
    Reader reader = start_reading(machine);
    int character = peek(&reader);
    reader.position += character != NO_MORE;
    machine->result.i = character == NO_MORE ? END_OF_FILE_MARK : character;
    return stop_reading(&reader);
}

Step builtin_read_char(Machine *machine) {
    return text_read_char(text_usual(machine, FM_INPUT), &machine->result.i) ? STEP_DONE : read_character(machine);
}

READER_PART void store_bytes(Machine *machine, Span span, uint32_t offset, const uint8_t *bytes, uint32_t size) {
    if (LIKELY(offset + size <= span.room))
        bytes_move(span.at + offset, bytes, size);
    else
        machine_write(machine, far_add(far_argument(machine, 1), offset), bytes, size);
}

// Reads to the end of the line, into a string or else into characters that end with #0.
READER_PART Step read_characters(Machine *machine, uint32_t most, bool is_string) {
    Span target = machine_span(machine, far_argument(machine, 1));
    if (UNLIKELY(most >= target.room) && machine->cache.top) return STEP_DECLINED;
    Reader reader = start_reading(machine);
    while (reader.progress < most && !ends_line(peek(&reader))) {
        uint32_t run = bytes_least(line_run(&reader), most - reader.progress);
        store_bytes(machine, target, is_string + reader.progress, reader.buffer + reader.position, run);
        reader.position += run;
        reader.progress += run;
    }
    uint8_t closing = is_string ? (uint8_t)reader.progress : 0;
    if (reader.step == STEP_DONE) store_bytes(machine, target, is_string ? 0 : reader.progress, &closing, 1);
    return stop_reading(&reader);
}

Step builtin_read_string(Machine *machine) {
    return read_characters(machine, (uint8_t)integer_argument(machine, 2), true);
}

Step builtin_read_pchar(Machine *machine) {
    return read_characters(machine, (uint16_t)integer_argument(machine, 2), false);
}

static __attribute__((noinline, cold)) Step refuse_number(Machine *machine, char kind, uint32_t length) {
    const uint8_t *word = machine->call.text;
    char cause[LONGEST_FLOAT + 32];
    (void)snprintf(cause, sizeof cause, "'%.*s' is not %s", (int)length, word, kind == 'i' ? "an integer" : "a number");
    return file_fail(machine, ERROR_NUMERIC_FORMAT, cause);
}

// Reads a plain decimal integer that lies within the next sixteen bytes, as most do, with no branch on its length.
READER_PART bool read_plain_integer(Machine *machine) {
    FileRecord *record = file_record(machine);
    const uint8_t *buffer = text_ready(machine, FM_INPUT);
    if (UNLIKELY(!buffer || record->position >= record->end)) return false;
    const uint8_t *next = buffer + record->position;
    uint32_t blanks = bytes_range_mask(next, 0, ' ') & ~bytes_match_mask(next, END_OF_FILE_MARK);
    uint32_t start = (uint32_t)__builtin_ctz(~blanks);
    bool is_negative = bytes_match_mask(next, '-') >> start & 1;
    start += is_negative;
    uint32_t length = (uint32_t)__builtin_ctz(~(bytes_range_mask(next, '0', '9') >> start)), end = start + length;
    if (!length || length > MOST_PLAIN_DIGITS || !(blanks >> end & 1) || record->position + end >= record->end)
        return false;
    int32_t value = plain_digits_value(next + start, length);
    record->position = (uint16_t)(record->position + end);
    machine->result.i = is_negative ? -value : value;
    return true;
}

static __attribute__((noinline)) Step read_number(Machine *machine, char kind) {
    uint8_t *word = machine->call.text;
    Reader reader = start_reading(machine);
    for (uint32_t most = kind == 'i' ? LONGEST_INTEGER : LONGEST_FLOAT; reader.progress < most; reader.position++) {
        int character = peek(&reader);
        if (character > ' ')
            word[reader.progress++] = (uint8_t)character;
        else if (reader.progress || ends_file(character))
            break;
        // Editors start a UTF-8 file with a byte order mark, which no one sees and which would spoil its first number.
        if (UNLIKELY(character == 0xBF)) reader.progress -= utf8_mark_length(word, reader.progress);
    }
    if (stop_reading(&reader) != STEP_DONE) return reader.step;
    // At the end of the file the number is 0, and that is no error.
    if (LIKELY(!parse_result(machine, kind, word, reader.progress)) || reader.progress == 0) return STEP_DONE;
    return refuse_number(machine, kind, reader.progress);
}

Step builtin_read_int(Machine *machine) {
    return read_plain_integer(machine) ? STEP_DONE : read_number(machine, 'i');
}

Step builtin_read_real(Machine *machine) {
    return read_number(machine, 'f');
}

Step builtin_read_extended(Machine *machine) {
    return read_number(machine, 'x');
}

Step builtin_read_end(Machine *machine) {
    return text_read_end(text_usual(machine, FM_INPUT)) ? STEP_DONE : text_finish_statement(machine);
}

// The reader's progress is 1 once the CR has been taken.
Step builtin_read_line(Machine *machine) {
    if (UNLIKELY(machine->call.stage == TEXT_STATEMENT_ENDED)) return builtin_read_end(machine);
    Reader reader = start_reading(machine);
    int character = peek(&reader);
    while (!reader.progress && !ends_file(character) && character != '\n') {
        reader.progress = character == '\r';
        reader.position += reader.progress ? 1 : line_run(&reader);
        character = peek(&reader);
    }
    reader.position += character == '\n';
    if (stop_reading(&reader) != STEP_DONE) return reader.step;
    return text_end_statement(machine, reader.record);
}
