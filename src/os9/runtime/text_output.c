// Writing the dialect's text files. Nothing is held back but the blanks that may turn out to end a terminal's line.
#include "ops/string.h"
#include "os9/runtime/run.h"
#include "system/number.h"

static int send(Machine *machine, const File *file, const void *bytes, uint32_t size) {
    return os9_outcome(machine, OS9_WRITE_FAILED, dos_write(&machine->system->dos, file->open.handle, bytes, size));
}

int os9_show_blanks(Machine *machine, File *file) {
    static const char blanks[] = "                                ";
    int error = 0;
    while (file->open.blanks && !error) {
        uint32_t run = bytes_least(file->open.blanks, sizeof blanks - 1);
        file->open.blanks -= run;
        error = send(machine, file, blanks, run);
    }
    return error;
}

static int put_field(Machine *machine, File *file, Field field, bool pads_on_right) {
    Connection *open = &file->open;
    int error = os9_check_writable(file);
    if (error) return error;
    uint32_t padding = field.width > (int32_t)field.length ? (uint32_t)field.width - field.length : 0;
    uint32_t solid = field.length;
    while (open->is_terminal && solid && field.characters[solid - 1] == ' ') solid--;
    open->length += padding + field.length;
    if (!pads_on_right) open->blanks += padding;
    if (solid) error = os9_show_blanks(machine, file);
    if (solid && !error) error = send(machine, file, field.characters, solid);
    open->blanks += field.length - solid + (pads_on_right ? padding : 0);
    return error || open->is_terminal ? error : os9_show_blanks(machine, file);
}

static bool is_negative(int32_t width) {
    return width < 0 && width != DEFAULT_WIDTH;
}

// A string is cut to a field that is too narrow, as ISO 7185 says.
static int put_string(Machine *machine, File *file, const void *characters, uint32_t length, int32_t width) {
    if (is_negative(width)) return OS9_NEGATIVE_WIDTH;
    if (width != DEFAULT_WIDTH) length = bytes_least(length, (uint32_t)width);
    return put_field(machine, file, (Field){characters, length, (int16_t)width}, !machine->os9_run->right_justifies);
}

int os9_text_put(Machine *machine, File *file) {
    return put_field(machine, file, (Field){machine_at(machine, buffer_variable(file)), 1, 0}, false);
}

Step builtin_os9_right_just(Machine *machine) {
    os9_run(machine)->right_justifies = integer_argument(machine, 0);
    return STEP_DONE;
}

FILE_BUILTIN(write_chars) {
    uint32_t length = (uint16_t)integer_argument(machine, 2);
    if (!machine_owns(machine, far_argument(machine, 1), length)) return ACTION_DECLINED;
    uint8_t *copy = alloc_resize(NULL, length + 1);
    machine_read(machine, far_argument(machine, 1), copy, length);
    int error = put_string(machine, file, copy, length, integer_argument(machine, 3));
    free(copy);
    return error;
}

FILE_BUILTIN(write_boolean) {
    const char *word = integer_argument(machine, 1) ? "TRUE" : "FALSE";
    return put_string(machine, file, word, (uint32_t)strlen(word), integer_argument(machine, 2));
}

FILE_BUILTIN(write_char) {
    uint8_t character = (uint8_t)integer_argument(machine, 1);
    int32_t width = integer_argument(machine, 2);
    if (is_negative(width)) return OS9_NEGATIVE_WIDTH;
    return put_field(machine, file, (Field){&character, 1, (int16_t)width}, false);
}

FILE_BUILTIN(write_integer) {
    uint8_t room[NUMBER_SIZE];
    int32_t width = integer_argument(machine, 2);
    if (is_negative(width)) return OS9_NEGATIVE_WIDTH;
    return put_field(machine, file, format_integer(room, integer_argument(machine, 1), width), false);
}

FILE_BUILTIN(write_real) {
    uint8_t room[NUMBER_SIZE];
    int32_t width = integer_argument(machine, 2), decimals = integer_argument(machine, 3);
    if (is_negative(width) || is_negative(decimals)) return OS9_NEGATIVE_WIDTH;
    return put_field(machine, file,
                     format_real(room, machine->call.arguments[1].f, width, decimals < 0 ? -1 : decimals), false);
}

static int end_line(Machine *machine, File *file, const char *ending) {
    int error = os9_check_writable(file);
    if (error) return error;
    file->open.blanks = file->open.length = 0;
    return send(machine, file, ending, (uint32_t)strlen(ending));
}

static int write_line(Machine *machine, File *file) {
    return end_line(machine, file, file->open.handle <= DOS_ERROR ? "\n" : "\r\n");
}

FILE_BUILTIN(write_line) {
    return write_line(machine, file);
}

FILE_BUILTIN(overprint) {
    return end_line(machine, file, "\r");
}

FILE_BUILTIN(page) {
    int error = file->open.length ? write_line(machine, file) : 0;
    return error ? error : end_line(machine, file, "\f");
}

FILE_BUILTIN(prompt) {
    int error = os9_check_writable(file);
    if (!error) error = os9_show_blanks(machine, file);
    if (error) return error;
    file->open.length = 0;
    return os9_outcome(machine, OS9_WRITE_FAILED, dos_commit(&machine->system->dos, file->open.handle));
}
