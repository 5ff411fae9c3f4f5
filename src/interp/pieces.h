// Running a paged image: decoded code belongs to a swap buffer, and goes when the buffer's page does.
//
// A buffer has two pieces of it: the statements that lie wholly in its page, and the one that starts in an earlier page
// and ends in this. Control leaves a piece only through a *crossing*, an instruction that enters the pages of the
// statement that it leads to. One stands for each routine's entry, and one follows each call.
#ifndef MPA_INTERP_PIECES_H
#define MPA_INTERP_PIECES_H

#include "interp/fused.h"
#include "paging/pager.h"

// NULL unless the image has a pager that is counting.
struct Pieces *pieces_new(Interp *vm);
void pieces_free(struct Pieces *pieces);

// What a call needs of a routine. If the pager is not counting, that is all of its code.
Decoded pieces_routine(Interp *vm, uint32_t routine);

// The rest is for a pager that is counting.
void pieces_forget_all(Interp *vm);
// These two return NULL after setting the machine's error.
// The first instruction of the top frame's statement, after a pause:
const Fused *pieces_resume(Interp *vm);
// Where a crossing leads. It remembers that until a buffer changes. The crossing itself may be gone afterwards.
const Fused *pieces_cross(Interp *vm, Fused *crossing);

// Whether a routine is decoded a page at a time.
static inline bool pieces_serve(const Interp *vm, uint32_t routine) {
    return vm->pieces && pager_has_pages_of(pager_of(vm->machine->image), routine);
}

// The depth of the newest activation that can hold locks when control comes to this place in the running routine.
static inline uint32_t pieces_lasting_depth(const Interp *vm, Position at) {
    return interp_depth(vm) - (at.pc == 0);
}

#endif
