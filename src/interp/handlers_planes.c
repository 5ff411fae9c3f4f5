// Handlers that stage an access to the VGA's planes in the block. They act on `stride` bytes, `offset` from a pointer.
#include "interp/handlers.h"
#include "machine/planes.h"

// The pointer is in the accumulator.
static PauseReason fetch_planes(REGISTERS) {
    Far pointer = far_add((Far)acc, ip->offset);
    if (UNLIKELY(machine_is_planar(vm->machine, pointer)))
        planes_read(vm->machine, pointer, machine_at(vm->machine, pointer), ip->stride);
    return NEXT;
}

// The pointer is in cell 0.
static PauseReason commit_planes(REGISTERS) {
    Far pointer = far_add((Far)load_s32(cell(ip, bp, 0)), ip->offset);
    if (UNLIKELY(machine_is_planar(vm->machine, pointer)))
        planes_write(vm->machine, pointer, machine_at(vm->machine, pointer), ip->stride);
    return NEXT;
}

const Handler fetch_planes_handler = fetch_planes, commit_planes_handler = commit_planes;
