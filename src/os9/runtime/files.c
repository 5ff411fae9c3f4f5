// What the dialect's text files and typed files share: their lifetime, opening and closing, and errors.
#include <stdio.h>
#include <strings.h>

#include "host/line_discipline.h"
#include "os9/runtime/run.h"

// In both bytes of the mode that a file is opened with.
enum { MAY_READ = 1, MAY_WRITE = 2 };

int os9_outcome(Machine *machine, int error, int dos_error) {
    int *number = &os9_run(machine)->system_error;
    switch (dos_error) {
    case 0: return 0;
    case DOS_FILE_NOT_FOUND:
    case DOS_PATH_NOT_FOUND: *number = SYSTEM_NOT_FOUND; break;
    case DOS_TOO_MANY_FILES: *number = SYSTEM_TOO_MANY_PATHS; break;
    case DOS_INVALID_ACCESS: *number = SYSTEM_BAD_MODE; break;
    case DOS_READ_FAULT: *number = SYSTEM_READ_ERROR; break;
    case DOS_WRITE_FAULT: *number = SYSTEM_WRITE_ERROR; break;
    default: *number = SYSTEM_NO_PERMISSION; break;
    }
    return error;
}

static Step settle(Machine *machine, File *file, int error) {
    const Dos *dos = &machine->system->dos;
    int system_error = machine->os9_run->system_error;
    machine->os9_run->system_error = 0;
    // A program whose reader has gone must end, whatever it has asked for.
    if (file->is_tolerant && !dos->output_is_broken) {
        if (!file->first_error) file->first_error = system_error ? system_error : error;
        return STEP_DONE;
    }
    if (!system_error) return os9_error(machine, error, "file %s", file->identifier);
    return os9_error(machine, error, "'%.170s': %.80s", *file->path ? file->path : file->identifier, dos->cause);
}

Step os9_act_on_file(Machine *machine, FileAction *action) {
    Os9Run *run = os9_run(machine);
    Far variable = far_argument(machine, 0);
    if (!machine_owns(machine, variable, OS9_FILE_HEADER_SIZE)) return STEP_DECLINED;
    uint32_t number = (uint32_t)load_u16(machine_at(machine, variable));
    if (number >= run->files.count || run->files.items[number].variable != variable)
        return os9_error(machine, OS9_BAD_POINTER, "this is not a declared file, or it has been overwritten");
    File *file = &run->files.items[number];
    if (!machine_owns(machine, buffer_variable(file), file->record_size ? file->record_size : 1)) return STEP_DECLINED;
    machine->result.f = 0;
    int error = action(machine, file);
    return !error ? STEP_DONE : error == ACTION_DECLINED ? STEP_DECLINED : settle(machine, file, error);
}

int os9_check_readable(const File *file, bool is_get) {
    if (file->open.mode == FILE_CLOSED) return is_get ? OS9_GET_NOT_OPEN : OS9_READ_NOT_OPEN;
    if (file->open.mode == FILE_WRITING || file->open.has_put) return is_get ? OS9_GET_WRONG_MODE : OS9_READ_WRONG_MODE;
    return 0;
}

int os9_check_writable(const File *file) {
    return file->open.mode == FILE_CLOSED ? OS9_PUT_NOT_OPEN : file->open.mode == FILE_READING ? OS9_PUT_WRONG_MODE : 0;
}

// Input, output and syserr have the numbers of their handles.
static uint32_t number_of(const Machine *machine, const File *file) {
    return (uint32_t)(file - machine->os9_run->files.items);
}

static void connect(File *file, FileMode mode, uint32_t handle, bool is_terminal) {
    // The usual settings of a terminal: echo, line feeds, 24 lines, and its editing keys. A disk is of class 1.
    static const uint8_t terminal[OS9_OPTIONS_SIZE] = {0,  0,  1, 0,  1, 1,  0, 0,  24, 8,
                                                       21, 13, 4, 18, 0, 19, 3, 28, 8,  7};
    file->open = (Connection){.mode = mode, .handle = handle, .is_terminal = is_terminal};
    file->line.size = 0;
    if (is_terminal)
        memcpy(file->open.options, terminal, sizeof terminal);
    else
        file->open.options[OPTION_DEVICE_CLASS] = 1;
}

static void connect_standard(File *file, uint32_t handle) {
    static const FileMode modes[] = {FILE_READING, FILE_WRITING, FILE_UPDATING};
    connect(file, modes[handle], handle, host_is_interactive((int)handle));
}

static int disconnect(Machine *machine, File *file) {
    Connection was = file->open;
    file->open = (Connection){0};
    if (was.mode == FILE_CLOSED) return 0;
    Dos *dos = &machine->system->dos;
    return os9_outcome(machine, OS9_CLOSE_FAILED,
                       was.handle > DOS_ERROR ? dos_close(dos, was.handle) : dos_commit(dos, was.handle));
}

Step builtin_os9_declare(Machine *machine) {
    File file = {.variable = far_argument(machine, 0), .record_size = (uint16_t)integer_argument(machine, 1)};
    if (!machine_owns(machine, file.variable, OS9_FILE_HEADER_SIZE) || !name_argument(machine, 2, file.identifier))
        return STEP_DECLINED;
    Os9Run *run = os9_run(machine);
    if (run->files.count == UINT16_MAX) return os9_error(machine, OS9_STACK_OVERFLOW, "too many file variables");
    word_result(machine, file.variable, run->files.count);
    if (run->files.count <= DOS_ERROR) connect_standard(&file, run->files.count);
    ARRAY_PUSH(run->files, file);
    return STEP_DONE;
}

Step builtin_os9_forget(Machine *machine) {
    Os9Run *run = os9_run(machine);
    for (int32_t count = integer_argument(machine, 0); count > 0 && run->files.count; count--) {
        File *file = &run->files.items[--run->files.count];
        buffer_free(&file->line);
        file->is_tolerant = false; // nobody could ask for its result
        int error = disconnect(machine, file);
        if (error) return settle(machine, file, error);
    }
    return STEP_DONE;
}

static int open_handle(Dos *dos, const char *path, Os9Opening how, uint32_t mode, uint32_t *handle) {
    uint32_t needed = how == OS9_RESET ? MAY_READ : how == OS9_UPDATE ? MAY_READ | MAY_WRITE : MAY_WRITE;
    if ((mode >> 8 & needed) != needed) return dos_fail(dos, DOS_INVALID_ACCESS, "its access mode does not allow this");
    if (!*path) return dos_fail(dos, DOS_FILE_NOT_FOUND, "the name is empty");
    if (how != OS9_REWRITE) {
        int error = dos_open(dos, path, how == OS9_RESET ? STREAM_READ : STREAM_UPDATE, handle);
        if (error != DOS_FILE_NOT_FOUND || how != OS9_UPDATE) return error;
    }
    int error = dos_create(dos, path, handle);
    if (!error && !(mode & MAY_WRITE)) dos_set_attributes(dos, path, ATTRIBUTE_READ_ONLY);
    return error;
}

static int open_path(Machine *machine, File *file, Os9Opening how, uint32_t mode) {
    Dos *dos = &machine->system->dos;
    if (strcasecmp(file->path, "/term") == 0) {
        connect_standard(file, how == OS9_RESET ? DOS_INPUT : DOS_OUTPUT);
        return 0;
    }
    uint32_t handle = 0;
    int error = open_handle(dos, file->path, how, mode, &handle);
    if (error) return error;
    connect(file, how == OS9_RESET ? FILE_READING : how == OS9_UPDATE ? FILE_UPDATING : FILE_WRITING, handle, false);
    int64_t position, size;
    if (how == OS9_APPEND && !dos_measure(dos, handle, &position, &size)) dos_seek(dos, handle, size);
    return 0;
}

// Returns false if the built-in must decline.
static bool take_path(Machine *machine, File *file) {
    Buffer name = {0};
    if (!os9_characters(machine, 2, " \r", &name)) return false;
    (void)snprintf(file->path, sizeof file->path, "%s", buffer_text(&name));
    buffer_free(&name);
    return true;
}

FILE_BUILTIN(open) {
    Os9Opening how = (Os9Opening)integer_argument(machine, 1);
    bool is_named = far_argument(machine, 2), is_open = file->open.mode != FILE_CLOSED;
    if (is_named && !take_path(machine, file)) return ACTION_DECLINED;
    if (!is_named && is_open && file->open.handle <= DOS_ERROR) return 0;
    if (!is_named && !is_open && number_of(machine, file) <= DOS_ERROR) {
        connect_standard(file, number_of(machine, file));
        return 0;
    }
    if (!is_named && !is_open) memcpy(file->path, file->identifier, sizeof file->path);
    int error = disconnect(machine, file);
    if (error) return error;
    error = open_path(machine, file, how, (uint16_t)integer_argument(machine, 4));
    if (error) return os9_outcome(machine, is_open && !is_named ? OS9_REWIND_FAILED : OS9_OPEN_FAILED, error);
    if (how != OS9_RESET || file->open.handle <= DOS_ERROR) return 0;
    return file->record_size ? os9_record_get(machine, file) : os9_load_line(machine, file);
}

FILE_BUILTIN(close) {
    return number_of(machine, file) == DOS_ERROR ? OS9_SYSERR_CLOSED : disconnect(machine, file);
}

FILE_BUILTIN(get) {
    int error = os9_check_readable(file, true);
    return error ? error : file->record_size ? os9_record_get(machine, file) : os9_text_get(machine, file);
}

FILE_BUILTIN(put) {
    return file->record_size ? os9_record_put(machine, file) : os9_text_put(machine, file);
}

// The one place where input is fetched for the sake of f^.
FILE_BUILTIN(buffer) {
    Connection *open = &file->open;
    int error = 0;
    if (open->mode == FILE_READING && open->window == WINDOW_EMPTY)
        error = file->record_size ? os9_record_get(machine, file) : os9_load_line(machine, file);
    if (open->mode == FILE_READING && !file->record_size)
        machine_write(machine, buffer_variable(file),
                      open->next < file->line.size ? &file->line.bytes[open->next] : (const uint8_t *)" ", 1);
    machine->result.p = buffer_variable(file);
    return error;
}

FILE_BUILTIN(eof) {
    Connection *open = &file->open;
    answer(machine, true);
    if (open->mode == FILE_CLOSED) return OS9_READ_NOT_OPEN;
    if (open->mode == FILE_WRITING) return 0;
    bool at_end = false;
    int error = 0;
    if (!file->record_size)
        error = os9_load_line(machine, file);
    else if (open->window == WINDOW_EMPTY)
        error = os9_outcome(machine, OS9_READ_FAILED, dos_at_end(&machine->system->dos, open->handle, &at_end));
    return error ? error : answer(machine, at_end || open->window == WINDOW_AT_END);
}

FILE_BUILTIN(io_abort) {
    file->is_tolerant = !integer_argument(machine, 1);
    return 0;
}

FILE_BUILTIN(io_result) {
    int error = file->first_error;
    file->first_error = 0;
    return answer(machine, error);
}

FILE_BUILTIN(opened) {
    return answer(machine, file->open.mode != FILE_CLOSED);
}

FILE_BUILTIN(interactive) {
    return file->open.mode == FILE_CLOSED ? OS9_INTERACTIVE_NOT_OPEN : answer(machine, file->open.is_terminal);
}

FILE_BUILTIN(line_length) {
    bool reads_text = !file->record_size && file->open.mode == FILE_READING;
    int error = reads_text ? os9_load_line(machine, file) : 0;
    size_t length = reads_text ? file->line.size : file->open.length;
    return error ? error : answer(machine, length < INT16_MAX ? (int32_t)length : INT16_MAX);
}

static int check_options(const Machine *machine, const File *file) {
    if (!machine_owns(machine, far_argument(machine, 1), OS9_OPTIONS_SIZE)) return ACTION_DECLINED;
    return file->open.mode == FILE_CLOSED ? OS9_INFO_NOT_OPEN : 0;
}

FILE_BUILTIN(get_info) {
    int error = check_options(machine, file);
    if (!error) machine_write(machine, far_argument(machine, 1), file->open.options, OS9_OPTIONS_SIZE);
    return error;
}

FILE_BUILTIN(put_info) {
    int error = check_options(machine, file);
    if (!error) machine_read(machine, far_argument(machine, 1), file->open.options, OS9_OPTIONS_SIZE);
    return error;
}
