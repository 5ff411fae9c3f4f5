// Expanded memory's pages. A mapped page is copied into the frame, and back when it is unmapped or asked for.
#include "pc/ems_pages.h"

#include "base/bounds.h"

void ems_stop(Machine *machine) {
    Ems *ems = machine->ems;
    if (!ems) return;
    for (uint32_t i = 0; ems->handles && i < HANDLES; i++) free(ems->handles[i].bytes);
    free(ems->handles);
    free(ems);
    machine->ems = NULL;
}

EmsHandle *ems_all_handles(Ems *ems) {
    if (!ems->handles) ems->handles = alloc_zeroed(HANDLES * sizeof(EmsHandle));
    ems->handles[0].is_open = true; // the operating system's
    return ems->handles;
}

EmsHandle *ems_find_handle(Ems *ems, uint32_t number) {
    return number < HANDLES && ems_all_handles(ems)[number].is_open ? &ems->handles[number] : NULL;
}

uint8_t *ems_page_of(Ems *ems, Mapping mapping) {
    const EmsHandle *handle = ems_find_handle(ems, mapping.handle);
    return handle && mapping.page < handle->pages ? handle->bytes + (size_t)mapping.page * EMS_PAGE_SIZE : NULL;
}

static uint8_t *slot_bytes(const Machine *machine, uint32_t slot) {
    return machine_segment(machine, EMS_FRAME_SEGMENT + slot * SLOT_SPAN);
}

// Makes a mapped page and its slots agree. Where it is in several, each may have changed other bytes of it.
static void write_back(Machine *machine, Mapping mapping) {
    uint8_t *page = ems_page_of(machine->ems, mapping), *copies[SLOTS];
    uint32_t count = 0;
    for (uint32_t slot = 0; page && slot < SLOTS; slot++)
        if (memcmp(&machine->ems->map.slots[slot], &mapping, sizeof mapping) == 0)
            copies[count++] = slot_bytes(machine, slot);
    for (uint32_t other = 1; other < count; other++)
        for (uint32_t i = 0; i < EMS_PAGE_SIZE; i++)
            if (copies[other][i] != page[i]) copies[0][i] = copies[other][i];
    if (count) memcpy(page, copies[0], EMS_PAGE_SIZE);
    for (uint32_t other = 1; other < count; other++) memcpy(copies[other], page, EMS_PAGE_SIZE);
}

static void write_back_handle(Machine *machine, uint32_t handle) {
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        if (machine->ems->map.slots[slot].handle == handle) write_back(machine, machine->ems->map.slots[slot]);
}

void ems_fill_slot(Machine *machine, uint32_t slot) {
    const uint8_t *page = ems_page_of(machine->ems, machine->ems->map.slots[slot]);
    if (page)
        memcpy(slot_bytes(machine, slot), page, EMS_PAGE_SIZE);
    else
        machine->ems->map.slots[slot].page = NO_PAGE;
}

void ems_put_in_slot(Machine *machine, uint32_t slot, Mapping mapping) {
    Mapping *held = &machine->ems->map.slots[slot];
    if (memcmp(held, &mapping, sizeof mapping) == 0) return;
    write_back(machine, *held);
    write_back(machine, mapping);
    *held = mapping;
    ems_fill_slot(machine, slot);
}

int ems_map_page(Machine *machine, uint32_t slot, Mapping mapping) {
    if (!ems_find_handle(machine->ems, mapping.handle)) return EMS_NO_SUCH_HANDLE;
    if (slot >= SLOTS) return EMS_NO_SUCH_SLOT;
    if (mapping.page != NO_PAGE && !ems_page_of(machine->ems, mapping)) return EMS_NO_SUCH_PAGE;
    ems_put_in_slot(machine, slot, mapping);
    return EMS_OK;
}

void ems_set_map(Machine *machine, PageMap map) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) ems_put_in_slot(machine, slot, map.slots[slot]);
}

int ems_resize(Ems *ems, EmsHandle *handle, uint32_t pages) {
    if (pages > TOTAL_PAGES) return EMS_MORE_THAN_EXISTS;
    if (ems->used_pages - handle->pages + pages > TOTAL_PAGES) return EMS_MORE_THAN_IS_FREE;
    uint8_t *bytes = pages ? alloc_zeroed((size_t)pages * EMS_PAGE_SIZE) : NULL;
    if (pages && handle->pages) memcpy(bytes, handle->bytes, (size_t)least(pages, handle->pages) * EMS_PAGE_SIZE);
    free(handle->bytes);
    ems->used_pages += pages - handle->pages;
    handle->bytes = bytes;
    handle->pages = pages;
    for (Mapping *held = ems->map.slots; held < ems->map.slots + SLOTS; held++)
        if (held->handle == handle - ems->handles && held->page >= pages) held->page = NO_PAGE;
    return EMS_OK;
}

int ems_allocate(Machine *machine, uint32_t pages, uint32_t *handle) {
    EmsHandle *handles = ems_all_handles(machine->ems);
    for (*handle = 1; *handle < HANDLES; ++*handle) {
        if (handles[*handle].is_open) continue;
        int status = ems_resize(machine->ems, &handles[*handle], pages);
        handles[*handle].is_open = status == EMS_OK;
        return status;
    }
    return EMS_OUT_OF_HANDLES;
}

int ems_release(Machine *machine, uint32_t number) {
    EmsHandle *handle = ems_find_handle(machine->ems, number);
    if (!handle) return EMS_NO_SUCH_HANDLE;
    if (handle->has_saved_map) return EMS_HAS_SAVED_MAP;
    ems_resize(machine->ems, handle, 0);
    *handle = (EmsHandle){0};
    return EMS_OK;
}

uint8_t *ems_bytes(Machine *machine, uint32_t number, uint32_t offset, uint32_t size) {
    const EmsHandle *handle = ems_find_handle(machine->ems, number);
    if (!handle || !handle->pages || (uint64_t)offset + size > (uint64_t)handle->pages * EMS_PAGE_SIZE) return NULL;
    write_back_handle(machine, number);
    return handle->bytes + offset;
}
