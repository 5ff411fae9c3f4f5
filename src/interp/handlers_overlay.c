// The handlers that come before a call into or out of an overlay. Programs without overlays have none of them.
//
// Cell 0 and `stride` are the arguments that an allocating routine must move; cell 1 says whether the stub is closed;
// cell 2 is the caller's code segment. The next instruction is the call.
#include "interp/handlers.h"
#include "machine/frames.h"

// The callee's code may not have been read yet, so its frame is made without it, and the manager is let in.
static __attribute__((noinline)) PauseReason call_closed(REGISTERS) {
    if (!interp_push_frame(vm, ip, cell(ip, bp, 0), (Far)acc)) return interp_pause(vm, ip->position, PAUSE_ERROR);
    vm->frame->resume = ip + 2;
    vm->machine->is_at_closed_stub = true;
    return PAUSE_GUARD; // not a poll, so that no interrupt comes before the manager
}

OP PauseReason pass_stub(bool is_closed, REGISTERS) {
    if (UNLIKELY(is_closed)) return call_closed(HERE);
    ((Fused *)ip)[1].call.return_segment = (uint16_t)load_u16(cell_address(ip->at[2], 0, 0));
    return NEXT;
}

static PauseReason stub(REGISTERS) {
    return pass_stub(*cell_address(ip->at[1], 0, 0), HERE);
}

// The address is in the accumulator.
static PauseReason stub_indirect(REGISTERS) {
    return pass_stub(cell_address(ip->at[1], 0, 0)[far_segment((Far)acc)], HERE);
}

const Handler stub_handler = stub, stub_indirect_handler = stub_indirect;
