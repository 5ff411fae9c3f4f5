// The overlay manager, as the engine sees it. Its built-ins serve unit Overlay.
//
// A call through a closed stub makes its frame and then pauses, and so does a return into a unit that was dropped. The
// manager runs only then, or in a built-in that declines under native code, so every frame that it sees is real.
#ifndef MPA_OVERLAY_OVERLAY_H
#define MPA_OVERLAY_OVERLAY_H

#include "host/scratch.h"
#include "machine/machine.h"

typedef struct {
    bool drops_inactive_first;
    bool wants_statistics;
    const char *program;              // the host path beside which the overlay file is looked for; NULL for the program
    char spare[DESCRIPTOR_PATH_SIZE]; // the overlay file, if neither the folder nor the cache could take it
} OverlayOptions;

// These follow system_start and precede system_stop. Without overlays, Machine.overlays stays NULL.
void overlay_start(Machine *machine, OverlayOptions options);
void overlay_stop(Machine *machine);

// Asked before the top frame goes on, in a program with overlays. If it says yes, BUILTIN_OVERLAY_TRAP must run first.
// That one belongs to no statement, and keeps Machine.result.
bool overlay_intercepts(Machine *machine);

#endif
