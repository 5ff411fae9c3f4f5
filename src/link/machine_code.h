// The machine code of each unit, which comes first in its code segment.
#ifndef MPA_LINK_MACHINE_CODE_H
#define MPA_LINK_MACHINE_CODE_H

#include "link/link.h"

// Gives each live block its offset, once the overlays are known. Returns a unit that has too much, or NULL. `places`
// maps a unit to the image's.
const Unit *machine_code_place(LinkProgram *program, const uint32_t *places, Image *image);

// Joins the blocks, once they have been patched, and their lines.
void machine_code_collect(LinkProgram *program, const uint32_t *places, Image *image);

#endif
