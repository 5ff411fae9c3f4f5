// Typed and untyped files. Unlike text files, they work even while InOutRes holds an error.
#include "system/file_record.h"

Step builtin_file_assign(Machine *machine) {
    return file_assign(machine);
}

// The handle of a file without a name stays open.
static int close_file(Machine *machine, FileRecord *record) {
    record->mode = FM_CLOSED;
    return record->handle > DOS_PRINTER ? dos_close(&machine->system->dos, record->handle) : 0;
}

static Step open_file(Machine *machine, bool creates) {
    if (!file_is_reachable(machine)) return file_unreachable(machine);
    FileRecord *record = file_record(machine);
    if (record->mode != FM_CLOSED && record->mode != FM_IN_OUT) return file_fail(machine, ERROR_NOT_ASSIGNED, NULL);
    int error = record->mode == FM_IN_OUT ? close_file(machine, record) : 0;
    if (error) return file_outcome(machine, error);

    Dos *dos = &machine->system->dos;
    char name[STRING_SIZE];
    file_name(machine, far_argument(machine, 0), name);
    uint32_t handle = creates ? DOS_OUTPUT : DOS_INPUT, access = *machine_anchor(machine, ANCHOR_FILE_MODE);
    if (*name) error = creates ? dos_create(dos, name, &handle) : dos_open(dos, name, access, &handle);
    if (error) return file_outcome(machine, error);
    record->handle = (uint16_t)handle;
    record->mode = FM_IN_OUT;
    record->size = (uint16_t)integer_argument(machine, 1);
    return STEP_DONE;
}

Step builtin_file_reset(Machine *machine) {
    return open_file(machine, false);
}

Step builtin_file_rewrite(Machine *machine) {
    return open_file(machine, true);
}

// Runs an operation that needs the file to be open. One that has a result gives 0 if it is not.
static inline Step when_open(Machine *machine, Step (*operation)(Machine *, FileRecord *)) {
    if (!file_is_reachable(machine)) return file_unreachable(machine);
    FileRecord *record = file_record(machine);
    machine->result.i = 0;
    return LIKELY(record->mode == FM_IN_OUT) ? operation(machine, record) : file_fail(machine, ERROR_NOT_OPEN, NULL);
}

static Step close_operation(Machine *machine, FileRecord *record) {
    return file_outcome(machine, close_file(machine, record));
}

Step builtin_file_close(Machine *machine) {
    return when_open(machine, close_operation);
}

// A transfer to or from bytes that wrap round or lie in ROM.
static __attribute__((noinline, cold)) int transfer_by_copy(Machine *machine, uint32_t handle, bool writes,
                                                            uint32_t size, uint32_t *done) {
    Dos *dos = &machine->system->dos;
    uint8_t *copy = alloc_zeroed(size);
    machine_read(machine, far_argument(machine, 1), copy, size);
    int error = writes ? dos_write(dos, handle, copy, size) : dos_read(dos, handle, copy, size, done);
    if (!writes) machine_write(machine, far_argument(machine, 1), copy, *done);
    free(copy);
    return error;
}

// Moves records to or from the second argument. `result`, unless it is nil, gets the number of whole ones.
static inline Step transfer(Machine *machine, const FileRecord *record, bool writes, uint32_t count, Far result) {
    Dos *dos = &machine->system->dos;
    uint32_t size = (uint16_t)(count * record->size), record_size = record->size, done = size;
    Span span = machine_span(machine, far_argument(machine, 1));
    int error;
    if (UNLIKELY(size > span.room)) {
        if (machine->cache.top) return STEP_DECLINED;
        error = transfer_by_copy(machine, record->handle, writes, size, &done);
    } else {
        error = writes ? dos_write(dos, record->handle, span.at, size)
                       : dos_read(dos, record->handle, span.at, size, &done);
    }
    if (result) word_result(machine, result, error || !record_size ? 0 : done / record_size);
    if (error || result || done == count * record_size) return file_outcome(machine, error);
    return file_fail(machine, writes ? DOS_WRITE_FAULT : ERROR_DISK_READ,
                     done == size ? "one transfer cannot be more than 65535 bytes" : "read past the end of the file");
}

static Step read_operation(Machine *machine, FileRecord *record) {
    return transfer(machine, record, false, 1, 0);
}

Step builtin_file_read(Machine *machine) {
    return when_open(machine, read_operation);
}

static Step write_operation(Machine *machine, FileRecord *record) {
    return transfer(machine, record, true, 1, 0);
}

Step builtin_file_write(Machine *machine) {
    return when_open(machine, write_operation);
}

static Step transfer_block(Machine *machine, bool writes) {
    Far result = far_argument(machine, 3);
    if (!file_is_reachable(machine) || (result && !machine_owns(machine, result, 2))) return file_unreachable(machine);
    const FileRecord *record = file_record(machine);
    if (record->mode == FM_IN_OUT)
        return transfer(machine, record, writes, (uint16_t)integer_argument(machine, 2), result);
    if (result) word_result(machine, result, 0);
    return file_fail(machine, ERROR_NOT_OPEN, NULL);
}

Step builtin_block_read(Machine *machine) {
    return transfer_block(machine, false);
}

Step builtin_block_write(Machine *machine) {
    return transfer_block(machine, true);
}

static Step seek_operation(Machine *machine, FileRecord *record) {
    uint32_t position = (uint32_t)integer_argument(machine, 1) * record->size;
    return file_outcome(machine, dos_seek(&machine->system->dos, record->handle, position));
}

Step builtin_file_seek(Machine *machine) {
    return when_open(machine, seek_operation);
}

static Step measure(Machine *machine, const FileRecord *record, bool wants_size) {
    int64_t position, size;
    int error = dos_measure(&machine->system->dos, record->handle, &position, &size);
    if (error) return file_outcome(machine, error);
    if (!record->size) return machine_error(machine, ERROR_DIVISION_BY_ZERO, "the file's record size is 0");
    return done_with(machine, (int32_t)((wants_size ? size : position) / record->size));
}

static Step position_operation(Machine *machine, FileRecord *record) {
    return measure(machine, record, false);
}

Step builtin_file_pos(Machine *machine) {
    return when_open(machine, position_operation);
}

static Step size_operation(Machine *machine, FileRecord *record) {
    return measure(machine, record, true);
}

Step builtin_file_size(Machine *machine) {
    return when_open(machine, size_operation);
}

static Step eof_operation(Machine *machine, FileRecord *record) {
    bool at_end = false;
    int error = dos_at_end(&machine->system->dos, record->handle, &at_end);
    machine->result.i = at_end;
    return file_outcome(machine, error);
}

Step builtin_file_eof(Machine *machine) {
    return when_open(machine, eof_operation);
}

static Step truncate_operation(Machine *machine, FileRecord *record) {
    return file_outcome(machine, dos_truncate(&machine->system->dos, record->handle));
}

Step builtin_file_truncate(Machine *machine) {
    return when_open(machine, truncate_operation);
}
