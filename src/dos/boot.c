// The memory of a DOS that has just loaded one program.
#include "dos/boot.h"

#include "dos/dos.h"
#include "dos/handle_table.h"
#include "host/surroundings.h"
#include "pc/pc.h"

enum { ENVIRONMENT_SIZE = (PREFIX_SEGMENT - 1 - ENVIRONMENT_SEGMENT) << REAL_MODE_SHIFT };

// What {$M} leaves is a free block.
static void set_blocks(Machine *machine, uint32_t end_segment) {
    uint32_t memory_end = image_memory_end(machine->image);
    bool leaves_some = end_segment < memory_end;
    *block_at(machine, FIRST_BLOCK_SEGMENT) =
        (MemoryBlock){BLOCK_INNER, PREFIX_SEGMENT, ENVIRONMENT_SIZE >> REAL_MODE_SHIFT};
    *block_at(machine, PREFIX_SEGMENT - 1) =
        (MemoryBlock){leaves_some ? BLOCK_INNER : BLOCK_LAST, PREFIX_SEGMENT, (uint16_t)(end_segment - PREFIX_SEGMENT)};
    if (leaves_some)
        *block_at(machine, end_segment) = (MemoryBlock){BLOCK_LAST, 0, (uint16_t)(memory_end - end_segment - 1)};
}

// The host's variables, as far as they fit in the room and in a string. Returns how many bytes they take.
static size_t copy_variables(Dos *dos, uint8_t *at, size_t room) {
    static const char interpreter[] = "COMSPEC=C:\\COMMAND.COM"; // so that Exec can say that there is none
    size_t used = sizeof interpreter;
    memcpy(at, interpreter, used);
    for (char *const *entry = host_environment(); entry && *entry; entry++) {
        size_t size = strlen(*entry) + 1;
        if (size == 1 || strncmp(*entry, interpreter, strlen("COMSPEC=")) == 0) continue;
        if (size > 256 || used + size > room) {
            dos->environment_is_partial = true;
            continue;
        }
        memcpy(at + used, *entry, size);
        used += size;
    }
    return used;
}

// After the variables come the word 1 and the program's name. Programs find them by two zeros, even if there are none.
static void set_environment(Dos *dos, uint8_t *at, const char *name) {
    size_t name_length = strnlen(name, 255);
    size_t used = dos->fence ? 1 : copy_variables(dos, at, ENVIRONMENT_SIZE - name_length - 4);
    store_u16(at + used + 1, 1);
    memcpy(at + used + 3, name, name_length);
}

static void set_prefix(Machine *machine, uint32_t end_segment) {
    static const uint8_t terminate[] = {0xCD, 0x20}, call_dos[] = {0xCD, 0x21, 0xCB};
    uint8_t *prefix = machine_segment(machine, PREFIX_SEGMENT);
    memcpy(prefix, terminate, sizeof terminate);
    store_u16(prefix + 0x02, (int32_t)end_segment);
    memcpy(prefix + 0x0A, machine_vector(machine, 0x22), 3 * sizeof(Far)); // the vectors to restore at the end
    store_u16(prefix + 0x16, PREFIX_SEGMENT);                              // its own parent, which ends a walk upwards
    handle_table_start(machine->dos, prefix + 0x18, pc_has_keyboard(machine));
    store_u16(prefix + PSP_ENVIRONMENT, ENVIRONMENT_SEGMENT);
    machine->dos->handle_limit = prefix + 0x32;
    store_u16(machine->dos->handle_limit, DOS_USUAL_HANDLES);
    store_s32(prefix + 0x34, (int32_t)far_make(PREFIX_SEGMENT, 0x18));
    memcpy(prefix + 0x50, call_dos, sizeof call_dos);
    memset(prefix + 0x5D, ' ', 11); // the names in two file control blocks
    memset(prefix + 0x6D, ' ', 11);
}

void boot_program(Machine *machine, const char *name, const char *tail, uint32_t end_segment) {
    set_blocks(machine, end_segment);
    set_environment(machine->dos, machine_segment(machine, ENVIRONMENT_SEGMENT), name);
    set_prefix(machine, end_segment);
    size_t length = strnlen(tail, PSP_TAIL_LENGTH);
    uint8_t *stored = machine_segment(machine, PREFIX_SEGMENT) + PSP_TAIL;
    stored[0] = (uint8_t)length;
    memcpy(stored + 1, tail, length);
    stored[1 + length] = '\r';
}
