// How a debugger follows a run. The engines count the sites that they pass, and call it in the middle of their work,
// so a run takes the same course whether or not it is stopped. Without Machine.probe, no code has any sites.
#ifndef MPA_MACHINE_PROBE_H
#define MPA_MACHINE_PROBE_H

#include "machine/machine.h"

typedef enum {
    PROBE_SITE,   // the statement at a site is about to run
    PROBE_RESUME, // another process has taken over, and not at a site. It is counted like one
    PROBE_ERROR,  // Machine.error has occurred, and has not been raised yet
    PROBE_END     // the program has ended
} ProbeEvent;

typedef struct {
    Frame *frame;
    Position at;
} Passage;

// Bytes of the block, and what they are expected to hold. Eight bytes can be read at both, whatever the size.
typedef struct {
    const uint8_t *at, *expected;
    uint32_t size;
} Tripwire;

static inline bool tripwire_is_short(const Tripwire *wire) {
    return wire->size <= sizeof(uint64_t);
}

static inline bool tripwire_has_changed(const Tripwire *wire) {
    if (!tripwire_is_short(wire)) return memcmp(wire->at, wire->expected, wire->size) != 0;
    uint64_t now, expected;
    memcpy(&now, wire->at, sizeof now);
    memcpy(&expected, wire->expected, sizeof expected);
    return (now ^ expected) << (64 - 8 * wire->size);
}

typedef struct Probe {
    int64_t countdown;        // sites to go until `reached` is called
    const Frame *floor;       // it is also called at each site in this frame or a lower one
    ARRAY(Tripwire) wires;    // and wherever one of these has changed; with any, also at each change of process
    bool wants_pause;         // `reached` may set it, and the interpreter then pauses before the site's statement
    Passage latest, previous; // the second is kept only for a site at which `reached` is called
    uint32_t stack_segment;   // of the process that the stepper ran last

    // Asked when a statement is decoded. NULL if it is no site; otherwise a flag that, while set, calls `reached`
    // there.
    const bool *(*site)(struct Probe *probe, Position at);
    // Machine.frames and Machine.depth are true during the call.
    void (*reached)(struct Probe *probe, Machine *machine, ProbeEvent event);
} Probe;

static inline bool probe_is_tripped(const Probe *probe) {
    ARRAY_EACH (wire, probe->wires)
        if (tripwire_has_changed(wire)) return true;
    return false;
}

// Counts a site, and returns whether `reached` is due. `is_flagged` is for its flag, or for a tripwire.
static inline bool probe_passes(Probe *probe, Frame *frame, Position at, bool is_flagged) {
    bool is_due = --probe->countdown <= 0 || is_flagged || (uintptr_t)frame <= (uintptr_t)probe->floor;
    if (UNLIKELY(is_due)) probe->previous = probe->latest;
    probe->latest = (Passage){frame, at};
    return is_due;
}

// Calls `reached` with the stack as it is at the latest site, and leaves no trace of having done so.
static inline void probe_report_site(Probe *probe, Machine *machine) {
    Frame *frame = probe->latest.frame;
    Position stale = frame->at;
    uint32_t depth = machine->depth;
    frame->at = probe->latest.at;
    machine->depth = (uint32_t)(frame - machine->frames) + 1;
    probe->reached(probe, machine, PROBE_SITE);
    frame->at = stale;
    machine->depth = depth;
}

// For the stepper, whose frames are always true. `flag` is the instruction's, or NULL.
static inline void probe_follow_step(Probe *probe, Machine *machine, Frame *frame, const bool *flag) {
    bool has_switched = probe->stack_segment != machine->stack_segment;
    probe->stack_segment = machine->stack_segment;
    if (!flag && !has_switched) return;
    bool is_flagged = (flag && *flag) || (has_switched && probe->wires.count) || probe_is_tripped(probe);
    if (probe_passes(probe, frame, frame->at, is_flagged))
        probe->reached(probe, machine, flag ? PROBE_SITE : PROBE_RESUME);
}

static inline void probe_report(Machine *machine, ProbeEvent event) {
    if (machine->probe) machine->probe->reached(machine->probe, machine, event);
}

#endif
