// INT 21h's functions for drives, folders, and files that are not open.

#include "base/bounds.h"
#include "dos/catalogue.h"
#include "dos/functions.h"

enum { SECTOR_SIZE = 512, CLUSTER_SECTORS = 64, MOST_CLUSTERS = 0xFFFF };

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

const DosRow dos_name_functions[] = {
    {0x0E, use_current_drive}, {0x19, use_current_drive}, {0x1A, use_transfer_area},
    {0x1B, get_disk_space},    {0x1C, get_disk_space},    {0x1F, lack_disk_details},
    {0x2F, use_transfer_area}, {0x32, lack_disk_details}, {0x36, get_disk_space},
    {0x39, use_name},          {0x3A, use_name},          {0x3B, use_name},
    {0x41, use_name},          {0x43, use_attributes},    {0x47, get_current_folder},
    {0x4E, find_file},         {0x4F, find_file},         {0x56, use_name},
    {0x60, get_true_name},     {0x69, lack_disk_details}, {0},
};
