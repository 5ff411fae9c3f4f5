// The dialect's typed files. The position is that of the next transfer, so it lies after the record in the buffer.
#include "os9/runtime/run.h"

static uint32_t take_length(File *file) {
    uint32_t length = file->open.short_length ? file->open.short_length - 1 : file->record_size;
    file->open.short_length = 0;
    return length;
}

int os9_record_get(Machine *machine, File *file) {
    Connection *open = &file->open;
    if (open->window == WINDOW_AT_END) return OS9_GET_AT_END;
    uint32_t length = take_length(file);
    uint8_t *bytes = buffer_reserve(&file->line, length + 1);
    int error = dos_read(&machine->system->dos, open->handle, bytes, length, &open->length);
    machine_write(machine, buffer_variable(file), bytes, open->length);
    open->window = open->length || !length ? WINDOW_FULL : WINDOW_AT_END;
    open->has_got = true;
    if (error) return os9_outcome(machine, OS9_READ_FAILED, error);
    return open->length && open->length < length ? OS9_SHORT_RECORD : 0;
}

int os9_record_put(Machine *machine, File *file) {
    Connection *open = &file->open;
    int error = os9_check_writable(file);
    if (error) return error;
    if (open->has_got && open->window != WINDOW_AT_END) return OS9_PUT_NOT_AT_END;
    open->length = take_length(file);
    open->has_put = true;
    uint8_t *bytes = buffer_reserve(&file->line, open->length + 1);
    machine_read(machine, buffer_variable(file), bytes, open->length);
    return os9_outcome(machine, OS9_WRITE_FAILED, dos_write(&machine->system->dos, open->handle, bytes, open->length));
}

// read(f, x) is this, then x := f^, and then the next.
FILE_BUILTIN(before_read) {
    int error = os9_check_readable(file, false);
    if (!error && file->open.window == WINDOW_EMPTY) error = os9_record_get(machine, file);
    if (!error && file->open.window == WINDOW_AT_END) error = OS9_READ_AT_END;
    return error ? error : answer(machine, true);
}

// A file that is being updated does not read ahead, so its position stays just after the record that was read.
FILE_BUILTIN(after_read) {
    file->open.window = WINDOW_EMPTY;
    return file->open.mode == FILE_READING ? os9_record_get(machine, file) : 0;
}

// In bytes.
typedef struct {
    int64_t position, size, record;
} Measures;

static Measures measure(Machine *machine, const File *file) {
    Measures measures = {.record = file->record_size ? file->record_size : 1};
    dos_measure(&machine->system->dos, file->open.handle, &measures.position, &measures.size);
    return measures;
}

static int64_t whole_records(Measures measures, int64_t bytes) {
    return bytes / measures.record;
}

static int move_to(Machine *machine, File *file, int64_t position) {
    file->open.window = WINDOW_EMPTY;
    file->open.has_got = file->open.has_put = false;
    return os9_outcome(machine, OS9_SEEK_FAILED, dos_seek(&machine->system->dos, file->open.handle, position));
}

FILE_BUILTIN(reposition) {
    if (file->open.mode == FILE_CLOSED) return OS9_REPOSITION_NOT_OPEN;
    Measures measures = measure(machine, file);
    double record = machine->call.arguments[1].f;
    if (!(record >= 0 && record < (double)whole_records(measures, measures.size) + 1)) return OS9_NO_SUCH_RECORD;
    return move_to(machine, file, (int64_t)record * measures.record);
}

FILE_BUILTIN(seek_eof) {
    if (file->open.mode == FILE_CLOSED) return OS9_SEEKEOF_NOT_OPEN;
    Measures measures = measure(machine, file);
    return measures.size % measures.record ? OS9_SEEKEOF_SHORT_RECORD : move_to(machine, file, measures.size);
}

FILE_BUILTIN(write_eof) {
    if (file->open.mode == FILE_CLOSED) return OS9_WRITEEOF_NOT_OPEN;
    if (file->open.mode == FILE_READING) return OS9_WRITEEOF_WRONG_MODE;
    int error = os9_outcome(machine, OS9_WRITEEOF_FAILED, dos_truncate(&machine->system->dos, file->open.handle));
    return error ? error : move_to(machine, file, measure(machine, file).position);
}

// A short record counts as one that has been passed.
FILE_BUILTIN(position) {
    if (file->open.mode == FILE_CLOSED) return OS9_POSITION_NOT_OPEN;
    Measures measures = measure(machine, file);
    machine->result.f = (double)whole_records(measures, measures.position + measures.record - 1);
    return 0;
}

FILE_BUILTIN(file_size) {
    if (file->open.mode == FILE_CLOSED) return OS9_POSITION_NOT_OPEN;
    Measures measures = measure(machine, file);
    machine->result.f = (double)whole_records(measures, measures.size);
    return 0;
}

FILE_BUILTIN(short_io) {
    uint32_t length = (uint32_t)integer_argument(machine, 1);
    if (file->open.mode == FILE_CLOSED) return OS9_SHORTIO_NOT_OPEN;
    if (length > file->record_size) return OS9_OUT_OF_RANGE;
    file->open.short_length = length + 1;
    return 0;
}
