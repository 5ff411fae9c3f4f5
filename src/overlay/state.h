// What the overlay manager keeps outside the block. The stubs and System's variables show it to the program.
#ifndef MPA_OVERLAY_STATE_H
#define MPA_OVERLAY_STATE_H

#include "overlay/overlay.h"
#include "overlay/ring.h"
#include "pcode/overlay_file.h"

// System's variables, from OvrCodeList on.
typedef struct __attribute__((packed, may_alias)) {
    uint16_t code_list, heap_size;
    Far debug;
    uint16_t heap_origin, heap_next, heap_end, load_list, dos_handle, ems_handle;
} OverlayVariables;

// Unit Overlay's, from OvrTrapCount on.
typedef struct __attribute__((packed, may_alias)) {
    uint16_t trap_count, load_count;
    Far read_buffer;
    uint16_t retry;
} OverlaySettings;

// A unit as its stub shows it.
typedef struct {
    uint32_t segment;
    bool is_open;
    bool has_moved; // since the frames were last brought up to date
} Shown;

typedef struct Overlays {
    OverlayOptions options;
    Ring ring;
    Shown *shown;
    bool *active;
    Far settings; // nil until OvrInit has succeeded
    Far standard_reader;
    int64_t file_start; // of the overlays in the file that is open
    bool is_in_ems;
    uint32_t changes;         // to the ring, so that a read can tell whether its room is still there
    const char *read_failure; // why the standard reader last failed
    struct Replays *replays;  // for --overlay-stats, or NULL
} Overlays;

static inline OverlayVariables *overlay_variables(const Machine *machine) {
    return (OverlayVariables *)(machine_anchor(machine, ANCHOR_OVR_HEAP_ORG) - offsetof(OverlayVariables, heap_origin));
}

static inline OverlayStub *overlay_stub(const Machine *machine, const Unit *unit) {
    return (OverlayStub *)machine_segment(machine, unit->segment);
}

// stubs.c
void stubs_start(Machine *machine);
// Brings the stubs, the lists and the return addresses into line with the ring.
void stubs_update(Machine *machine);

// manager.c. The flags that ring_make_room takes.
const bool *overlay_spared_units(Machine *machine);

// source.c. What the standard OvrReadBuf does: returns 0 or an OvrResult.
int overlay_read(Machine *machine, uint32_t stub_segment);

// statistics.c
void replays_start(Machine *machine);
void replays_visit(Machine *machine, uint32_t unit, bool is_call);
void replays_clear(Machine *machine);
void replays_finish(Machine *machine, Buffer *report);

#endif
