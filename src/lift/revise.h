// What OS-9's run-time options M+ and A+ do to code that was compiled under Turbo Pascal's rules.
#ifndef MPA_LIFT_REVISE_H
#define MPA_LIFT_REVISE_H

#include "lift/body.h"

typedef struct {
    bool has_iso_mod;
    bool checks_overflow; // wherever the result of arithmetic is cut to an Integer
} Revision;

const Body *body_revised(Arena *arena, const Body *original, Revision revision);

#endif
