// The handler that stands at each of a debugger's sites. Cell 0 is the probe, and cell 1 the site's flag.
#include "interp/handlers.h"
#include "machine/probe.h"

static __attribute__((noinline)) PauseReason report(REGISTERS) {
    Probe *probe = vm->machine->probe;
    probe_report_site(probe, vm->machine);
    return probe->wants_pause ? interp_pause(vm, ip->position, PAUSE_GUARD) : NEXT;
}

OP PauseReason pass(Probe *probe, bool is_tripped, REGISTERS) {
    bool is_flagged = is_tripped || *(const bool *)cell_address(ip->at[1], 0, 0);
    return UNLIKELY(probe_passes(probe, vm->frame, ip->position, is_flagged)) ? report(HERE) : NEXT;
}

static __attribute__((noinline)) PauseReason pass_any_wires(REGISTERS) {
    Probe *probe = (Probe *)cell_address(ip->at[0], 0, 0);
    return pass(probe, probe_is_tripped(probe), HERE);
}

static __attribute__((noinline)) PauseReason pass_wires(REGISTERS) {
    Probe *probe = (Probe *)cell_address(ip->at[0], 0, 0);
    const Tripwire *wire = probe->wires.items;
    if (probe->wires.count > 1 || !tripwire_is_short(wire) || tripwire_has_changed(wire)) return pass_any_wires(HERE);
    return pass(probe, false, HERE);
}

// No wire, and one short wire, have handlers that call nothing and so save no registers.
static PauseReason pass_site(REGISTERS) {
    Probe *probe = (Probe *)cell_address(ip->at[0], 0, 0);
    return UNLIKELY(probe->wires.count) ? pass_wires(HERE) : pass(probe, false, HERE);
}

const Handler probe_handler = pass_site;
