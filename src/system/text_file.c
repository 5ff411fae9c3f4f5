// Opening and closing text files, and the standard driver, which joins them to DOS handles.
#include "base/utf8.h"
#include "ops/string.h"
#include "system/crt.h"
#include "system/text.h"

// Append carries on from a Ctrl-Z in the last 128 bytes, if there is one.
static int seek_end_of_text(Dos *dos, uint32_t handle) {
    uint8_t last[TEXT_BUFFER_SIZE];
    int64_t position, size;
    uint32_t count;
    int error = dos_measure(dos, handle, &position, &size);
    if (error || size == 0) return error;
    position = size > TEXT_BUFFER_SIZE ? size - TEXT_BUFFER_SIZE : 0;
    dos_seek(dos, handle, position);
    error = dos_read(dos, handle, last, sizeof last, &count);
    const uint8_t *mark = memchr(last, END_OF_FILE_MARK, count);
    if (error || !mark) return error;
    dos_seek(dos, handle, position + (mark - last));
    return dos_truncate(dos, handle);
}

static int driver_open(Machine *machine, FileRecord *record) {
    System *system = machine->system;
    Dos *dos = &system->dos;
    char name[STRING_SIZE];
    file_name(machine, far_argument(machine, 0), name);
    bool reads = record->mode == FM_INPUT;
    uint32_t handle = reads ? DOS_INPUT : DOS_OUTPUT;
    int error = 0;
    if (*name && record->mode == FM_OUTPUT)
        error = dos_create(dos, name, &handle);
    else if (*name)
        error = dos_open(dos, name, reads ? STREAM_READ : STREAM_UPDATE, &handle);
    if (error) return error;

    record->handle = (uint16_t)handle;
    record->in_out = reads ? system->standard_read : system->standard_write;
    record->flush = !reads && dos_is_device(dos, handle) ? system->standard_write : 0;
    record->close = machine->image->anchors[ANCHOR_DRIVER_CLOSE];
    if (reads) return 0;
    bool appends = record->mode != FM_OUTPUT;
    record->mode = FM_OUTPUT;
    if (record->flush) return 0;
    free(system->outputs[handle].name);
    system->outputs[handle] = (TextOutput){.file = far_argument(machine, 0), .name = alloc_string(name)};
    return appends && *name ? seek_end_of_text(dos, handle) : 0;
}

// Text is bytes, so the program gets them all the same. But it will hardly make sense of them.
static __attribute__((noinline, cold)) void remark_on_width(Machine *machine, const FileRecord *record) {
    System *system = machine->system;
    int64_t position = 0, size;
    dos_measure(&system->dos, record->handle, &position, &size);
    if (system->has_met_wide_text || position > record->end) return;
    system->has_met_wide_text = true;
    char name[STRING_SIZE];
    file_name(machine, far_argument(machine, 0), name);
    dos_remark(&system->dos, "warning: %s " WIDE_TEXT_ADVICE, *name ? name : "standard input");
}

static int driver_read(Machine *machine, FileRecord *record) {
    uint32_t count;
    uint8_t *buffer = machine_at(machine, record->buffer);
    int error = dos_read_text(&machine->system->dos, record->handle, buffer, record->size, &count);
    record->position = 0;
    record->end = (uint16_t)count;
    if (UNLIKELY(utf8_is_wide(buffer, count))) remark_on_width(machine, record);
    return error;
}

static int driver_write(Machine *machine, FileRecord *record) {
    return text_write_buffer(machine, record, machine_at(machine, record->buffer));
}

static int driver_close(Machine *machine, FileRecord *record) {
    if (record->handle <= DOS_PRINTER) return 0;
    if (record->handle < DOS_HANDLE_COUNT) machine->system->outputs[record->handle].file = 0;
    return dos_close(&machine->system->dos, record->handle);
}

// A standard function in the wrong place never empties a buffer, or never ends a file. It is called back like a
// program's own, so that the endless statement can be interrupted.
Step text_call(Machine *machine, Far function, int32_t stage) {
    const Far *anchors = machine->image->anchors;
    FileRecord *record = file_record(machine);
    if (function == anchors[ANCHOR_DRIVER_READ]) return file_outcome(machine, driver_read(machine, record));
    if (stage != TEXT_FILLED) {
        if (function == anchors[ANCHOR_DRIVER_WRITE]) return file_outcome(machine, driver_write(machine, record));
        if (function && function == machine->system->crt_write)
            return file_outcome(machine, crt_driver_write(machine, record));
    }
    if (stage != TEXT_FILLED && stage != TEXT_EMPTIED) {
        if (function == anchors[ANCHOR_DRIVER_OPEN]) return file_outcome(machine, driver_open(machine, record));
        if (function == anchors[ANCHOR_DRIVER_CLOSE]) return file_outcome(machine, driver_close(machine, record));
    }
    return machine_callback(machine, stage, function, (int32_t)far_argument(machine, 0), sizeof(Far));
}

static bool is_open(const FileRecord *record) {
    return record->mode == FM_INPUT || record->mode == FM_OUTPUT;
}

static bool text_is_reachable(const Machine *machine) {
    if (!file_is_reachable(machine)) return false;
    return !is_open(file_record(machine)) || text_buffer(machine, file_record(machine));
}

// A program's own driver may pass its calls on to the standard one.
static Step run_driver(Machine *machine, int (*driver)(Machine *, FileRecord *), bool uses_buffer) {
    if (!file_is_reachable(machine) || (uses_buffer && !text_buffer(machine, file_record(machine))))
        return file_unreachable(machine);
    return done_with(machine, driver(machine, file_record(machine)));
}

Step builtin_driver_open(Machine *machine) {
    return run_driver(machine, driver_open, false);
}

Step builtin_driver_read(Machine *machine) {
    return run_driver(machine, driver_read, true);
}

Step builtin_driver_write(Machine *machine) {
    return run_driver(machine, driver_write, true);
}

Step builtin_driver_close(Machine *machine) {
    return run_driver(machine, driver_close, false);
}

static void attach_standard_driver(Machine *machine) {
    FileRecord *record = file_record(machine);
    record->size = TEXT_BUFFER_SIZE;
    record->buffer = far_add(far_argument(machine, 0), sizeof *record);
    record->open = machine->image->anchors[ANCHOR_DRIVER_OPEN];
}

static void open_standard(Machine *machine, Anchor file, uint16_t mode) {
    machine->call.arguments[0].p = machine->image->anchors[file];
    attach_standard_driver(machine);
    file_record(machine)->mode = mode;
    driver_open(machine, file_record(machine));
}

void text_start(Machine *machine) {
    open_standard(machine, ANCHOR_INPUT, FM_INPUT);
    open_standard(machine, ANCHOR_OUTPUT, FM_OUTPUT);
}

Step builtin_text_assign(Machine *machine) {
    Step step = file_assign(machine);
    if (step == STEP_DONE) attach_standard_driver(machine);
    return step;
}

Step builtin_text_set_buffer(Machine *machine) {
    if (!file_is_reachable(machine)) return file_unreachable(machine);
    FileRecord *record = file_record(machine);
    record->buffer = far_argument(machine, 1);
    record->size = (uint16_t)integer_argument(machine, 2);
    record->position = record->end = 0;
    return STEP_DONE;
}

Step text_close(Machine *machine, int32_t stage) {
    if (!text_is_reachable(machine)) return file_unreachable(machine);
    FileRecord *record = file_record(machine);
    if (stage == 0 && !is_open(record)) return STEP_DONE;
    Step step = STEP_DONE;
    if (stage < TEXT_EMPTIED && record->mode == FM_OUTPUT) step = text_call(machine, record->in_out, TEXT_EMPTIED);
    if (step == STEP_DONE && stage < TEXT_CLOSED) step = text_call(machine, record->close, TEXT_CLOSED);
    if (step == STEP_DONE) record->mode = FM_CLOSED;
    return step;
}

Step builtin_text_close(Machine *machine) {
    if (!file_is_reachable(machine)) return file_unreachable(machine);
    int32_t stage = text_resume(machine);
    if (stage == 0 && !is_open(file_record(machine))) return file_fail(machine, ERROR_NOT_OPEN, NULL);
    return text_close(machine, stage);
}

static Step open_text(Machine *machine, uint16_t mode) {
    FileRecord *record = file_record(machine);
    int32_t stage = text_resume(machine);
    if (stage == TEXT_OPENED) {
        if ((uint16_t)machine->call.answer) record->mode = FM_CLOSED;
        return STEP_DONE;
    }
    Step step = text_close(machine, stage);
    if (step != STEP_DONE) return step;
    if (record->mode != FM_CLOSED) return file_fail(machine, ERROR_NOT_ASSIGNED, NULL);
    record->mode = mode;
    record->position = record->end = 0;
    if (record->open != machine->image->anchors[ANCHOR_DRIVER_OPEN])
        return text_call(machine, record->open, TEXT_OPENED);
    int error = driver_open(machine, record);
    if (error) record->mode = FM_CLOSED;
    return file_outcome(machine, error);
}

Step builtin_text_reset(Machine *machine) {
    return open_text(machine, FM_INPUT);
}

Step builtin_text_rewrite(Machine *machine) {
    return open_text(machine, FM_OUTPUT);
}

Step builtin_text_append(Machine *machine) {
    return open_text(machine, FM_IN_OUT);
}

Step builtin_text_flush(Machine *machine) {
    if (!text_is_reachable(machine)) return file_unreachable(machine);
    const FileRecord *record = file_record(machine);
    if (text_resume(machine) || record->mode == FM_INPUT) return STEP_DONE;
    if (record->mode != FM_OUTPUT) return file_fail(machine, ERROR_NOT_OPEN, NULL);
    Step step = text_call(machine, record->in_out, TEXT_EMPTIED);
    if (step != STEP_DONE) return step;
    return file_outcome(machine, dos_commit(&machine->system->dos, record->handle));
}
