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

// Up to eight bytes of the block, and what they are expected to hold.
typedef struct {
    const uint8_t *at; // NULL for none
    uint64_t mask, expected;
} Tripwire;

static inline uint64_t tripwire_read(const Tripwire *wire) {
    uint64_t bytes;
    memcpy(&bytes, wire->at, sizeof bytes);
    return bytes & wire->mask;
}

typedef struct Probe {
    int64_t countdown;        // sites to go until `reached` is called
    const Frame *floor;       // it is also called at each site in this frame or a lower one
    Tripwire wire;            // and wherever that has changed
    Passage latest, previous; // the second is kept only for a site at which `reached` is called
    uint32_t stack_segment;   // of the process that the stepper ran last

    // Asked when a statement is decoded. NULL if it is no site; otherwise a flag that, while set, calls `reached`
    // there.
    const bool *(*site)(struct Probe *probe, Position at);
    // Machine.frames and Machine.depth are true during the call.
    void (*reached)(struct Probe *probe, Machine *machine, ProbeEvent event);
} Probe;

// Counts a site, and returns whether `reached` is due.
static inline bool probe_passes(Probe *probe, Frame *frame, Position at, const bool *flag) {
    bool is_due = --probe->countdown <= 0 || *flag || (uintptr_t)frame <= (uintptr_t)probe->floor ||
                  (probe->wire.at && tripwire_read(&probe->wire) != probe->wire.expected);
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
    if ((flag || has_switched) && probe_passes(probe, frame, frame->at, flag ? flag : &(bool){false}))
        probe->reached(probe, machine, flag ? PROBE_SITE : PROBE_RESUME);
}

static inline void probe_report(Machine *machine, ProbeEvent event) {
    if (machine->probe) machine->probe->reached(machine->probe, machine, event);
}

#endif
