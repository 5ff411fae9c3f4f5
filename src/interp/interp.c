// Starting and stopping the interpreter.
#include "interp/decode.h"
#include "interp/handlers.h"
#include "interp/pieces.h"
#include "machine/frames.h"

static void forget_known_callees(Interp *vm) {
    for (int i = 0; i < KNOWN_CALLEES; i++) vm->known[i].address = UINT64_MAX;
}

Interp *interp_new(Machine *machine) {
    Interp *vm = alloc_zeroed(sizeof *vm);
    vm->machine = machine;
    vm->segment_step = image_segment_base(machine->image, 1);
    vm->rom = image_segment_base(machine->image, ROM_SEGMENT);
    vm->in_out_res = machine_anchor(machine, ANCHOR_IN_OUT_RES);
    vm->routines = alloc_zeroed(machine->image->routine_count * sizeof(Decoded));
    forget_known_callees(vm);
    vm->pieces = pieces_new(vm);
    return vm;
}

void interp_measure_stack(Interp *vm, uint32_t *lowest_sp) {
    vm->lowest_sp = lowest_sp;
}

void interp_free(Interp *vm) {
    pieces_free(vm->pieces);
    arena_free(&vm->arena);
    arena_free(&vm->scratch);
    ARRAY_FREE(vm->temporaries);
    free(vm->routines);
    free(vm);
}

const Decoded *interp_decoded(Interp *vm, uint32_t routine) {
    if (!vm->routines[routine].code)
        vm->routines[routine] = pager_has_pages_of(pager_of(vm->machine->image), routine) ? pieces_routine(vm, routine)
                                                                                          : decode_routine(vm, routine);
    return &vm->routines[routine];
}

static const Fused *resume(Interp *vm) {
    if (pieces_serve(vm, vm->frame->at.routine)) return pieces_resume(vm);
    const Decoded *decoded = interp_decoded(vm, vm->frame->at.routine);
    return decoded->code + decoded_statement(decoded, vm->frame->at.pc)->first;
}

// The VGA's planes have become visible, so all code must be decoded again (decode_planes.c).
static void start_staging(Interp *vm) {
    Machine *machine = vm->machine;
    vm->stages_planes = true;
    for (uint32_t i = 0; i < machine->depth; i++) machine->frames[i].resume = NULL;
    forget_known_callees(vm);
    memset(vm->routines, 0, machine->image->routine_count * sizeof(Decoded));
    if (vm->pieces) pieces_forget_all(vm);
}

Pause interp_run(Interp *vm, int32_t fuel) {
    vm->frame = frames_top(vm->machine);
    if (vm->machine->cache.has_planes && !vm->stages_planes) start_staging(vm);
    const Fused *ip = resume(vm);
    if (!ip) return (Pause){.reason = PAUSE_ERROR};
    PauseReason reason = ip->handler(ip, vm->machine->memory, vm->frame->bp, 0, vm, fuel, 0);
    return (Pause){reason, vm->step};
}

PauseReason interp_pause(Interp *vm, Position position, PauseReason reason) {
    vm->frame->at = position;
    vm->machine->depth = interp_depth(vm);
    return reason;
}

uint32_t interp_stack_pointer(Interp *vm) {
    const Frame *frame = frames_top(vm->machine);
    if (frame->at.pc == 0) return frame->bp; // ENTER has not made room for the locals
    const Routine *routine = &vm->machine->image->routines[frame->at.routine];
    bool allocates = routine->flags & ROUTINE_ALLOCATES;
    uint32_t depth = pieces_serve(vm, frame->at.routine)
                         ? routine->frame_size + pager_pushed_at(pager_of(vm->machine->image), frame->at)
                         : decoded_statement(interp_decoded(vm, frame->at.routine), frame->at.pc)->stack_depth;
    return frame->bp - depth - (allocates ? frame->allocated : 0);
}
