// The built-ins of units Dos and WinDos: the few things that they do not get from INT 21h.
#include <strings.h>

#include "dos/boot.h"
#include "host/surroundings.h"
#include "system/file_record.h"

static Step give_text(Machine *machine, const char *text) {
    return string_result(machine, far_argument(machine, 0), STRING_SIZE - 1, text, strlen(text));
}

Step builtin_file_name(Machine *machine) {
    if (!machine_owns(machine, far_argument(machine, 1), sizeof(FileRecord))) return STEP_DECLINED;
    char name[STRING_SIZE];
    file_name(machine, far_argument(machine, 1), name);
    return give_text(machine, name);
}

Step builtin_expand_path(Machine *machine) {
    char name[STRING_SIZE];
    if (!name_argument(machine, 1, name)) return STEP_DECLINED;
    Buffer full = {0};
    dos_expand(machine->dos, name, &full);
    Step step = give_text(machine, buffer_text(&full));
    buffer_free(&full);
    return step;
}

// 2 if an entry of the environment has exactly this name, 1 if it has it in another letter case, and otherwise 0.
static int likeness(const char *entry, const char *name) {
    size_t length = strlen(name);
    if (length == 0 || strncasecmp(entry, name, length) != 0 || entry[length] != '=') return 0;
    return strncmp(entry, name, length) == 0 ? 2 : 1;
}

// The program may have moved its environment, to anywhere, and left it without an end.
static Far find_variable(const Machine *machine, const char *name) {
    uint32_t segment = (uint32_t)load_u16(machine_segment(machine, PREFIX_SEGMENT) + PSP_ENVIRONMENT);
    const char *entries = (const char *)machine_segment(machine, segment);
    Far value = 0;
    int best = 0;
    for (size_t at = 0; at < SEGMENT_SIZE - STRING_SIZE && entries[at];
         at += strnlen(entries + at, SEGMENT_SIZE - at) + 1) {
        int rank = likeness(entries + at, name);
        if (rank > best) best = rank, value = far_make(segment, (uint32_t)(at + strlen(name) + 1));
    }
    return value;
}

Step builtin_find_variable(Machine *machine) {
    char name[STRING_SIZE];
    if (machine->cache.top || !name_argument(machine, 0, name)) return STEP_DECLINED;
    return done_with(machine, (int32_t)find_variable(machine, name));
}

Step builtin_get_variable(Machine *machine) {
    char name[STRING_SIZE], value[STRING_SIZE] = "";
    if (machine->cache.top || !name_argument(machine, 1, name)) return STEP_DECLINED;
    Far found = find_variable(machine, name);
    if (found) machine_read(machine, found, value, sizeof value - 1);
    if (!found && machine->dos->environment_is_partial)
        for (char *const *entry = host_environment(); *entry; entry++)
            if (likeness(*entry, name)) return give_text(machine, *entry + strlen(name) + 1);
    return give_text(machine, value);
}
