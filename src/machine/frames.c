// Calls and returns in general.
#include "machine/frames.h"

#include "pcode/overlay_file.h"

void frames_overflow(Machine *machine, uint32_t routine, uint32_t top, uint32_t needed) {
    const Image *image = machine->image;
    machine_error(machine, ERROR_STACK_OVERFLOW, "%s needs %u more bytes of stack, but %u of %u are left (%s)",
                  image->routines[routine].name, needed, top - frames_running_base(machine), machine->stack_size,
                  machine->stack_segment == image->stack_segment ? "$M sets the size"
                                                                 : "the third argument of start raises a process's");
}

Instruction frames_statement_end(const Image *image, Position at) {
    Code code = image->routines[at.routine].code;
    return code.bytes || !image->supply ? pcode_statement_end(code, at.pc)
                                        : image->supply->statement_end(image->supply, at.routine, at.pc);
}

// An overlay's is in the buffer while it is loaded, and otherwise in its stub.
Far frames_return_address(const Machine *machine, Position at) {
    const Routine *routine = &machine->image->routines[at.routine];
    if ((routine->flags & (ROUTINE_MACHINE | ROUTINE_OVERLAID)) == ROUTINE_MACHINE) // its P-code lies nowhere
        return far_make(far_segment(routine->address), machine->image->units[routine->unit].machine_size);
    // ENTER is one byte, and an overlay that stands there may not have its code yet.
    Far address = routine_code_address(routine, at.pc ? frames_statement_end(machine->image, at).next : 1);
    if (!(routine->flags & ROUTINE_OVERLAID)) return address;
    uint32_t loaded = (uint32_t)load_u16(machine_at(machine, overlay_load_segment_address(routine)));
    return loaded ? far_make(loaded, address) : address;
}

void frames_push(Machine *machine, uint32_t routine, uint32_t bp) {
    const Image *image = machine->image;
    const Routine *callee = &image->routines[routine];
    Frame *caller = frames_top(machine);
    Far back = frames_return_address(machine, caller->at);
    uint32_t base = frames_running_base(machine);
    uint8_t *linkage = machine->memory + bp;
    store_u16(linkage, (int32_t)(caller->bp - base));
    store_u16(linkage + 2, (int32_t)far_offset(back));
    if (callee->flags & ROUTINE_FAR) store_u16(linkage + 4, (int32_t)far_segment(back));
    if (callee->level > 1)
        store_u16(linkage + routine_linkage_bytes(callee) - 2, (int32_t)machine->display[callee->level - 1]);

    caller->resume = NULL;
    machine->frames[machine->depth++] =
        (Frame){.at = {routine, 0}, .bp = bp, .shadowed = machine->display[callee->level]};
    if (callee->flags & ROUTINE_HAS_NESTED)
        machine->display[callee->level] = far_make(machine->stack_segment, bp - base);
}

bool frames_pop(Machine *machine) {
    const Frame *frame = frames_top(machine);
    const Routine *routine = &machine->image->routines[frame->at.routine];
    uint32_t expected = far_offset(frames_return_address(machine, frame[-1].at));
    uint32_t found = (uint32_t)load_u16(machine->memory + frame->bp + 2);
    // A stub keeps only one true offset, which may be that of another process.
    bool is_redirected =
        (!found || machine->scheduler) && (machine->image->routines[frame[-1].at.routine].flags & ROUTINE_OVERLAID);
    if (!(routine->flags & ROUTINE_INTERRUPT) && found != expected && !is_redirected) {
        machine_error(
            machine, ERROR_PROTECTION,
            "the return address of %s was changed from $%04X to $%04X, perhaps by an index past a local array",
            routine->name, expected, found);
        return false;
    }
    if (routine->flags & ROUTINE_HAS_NESTED) machine->display[routine->level] = frame->shadowed;
    machine->depth--;
    return true;
}

// From BP upwards: BP, these, IP, CS and the flags.
static void move_registers(Registers *registers, uint8_t *frame, bool to_frame) {
    uint16_t *const words[INTERRUPT_FRAME / 2] = {NULL,           &registers->es, &registers->ds, &registers->di,
                                                  &registers->si, &registers->dx, &registers->cx, &registers->bx,
                                                  &registers->ax, NULL,           NULL,           &registers->flags};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i] && to_frame) store_u16(frame + 2 * i, *words[i]);
        if (words[i] && !to_frame) *words[i] = (uint16_t)load_u16(frame + 2 * i);
    }
}

void frames_save_registers(Machine *machine) {
    uint8_t *frame = machine->memory + frames_top(machine)->bp;
    memcpy(frame + INTERRUPT_RETURN, frame + 2, sizeof(Far));
    move_registers(&machine->registers, frame, true);
    registers_set_flag(&machine->registers, FLAG_INTERRUPTS | FLAG_TRAP, false);
}

void frames_restore_registers(Machine *machine) {
    move_registers(&machine->registers, machine->memory + frames_top(machine)->bp, false);
}

static int compare_addresses(const void *a, const void *b) {
    Far left = ((const Callee *)a)->address, right = ((const Callee *)b)->address;
    return (left > right) - (left < right);
}

Callee *frames_sorted_callees(const Image *image) {
    Callee *callees = alloc_zeroed(image->routine_count * sizeof(Callee));
    for (uint32_t i = 0; i < image->routine_count; i++) callees[i] = (Callee){image->routines[i].address, i};
    qsort(callees, image->routine_count, sizeof(Callee), compare_addresses);
    return callees;
}

const Callee *frames_callee_at(const Image *image, const Callee *sorted, Far address) {
    return bsearch(&(Callee){.address = address}, sorted, image->routine_count, sizeof(Callee), compare_addresses);
}

const Routine *frames_routine_at(Machine *machine, Far address) {
    if (!machine->callees) machine->callees = frames_sorted_callees(machine->image);
    const Callee *found = frames_callee_at(machine->image, machine->callees, address);
    return found ? &machine->image->routines[found->routine] : NULL;
}

int32_t frames_find_callee(Machine *machine, Far address) {
    const Routine *routine = frames_routine_at(machine, address);
    machine->refused_callee = address;
    if (!routine) {
        machine_error(machine, ERROR_PROTECTION,
                      "a call to %04X:%04X, where there is no routine: a procedure variable is not set, or an object "
                      "has not been constructed",
                      far_segment(address), far_offset(address));
        return NO_ROUTINE;
    }
    if (routine_is_callable_by_address(machine->image, routine)) return (int32_t)(routine - machine->image->routines);
    machine_error(machine, ERROR_PROTECTION, "%s was called through a pointer, but it is %s", routine->name,
                  routine->flags & ROUTINE_INTERRUPT ? "an interrupt procedure"
                  : routine->level > 1               ? "nested in another routine"
                                                     : "not far: declare it far, or use {$F+}");
    return NO_ROUTINE;
}
