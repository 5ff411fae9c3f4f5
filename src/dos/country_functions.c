// INT 21h's functions for the country, which is the United States, and for capital letters.
#include <ctype.h>

#include "dos/functions.h"
#include "host/codepage.h"

enum { COUNTRY = 1, RETF = 0xCB };

typedef struct __attribute__((packed)) {
    uint16_t date_order;
    char currency[5], thousands[2], decimal[2], date[2], time[2];
    uint8_t currency_style, currency_digits, has_24_hours;
    Far case_routine;
    char list[2];
    uint8_t reserved[10];
} Country;

static Country describe_country(Machine *machine) {
    Far routine = far_make(DOS_DATA_SEGMENT, DATA_CASE_ROUTINE);
    put_byte(machine, routine, RETF);
    return (Country){0, "$", ",", ".", "-", ":", 0, 2, false, routine, ",", {0}};
}

static uint8_t capital_of(Machine *machine, uint8_t character) {
    if (character < 0x80) return (uint8_t)toupper(character);
    if (!machine->dos->settings.capitals[0]) codepage_capitals(pc_code_page(machine), machine->dos->settings.capitals);
    return machine->dos->settings.capitals[character - 0x80];
}

static Step get_country(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    uint32_t wanted = r->al == 0xFF ? r->bx : r->al;
    if (wanted > COUNTRY) return dos_outcome(machine, DOS_FILE_NOT_FOUND);
    Country country = describe_country(machine);
    if (r->dx != 0xFFFF) machine_write(machine, ds_dx(r), &country, offsetof(Country, reserved));
    r->ax = r->bx = COUNTRY;
    return dos_outcome(machine, 0);
}

// A table is its size, and the capitals of the characters from `first` up.
static Far make_table(Machine *machine, uint16_t offset, uint32_t first) {
    Far table = far_make(DOS_DATA_SEGMENT, offset);
    uint8_t *at = machine_at(machine, table);
    store_u16(at, (int32_t)(256 - first));
    for (uint32_t character = first; character < 256; character++)
        at[2 + character - first] = capital_of(machine, (uint8_t)character);
    return table;
}

static Step give_details(Machine *machine, Registers *r, const void *details, uint16_t size) {
    if (r->cx < 1 + sizeof(Far)) return dos_outcome(machine, DOS_INVALID_FUNCTION);
    if (r->cx > 1 + size) r->cx = 1 + size;
    put_byte(machine, es_di(r), r->al);
    machine_write(machine, far_add(es_di(r), 1), details, r->cx - 1U);
    return dos_outcome(machine, 0);
}

static Step capitalise(Machine *machine, Far text, uint32_t length, bool ends_at_nul) {
    for (uint32_t i = 0; i < length && (!ends_at_nul || byte_at(machine, far_add(text, i))); i++)
        put_byte(machine, far_add(text, i), capital_of(machine, byte_at(machine, far_add(text, i))));
    return dos_outcome(machine, 0);
}

static Step use_country_details(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    struct __attribute__((packed)) {
        uint16_t size, number, code_page;
        Country country;
    } general = {sizeof general - 2, COUNTRY, (uint16_t)pc_code_page(machine), describe_country(machine)};
    switch (r->al & 0x7F) { // the high bit asks the same about file names
    case 0x01: return give_details(machine, r, &general, sizeof general);
    case 0x02:
    case 0x04: return give_details(machine, r, &(Far){make_table(machine, DATA_CAPITALS, 0x80)}, sizeof(Far));
    case 0x06: return give_details(machine, r, &(Far){make_table(machine, DATA_COLLATION, 0)}, sizeof(Far));
    case 0x20: r->dl = capital_of(machine, r->dl); return dos_outcome(machine, 0);
    case 0x21: return capitalise(machine, ds_dx(r), r->cx, false);
    case 0x22: return capitalise(machine, ds_dx(r), SEGMENT_SIZE, true);
    case 0x23: r->ax = toupper(r->dl) == 'N' ? 0 : toupper(r->dl) == 'Y' ? 1 : 2; return dos_outcome(machine, 0);
    default: return dos_outcome(machine, DOS_INVALID_FUNCTION);
    }
}

static Step use_code_page(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    if (r->al != 1) return dos_outcome(machine, r->bx == pc_code_page(machine) ? 0 : DOS_FILE_NOT_FOUND);
    r->bx = r->dx = (uint16_t)pc_code_page(machine);
    return dos_outcome(machine, 0);
}

// No character takes two bytes, so the table of their first bytes is empty.
static Step get_lead_bytes(Machine *machine, Dos *dos, Registers *r) {
    (void)machine, (void)dos;
    r->ds = DOS_DATA_SEGMENT;
    r->si = DATA_LEAD_BYTES;
    r->al = 0;
    return STEP_DONE;
}

const DosRow dos_country_functions[] = {
    {0x38, get_country}, {0x63, get_lead_bytes}, {0x65, use_country_details}, {0x66, use_code_page}, {0},
};
