// The memory of an AT with a colour VGA in 80x25 text mode, and of a DOS that has just loaded one program.
#include "dos/boot.h"

#include "dos/dos.h"
#include "host/surroundings.h"

enum {
    BIOS_DATA = 0x40,
    TEXT_SCREEN = 0xB800,
    TEXT_CELLS = 80 * 25,
    BLANK_CELL = 0x0720, // a grey space on black
    BIOS_SEGMENT = 0xF000,
    HANDLERS_OFFSET = 0xF000, // one IRET for each vector, in the same host page as the ROM's last bytes
    ROM_DATE = 0xFFF5,
    ROM_MODEL = 0xFFFE,
    IRET = 0xCF,
    ENVIRONMENT_SEGMENT = 0x71,
    // Each block of DOS memory follows a paragraph that describes it.
    ENVIRONMENT_SIZE = (PREFIX_SEGMENT - 1 - ENVIRONMENT_SEGMENT) << REAL_MODE_SHIFT
};

// Programs look for a nil vector to tell that no driver is there, or to find one that is free.
static bool vector_is_unused(uint32_t number) {
    return number == 0x33 || (number >= 0x60 && number <= 0x67) || number >= 0x78;
}

static void set_bios_data(uint8_t *data) {
    static const struct {
        uint8_t offset;
        uint16_t value;
    } words[] = {
        {0x10, 0x0022}, // equipment: a coprocessor, and 80 columns in colour
        {0x1A, 0x1E},   // the keyboard buffer's head
        {0x1C, 0x1E},   // and tail
        {0x49, 3},      // video mode
        {0x4A, 80},     // columns
        {0x4C, 4096},   // bytes in a video page
        {0x60, 0x0607}, // cursor shape
        {0x63, 0x3D4},  // the CRT controller's port
        {0x65, 0x3029}, // its mode and palette registers
        {0x75, 1},      // hard disks
        {0x80, 0x1E},   // the keyboard buffer's start
        {0x82, 0x3E},   // and end
        {0x84, 24},     // the last row
        {0x85, 16},     // scan lines in a character
        {0x87, 0x0960}, // VGA memory size and switches
        {0x89, 0x0B51}, // VGA flags and display combination
        {0x96, 0x10},   // a keyboard of 101 keys
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) store_u16(data + words[i].offset, words[i].value);
    const uint64_t day = 86400ULL * 1000000, ticks_in_a_day = 0x1800B0;
    store_s32(data + 0x6C, (int32_t)(host_microseconds() % day * ticks_in_a_day / day));
}

void boot_bios(Machine *machine) {
    for (uint32_t number = 0; number < 256; number++) {
        if (vector_is_unused(number)) continue;
        Far handler = far_make(BIOS_SEGMENT, HANDLERS_OFFSET + number);
        store_s32(machine->memory + number * sizeof(Far), (int32_t)handler);
        *machine_at(machine, handler) = IRET;
    }
    set_bios_data(machine_segment(machine, BIOS_DATA));
    store_u16(machine_segment(machine, BIOS_DATA) + 0x13,
              (int32_t)(image_memory_end(machine->image) / paragraphs_for(1 << 10))); // kilobytes
    for (size_t cell = 0; cell < TEXT_CELLS; cell++)
        store_u16(machine_segment(machine, TEXT_SCREEN) + 2 * cell, BLANK_CELL);
    memcpy(machine_segment(machine, BIOS_SEGMENT) + ROM_DATE, "01/01/92", sizeof "01/01/92");
    machine_segment(machine, BIOS_SEGMENT)[ROM_MODEL] = 0xFC; // an AT
}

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
