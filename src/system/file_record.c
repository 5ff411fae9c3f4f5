// What all kinds of file share: names, I/O errors, Erase and Rename.
#include "system/file_record.h"

#include <stdio.h>

_Static_assert(sizeof(FileRecord) == 128, "the size of TP7's FileRec");

Step file_unreachable(Machine *machine) {
    if (machine->cache.top) return STEP_DECLINED;
    return machine_error(machine, ERROR_PROTECTION, "a file or its buffer lies in ROM or across the end of a segment");
}

static void set_name(Machine *machine, const char *name) {
    size_t length = strnlen(name, FILE_NAME_SIZE - 1);
    memcpy(file_record(machine)->name, name, length);
    file_record(machine)->name[length] = 0;
    if (length < FILE_NAME_SIZE - 1) return;
    System *system = machine->system;
    LongName entry = {.file = far_argument(machine, 0)};
    memcpy(entry.name, name, strlen(name));
    ARRAY_EACH (known, system->long_names) {
        if (known->file != entry.file) continue;
        *known = entry;
        return;
    }
    ARRAY_PUSH(system->long_names, entry);
}

// A variable that has been copied has no entry of its own, and takes that of the original.
void file_name(const Machine *machine, Far file, char name[STRING_SIZE]) {
    machine_read(machine, far_add(file, offsetof(FileRecord, name)), name, FILE_NAME_SIZE);
    name[FILE_NAME_SIZE] = 0;
    const LongName *found = NULL;
    ARRAY_EACH (known, machine->system->long_names)
        if (strncmp(known->name, name, FILE_NAME_SIZE - 1) == 0 && (!found || known->file == file)) found = known;
    if (found) memcpy(name, found->name, STRING_SIZE);
}

Step file_assign(Machine *machine) {
    char name[STRING_SIZE];
    if (!file_is_reachable(machine) || !name_argument(machine, 1, name)) return file_unreachable(machine);
    memset(file_record(machine), 0, offsetof(FileRecord, name));
    file_record(machine)->mode = FM_CLOSED;
    set_name(machine, name);
    return STEP_DONE;
}

Step io_fail(Machine *machine, int error, const char *subject, const char *cause) {
    if (!error) return STEP_DONE;
    System *system = machine->system;
    store_u16(system->in_out_res, error);
    system->io_error = error;
    (void)snprintf(system->io_text, sizeof system->io_text, "%.170s%s%.80s", subject, cause ? ": " : "",
                   cause ? cause : "");
    if (!system->dos.output_is_broken) return STEP_DONE;
    // Even under $I-, or a program whose reader has gone might never end.
    system->dos.output_is_broken = false;
    return system_io_error(machine);
}

// Input and Output lie just after the program's own variables, so they are the usual victims of an overrun.
static const char *why_unassigned(const Machine *machine) {
    const Far *anchors = machine->image->anchors;
    Far file = far_argument(machine, 0);
    return file == anchors[ANCHOR_INPUT] || file == anchors[ANCHOR_OUTPUT]
               ? "a standard file has been overwritten, as by an index out of range; 'mpa run --check' finds where"
               : "Assign has not been called for this file";
}

Step file_fail(Machine *machine, int error, const char *cause) {
    if (!error) return STEP_DONE;
    const FileRecord *record = file_record(machine);
    if (record->mode < FM_CLOSED || record->mode > FM_IN_OUT)
        return io_fail(machine, error, why_unassigned(machine), NULL);
    char name[STRING_SIZE], quoted[STRING_SIZE + 2];
    file_name(machine, far_argument(machine, 0), name);
    (void)snprintf(quoted, sizeof quoted, "'%s'", name);
    bool is_output = record->handle != DOS_INPUT || machine->system->dos.output_is_broken;
    return io_fail(machine, error, *name ? quoted : is_output ? "standard output" : "standard input", cause);
}

Step system_io_error(Machine *machine) {
    System *system = machine->system;
    int error = load_u16(system->in_out_res);
    return machine_error(machine, error, "%s", error == system->io_error ? system->io_text : "");
}

Step builtin_io_result(Machine *machine) {
    int32_t result = load_s16(machine->system->in_out_res);
    store_u16(machine->system->in_out_res, 0);
    return done_with(machine, result);
}

Step builtin_file_erase(Machine *machine) {
    if (!file_is_reachable(machine)) return file_unreachable(machine);
    char name[STRING_SIZE];
    file_name(machine, far_argument(machine, 0), name);
    return file_outcome(machine, dos_erase(&machine->system->dos, name));
}

Step builtin_file_rename(Machine *machine) {
    char old_name[STRING_SIZE], new_name[STRING_SIZE];
    if (!file_is_reachable(machine) || !name_argument(machine, 1, new_name)) return file_unreachable(machine);
    file_name(machine, far_argument(machine, 0), old_name);
    int error = dos_rename(&machine->system->dos, old_name, new_name);
    if (!error) set_name(machine, new_name);
    return file_outcome(machine, error);
}
