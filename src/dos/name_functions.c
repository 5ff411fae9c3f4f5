// INT 21h's functions for drives, folders, and files that are not open.
#include <ctype.h>

#include "base/bounds.h"
#include "dos/catalogue.h"
#include "dos/functions.h"

enum { SECTOR_SIZE = 512, CLUSTER_SECTORS = 64, MOST_CLUSTERS = 0xFFFF };
enum { EXTENDED_MARK = 0xFF, EXTENSION_SIZE = 7 }; // what an FCB has in front when it carries attributes

static Step use_name(Machine *machine, Dos *dos, Registers *r) {
    char name[DOS_NAME_SIZE], new_name[DOS_NAME_SIZE];
    dos_read_name(machine, ds_dx(r), name);
    switch (r->ah) {
    case 0x39: return dos_outcome(machine, dos_make_folder(dos, name));
    case 0x3A: return dos_outcome(machine, dos_remove_folder(dos, name));
    case 0x3B: return dos_outcome(machine, dos_change_folder(dos, name));
    case 0x41: return dos_outcome(machine, dos_erase(dos, name));
    default: return dos_outcome(machine, dos_rename(dos, name, dos_read_name(machine, es_di(r), new_name)));
    }
}

static Step use_attributes(Machine *machine, Dos *dos, Registers *r) {
    char name[DOS_NAME_SIZE];
    dos_read_name(machine, ds_dx(r), name);
    if (r->al > 1) return dos_outcome(machine, DOS_INVALID_FUNCTION);
    uint32_t attributes = r->cx;
    int error = r->al ? dos_set_attributes(dos, name, attributes) : dos_get_attributes(dos, name, &attributes);
    r->ax = r->cx = (uint16_t)attributes;
    return dos_outcome(machine, error);
}

static Step use_current_drive(Machine *machine, Dos *dos, Registers *r) {
    (void)machine;
    if (r->ah == 0x0E && dos_check_drive(dos, r->dl) == 0) dos->drive = r->dl;
    r->al = r->ah == 0x0E ? DOS_DRIVE_COUNT : (uint8_t)dos->drive;
    return STEP_DONE;
}

// Frees the text. DOS has an error for a path that does not fit its buffers.
static Step give_path(Machine *machine, Far target, Buffer *path, size_t skipped, size_t room) {
    const char *text = buffer_text(path) + skipped;
    bool fits = strlen(text) < room;
    if (fits) machine_write(machine, target, text, (uint32_t)strlen(text) + 1);
    buffer_free(path);
    return dos_outcome(machine, fits ? 0 : DOS_PATH_NOT_FOUND);
}

static Step get_current_folder(Machine *machine, Dos *dos, Registers *r) {
    uint32_t drive = dos_numbered_drive(dos, r->dl);
    if (dos_check_drive(dos, drive)) return dos_outcome(machine, DOS_INVALID_DRIVE);
    Buffer path = {0};
    dos_current_folder(dos, drive, &path);
    return give_path(machine, ds_si(r), &path, path.bytes[0] == '/' ? 1 : strlen("C:\\"), 64);
}

static Step get_true_name(Machine *machine, Dos *dos, Registers *r) {
    char name[DOS_NAME_SIZE];
    dos_read_name(machine, ds_si(r), name);
    if (dos_check_drive(dos, dos_drive_of(dos, name))) return dos_outcome(machine, DOS_PATH_NOT_FOUND);
    Buffer path = {0};
    dos_expand(dos, name, &path);
    return give_path(machine, es_di(r), &path, 0, 128);
}

static uint16_t to_clusters(int64_t bytes) {
    return (uint16_t)least(bytes / SECTOR_SIZE / CLUSTER_SECTORS, MOST_CLUSTERS);
}

// The most that these numbers can say is just under 2 GB, which is also what a LongInt holds.
static Step get_disk_space(Machine *machine, Dos *dos, Registers *r) {
    uint32_t drive = dos_numbered_drive(dos, r->ah == 0x1B ? 0 : r->dl);
    int64_t available, total;
    if (dos_check_drive(dos, drive) || !host_disk_space(dos->drives[drive].root, &available, &total)) {
        r->ax = 0xFFFF;
        return STEP_DONE;
    }
    const Allowance *allowance = dos->streams.allowance;
    if (allowance) available = least(available, allowance->left.of[LIMIT_DISK]);
    if (r->ah == 0x36) {
        r->bx = to_clusters(available);
    } else {
        r->ds = DOS_DATA_SEGMENT;
        r->bx = DATA_MEDIA_BYTE;
        put_byte(machine, far_make(r->ds, r->bx), 0xF8); // a hard disk
    }
    r->ax = CLUSTER_SECTORS;
    r->cx = SECTOR_SIZE;
    r->dx = to_clusters(total);
    return STEP_DONE;
}

// Drives are folders, as on a network, for which DOS has neither a parameter block nor a serial number.
static Step lack_disk_details(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    if (r->ah == 0x69) return dos_outcome(machine, DOS_INVALID_FUNCTION);
    r->al = 0xFF;
    return STEP_DONE;
}

static Step use_transfer_area(Machine *machine, Dos *dos, Registers *r) {
    (void)machine;
    if (r->ah == 0x1A) {
        dos->settings.transfer_area = ds_dx(r);
    } else {
        r->es = (uint16_t)far_segment(dos->settings.transfer_area);
        r->bx = (uint16_t)far_offset(dos->settings.transfer_area);
    }
    return STEP_DONE;
}

static Step find_file(Machine *machine, Dos *dos, Registers *r) {
    char path[DOS_NAME_SIZE];
    Finding finding;
    machine_read(machine, dos->settings.transfer_area, &finding, sizeof finding);
    int error = r->ah == 0x4E ? dos_find_first(dos, dos_read_name(machine, ds_dx(r), path), r->cl, &finding)
                              : dos_find_next(dos, &finding);
    machine_write(machine, dos->settings.transfer_area, &finding, sizeof finding);
    r->ax = 0;
    return dos_outcome(machine, error);
}

// The start of a file control block, which is how DOS 1 named files.
typedef struct __attribute__((packed)) {
    uint8_t drive; // 0 is the current one
    char name[FIXED_NAME_SIZE];
    uint32_t next, search; // ours, in a search
} ControlBlock;

typedef struct __attribute__((packed)) {
    uint8_t drive;
    char name[FIXED_NAME_SIZE];
    uint8_t attributes, reserved[10];
    uint32_t stamp;
    uint16_t cluster;
    uint32_t size;
} ControlBlockFinding;

static void give_finding(Machine *machine, Far target, const Finding *finding) {
    ControlBlockFinding entry = {
        .drive = finding->drive + 1, .attributes = finding->attributes, .stamp = finding->stamp, .size = finding->size};
    dos_fixed_name(finding->name, "", entry.name);
    memcpy(entry.name, "..", strspn(finding->name, "."));
    machine_write(machine, target, &entry, sizeof entry);
}

// Programs use these to look for a label, and to list a folder.
static Step find_by_control_block(Machine *machine, Dos *dos, Registers *r) {
    uint8_t extension[EXTENSION_SIZE];
    machine_read(machine, ds_dx(r), extension, sizeof extension);
    uint32_t skipped = extension[0] == EXTENDED_MARK ? EXTENSION_SIZE : 0;
    ControlBlock block;
    machine_read(machine, far_add(ds_dx(r), skipped), &block, sizeof block);
    uint32_t drive = dos_numbered_drive(dos, block.drive);
    Finding finding = {
        .drive = (uint8_t)drive, .wanted = skipped ? extension[EXTENSION_SIZE - 1] : 0, .search = block.search};
    int error = dos_check_drive(dos, drive);
    if (!error && r->ah == 0x11) {
        dos_find_first(dos, (char[]){(char)('A' + drive), ':', '*', '.', '*', 0}, finding.wanted, &finding);
        block.next = 0;
    }
    for (size_t i = 0; i < FIXED_NAME_SIZE; i++) finding.pattern[i] = (char)toupper((uint8_t)block.name[i]);
    finding.next = block.next;
    r->al = error || dos_find_next(dos, &finding) ? 0xFF : 0;
    if (r->al) return STEP_DONE;
    block.next = finding.next;
    block.search = finding.search;
    machine_write(machine, far_add(ds_dx(r), skipped), &block, sizeof block);
    machine_write(machine, dos->settings.transfer_area, extension, skipped);
    give_finding(machine, far_add(dos->settings.transfer_area, skipped), &finding);
    return STEP_DONE;
}

// Making, renaming or deleting a label fails, as does a drive that is not there. Control blocks for files are not
// provided.
static Step change_by_control_block(Machine *machine, Dos *dos, Registers *r) {
    uint8_t start[EXTENSION_SIZE + 1];
    machine_read(machine, ds_dx(r), start, sizeof start);
    bool is_extended = start[0] == EXTENDED_MARK,
         is_label = is_extended && start[EXTENSION_SIZE - 1] & ATTRIBUTE_VOLUME;
    uint32_t drive = dos_numbered_drive(dos, start[is_extended ? EXTENSION_SIZE : 0]);
    if (!is_label && dos_check_drive(dos, drive) == 0) return pc_refuse(machine, DOS_VECTOR);
    r->al = 0xFF;
    return STEP_DONE;
}

static Step parse_name(Machine *machine, Dos *dos, Registers *r) {
    enum { SKIPS_SEPARATOR = 1, KEEPS_DRIVE = 2, KEEPS_STEM = 4, KEEPS_EXTENSION = 8, STEM_SIZE = 8 };
    char text[DOS_NAME_SIZE], name[FIXED_NAME_SIZE];
    const char *at = dos_read_name(machine, ds_si(r), text);
    at += strspn(at, r->al & SKIPS_SEPARATOR ? " \t:;,=+" : " \t");
    bool has_drive = isalpha((uint8_t)at[0]) && at[1] == ':';
    uint32_t drive = dos_drive_of(dos, at);
    at = dos_fixed_name(has_drive ? at + 2 : at, " \t\r\n:;,=+<>|/\\\"[]", name);
    if (has_drive || !(r->al & KEEPS_DRIVE)) put_byte(machine, es_di(r), has_drive ? (uint8_t)(drive + 1) : 0);
    if (name[0] != ' ' || !(r->al & KEEPS_STEM)) machine_write(machine, far_add(es_di(r), 1), name, STEM_SIZE);
    if (name[STEM_SIZE] != ' ' || !(r->al & KEEPS_EXTENSION))
        machine_write(machine, far_add(es_di(r), 1 + STEM_SIZE), name + STEM_SIZE, FIXED_NAME_SIZE - STEM_SIZE);
    r->si += (uint16_t)(at - text);
    r->al = dos_check_drive(dos, drive) ? 0xFF : memchr(name, '?', sizeof name) != NULL;
    return STEP_DONE;
}

const DosRow dos_name_functions[] = {
    {0x0E, use_current_drive},
    {0x0F, change_by_control_block},
    {0x10, change_by_control_block},
    {0x11, find_by_control_block},
    {0x12, find_by_control_block},
    {0x13, change_by_control_block},
    {0x16, change_by_control_block},
    {0x17, change_by_control_block},
    {0x19, use_current_drive},
    {0x1A, use_transfer_area},
    {0x1B, get_disk_space},
    {0x1C, get_disk_space},
    {0x1F, lack_disk_details},
    {0x29, parse_name},
    {0x2F, use_transfer_area},
    {0x32, lack_disk_details},
    {0x36, get_disk_space},
    {0x39, use_name},
    {0x3A, use_name},
    {0x3B, use_name},
    {0x41, use_name},
    {0x43, use_attributes},
    {0x47, get_current_folder},
    {0x4E, find_file},
    {0x4F, find_file},
    {0x56, use_name},
    {0x60, get_true_name},
    {0x69, lack_disk_details},
    {0},
};
