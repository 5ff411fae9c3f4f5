// The table of handles in the PSP.
#include "dos/handle_table.h"

enum { AUXILIARY_FILE, CONSOLE_FILE, PRINTER_FILE, FIRST_OTHER_FILE, NO_FILE = 0xFF };

static void show(Dos *dos, uint32_t number, uint8_t file) {
    dos->handle_table[number] = dos->shown_files[number] = file;
}

static uint8_t unused_file(const Dos *dos) {
    uint8_t file = FIRST_OTHER_FILE;
    while (memchr(dos->shown_files, file, sizeof dos->shown_files)) file++;
    return file;
}

void handle_table_start(Dos *dos, uint8_t *table, bool has_keyboard) {
    static const uint8_t standard[] = {CONSOLE_FILE, CONSOLE_FILE, CONSOLE_FILE, AUXILIARY_FILE, PRINTER_FILE};
    dos->handle_table = table;
    for (uint32_t number = 0; number < DOS_USUAL_HANDLES; number++)
        show(dos, number, number < sizeof standard ? standard[number] : NO_FILE);
    if (!dos->streams.output->is_prompt) show(dos, DOS_OUTPUT, unused_file(dos));
    if (!has_keyboard) show(dos, DOS_INPUT, unused_file(dos));
}

// A duplicate has the file of its original.
static uint8_t file_of(const Dos *dos, uint32_t number) {
    if (!dos->handles[number]) return NO_FILE;
    for (uint32_t other = 0; other < DOS_USUAL_HANDLES; other++)
        if (other != number && dos->handles[other] == dos->handles[number]) return dos->shown_files[other];
    return unused_file(dos);
}

void handle_table_update(Dos *dos, uint32_t number) {
    if (dos->handle_table && number < DOS_USUAL_HANDLES) show(dos, number, file_of(dos, number));
}

uint32_t handle_table_source(const Dos *dos, uint32_t number) {
    uint8_t file = dos->handle_table[number];
    const uint8_t *source = memchr(dos->shown_files, file, sizeof dos->shown_files);
    return source && file != dos->shown_files[number] ? (uint32_t)(source - dos->shown_files) : number;
}
