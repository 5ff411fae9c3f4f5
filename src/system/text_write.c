// Write and WriteLn. Each item goes into the file's buffer, which its driver empties as soon as it is full.
#include "machine/os9_settings.h"
#include "ops/string.h"
#include "system/number.h"
#include "system/text.h"

// Puts the field in as many pieces as it takes. After a callback the same field is given again.
static __attribute__((noinline)) Step put_in_pieces(Machine *machine, const uint8_t *characters, uint32_t length,
                                                    uint32_t blanks) {
    if (!file_is_reachable(machine)) return file_unreachable(machine);
    FileRecord *record = file_record(machine);
    for (uint32_t done = text_resume(machine) ? (uint32_t)machine->call.saved[0] : 0; done < blanks + length;) {
        if (io_error_is_pending(machine)) break;
        if (record->mode != FM_OUTPUT || record->size == 0) return file_fail(machine, ERROR_NOT_OPEN_FOR_OUTPUT, NULL);
        uint8_t *buffer = text_buffer(machine, record);
        if (!buffer) return file_unreachable(machine);
        uint32_t position = bytes_least(record->position, record->size);
        uint32_t run = bytes_least(record->size - position, (done < blanks ? blanks : blanks + length) - done);
        if (done < blanks)
            memset(buffer + position, ' ', run);
        else
            bytes_move(buffer + position, characters + (done - blanks), run);
        done += run;
        record->position = (uint16_t)(position + run);
        if (record->position < record->size) continue;
        machine->call.saved[0] = (int32_t)done;
        Step step = text_call(machine, record->in_out, TEXT_EMPTIED);
        if (step != STEP_DONE) return step;
    }
    return STEP_DONE;
}

static inline __attribute__((always_inline)) Step put(Machine *machine, Field field) {
    static const uint8_t few_blanks[] = "                ";
    uint32_t blanks = field.width > (int32_t)field.length ? (uint32_t)field.width - field.length : 0;
    FileRecord *record = file_record(machine);
    uint32_t start = record->position, end = start + blanks + field.length;
    uint8_t *buffer = text_ready(machine, FM_OUTPUT);
    if (UNLIKELY(!buffer || end >= record->size || blanks >= sizeof few_blanks))
        return put_in_pieces(machine, field.characters, field.length, blanks);
    record->position = (uint16_t)end;
    if (blanks) bytes_move(buffer + start, few_blanks, blanks);
    bytes_move(buffer + start + blanks, field.characters, field.length);
    return STEP_DONE;
}

// The third argument of the built-ins that use this is the width.
static inline __attribute__((always_inline)) Step put_text(Machine *machine, const void *text, uint32_t length) {
    return put(machine, (Field){text, length, (int16_t)integer_argument(machine, 2)});
}

static __attribute__((noinline)) Step put_character(Machine *machine) {
    return put_text(machine, &(uint8_t){(uint8_t)integer_argument(machine, 1)}, 1);
}

Step builtin_write_char(Machine *machine) {
    OpenText text = text_usual(machine, FM_OUTPUT);
    return text_write_char(text, integer_argument(machine, 1), integer_argument(machine, 2)) ? STEP_DONE
                                                                                             : put_character(machine);
}

static __attribute__((noinline)) Step put_left_justified(Machine *machine, const uint8_t *characters, uint32_t length) {
    Buffer field = {0};
    buffer_append(&field, characters, length);
    while ((int32_t)field.size < (int16_t)integer_argument(machine, 2)) buffer_byte(&field, ' ');
    Step step = put_in_pieces(machine, field.bytes, (uint32_t)field.size, 0);
    buffer_free(&field);
    return step;
}

// OS-9's run-time option J- puts the blanks after a string.
static inline __attribute__((always_inline)) Step put_string(Machine *machine, const uint8_t *text, uint32_t length) {
    if (UNLIKELY(machine->os9->right_justifies == OS9_OFF)) return put_left_justified(machine, text, length);
    return put_text(machine, text, length);
}

Step builtin_write_string(Machine *machine) {
    uint8_t spare[STRING_SIZE];
    const uint8_t *string = string_argument(machine, 1, spare);
    return string ? put_string(machine, string + 1, string[0]) : STEP_DECLINED;
}

Step builtin_write_pchar(Machine *machine) {
    Far pchar = far_argument(machine, 1);
    uint32_t length;
    if (!pchar_length(machine, pchar, SEGMENT_SIZE - 1, &length)) return STEP_DECLINED;
    uint8_t *copy = alloc_resize(NULL, length + 1);
    machine_read(machine, pchar, copy, length);
    Step step = put_string(machine, copy, length);
    free(copy);
    return step;
}

Step builtin_write_boolean(Machine *machine) {
    bool value = integer_argument(machine, 1);
    return put_text(machine, value ? "TRUE" : "FALSE", value ? 4 : 5);
}

Step builtin_write_int(Machine *machine) {
    uint8_t room[NUMBER_SIZE];
    return put(machine, format_padded_integer(room, integer_argument(machine, 1), integer_argument(machine, 2)));
}

Step builtin_write_real(Machine *machine) {
    const Value *arguments = machine->call.arguments;
    uint8_t room[NUMBER_SIZE];
    return put(machine, format_real(room, arguments[1].f, arguments[2].i, arguments[3].i));
}

Step builtin_write_extended(Machine *machine) {
    const Value *arguments = machine->call.arguments;
    uint8_t room[NUMBER_SIZE];
    return put(machine, format_extended(room, arguments[1].x, arguments[2].i, arguments[3].i));
}

Step text_finish_statement(Machine *machine) {
    const FileRecord *record = file_record(machine);
    if (text_resume(machine)) return STEP_DONE;
    if (!file_is_reachable(machine) || (record->flush && !text_buffer(machine, record)))
        return file_unreachable(machine);
    return text_end_statement(machine, record);
}

// Standard output is flushed by every statement.
OP Step end_write(Machine *machine, OpenText text) {
    if (text.record->flush != machine->system->standard_write) return text_end_statement(machine, text.record);
    return file_outcome(machine, text_write_buffer(machine, text.record, text.buffer));
}

Step builtin_write_end(Machine *machine) {
    OpenText text = text_usual(machine, FM_OUTPUT);
    return text.buffer ? end_write(machine, text) : text_finish_statement(machine);
}

static __attribute__((noinline)) Step put_line_end(Machine *machine) {
    if (UNLIKELY(machine->call.stage == TEXT_STATEMENT_ENDED)) return text_finish_statement(machine);
    Step step = put(machine, (Field){(const uint8_t *)"\r\n", 2, 0});
    return step == STEP_DONE ? text_end_statement(machine, file_record(machine)) : step;
}

Step builtin_write_line(Machine *machine) {
    OpenText text = text_usual(machine, FM_OUTPUT);
    if (UNLIKELY(!text.buffer || text.record->position + 2 >= text.record->size)) return put_line_end(machine);
    memcpy(text.buffer + text.record->position, (const char[]){'\r', '\n'}, 2);
    text.record->position += 2;
    return end_write(machine, text);
}
