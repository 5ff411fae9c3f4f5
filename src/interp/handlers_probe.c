// The handler that stands at each of a debugger's sites. Cell 0 is the probe, and cell 1 the site's flag.
#include "interp/handlers.h"
#include "machine/probe.h"

static __attribute__((noinline)) PauseReason report(REGISTERS) {
    probe_report_site(vm->machine->probe, vm->machine);
    return NEXT;
}

static PauseReason pass_site(REGISTERS) {
    Probe *probe = (Probe *)cell_address(ip->at[0], 0, 0);
    if (UNLIKELY(probe_passes(probe, vm->frame, ip->position, (const bool *)cell_address(ip->at[1], 0, 0))))
        return report(HERE);
    return NEXT;
}

const Handler probe_handler = pass_site;
