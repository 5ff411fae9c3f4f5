// The functions of INT 67h.
#include "pc/ems_pages.h"
#include "pc/pc.h"

static int allocate(Machine *machine) {
    uint32_t handle;
    int status = ems_allocate(machine, machine->registers.bx, &handle);
    if (status == EMS_OK) machine->registers.dx = (uint16_t)handle;
    return status;
}

// Lists each open handle with its pages or its name, and returns how many there are.
typedef enum { LIST_NOTHING, LIST_PAGES, LIST_NAMES } Listed;

static uint16_t list_handles(Machine *machine, Listed listed) {
    uint16_t count = 0;
    for (uint32_t number = 0; number < HANDLES; number++) {
        const EmsHandle *handle = ems_find_handle(machine->ems, number);
        if (!handle) continue;
        uint16_t entry[1 + NAME_SIZE / 2] = {(uint16_t)number, (uint16_t)handle->pages};
        if (listed == LIST_NAMES) memcpy(entry + 1, handle->name, NAME_SIZE);
        uint32_t size = listed == LIST_NAMES ? sizeof entry : listed == LIST_PAGES ? 2 * sizeof(uint16_t) : 0;
        machine_write(machine, far_add(es_di(&machine->registers), count++ * size), entry, size);
    }
    return count;
}

static int get_or_set_map(Machine *machine) {
    enum { GET, SET, GET_AND_SET, MEASURE };
    uint8_t action = machine->registers.al;
    PageMap wanted;
    if (action > MEASURE) return EMS_NO_SUCH_SUBFUNCTION;
    machine_read(machine, ds_si(&machine->registers), &wanted, sizeof wanted);
    if (action == GET || action == GET_AND_SET)
        machine_write(machine, es_di(&machine->registers), &machine->ems->map, sizeof(PageMap));
    if (action == SET || action == GET_AND_SET) ems_set_map(machine, wanted);
    if (action == MEASURE) machine->registers.al = sizeof(PageMap);
    return EMS_OK;
}

static uint32_t slot_at(uint32_t segment) {
    return segment % SLOT_SPAN ? SLOTS : (segment - EMS_FRAME_SEGMENT) / SLOT_SPAN;
}

// A partial map is a whole one and a flag for each slot, however few are asked for.
static int get_or_set_partial_map(Machine *machine) {
    enum { GET, SET, MEASURE };
    struct {
        PageMap map;
        uint8_t is_chosen[SLOTS];
    } partial = {.map = machine->ems->map};
    uint16_t list[1 + SLOTS];
    switch (machine->registers.al) {
    case GET:
        machine_read(machine, ds_si(&machine->registers), list, sizeof list);
        if (list[0] > SLOTS) return EMS_BAD_MAP;
        for (uint32_t i = 1; i <= list[0]; i++) {
            if (slot_at(list[i]) >= SLOTS) return EMS_NO_SUCH_SLOT;
            partial.is_chosen[slot_at(list[i])] = true;
        }
        machine_write(machine, es_di(&machine->registers), &partial, sizeof partial);
        return EMS_OK;
    case SET:
        machine_read(machine, ds_si(&machine->registers), &partial, sizeof partial);
        for (uint32_t slot = 0; slot < SLOTS; slot++)
            if (partial.is_chosen[slot]) ems_put_in_slot(machine, slot, partial.map.slots[slot]);
        return EMS_OK;
    case MEASURE: machine->registers.al = sizeof partial; return EMS_OK;
    default: return EMS_NO_SUCH_SUBFUNCTION;
    }
}

static int map_several(Machine *machine) {
    const Registers *registers = &machine->registers;
    int status = registers->al > 1 ? EMS_NO_SUCH_SUBFUNCTION : EMS_OK;
    for (uint32_t i = 0; status == EMS_OK && i < registers->cx; i++) {
        uint16_t pair[2]; // the page, and its slot's number or segment
        machine_read(machine, far_add(ds_si(&machine->registers), i * sizeof pair), pair, sizeof pair);
        status = ems_map_page(machine, registers->al ? slot_at(pair[1]) : pair[1], (Mapping){registers->dx, pair[0]});
    }
    return status;
}

// Reads a name at DS:SI. Returns the handle that has it, or HANDLES.
static uint16_t find_named(Machine *machine, uint8_t name[NAME_SIZE]) {
    machine_read(machine, ds_si(&machine->registers), name, NAME_SIZE);
    if (memcmp(name, (uint8_t[NAME_SIZE]){0}, NAME_SIZE) == 0) return HANDLES;
    uint16_t number = 0;
    while (number < HANDLES && memcmp(ems_all_handles(machine->ems)[number].name, name, NAME_SIZE) != 0) number++;
    return number;
}

static int get_or_set_name(Machine *machine, EmsHandle *handle) {
    uint8_t name[NAME_SIZE];
    if (machine->registers.al > 1) return EMS_NO_SUCH_SUBFUNCTION;
    if (machine->registers.al == 0) {
        machine_write(machine, es_di(&machine->registers), handle->name, NAME_SIZE);
        return EMS_OK;
    }
    uint16_t owner = find_named(machine, name);
    if (owner != HANDLES && owner != machine->registers.dx) return EMS_NAME_IS_TAKEN;
    memcpy(handle->name, name, NAME_SIZE);
    return EMS_OK;
}

static int consult_directory(Machine *machine) {
    Registers *registers = &machine->registers;
    uint8_t name[NAME_SIZE];
    uint16_t owner = find_named(machine, name);
    switch (registers->al) {
    case 0: registers->al = (uint8_t)list_handles(machine, LIST_NAMES); return EMS_OK;
    case 1:
        if (owner == HANDLES) return EMS_NO_SUCH_NAME;
        registers->dx = owner;
        return EMS_OK;
    case 2: registers->bx = HANDLES; return EMS_OK;
    default: return EMS_NO_SUCH_SUBFUNCTION;
    }
}

typedef struct __attribute__((packed)) {
    uint8_t is_expanded;
    uint16_t handle, offset, page_or_segment;
} Region;

static int locate(Machine *machine, Region region, uint32_t size, uint8_t **bytes) {
    if (region.is_expanded > 1) return EMS_BAD_MEMORY_TYPE;
    if (!region.is_expanded) {
        Far start = far_make(region.page_or_segment, region.offset);
        *bytes = machine_at(machine, start);
        return machine_linear(machine, start) + size > FIRST_MEGABYTE ? EMS_BEYOND_MEGABYTE : EMS_OK;
    }
    if (!ems_find_handle(machine->ems, region.handle)) return EMS_NO_SUCH_HANDLE;
    if (!ems_page_of(machine->ems, (Mapping){region.handle, region.page_or_segment})) return EMS_NO_SUCH_PAGE;
    if (region.offset >= EMS_PAGE_SIZE) return EMS_BAD_OFFSET;
    *bytes = ems_bytes(machine, region.handle, (uint32_t)region.page_or_segment * EMS_PAGE_SIZE + region.offset, size);
    return *bytes ? EMS_OK : EMS_BEYOND_PAGES;
}

static void refill_slots_of(Machine *machine, Region region) {
    for (uint32_t slot = 0; region.is_expanded && slot < SLOTS; slot++)
        if (machine->ems->map.slots[slot].handle == region.handle) ems_fill_slot(machine, slot);
}

static int move_or_exchange(Machine *machine) {
    struct __attribute__((packed)) {
        uint32_t size;
        Region from, to;
    } order;
    machine_read(machine, ds_si(&machine->registers), &order, sizeof order);
    if (machine->registers.al > 1) return EMS_NO_SUCH_SUBFUNCTION;
    if (order.size > FIRST_MEGABYTE) return EMS_TOO_LONG;
    uint8_t *from, *to;
    int status = locate(machine, order.from, order.size, &from);
    if (status == EMS_OK) status = locate(machine, order.to, order.size, &to);
    if (status != EMS_OK) return status;
    bool overlaps = (uintptr_t)from < (uintptr_t)to + order.size && (uintptr_t)to < (uintptr_t)from + order.size;
    if (machine->registers.al == 0) {
        memmove(to, from, order.size);
    } else {
        if (overlaps) return EMS_OVERLAP;
        for (uint32_t i = 0; i < order.size; i++) {
            uint8_t byte = from[i];
            from[i] = to[i];
            to[i] = byte;
        }
        refill_slots_of(machine, order.from);
    }
    refill_slots_of(machine, order.to);
    return overlaps ? EMS_MOVED_OVER_SOURCE : EMS_OK;
}

static int list_slots(Machine *machine) {
    if (machine->registers.al > 1) return EMS_NO_SUCH_SUBFUNCTION;
    for (uint16_t slot = 0; machine->registers.al == 0 && slot < SLOTS; slot++) {
        const uint16_t entry[] = {(uint16_t)(EMS_FRAME_SEGMENT + slot * SLOT_SPAN), slot};
        machine_write(machine, far_add(es_di(&machine->registers), slot * sizeof entry), entry, sizeof entry);
    }
    machine->registers.cx = SLOTS;
    return EMS_OK;
}

static int count_pages(Machine *machine) {
    machine->registers.bx = (uint16_t)(TOTAL_PAGES - machine->ems->used_pages);
    machine->registers.dx = TOTAL_PAGES;
    return EMS_OK;
}

static int describe_hardware(Machine *machine) {
    static const uint16_t facts[] = {SLOT_SPAN, 0, sizeof(PageMap), 0, 0}; // no register sets, for mapping or for DMA
    if (machine->registers.al) return machine->registers.al == 1 ? count_pages(machine) : EMS_NO_SUCH_SUBFUNCTION;
    machine_write(machine, es_di(&machine->registers), facts, sizeof facts);
    return EMS_OK;
}

static int serve_handle(Machine *machine) {
    Registers *registers = &machine->registers;
    EmsHandle *handle = ems_find_handle(machine->ems, registers->dx);
    if (!handle) return EMS_NO_SUCH_HANDLE;
    int status = EMS_OK;
    switch (registers->ah) {
    case 0x47:
        if (handle->has_saved_map) return EMS_SAVED_ALREADY;
        handle->saved = machine->ems->map;
        handle->has_saved_map = true;
        return EMS_OK;
    case 0x48:
        if (!handle->has_saved_map) return EMS_NOT_SAVED;
        ems_set_map(machine, handle->saved);
        handle->has_saved_map = false;
        return EMS_OK;
    case 0x53: return get_or_set_name(machine, handle);
    case 0x51: status = ems_resize(machine->ems, handle, registers->bx); break;
    default: break;
    }
    registers->bx = (uint16_t)handle->pages;
    return status;
}

static int serve(Machine *machine) {
    Registers *registers = &machine->registers;
    switch (registers->ah) {
    case 0x40: return EMS_OK;
    case 0x41: registers->bx = EMS_FRAME_SEGMENT; return EMS_OK;
    case 0x42: return count_pages(machine);
    case 0x43: return registers->bx ? allocate(machine) : EMS_ZERO_PAGES;
    case 0x44: return ems_map_page(machine, registers->al, (Mapping){registers->dx, registers->bx});
    case 0x45: return ems_release(machine, registers->dx);
    case 0x46: registers->al = VERSION; return EMS_OK;
    case 0x47:
    case 0x48:
    case 0x4C:
    case 0x51:
    case 0x53: return serve_handle(machine);
    case 0x4B: registers->bx = list_handles(machine, LIST_NOTHING); return EMS_OK;
    case 0x4D: registers->bx = list_handles(machine, LIST_PAGES); return EMS_OK;
    case 0x4E: return get_or_set_map(machine);
    case 0x4F: return get_or_set_partial_map(machine);
    case 0x50: return map_several(machine);
    case 0x54: return consult_directory(machine);
    case 0x57: return move_or_exchange(machine);
    case 0x58: return list_slots(machine);
    case 0x59: return describe_hardware(machine);
    case 0x5A: return allocate(machine);
    default: return EMS_NO_SUCH_FUNCTION;
    }
}

static Step serve_interrupt(Machine *machine) {
    if (machine->cache.top) return STEP_DECLINED;
    int status = serve(machine);
    machine->registers.ah = (uint8_t)status;
    return STEP_DONE;
}

void ems_start(Machine *machine) {
    machine->ems = alloc_zeroed(sizeof(Ems));
    for (uint32_t slot = 0; slot < SLOTS; slot++) machine->ems->map.slots[slot].page = NO_PAGE;
    pc_attach(machine, EMS_VECTOR, serve_interrupt);
    // Programs open the name, or look for it where a device driver's header has it in the segment of the vector.
    enum { NAME_OFFSET = 10 };
    Far vector = pc_vector(machine, EMS_VECTOR);
    memcpy(machine_segment(machine, far_segment(vector)) + NAME_OFFSET, EMS_DRIVER_NAME, NAME_SIZE);
}
