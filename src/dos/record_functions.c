// INT 21h's functions that open a file control block, and move records between it and the transfer area.
//
// Programs seldom close such a block. So it keeps only a path, and each transfer opens the file anew.
#include "base/bounds.h"
#include "dos/control_block.h"

enum { USUAL_RECORD_SIZE = 128, GROUP_RECORDS = 128, LONGEST_SMALL_RECORD = 63 };
enum { ALL_MOVED, AT_END, AREA_WRAPS, LAST_IS_PARTIAL }; // in AL

// Returns the place in Dos.record_files of a name that has been opened. ChDir must not change what it means.
static uint32_t remember_file(Dos *dos, const char *name) {
    Buffer found = {0};
    bool is_file = dos_kind_of_name(name) == HANDLE_FILE && dos_find(dos, name, FIND_TO_USE, &found) == 0;
    char *path = is_file ? host_true_path(buffer_text(&found)) : alloc_string(name);
    buffer_free(&found);
    uint32_t place = 0;
    while (place < dos->record_files.count && strcmp(dos->record_files.items[place], path) != 0) place++;
    if (place == dos->record_files.count) ARRAY_PUSH(dos->record_files, alloc_string(path));
    free(path);
    return place + 1;
}

// NULL unless the block has been opened.
static const char *path_of(const Dos *dos, const ControlBlock *block) {
    return block->file - 1 < dos->record_files.count ? dos->record_files.items[block->file - 1] : NULL;
}

// Notes the size and the time of a file, and closes it. Returns false if what was written is lost.
static bool finish_with(Dos *dos, uint32_t handle, ControlBlock *block) {
    int64_t position, size = 0;
    uint32_t stamp = 0;
    dos_measure(dos, handle, &position, &size);
    dos_get_time(dos, handle, &stamp);
    block->size = (uint32_t)size;
    block->date = (uint16_t)(stamp >> 16);
    block->time = (uint16_t)stamp;
    return dos_close(dos, handle) == 0;
}

// Returns false if there is no such file, or if it is a label that is wanted.
static bool open_by_name(Dos *dos, BlockRequest *request, bool creates) {
    if ((request->attributes & ATTRIBUTE_VOLUME) || dos_check_drive(dos, request->drive)) return false;
    char name[BLOCK_PATH_SIZE];
    control_block_path(request->drive, request->block.name, name);
    uint32_t handle;
    if (creates ? dos_create(dos, name, &handle) : dos_open(dos, name, STREAM_READ, &handle)) return false;
    request->block.file = remember_file(dos, name);
    return finish_with(dos, handle, &request->block);
}

static Step open_file(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    r->al = open_by_name(dos, &request, r->ah == 0x16) ? 0 : BLOCK_FAILURE;
    request.block.drive = (uint8_t)(request.drive + 1);
    request.block.group = 0;
    request.block.record_size = USUAL_RECORD_SIZE;
    if (!r->al) machine_write(machine, request.address, &request.block, offsetof(ControlBlock, record));
    return STEP_DONE;
}

static Step close_file(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    r->al = path_of(dos, &request.block) ? 0 : BLOCK_FAILURE;
    return STEP_DONE;
}

static uint32_t record_size(const ControlBlock *block) {
    return block->record_size ? block->record_size : USUAL_RECORD_SIZE;
}

static uint32_t current_record(const ControlBlock *block) {
    return block->group * (uint32_t)GROUP_RECORDS + block->record;
}

// Only small records use the last byte of the random record's number.
static uint32_t random_record_bytes(const ControlBlock *block) {
    return record_size(block) <= LONGEST_SMALL_RECORD ? 4 : 3;
}

static void set_random_record(Machine *machine, const BlockRequest *request, uint32_t number) {
    Far field = far_add(request->address, offsetof(ControlBlock, random_record));
    machine_write(machine, field, &number, random_record_bytes(&request->block));
}

static Step measure_file(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    uint32_t size = record_size(&request.block);
    r->al = open_by_name(dos, &request, false) ? 0 : BLOCK_FAILURE;
    if (!r->al) set_random_record(machine, &request, (uint32_t)(((uint64_t)request.block.size + size - 1) / size));
    return STEP_DONE;
}

static Step note_current_record(Machine *machine, Dos *dos, Registers *r) {
    (void)dos, (void)r;
    BlockRequest request = control_block_read(machine);
    set_random_record(machine, &request, current_record(&request.block));
    return STEP_DONE;
}

// Moves `*count` records from number `first` on, and leaves there how many it has moved. Writing none ends the file.
static uint8_t move_records(Machine *machine, ControlBlock *block, bool writes, uint32_t first, uint32_t *count) {
    Dos *dos = machine->dos;
    Far area = dos->settings.transfer_area;
    uint32_t size = record_size(block), wanted = *count, handle, done = 0;
    uint32_t total = size * (uint32_t)least(wanted, (SEGMENT_SIZE - far_offset(area)) / size);
    const char *path = path_of(dos, block);
    *count = 0;
    if (wanted && !total) return AREA_WRAPS;
    if (!path || dos_open(dos, path, writes ? STREAM_WRITE : STREAM_READ, &handle)) return AT_END;
    uint8_t *bytes = alloc_zeroed(total + 1);
    dos_seek(dos, handle, (uint32_t)(first * size));
    if (writes) {
        machine_read(machine, area, bytes, total);
        if ((total ? dos_write(dos, handle, bytes, total) : dos_truncate(dos, handle)) == 0) done = total;
    } else {
        dos_read(dos, handle, bytes, total, &done);
    }
    if (finish_with(dos, handle, block)) *count = (done + size - 1) / size;
    if (!writes) machine_write(machine, area, bytes, *count * size);
    free(bytes);
    if (done % size) return LAST_IS_PARTIAL;
    return *count * size < total ? AT_END : *count < wanted ? AREA_WRAPS : ALL_MOVED;
}

// 14h and 15h go on from the current record. 21h and 22h go to the random one and stay there. 27h and 28h move CX
// records from it on, and advance both.
static Step transfer(Machine *machine, Dos *dos, Registers *r) {
    BlockRequest request = control_block_read(machine);
    ControlBlock *block = &request.block;
    bool is_sequential = r->ah <= 0x15, is_several = r->ah >= 0x27,
         writes = r->ah == 0x15 || r->ah == 0x22 || r->ah == 0x28;
    uint32_t number = 0, count = is_several ? r->cx : 1;
    memcpy(&number, &block->random_record, random_record_bytes(block));
    if (is_sequential) number = current_record(block);
    r->al = move_records(machine, block, writes, number, &count);
    if (is_sequential || is_several) number += count;
    block->group = (uint16_t)(number / GROUP_RECORDS);
    block->record = number % GROUP_RECORDS;
    machine_write(machine, request.address, block, offsetof(ControlBlock, random_record));
    if (is_several) {
        r->cx = (uint16_t)count;
        set_random_record(machine, &request, number);
    }
    return dos->output_is_broken ? dos_stop_for_output(machine) : STEP_DONE;
}

const DosRow dos_record_functions[] = {
    {0x0F, open_file},           {0x10, close_file}, {0x14, transfer}, {0x15, transfer},
    {0x16, open_file},           {0x21, transfer},   {0x22, transfer}, {0x23, measure_file},
    {0x24, note_current_record}, {0x27, transfer},   {0x28, transfer}, {0},
};
