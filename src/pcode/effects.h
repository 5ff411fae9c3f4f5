// Whether calling a routine makes any difference.
#ifndef MPA_PCODE_EFFECTS_H
#define MPA_PCODE_EFFECTS_H

#include "pcode/image.h"

// True only if it always returns, without failing or changing anything but its locals and its result.
bool routine_has_no_effect(const Routine *routine);

#endif
