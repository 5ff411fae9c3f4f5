// The layout of overlaid units: a stub among the code segments, and the rest in the overlay file.
#ifndef MPA_LINK_OVERLAYS_H
#define MPA_LINK_OVERLAYS_H

#include "link/link.h"

// Marks the units of {$O} that have live routines. `places` maps a unit to the image's.
void overlays_choose(const LinkProgram *program, const uint32_t *places, Image *image);

// Sets their sizes and the buffer's. Returns one that is too large to be an overlay, or NULL.
const Unit *overlays_measure(Image *image);

// Gives the routines of an overlaid unit their addresses, once it has its segment.
void overlays_place_unit(Image *image, uint32_t number);

#endif
