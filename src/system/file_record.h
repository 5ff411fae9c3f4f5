// File variables as they lie in the block, and how their operations fail.
#ifndef MPA_SYSTEM_FILE_RECORD_H
#define MPA_SYSTEM_FILE_RECORD_H

#include "system/state.h"

enum { FM_CLOSED = 0xD7B0, FM_INPUT, FM_OUTPUT, FM_IN_OUT };
enum { FILE_NAME_SIZE = 80, TEXT_BUFFER_SIZE = 128 };

enum {
    ERROR_DISK_READ = 100,
    ERROR_NOT_ASSIGNED = 102,
    ERROR_NOT_OPEN,
    ERROR_NOT_OPEN_FOR_INPUT,
    ERROR_NOT_OPEN_FOR_OUTPUT,
    ERROR_NUMERIC_FORMAT
};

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

// A built-in's first argument is its file.
static inline FileRecord *file_record(const Machine *machine) {
    return (FileRecord *)(machine_at(machine, far_argument(machine, 0)));
}
// The quick answer for most files: a global with room for a text file's own buffer.
OP bool is_plain_global(const Machine *machine, Far file) {
    uint32_t offset = file - far_make(machine->image->data_segment, 0);
    return offset + (uint64_t)TEXT_VARIABLE_SIZE <= machine->image->data_size &&
           (!machine->cache.top || machine->cache.data_room[offset] >= TEXT_VARIABLE_SIZE);
}
OP bool file_is_reachable(const Machine *machine) {
    Far file = far_argument(machine, 0);
    return LIKELY(is_plain_global(machine, file) || machine_span(machine, file).room >= sizeof(FileRecord));
}
// How a built-in ends when its file or the text buffer is not reachable.
Step file_unreachable(Machine *machine);

// Does what Assign does for every kind of file. The name is the second argument.
Step file_assign(Machine *machine);
void file_name(const Machine *machine, Far file, char name[STRING_SIZE]);

static inline bool io_error_is_pending(const Machine *machine) {
    return UNLIKELY(load_u16(machine->system->in_out_res));
}
// These set InOutRes, unless `error` is 0, and return how the built-in ends. A NULL cause is left out of the report.
Step io_fail(Machine *machine, int error, const char *subject, const char *cause);
Step file_fail(Machine *machine, int error, const char *cause);

// The same, for what a DOS service returned.
static inline Step file_outcome(Machine *machine, int error) {
    return LIKELY(!error) ? STEP_DONE : file_fail(machine, error, machine->system->dos.cause);
}

#endif
