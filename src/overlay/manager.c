// The overlay manager: traps, and the loading of a unit.
#include "machine/frames.h"
#include "overlay/state.h"
#include "system/state.h"

enum { ERROR_NO_OVERLAY_MANAGER = 208, ERROR_OVERLAY_READ = 209 };
enum { AFTER_READ = 1 };

void overlay_start(Machine *machine, OverlayOptions options) {
    const Image *image = machine->image;
    if (!image->overlay_size) {
        if (options.wants_statistics) dos_remark(machine->dos, "the program has no overlays, and so no statistics");
        return;
    }
    Overlays *overlays = machine->overlays = alloc_zeroed(sizeof *overlays);
    *overlays = (Overlays){.options = options,
                           .ring = ring_new(image->unit_count),
                           .shown = alloc_zeroed(image->unit_count * sizeof(Shown)),
                           .active = alloc_zeroed(image->unit_count)};
    overlays->ring.memory = machine->memory;
    for (uint32_t i = 0; i < image->unit_count; i++)
        if (image->units[i].is_overlaid) overlays->ring.units[i].size = paragraphs_for(image->units[i].code_size);
    stubs_start(machine);
    if (options.wants_statistics) replays_start(machine);
}

void overlay_stop(Machine *machine) {
    Overlays *overlays = machine->overlays;
    if (!overlays) return;
    if (overlays->replays) {
        Buffer report = {0};
        replays_finish(machine, &report);
        system_write_report(machine, &report);
        buffer_free(&report);
    }
    free(overlays->ring.units);
    free(overlays->shown);
    free(overlays->active);
    free(overlays);
    machine->overlays = NULL;
}

static const Routine *routine_of(const Machine *machine, const Frame *frame) {
    return &machine->image->routines[frame->at.routine];
}

const bool *overlay_spared_units(Machine *machine) {
    Overlays *overlays = machine->overlays;
    if (!overlays->options.drops_inactive_first) return NULL;
    memset(overlays->active, 0, machine->image->unit_count);
    for (uint32_t depth = 0; depth < machine->depth; depth++)
        overlays->active[routine_of(machine, &machine->frames[depth])->unit] = true;
    return overlays->active;
}

// A replay may have dropped the unit that made this call, so it must see the return.
static void watch_return(Machine *machine) {
    Frame *frame = frames_top(machine);
    while (frame > machine->frames && !(routine_of(machine, --frame)->flags & ROUTINE_OVERLAID)) continue;
    frame->resume = NULL;
}

bool overlay_intercepts(Machine *machine) {
    const Routine *routine = routine_of(machine, frames_top(machine));
    bool is_call = machine->is_at_closed_stub;
    machine->is_at_closed_stub = false;
    if (!(routine->flags & ROUTINE_OVERLAID)) return false;
    if (machine->overlays->replays) {
        replays_visit(machine, routine->unit, is_call);
        if (is_call) watch_return(machine);
    }
    const RingUnit *unit = &machine->overlays->ring.units[routine->unit];
    return !unit->segment || (is_call && unit->is_on_probation);
}

static OverlaySettings *settings_of(const Machine *machine) {
    return (OverlaySettings *)machine_at(machine, machine->overlays->settings);
}

// While the buffer is empty, a program may put it anywhere.
static void locate_buffer(Machine *machine) {
    Ring *ring = &machine->overlays->ring;
    ring->origin = ring->next = overlay_variables(machine)->heap_origin;
    ring->end = overlay_variables(machine)->heap_end;
}

static Step fail_to_load(Machine *machine, uint32_t number, const char *cause) {
    const Unit *unit = &machine->image->units[number];
    overlay_stub(machine, unit)->load_segment = (uint16_t)machine->overlays->ring.units[number].segment;
    return machine_error(machine, ERROR_OVERLAY_READ, "unit %s: %s", unit->name, cause);
}

static Step finish_load(Machine *machine, uint32_t unit, int answer) {
    Overlays *overlays = machine->overlays;
    Buffer problem = {0};
    Step step = STEP_DONE;
    // Reading an overlay is the one thing that changes an image during a run.
    Image *image = (Image *)machine->image;
    if (answer && overlays->read_failure) buffer_puts(&problem, overlays->read_failure);
    if (answer && !overlays->read_failure) buffer_printf(&problem, "OvrReadBuf returned %d", answer);
    if (answer || !overlay_supply_unit(image, unit, machine_segment(machine, overlays->ring.next), &problem)) {
        step = fail_to_load(machine, unit, buffer_text(&problem));
    } else {
        ring_add(&overlays->ring, unit);
        stubs_update(machine);
    }
    buffer_free(&problem);
    return step;
}

static Step start_load(Machine *machine, uint32_t number) {
    Overlays *overlays = machine->overlays;
    Ring *ring = &overlays->ring;
    if (ring->oldest == RING_NONE) locate_buffer(machine);
    if (!ring->origin || ring->origin + ring->units[number].size > ring->end || ring->end > ROM_SEGMENT)
        return fail_to_load(machine, number, "there is no room for it between OvrHeapOrg and OvrHeapEnd");
    ring_make_room(ring, number, overlay_spared_units(machine));
    stubs_update(machine);

    const Unit *unit = &machine->image->units[number];
    overlay_stub(machine, unit)->load_segment = (uint16_t)ring->next;
    OverlaySettings *settings = settings_of(machine);
    settings->load_count++;
    overlays->read_failure = NULL;
    if (settings->read_buffer == overlays->standard_reader)
        return finish_load(machine, number, overlay_read(machine, unit->segment));
    machine->call.arguments[0] = machine->result;
    machine->call.saved[0] = (int32_t)overlays->changes;
    return machine_callback(machine, AFTER_READ, settings->read_buffer, (int32_t)unit->segment, sizeof(uint16_t));
}

Step builtin_overlay_trap(Machine *machine) {
    if (!machine->call.stage) return STEP_DECLINED;
    Overlays *overlays = machine->overlays;
    const Routine *routine = routine_of(machine, frames_top(machine));
    if (!(routine->flags & ROUTINE_OVERLAID)) return machine_error(machine, ERROR_PROTECTION, "a trap without a stub");
    if (machine->call.stage == AFTER_READ) {
        machine->result = machine->call.arguments[0];
        if ((uint32_t)machine->call.saved[0] != overlays->changes)
            return fail_to_load(machine, routine->unit, "OvrReadBuf itself used the overlay buffer");
        return finish_load(machine, routine->unit, (int16_t)machine->call.answer);
    }
    if (!overlays->settings)
        return machine_error(machine, ERROR_NO_OVERLAY_MANAGER, "unit %s is overlaid, and OvrInit has not succeeded",
                             machine->image->units[routine->unit].name);
    overlays->changes++;
    settings_of(machine)->trap_count++;
    overlays->ring.retry = settings_of(machine)->retry;
    if (!overlays->ring.units[routine->unit].segment) return start_load(machine, routine->unit);
    ring_reprieve(&overlays->ring, routine->unit);
    stubs_update(machine);
    return STEP_DONE;
}

Step builtin_overlay_clear(Machine *machine) {
    if (machine->call.stage != STAGE_PAUSED) return STEP_DECLINED;
    Overlays *overlays = machine->overlays;
    if (!overlays) return STEP_DONE;
    overlays->changes++;
    locate_buffer(machine);
    ring_clear(&overlays->ring);
    stubs_update(machine);
    if (overlays->replays) replays_clear(machine);
    return STEP_DONE;
}
