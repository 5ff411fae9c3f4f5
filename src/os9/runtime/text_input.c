// Reading the dialect's text files. A line is fetched only when something needs it, so a prompt can come first.
#include "host/line_discipline.h"
#include "os9/runtime/run.h"

static bool reads_keyboard(const File *file) {
    return file->open.handle <= DOS_ERROR;
}

// Whether reading would not have to wait, once this returns.
static bool await_input(Machine *machine, const File *file, bool takes_keys, bool waits) {
    Dos *dos = &machine->system->dos;
    const Stream *source = dos->keyboard.source;
    if (!reads_keyboard(file) || dos->keyboard.position < source->start + source->length) return true;
    ARRAY_EACH (other, machine->os9_run->files) os9_show_blanks(machine, other);
    bool echoes = !file->open.is_terminal || file->open.options[OPTION_ECHO];
    if (waits && (!file->open.is_terminal || (echoes && !takes_keys))) return true; // the read itself can wait
    dos_commit(dos, DOS_OUTPUT);
    return host_await_input(source->descriptor, (InputManner){takes_keys, echoes, waits});
}

enum { NO_BYTE = -1 };

// In a text file, any of CR, LF and CR LF comes as one CR.
static int next_byte(Machine *machine, File *file, bool takes_keys, int *error) {
    for (;;) {
        uint8_t byte;
        uint32_t count;
        await_input(machine, file, takes_keys, true);
        *error =
            os9_outcome(machine, OS9_READ_FAILED, dos_read(&machine->system->dos, file->open.handle, &byte, 1, &count));
        if (!count) return NO_BYTE;
        if (file->record_size) return byte;
        bool is_second_half = file->open.after_return && byte == '\n';
        file->open.after_return = byte == '\r';
        if (!is_second_half) return byte == '\n' ? '\r' : byte;
    }
}

int os9_load_line(Machine *machine, File *file) {
    if (file->open.window != WINDOW_EMPTY) return 0;
    int byte, error;
    file->line.size = file->open.next = 0;
    file->open.has_bad_number = false;
    while ((byte = next_byte(machine, file, false, &error)) != NO_BYTE && byte != '\r')
        buffer_byte(&file->line, (uint8_t)byte);
    file->open.window = byte == NO_BYTE && !file->line.size ? WINDOW_AT_END : WINDOW_FULL;
    return error;
}

// Moves the buffer variable on, and returns what it held.
static uint8_t take_character(File *file, uint8_t line_end) {
    if (file->open.next < file->line.size) return file->line.bytes[file->open.next++];
    file->open.window = WINDOW_EMPTY;
    return line_end;
}

// At a terminal, get fetches a line that nothing has looked at yet: OS-9's programs call it for that.
int os9_text_get(Machine *machine, File *file) {
    bool only_fetches = file->open.is_terminal && file->open.window == WINDOW_EMPTY;
    int error = os9_load_line(machine, file);
    if (error || only_fetches) return error;
    if (file->open.window == WINDOW_AT_END) return OS9_GET_AT_END;
    take_character(file, ' ');
    return 0;
}

static int start_read(Machine *machine, File *file) {
    int error = os9_check_readable(file, false);
    if (!error) error = os9_load_line(machine, file);
    return !error && file->open.window == WINDOW_AT_END ? OS9_READ_AT_END : error;
}

FILE_BUILTIN(eoln) {
    int error = start_read(machine, file);
    answer(machine, error || file->open.next == file->line.size);
    return error == OS9_READ_AT_END ? 0 : error;
}

FILE_BUILTIN(read_char) {
    int error = start_read(machine, file);
    answer(machine, error ? ' ' : take_character(file, ' '));
    return error;
}

// After readln(n) has met a bad number, OS-9's programs call a bare readln to pass over that same line.
FILE_BUILTIN(read_line) {
    Connection *open = &file->open;
    bool has_items = integer_argument(machine, 1);
    if (!has_items && open->has_bad_number && open->window == WINDOW_EMPTY) {
        open->has_bad_number = false;
        return 0;
    }
    int error = start_read(machine, file);
    if (!error) open->window = WINDOW_EMPTY;
    open->has_bad_number &= has_items;
    return error;
}

static int bad_number(File *file, int error) {
    file->open.has_bad_number = true;
    return error;
}

// Passes over blanks and line ends. *rest is then what is left of the line.
static int find_number(Machine *machine, File *file, const char **rest) {
    int error;
    while (!(error = start_read(machine, file))) {
        *rest = buffer_text(&file->line) + file->open.next;
        if (file->open.next < file->line.size && **rest != ' ' && **rest != '\t') break;
        take_character(file, ' ');
    }
    return error;
}

FILE_BUILTIN(read_integer) {
    const char *text;
    int error = find_number(machine, file, &text);
    if (error) return error;
    size_t sign = sign_length(text), digits = count_digits(text + sign);
    file->open.next += (uint32_t)(sign + digits);
    if (!digits) return bad_number(file, OS9_BAD_INTEGER);
    long value = strtol(text, NULL, 10);
    if (value < INT16_MIN || value > INT16_MAX) return bad_number(file, OS9_INTEGER_TOO_LARGE);
    return answer(machine, (int32_t)value);
}

FILE_BUILTIN(read_real) {
    const char *text;
    int error = find_number(machine, file, &text);
    if (error) return error;
    size_t length;
    RealScan scan = os9_scan_real(text, &length, &machine->result.f);
    file->open.next += (uint32_t)length;
    return scan == REAL_READ ? 0 : bad_number(file, OS9_READ_TWO_POINTS + (int)scan - REAL_HAS_TWO_POINTS);
}

static bool holds_line(const File *file) {
    return !file->record_size && file->open.window == WINDOW_FULL;
}

FILE_BUILTIN(get_char) {
    int error = os9_check_readable(file, false);
    if (error) return error;
    if (holds_line(file)) return answer(machine, take_character(file, '\r'));
    int byte = next_byte(machine, file, true, &error);
    return byte != NO_BYTE ? answer(machine, byte) : error ? error : OS9_READ_AT_END;
}

FILE_BUILTIN(io_ready) {
    int error = os9_check_readable(file, false);
    if (error) return error;
    if (holds_line(file)) return answer(machine, true);
    if (!await_input(machine, file, true, false)) return answer(machine, false);
    bool at_end = true;
    error = os9_outcome(machine, OS9_READ_FAILED, dos_at_end(&machine->system->dos, file->open.handle, &at_end));
    answer(machine, !at_end);
    return error;
}
