// The built-ins of unit Crt.
#include "system/crt.h"

#include "pc/state.h"
#include "system/text.h"

typedef struct __attribute__((packed, may_alias)) {
    uint8_t check_break, check_eof, direct_video, check_snow;
    uint16_t last_mode;
    uint8_t attribute, padding;
    uint16_t first, last; // the window's corners
} Settings;

static const Settings *settings(const Machine *machine) {
    return (const Settings *)machine_at(machine, machine->pc->check_break);
}

static Pen pen_in(const Machine *machine, int first, int last) {
    return (Pen){{first & 0xFF, first >> 8 & 0xFF, last & 0xFF, last >> 8 & 0xFF}, settings(machine)->attribute, 0};
}

static Pen window_pen(const Machine *machine) {
    return pen_in(machine, settings(machine)->first, settings(machine)->last);
}

// The unit takes the address of all its variables here, so no engine caches them.
Step builtin_crt_start(Machine *machine) {
    machine->pc->check_break = far_argument(machine, 0);
    machine->system->crt_write = far_argument(machine, 1);
    return STEP_DONE;
}

int crt_driver_write(Machine *machine, FileRecord *record) {
    Pc *pc = machine->pc;
    console_write(pc, window_pen(machine), machine_at(machine, record->buffer),
                  (size_t)least(record->position, record->size));
    record->position = 0;
    int failure = pc->console.failure;
    pc->console.failure = 0;
    return failure ? dos_fail(machine->dos, DOS_WRITE_FAULT, strerror(failure)) : 0;
}

static bool has_buffer(const Machine *machine) {
    return file_is_reachable(machine) && text_buffer(machine, file_record(machine));
}

Step builtin_crt_write(Machine *machine) {
    return has_buffer(machine) ? done_with(machine, crt_driver_write(machine, file_record(machine)))
                               : file_unreachable(machine);
}

// Piped input is taken as it is: neither edited nor echoed, and in lines of any length.
Step builtin_crt_read(Machine *machine) {
    if (!has_buffer(machine)) return file_unreachable(machine);
    Pc *pc = machine->pc;
    FileRecord *record = file_record(machine);
    if (record->size < 2) return done_with(machine, ERROR_DISK_READ);
    Line line = {text_buffer(machine, record), record->size, 0, settings(machine)->check_eof ? END_OF_FILE_MARK : 0};
    if (machine->call.stage) line.length = (uint32_t)least(machine->call.saved[0], line.size - 2);
    machine->call.saved[0] = (int32_t)line.length;
    if (line.length == 0 && typist_has_line_in_pipe(pc)) {
        Step step = typist_read_line(pc, line.bytes, line.size, &line.length);
        if (step != STEP_DONE) return step;
        if (line.length && line.bytes[line.length - 1] == '\n') console_skip_line(pc, window_pen(machine));
    } else if (!line_edit(pc, &line, window_pen(machine))) {
        machine->call.saved[0] = (int32_t)line.length;
        return pc_wait_for_key(machine);
    }
    record->position = 0;
    record->end = (uint16_t)line.length;
    return done_with(machine, 0);
}

Step builtin_crt_key_pressed(Machine *machine) {
    uint16_t key;
    machine->result.i = pc_peek_key(machine, &key);
    return typist_check_requests(machine->pc);
}

Step builtin_crt_read_key(Machine *machine) {
    uint16_t key;
    return pc_take_key(machine, &key) ? done_with(machine, key) : pc_wait_for_key(machine);
}

Step builtin_crt_mode(Machine *machine) {
    uint8_t mode = (uint8_t)integer_argument(machine, 0);
    video_set_mode(machine->pc, mode > 3 && mode != MONOCHROME_MODE ? 3 : mode, true);
    if (integer_argument(machine, 0) & 0xFF00) video_set_height(machine->pc, 8);
    return machine_done(machine);
}

Step builtin_crt_move(Machine *machine) {
    display_open(machine->pc);
    video_set_cursor(machine->pc, 0,
                     (Place){(uint8_t)integer_argument(machine, 0), (uint8_t)integer_argument(machine, 1)});
    return STEP_DONE;
}

Step builtin_crt_scroll(Machine *machine) {
    display_open(machine->pc);
    Pen pen = pen_in(machine, integer_argument(machine, 0), integer_argument(machine, 1));
    video_scroll(machine->pc, pen, (int16_t)integer_argument(machine, 2));
    return STEP_DONE;
}

Step builtin_crt_delay(Machine *machine) {
    return clock_delay(machine->pc, (int64_t)(uint16_t)integer_argument(machine, 0) * MILLISECOND);
}

Step builtin_crt_sound(Machine *machine) {
    timer_sound(machine->pc, (uint16_t)integer_argument(machine, 0));
    return STEP_DONE;
}
