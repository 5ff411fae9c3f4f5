// Reaching a built-in's file variable, and how its operations fail.
#ifndef MPA_SYSTEM_FILE_RECORD_H
#define MPA_SYSTEM_FILE_RECORD_H

#include "ops/file.h"
#include "system/state.h"

enum {
    ERROR_DISK_READ = 100,
    ERROR_NOT_ASSIGNED = 102,
    ERROR_NOT_OPEN,
    ERROR_NOT_OPEN_FOR_INPUT,
    ERROR_NOT_OPEN_FOR_OUTPUT,
    ERROR_NUMERIC_FORMAT
};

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
