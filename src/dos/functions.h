// The functions of INT 21h. Each file has a table of one family. They take and leave their values in the registers.
#ifndef MPA_DOS_FUNCTIONS_H
#define MPA_DOS_FUNCTIONS_H

#include "dos/dos.h"
#include "pc/pc.h"

enum { DOS_VECTOR = 0x21, DOS_NAME_SIZE = 256 };

typedef Step (*DosFunction)(Machine *machine, Dos *dos, Registers *r);

// A table ends with a row that has no function.
typedef struct {
    uint8_t number; // AH
    DosFunction function;
} DosRow;

extern const DosRow dos_console_functions[], dos_handle_functions[], dos_name_functions[], dos_memory_functions[],
    dos_country_functions[], dos_clock_functions[], dos_control_block_functions[], dos_record_functions[];

// Ends a function that reports by the carry flag: 0 clears it, and an error sets it and goes to AX.
Step dos_outcome(Machine *machine, int error);
// As with Write, a program whose reader has gone must not go on for ever.
Step dos_stop_for_output(Machine *machine);
// Copies text that ends with a NUL, and returns the copy.
const char *dos_read_name(const Machine *machine, Far pointer, char name[DOS_NAME_SIZE]);

static inline uint8_t byte_at(const Machine *machine, Far pointer) {
    return *machine_at(machine, pointer);
}
static inline void put_byte(Machine *machine, Far pointer, uint8_t byte) {
    machine_write(machine, pointer, &byte, 1);
}

// DOS's own data, between the BIOS's and the environment. The offsets are in that segment.
enum {
    DOS_DATA_SEGMENT = 0x51,
    DATA_LIST_OF_LISTS = 0x02,
    DATA_BUSY_FLAG = 0x41,
    DATA_CASE_ROUTINE = 0x42,
    DATA_MEDIA_BYTE = 0x43,
    DATA_LEAD_BYTES = 0x44,
    DATA_CAPITALS = 0x50,
    DATA_COLLATION = 0xE0
};

// The other vectors.
Step dos_fast_output(Machine *machine);
Step dos_printer_service(Machine *machine);

#endif
