// ChDir, MkDir, RmDir and GetDir.
#include "system/file_record.h"

static Step use_folder(Machine *machine, int (*service)(Dos *, const char *)) {
    char name[STRING_SIZE];
    if (!name_argument(machine, 0, name)) return STEP_DECLINED;
    int error = service(&machine->system->dos, name);
    return io_fail(machine, error, name, machine->system->dos.cause);
}

Step builtin_ch_dir(Machine *machine) {
    return use_folder(machine, dos_enter_folder);
}

Step builtin_mk_dir(Machine *machine) {
    return use_folder(machine, dos_make_folder);
}

Step builtin_rm_dir(Machine *machine) {
    return use_folder(machine, dos_remove_folder);
}

Step builtin_get_dir(Machine *machine) {
    Buffer path = {0};
    dos_current_folder(machine->dos, dos_numbered_drive(machine->dos, (uint8_t)integer_argument(machine, 0)), &path);
    Step step =
        string_result(machine, far_argument(machine, 1), (uint8_t)integer_argument(machine, 2), path.bytes, path.size);
    buffer_free(&path);
    return step;
}
