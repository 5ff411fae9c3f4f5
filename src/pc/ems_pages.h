// The expanded memory driver's handles and mappings. An int result is a status code.
#ifndef MPA_PC_EMS_PAGES_H
#define MPA_PC_EMS_PAGES_H

#include "pc/ems.h"

enum { TOTAL_PAGES = 1024, HANDLES = 255, SLOTS = 4, NAME_SIZE = 8, NO_PAGE = 0xFFFF, VERSION = 0x40 };
enum { SLOT_SPAN = EMS_PAGE_SIZE >> REAL_MODE_SHIFT, FIRST_MEGABYTE = 1 << 20 };

enum {
    EMS_OK = 0,
    EMS_NO_SUCH_HANDLE = 0x83,
    EMS_NO_SUCH_FUNCTION = 0x84,
    EMS_OUT_OF_HANDLES = 0x85,
    EMS_HAS_SAVED_MAP = 0x86,
    EMS_MORE_THAN_EXISTS = 0x87,
    EMS_MORE_THAN_IS_FREE = 0x88,
    EMS_ZERO_PAGES = 0x89,
    EMS_NO_SUCH_PAGE = 0x8A,
    EMS_NO_SUCH_SLOT = 0x8B,
    EMS_SAVED_ALREADY = 0x8D,
    EMS_NOT_SAVED = 0x8E,
    EMS_NO_SUCH_SUBFUNCTION = 0x8F,
    EMS_MOVED_OVER_SOURCE = 0x92,
    EMS_BEYOND_PAGES = 0x93,
    EMS_BAD_OFFSET = 0x95,
    EMS_TOO_LONG = 0x96,
    EMS_OVERLAP = 0x97,
    EMS_BAD_MEMORY_TYPE = 0x98,
    EMS_NO_SUCH_NAME = 0xA0,
    EMS_NAME_IS_TAKEN = 0xA1,
    EMS_BEYOND_MEGABYTE = 0xA2,
    EMS_BAD_MAP = 0xA3
};

typedef struct {
    uint16_t handle, page; // NO_PAGE if the slot is empty
} Mapping;

typedef struct {
    Mapping slots[SLOTS];
} PageMap;

typedef struct {
    bool is_open, has_saved_map;
    uint32_t pages;
    uint8_t *bytes;
    PageMap saved;
    uint8_t name[NAME_SIZE];
} EmsHandle;

typedef struct Ems {
    EmsHandle *handles; // NULL until the first use
    uint32_t used_pages;
    PageMap map;
} Ems;

EmsHandle *ems_all_handles(Ems *ems);
EmsHandle *ems_find_handle(Ems *ems, uint32_t number); // NULL unless it is open
uint8_t *ems_page_of(Ems *ems, Mapping mapping);       // NULL if there is no such page
void ems_fill_slot(Machine *machine, uint32_t slot);
void ems_put_in_slot(Machine *machine, uint32_t slot, Mapping mapping);
int ems_map_page(Machine *machine, uint32_t slot, Mapping mapping);
void ems_set_map(Machine *machine, PageMap map);
int ems_resize(Ems *ems, EmsHandle *handle, uint32_t pages);

#endif
