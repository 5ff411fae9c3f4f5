// Starting and stopping the interpreter.
#include "interp/decode.h"
#include "interp/handlers.h"
#include "machine/frames.h"

Interp *interp_new(Machine *machine) {
    Interp *vm = alloc_zeroed(sizeof *vm);
    vm->machine = machine;
    vm->segment_step = image_segment_base(machine->image, 1);
    vm->rom = image_segment_base(machine->image, ROM_SEGMENT);
    vm->in_out_res = machine_anchor(machine, ANCHOR_IN_OUT_RES);
    vm->routines = alloc_zeroed(machine->image->routine_count * sizeof(Decoded));
    for (int i = 0; i < KNOWN_CALLEES; i++) vm->known[i].address = UINT64_MAX;
    return vm;
}

void interp_free(Interp *vm) {
    arena_free(&vm->arena);
    arena_free(&vm->scratch);
    ARRAY_FREE(vm->temporaries);
    free(vm->routines);
    free(vm);
}

const Decoded *interp_decoded(Interp *vm, uint32_t routine) {
    if (!vm->routines[routine].code) vm->routines[routine] = decode_routine(vm, routine);
    return &vm->routines[routine];
}

static int compare_pc(const void *pc, const void *statement) {
    uint32_t wanted = *(const uint32_t *)pc, found = ((const DecodedStatement *)statement)->pc;
    return (wanted > found) - (wanted < found);
}

static const DecodedStatement *statement_at(const Decoded *decoded, uint32_t pc) {
    return bsearch(&pc, decoded->statements, decoded->count, sizeof(DecodedStatement), compare_pc);
}

Pause interp_run(Interp *vm, int32_t fuel) {
    vm->frame = frames_top(vm->machine);
    const Decoded *decoded = interp_decoded(vm, vm->frame->at.routine);
    const Fused *ip = decoded->code + statement_at(decoded, vm->frame->at.pc)->first;
    PauseReason reason = ip->handler(ip, vm->machine->memory, vm->frame->bp, 0, vm, fuel, 0);
    return (Pause){reason, vm->step};
}

PauseReason interp_pause(Interp *vm, Position position, PauseReason reason) {
    vm->frame->at = position;
    vm->machine->depth = (uint32_t)(vm->frame - vm->machine->frames) + 1;
    return reason;
}

uint32_t interp_stack_pointer(Interp *vm) {
    const Frame *frame = frames_top(vm->machine);
    if (frame->at.pc == 0) return frame->bp; // ENTER has not made room for the locals
    bool allocates = vm->machine->image->routines[frame->at.routine].flags & ROUTINE_ALLOCATES;
    const Decoded *decoded = interp_decoded(vm, frame->at.routine);
    return frame->bp - statement_at(decoded, frame->at.pc)->stack_depth - (allocates ? frame->allocated : 0);
}
