// The memory map of a program, as TP7 lays it out: code, data, stack, heap.
#ifndef MPA_LINK_LAYOUT_H
#define MPA_LINK_LAYOUT_H

#include "link/link.h"

// Gives each live section its offset, and sets the sizes of the image's data. `places` maps a unit to the image's.
void layout_data(LinkProgram *program, const uint32_t *places, Image *image);

// Gives addresses to the image's units and routines, and to its data, stack and heap. Returns the bytes by which they
// overflow memory, or 0.
uint32_t layout_segments(const LinkProgram *program, Image *image);

#endif
