// INT 21h's functions that use a file control block as a name: parsing, searching, erasing and renaming.
#include <ctype.h>
#include <stdio.h>

#include "dos/control_block.h"

enum { EXTENDED_MARK = 0xFF, EXTENSION_SIZE = 7 };

BlockRequest control_block_read(const Machine *machine) {
    BlockRequest request = {.address = ds_dx(&machine->registers)};
    request.is_extended = byte_at(machine, request.address) == EXTENDED_MARK;
    if (request.is_extended) {
        request.attributes = byte_at(machine, far_add(request.address, EXTENSION_SIZE - 1));
        request.address = far_add(request.address, EXTENSION_SIZE);
    }
    machine_read(machine, request.address, &request.block, sizeof request.block);
    request.drive = dos_numbered_drive(machine->dos, request.block.drive);
    return request;
}

static int length_without_blanks(const char *field, int size) {
    while (size && field[size - 1] == ' ') size--;
    return size;
}

const char *control_block_path(uint32_t drive, const char name[FIXED_NAME_SIZE], char path[BLOCK_PATH_SIZE]) {
    const char *extension = name + STEM_SIZE;
    int extension_length = length_without_blanks(extension, FIXED_NAME_SIZE - STEM_SIZE);
    (void)snprintf(path, BLOCK_PATH_SIZE, "%c:%.*s%s%.*s", (char)('A' + drive), length_without_blanks(name, STEM_SIZE),
                   name, extension_length ? "." : "", extension_length, extension);
    return path;
}

static Step parse_name(Machine *machine, Dos *dos, Registers *r) {
    enum { SKIPS_SEPARATOR = 1, KEEPS_DRIVE = 2, KEEPS_STEM = 4, KEEPS_EXTENSION = 8 };
    char text[DOS_NAME_SIZE], name[FIXED_NAME_SIZE];
    const char *at = dos_read_name(machine, ds_si(r), text);
    at += strspn(at, r->al & SKIPS_SEPARATOR ? " \t:;,=+" : " \t");
    bool has_drive = dos_has_drive(at);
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

// Goes on with the request's search, or starts it. Returns false if no more names match.
static bool find_match(Dos *dos, BlockRequest *request, bool is_first, Finding *finding) {
    ControlBlock *block = &request->block;
    *finding = (Finding){.drive = (uint8_t)request->drive, .wanted = request->attributes, .search = block->search};
    if (dos_check_drive(dos, request->drive)) return false;
    if (is_first)
        dos_find_first(dos, (char[]){(char)('A' + request->drive), ':', '*', '.', '*', 0}, finding->wanted, finding);
    for (size_t i = 0; i < FIXED_NAME_SIZE; i++) finding->pattern[i] = (char)toupper((uint8_t)block->name[i]);
    finding->next = is_first ? 0 : block->next;
    if (dos_find_next(dos, finding)) return false;
    block->next = finding->next;
    block->search = finding->search;
    return true;
}

// A drive, and then an entry as it would lie on the disk.
typedef struct __attribute__((packed)) {
    uint8_t drive;
    char name[FIXED_NAME_SIZE];
    uint8_t attributes, reserved[10];
    uint32_t stamp;
    uint16_t cluster;
    uint32_t size;
} BlockFinding;

// Programs use this to look for a label, and to list a folder.
static Step find_file(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    Finding finding;
    r->al = find_match(dos, &request, r->ah == 0x11, &finding) ? 0 : BLOCK_FAILURE;
    if (r->al) return STEP_DONE;
    machine_write(machine, request.address, &request.block,
                  offsetof(ControlBlock, search) + sizeof request.block.search);
    BlockFinding entry = {
        .drive = finding.drive + 1, .attributes = finding.attributes, .stamp = finding.stamp, .size = finding.size};
    dos_fixed_name(finding.name, "", entry.name);
    memcpy(entry.name, "..", strspn(finding.name, "."));
    uint8_t extension[EXTENSION_SIZE] = {EXTENDED_MARK, [EXTENSION_SIZE - 1] = request.attributes};
    uint32_t skipped = request.is_extended ? EXTENSION_SIZE : 0;
    machine_write(machine, dos->settings.transfer_area, extension, skipped);
    machine_write(machine, far_add(dos->settings.transfer_area, skipped), &entry, sizeof entry);
    return STEP_DONE;
}

typedef struct {
    char fixed[FIXED_NAME_SIZE];
} Match;
typedef ARRAY(Match) Matches;

// All are found before any is changed, so that a new name cannot match again. No drive has a label.
static Matches find_all(Dos *dos, BlockRequest request) {
    Matches matches = {0};
    Finding finding;
    if (request.attributes & ATTRIBUTE_VOLUME) return matches;
    for (bool is_first = true; find_match(dos, &request, is_first, &finding); is_first = false) {
        Match match;
        dos_fixed_name(finding.name, "", match.fixed);
        if (*finding.name != '.') ARRAY_PUSH(matches, match);
    }
    return matches;
}

// It succeeds if any file goes.
static Step erase_files(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    Matches matches = find_all(dos, request);
    char path[BLOCK_PATH_SIZE];
    r->al = BLOCK_FAILURE;
    ARRAY_EACH (match, matches)
        if (dos_erase(dos, control_block_path(request.drive, match->fixed, path)) == 0) r->al = 0;
    ARRAY_FREE(matches);
    return STEP_DONE;
}

// A ? in the new name keeps the old character. It stops at the first failure.
static Step rename_files(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    Matches matches = find_all(dos, request);
    bool has_failed = matches.count == 0;
    for (uint32_t i = 0; i < matches.count && !has_failed; i++) {
        char *name = matches.items[i].fixed, old_path[BLOCK_PATH_SIZE], new_path[BLOCK_PATH_SIZE];
        control_block_path(request.drive, name, old_path);
        for (size_t at = 0; at < FIXED_NAME_SIZE; at++)
            if (request.block.new_name[at] != '?') name[at] = request.block.new_name[at];
        has_failed = dos_rename(dos, old_path, control_block_path(request.drive, name, new_path)) != 0;
    }
    r->al = has_failed ? BLOCK_FAILURE : 0;
    ARRAY_FREE(matches);
    return STEP_DONE;
}

const DosRow dos_control_block_functions[] = {
    {0x11, find_file}, {0x12, find_file}, {0x13, erase_files}, {0x17, rename_files}, {0x29, parse_name}, {0},
};
