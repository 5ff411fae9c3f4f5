// The machine as the core sees it: ports, the VGA's planes, P-code, and the bytes that native code has cached.
#include "base/bounds.h"
#include "gate/state.h"
#include "host/block.h"
#include "machine/planes.h"
#include "system/system.h"

enum {
    PASCAL_FPU_CONTROL = 0x1332, // invalid operations, division by zero and overflow are errors
    MOST_REVEALED = 256
};

const Unit *gate_unit_at(const Machine *machine, uint32_t segment) {
    const Image *image = machine->image;
    for (const Unit *unit = image->units; segment && unit < image->units + image->unit_count; unit++) {
        if (!unit->size) continue; // it has the segment of the next
        const OverlayStub *stub = (const OverlayStub *)machine_segment(machine, unit->segment);
        if ((unit->is_overlaid ? stub->load_segment : unit->segment) == segment) return unit;
    }
    return NULL;
}

bool gate_is_foreign(const Machine *machine, Far address) {
    if (!address || address == CALLBACK_RETURN || pc_is_rom_handler(address)) return true;
    const Unit *unit = gate_unit_at(machine, far_segment(address));
    if (unit) return !unit_has_machine_code_at(unit, far_offset(address), 0);
    return !machine_may_have_code_at(machine, address);
}

static bool is_foreign(void *context, Far address) {
    return gate_is_foreign(((Gate *)context)->machine, address);
}

// A caller's variable that is true loses its marks until the next entry, so that a loop over it is quick.
static bool is_true(void *context, uint32_t linear, uint32_t size) {
    Gate *gate = context;
    const CacheMap *cache = &gate->machine->cache;
    if (linear >= cache->stack && linear + size <= gate->true_top) return true;
    uint32_t room = cache_map_room(cache, linear);
    if (room < size) return false;
    if (linear < gate->stale_start || linear >= gate->stale_end) return true;
    uint32_t end = (uint32_t)least(linear + least(room, MOST_REVEALED), gate->stale_end);
    x86_unmark(&gate->core, linear, end - linear, MARK_STALE);
    gate->revealed_start = gate->revealed_end ? (uint32_t)least(gate->revealed_start, linear) : linear;
    gate->revealed_end = (uint32_t)most(gate->revealed_end, end);
    return true;
}

static uint32_t planes_base(const Machine *machine) {
    return image_segment_base(machine->image, VIDEO_SEGMENT);
}

static uint8_t read_device(void *context, uint32_t linear) {
    const Machine *machine = ((Gate *)context)->machine;
    return planes_load(machine->planes, (uint16_t)(linear - planes_base(machine)));
}

static void write_device(void *context, uint32_t linear, uint8_t value) {
    const Machine *machine = ((Gate *)context)->machine;
    planes_store(machine->planes, (uint16_t)(linear - planes_base(machine)), value);
}

OP void choose_marks(Gate *gate) {
    const CacheMap *cache = &gate->machine->cache;
    x86_heed(&gate->core, (cache->top ? MARK_STALE : 0) | (cache->has_planes ? MARK_DEVICE : 0));
    if (!cache->has_planes || gate->has_marked_planes) return;
    x86_mark(&gate->core, planes_base(gate->machine), SEGMENT_SIZE, MARK_DEVICE);
    gate->has_marked_planes = true;
}

static bool use_port(Gate *gate, BuiltinFunction builtin, uint16_t port, uint8_t value) {
    Machine *machine = gate->machine;
    machine->call.arguments[0].i = port;
    machine->call.arguments[1].i = 1;
    machine->call.arguments[2].i = value;
    gate->port_step = builtin(machine);
    if (gate->port_step != STEP_REMAPPED) return gate->port_step == STEP_DONE;
    machine->is_remapped = true;
    choose_marks(gate);
    return true;
}

static bool read_port(void *context, uint16_t port, uint8_t *value) {
    Gate *gate = context;
    bool goes_on = use_port(gate, builtin_port_in, port, 0);
    *value = (uint8_t)gate->machine->result.i;
    return goes_on;
}

static bool write_port(void *context, uint16_t port, uint8_t value) {
    return use_port(context, builtin_port_out, port, value);
}

Gate *gate_of(Machine *machine) {
    if (LIKELY(machine->gate)) return machine->gate;
    Gate *gate = machine->gate = alloc_zeroed(sizeof *gate);
    gate->machine = machine;
    x86_start(&gate->core, machine->memory, host_block_new(x86_marks_size(machine->shift)), machine->shift,
              (X86Bus){gate, is_foreign, is_true, read_device, write_device, read_port, write_port});
    x86_mark(&gate->core, image_segment_base(machine->image, ROM_SEGMENT), SEGMENT_SIZE, MARK_ROM);
    gate->core.cpu.fpu.control = PASCAL_FPU_CONTROL;
    return gate;
}

void gate_stop(Machine *machine) {
    Gate *gate = machine->gate;
    if (!gate) return;
    for (uint32_t i = 0; gate->surveyed && i < machine->image->routine_count; i++)
        ARRAY_FREE(gate->surveyed[i].survey.notes);
    free(gate->surveyed);
    ARRAY_FREE(gate->excursions);
    ARRAY_FREE(gate->leftovers);
    host_block_free(gate->core.marks, x86_marks_size(machine->shift));
    x86_stop(&gate->core);
    free(gate);
    machine->gate = NULL;
}

void gate_forget_cache(Machine *machine) {
    if (machine->gate) machine->gate->has_marked_globals = false;
}

static void mark_globals(Gate *gate, const CacheMap *cache) {
    x86_unmark(&gate->core, cache->start, cache->stack - cache->start, MARK_STALE);
    for (uint32_t at = cache->start, room; at < cache->stack; at += room ? room : 1) {
        room = cache->data_room[at - cache->start];
        if (!room) x86_mark(&gate->core, at, 1, MARK_STALE);
    }
    gate->has_marked_globals = true;
}

static void change_marks(Gate *gate, int64_t start, int64_t end, bool is_stale) {
    if (start < end)
        (is_stale ? x86_mark : x86_unmark)(&gate->core, (uint32_t)start, (uint32_t)(end - start), MARK_STALE);
}

// Calls mostly come from the same depth as the last did, so only the difference is marked.
static void mark_stack(Gate *gate, uint32_t start, uint32_t end) {
    change_marks(gate, gate->revealed_start, gate->revealed_end, true);
    gate->revealed_start = gate->revealed_end = 0;
    change_marks(gate, gate->stale_start, least(gate->stale_end, start), false);
    change_marks(gate, most(gate->stale_start, end), gate->stale_end, false);
    change_marks(gate, start, least(end, gate->stale_start), true);
    change_marks(gate, most(start, gate->stale_end), end, true);
    gate->stale_start = start;
    gate->stale_end = end;
}

// Under native code the running frame is true, and all below it. It ends at `true_top`.
void gate_heed(Gate *gate, uint32_t true_top) {
    const CacheMap *cache = &gate->machine->cache;
    choose_marks(gate);
    if (!cache->top) return;
    if (UNLIKELY(!gate->has_marked_globals)) mark_globals(gate, cache);
    gate->true_top = true_top;
    uint32_t end = (uint32_t)most(true_top, cache->top);
    if (true_top != gate->stale_start || end != gate->stale_end || gate->revealed_end) mark_stack(gate, true_top, end);
}
