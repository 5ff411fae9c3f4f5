// The memory of a DOS that has just loaded one program.
#include "dos/boot.h"

#include "dos/dos.h"
#include "host/surroundings.h"

enum {
    ENVIRONMENT_SEGMENT = 0x71,
    // Each block of DOS memory follows a paragraph that describes it.
    ENVIRONMENT_SIZE = (PREFIX_SEGMENT - 1 - ENVIRONMENT_SEGMENT) << REAL_MODE_SHIFT
};

static void describe_block(Machine *machine, uint32_t segment, uint32_t end_segment, bool is_last) {
    uint8_t *header = machine_segment(machine, segment - 1);
    header[0] = is_last ? 'Z' : 'M';
    store_u16(header + 1, PREFIX_SEGMENT);
    store_u16(header + 3, (int32_t)(end_segment - segment));
}

// The host's variables, as far as they fit in the room and in a string; then the word 1 and the program's name.
static void set_environment(uint8_t *at, const char *name) {
    size_t name_length = strnlen(name, 255), used = 0;
    for (char *const *entry = host_environment(); entry && *entry; entry++) {
        size_t size = strlen(*entry) + 1;
        if (size == 1 || size > 256 || used + size + name_length + 4 > ENVIRONMENT_SIZE) continue;
        memcpy(at + used, *entry, size);
        used += size;
    }
    if (used == 0) used = 1; // programs find the end by its two zeros
    store_u16(at + used + 1, 1);
    memcpy(at + used + 3, name, name_length);
}

static void set_prefix(Machine *machine, uint32_t end_segment) {
    static const uint8_t terminate[] = {0xCD, 0x20}, call_dos[] = {0xCD, 0x21, 0xCB}, handles[] = {1, 1, 1, 0, 2};
    uint8_t *prefix = machine_segment(machine, PREFIX_SEGMENT);
    memcpy(prefix, terminate, sizeof terminate);
    store_u16(prefix + 0x02, (int32_t)end_segment);
    memcpy(prefix + 0x0A, machine->memory + 0x22 * sizeof(Far), 3 * sizeof(Far)); // the vectors to restore at the end
    store_u16(prefix + 0x16, PREFIX_SEGMENT); // its own parent, which ends a walk upwards
    memset(prefix + 0x18, 0xFF, DOS_USUAL_HANDLES);
    memcpy(prefix + 0x18, handles, sizeof handles);
    store_u16(prefix + 0x2C, ENVIRONMENT_SEGMENT);
    store_u16(prefix + 0x32, DOS_USUAL_HANDLES);
    store_s32(prefix + 0x34, (int32_t)far_make(PREFIX_SEGMENT, 0x18));
    memcpy(prefix + 0x50, call_dos, sizeof call_dos);
    memset(prefix + 0x5D, ' ', 11); // the names in two file control blocks
    memset(prefix + 0x6D, ' ', 11);
}

void boot_program(Machine *machine, const char *name, const char *tail, uint32_t end_segment) {
    describe_block(machine, ENVIRONMENT_SEGMENT, PREFIX_SEGMENT - 1, false);
    set_environment(machine_segment(machine, ENVIRONMENT_SEGMENT), name);
    describe_block(machine, PREFIX_SEGMENT, end_segment, true);
    set_prefix(machine, end_segment);
    size_t length = strnlen(tail, PSP_TAIL_LENGTH);
    uint8_t *stored = machine_segment(machine, PREFIX_SEGMENT) + PSP_TAIL;
    stored[0] = (uint8_t)length;
    memcpy(stored + 1, tail, length);
    stored[1 + length] = '\r';
}
