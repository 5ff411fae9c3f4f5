// INT 21h's functions for memory, which work on the chain of blocks that a program can see, and for DOS's own data.
#include "dos/boot.h"
#include "dos/functions.h"

enum { FIRST_FIT, BEST_FIT, LAST_FIT };

static uint32_t block_end(Machine *machine, uint32_t segment) {
    return segment + 1 + block_at(machine, segment)->size;
}

static bool is_sound(Machine *machine, uint32_t segment) {
    uint8_t mark = block_at(machine, segment)->mark;
    uint32_t end = block_end(machine, segment), memory_end = image_memory_end(machine->image);
    return (mark == BLOCK_LAST && end <= memory_end) || (mark == BLOCK_INNER && end < memory_end);
}

uint32_t dos_last_block(Machine *machine) {
    for (uint32_t segment = FIRST_BLOCK_SEGMENT; is_sound(machine, segment); segment = block_end(machine, segment))
        if (block_at(machine, segment)->mark == BLOCK_LAST) return segment;
    return 0;
}

static void absorb_free_followers(Machine *machine, uint32_t segment) {
    for (MemoryBlock *block = block_at(machine, segment); block->mark == BLOCK_INNER;) {
        uint32_t next = block_end(machine, segment);
        if (!is_sound(machine, next) || block_at(machine, next)->owner) return;
        block->mark = block_at(machine, next)->mark;
        block->size += block_at(machine, next)->size + 1;
    }
}

// Leaves `size` paragraphs in a block, and makes the rest a free one.
static void split(Machine *machine, uint32_t segment, uint16_t size) {
    MemoryBlock *block = block_at(machine, segment);
    if (block->size == size) return;
    *block_at(machine, segment + 1 + size) = (MemoryBlock){block->mark, 0, (uint16_t)(block->size - size - 1)};
    block->mark = BLOCK_INNER;
    block->size = size;
}

static Step allocate(Machine *machine, Dos *dos, Registers *r) {
    uint32_t fit = dos->settings.strategy & 3, chosen = 0;
    uint16_t largest = 0;
    for (uint32_t segment = FIRST_BLOCK_SEGMENT;; segment = block_end(machine, segment)) {
        if (!is_sound(machine, segment)) return dos_outcome(machine, DOS_MEMORY_DAMAGED);
        const MemoryBlock *block = block_at(machine, segment);
        if (!block->owner) {
            absorb_free_followers(machine, segment);
            if (block->size > largest) largest = block->size;
            bool is_better =
                !chosen || fit >= LAST_FIT || (fit == BEST_FIT && block->size < block_at(machine, chosen)->size);
            if (block->size >= r->bx && is_better) chosen = segment;
        }
        if (block->mark == BLOCK_LAST) break;
    }
    if (!chosen) {
        r->bx = largest;
        return dos_outcome(machine, DOS_NO_MEMORY);
    }
    uint16_t spare = block_at(machine, chosen)->size - r->bx;
    bool takes_top = fit >= LAST_FIT && spare;
    split(machine, chosen, takes_top ? spare - 1 : r->bx);
    if (takes_top) chosen += spare;
    block_at(machine, chosen)->owner = PREFIX_SEGMENT;
    r->ax = (uint16_t)(chosen + 1);
    return dos_outcome(machine, 0);
}

static Step release(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    uint16_t segment = r->es - 1;
    if (!is_sound(machine, segment)) return dos_outcome(machine, DOS_INVALID_BLOCK);
    block_at(machine, segment)->owner = 0;
    return dos_outcome(machine, 0);
}

// A block that cannot grow as far as it is asked to grows as far as it can.
static Step resize(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    uint16_t segment = r->es - 1;
    if (!is_sound(machine, segment)) return dos_outcome(machine, DOS_MEMORY_DAMAGED);
    absorb_free_followers(machine, segment);
    bool fits = r->bx <= block_at(machine, segment)->size;
    if (fits) split(machine, segment, r->bx);
    r->bx = block_at(machine, segment)->size;
    return dos_outcome(machine, fits ? 0 : DOS_NO_MEMORY);
}

static Step use_strategy(Machine *machine, Dos *dos, Registers *r) {
    if (r->al > 2) return dos_outcome(machine, DOS_INVALID_FUNCTION); // there is no upper memory to link
    if (r->al == 1) dos->settings.strategy = r->bx;
    r->ax = r->al == 2 ? 0 : dos->settings.strategy;
    return dos_outcome(machine, 0);
}

// There is only ever one PSP, which resident programs set again before they use files.
static Step use_prefix(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    if (r->ah == 0x50 && r->bx != PREFIX_SEGMENT) return pc_refuse(machine, DOS_VECTOR);
    r->bx = PREFIX_SEGMENT;
    return STEP_DONE;
}

static Step get_busy_flag(Machine *machine, Dos *dos, Registers *r) {
    (void)machine, (void)dos;
    r->es = DOS_DATA_SEGMENT;
    r->bx = DATA_BUSY_FLAG;
    return STEP_DONE;
}

// A chain of drive parameter blocks, with C: alone. Programs that walk it look for its end only after the first.
static Far describe_drive(Machine *machine) {
    enum { SECTOR_SIZE = 0x02, TABLE_COUNT = 0x08, MEDIA = 0x17, NEXT = 0x19 };
    Far address = far_make(ROM_SEGMENT, 0x20); // DOS's own segment is full; the name of EMS's driver lies below
    uint8_t *block = machine_at(machine, address);
    block[0] = DOS_DRIVE_C;
    store_u16(block + SECTOR_SIZE, 512);
    block[TABLE_COUNT] = 2;
    block[MEDIA] = 0xF8;
    store_s32(block + NEXT, -1);
    return address;
}

// It has the first block of memory, and a chain of devices that is only NUL. Its other lists are empty.
static Step get_list_of_lists(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    enum { LIST_POINTERS = 0x1E, LAST_DRIVE = 0x21, NULL_DEVICE = 0x22 };
    static const uint8_t null_device[] = "\xFF\xFF\xFF\xFF\x04\x80\0\0\0\0NUL     ";
    r->es = DOS_DATA_SEGMENT;
    r->bx = DATA_LIST_OF_LISTS;
    uint8_t *list = machine_at(machine, far_make(r->es, r->bx));
    store_u16(list - 2, FIRST_BLOCK_SEGMENT);
    memset(list, 0xFF, LIST_POINTERS);
    store_s32(list, (int32_t)describe_drive(machine));
    list[LAST_DRIVE] = DOS_DRIVE_COUNT;
    memcpy(list + NULL_DEVICE, null_device, sizeof null_device - 1);
    return STEP_DONE;
}

const DosRow dos_memory_functions[] = {
    {0x34, get_busy_flag}, {0x48, allocate},          {0x49, release},      {0x4A, resize},     {0x50, use_prefix},
    {0x51, use_prefix},    {0x52, get_list_of_lists}, {0x58, use_strategy}, {0x62, use_prefix}, {0},
};
