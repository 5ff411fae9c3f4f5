// Handlers that a paged image needs.
#include "interp/handlers.h"
#include "interp/pieces.h"

static __attribute__((noinline)) PauseReason cross_slowly(REGISTERS) {
    vm->frame->at = ip->position;
    const Fused *target = pieces_cross(vm, (Fused *)ip);
    return target ? RUN(target) : interp_pause(vm, vm->frame->at, PAUSE_ERROR);
}

// Every return comes to a crossing, which drops the callee's locks.
static PauseReason cross(REGISTERS) {
    Pager *pager = pager_of(vm->machine->image);
    SwapBuffers *buffers = &pager->buffers;
    if (UNLIKELY(ip->crossing.changes != pager->changes ||
                 swap_buffers_has_locks_above(buffers, pieces_lasting_depth(vm, ip->position))))
        return cross_slowly(HERE);
    swap_buffers_enter_resident(buffers, ip->crossing.first_buffer);
    swap_buffers_enter_resident(buffers, ip->crossing.last_buffer);
    return RUN(ip->target);
}

// Page `detail` holds a string constant that the statement uses.
static PauseReason lock(REGISTERS) {
    if (pager_lock(pager_of(vm->machine->image), vm->machine, (uint32_t)ip->detail, interp_depth(vm)) == NO_BUFFER)
        return interp_pause(vm, ip->position, PAUSE_ERROR);
    return NEXT;
}

// Stands for a routine that could not be read. `detail` is the errno.
static PauseReason unreadable(REGISTERS) {
    pager_raise_read_failure(pager_of(vm->machine->image), vm->machine, ip->detail);
    return interp_pause(vm, ip->position, PAUSE_ERROR);
}

const Handler cross_handler = cross, lock_handler = lock, unreadable_handler = unreadable;
