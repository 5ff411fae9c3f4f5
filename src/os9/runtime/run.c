// The start and end of a run in the OS-9 dialect, and its dealings with the world outside: parameters, time, commands.
#include "os9/runtime/run.h"

#include "host/execution_folder.h"
#include "host/surroundings.h"
#include "os9/messages.h"

Os9Run *os9_run(Machine *machine) {
    if (machine->os9_run) return machine->os9_run;
    const Os9Settings *settings = machine->os9;
    Os9Run *run = machine->os9_run = alloc_zeroed(sizeof *run);
    run->right_justifies = settings->right_justifies != OS9_OFF;
    run->has_iso_mod = settings->has_iso_mod != OS9_OFF;
    run->aborts_on_arithmetic = settings->aborts_on_arithmetic != OS9_OFF;
    return run;
}

void os9_run_free(Os9Run *run) {
    if (!run) return;
    ARRAY_EACH (file, run->files) buffer_free(&file->line);
    ARRAY_FREE(run->files);
    free(run);
}

bool os9_characters(const Machine *machine, int index, const char *enders, Buffer *text) {
    Far address = far_argument(machine, index);
    uint32_t count = (uint16_t)integer_argument(machine, index + 1);
    if (count && !machine_owns(machine, address, count)) return false;
    machine_read(machine, address, buffer_reserve(text, count + 1), count);
    text->size = count;
    text->size = strcspn(buffer_text(text), enders);
    return true;
}

Step builtin_os9_fail(Machine *machine) {
    uint8_t spare[STRING_SIZE];
    const uint8_t *text = string_argument(machine, 1, spare);
    if (!text) return STEP_DECLINED;
    return os9_error(machine, (uint8_t)integer_argument(machine, 0), "%.*s", text[0], text + 1);
}

// Without a front end there is no colon to mark the text, so it is the program's arguments.
Step builtin_os9_parameter(Machine *machine) {
    if (!machine_owns(machine, far_argument(machine, 0), OS9_PARAMETER_LENGTH)) return STEP_DECLINED;
    const char *tail = buffer_text(&machine->system->tail);
    const char *text = machine->os9->is_front_end ? machine->os9->parameter : tail + (*tail == ' ');
    char padded[OS9_PARAMETER_LENGTH];
    memset(padded, ' ', sizeof padded);
    memcpy(padded, text, strnlen(text, sizeof padded));
    machine_write(machine, far_argument(machine, 0), padded, sizeof padded);
    return STEP_DONE;
}

Step builtin_os9_message(Machine *machine) {
    Buffer text = {0};
    int number = integer_argument(machine, 1);
    if (!os9_message(number, &text)) buffer_printf(&text, "%d", number);
    Step step = string_result(machine, far_argument(machine, 0), STRING_SIZE - 1, text.bytes, text.size);
    buffer_free(&text);
    return step;
}

Step builtin_os9_time(Machine *machine) {
    struct tm now = host_calendar();
    const int16_t fields[OS9_TIME_FIELDS] = {(int16_t)now.tm_year, (int16_t)(now.tm_mon + 1), (int16_t)now.tm_mday,
                                             (int16_t)now.tm_hour, (int16_t)now.tm_min,       (int16_t)now.tm_sec};
    if (!machine_owns(machine, far_argument(machine, 0), sizeof fields)) return STEP_DECLINED;
    machine_write(machine, far_argument(machine, 0), fields, sizeof fields);
    return STEP_DONE;
}

// A bare name is looked for in the execution directory, as under OS-9, and then along the host's PATH.
static int run_program(Dos *dos, const char *name, const char *tail) {
    if (strchr(name, '/') || dos->fence) return dos_exec(dos, name, tail);
    Buffer folders = {0}, path = {0};
    host_execution_folder(&folders);
    for (char *const *variable = host_environment(); *variable; variable++)
        if (strncmp(*variable, "PATH=", strlen("PATH=")) == 0)
            buffer_printf(&folders, ":%s", *variable + strlen("PATH="));
    int error = DOS_FILE_NOT_FOUND;
    for (const char *folder = buffer_text(&folders); *folder; folder += strspn(folder, ":")) {
        size_t length = strcspn(folder, ":");
        path.size = 0;
        buffer_printf(&path, "%.*s/%s", (int)length, folder, name);
        folder += length;
        FileFacts facts;
        if (!host_examine(NULL, buffer_text(&path), &facts) || !facts.is_regular || !facts.is_executable) continue;
        error = dos_exec(dos, buffer_text(&path), tail);
        break;
    }
    buffer_free(&folders);
    buffer_free(&path);
    return error;
}

// The command is a program and its arguments. No host shell sees it.
Step builtin_os9_shell(Machine *machine) {
    Dos *dos = &machine->system->dos;
    Buffer command = {0};
    if (!os9_characters(machine, 0, "\r", &command)) return STEP_DECLINED;
    char *name = (char *)buffer_text(&command);
    name += strspn(name, " ");
    char *tail = name + strcspn(name, " ");
    if (*tail) *tail++ = 0;
    int status = 0;
    if (*name) {
        int error = run_program(dos, name, tail);
        bool is_missing = error == DOS_FILE_NOT_FOUND || error == DOS_PATH_NOT_FOUND;
        if (is_missing) dos_remark(dos, "shell cannot start '%s': there is no such program", name);
        status = is_missing ? SYSTEM_NOT_FOUND : error ? SYSTEM_NO_PERMISSION : dos->settings.child_ending;
    }
    buffer_free(&command);
    return done_with(machine, status);
}
