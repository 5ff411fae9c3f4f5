// Calls and returns in general: TP7's frame in the block, with the Frame and the display beside it.
// The interpreter's call instructions are quick special cases of these.
#ifndef MPA_MACHINE_FRAMES_H
#define MPA_MACHINE_FRAMES_H

#include "machine/machine.h"

enum {
    STACK_RESERVE = 518,   // $S+ fails if less than this is left below the locals (memory/stack-overflow)
    FAR_LINKAGE = 6,       // routine_linkage_bytes of a routine that is called through a pointer
    INTERRUPT_FRAME = 24,  // from an interrupt procedure's BP to the top of the flags
    INTERRUPT_RETURN = 18, // and to its IP and CS
    MAX_LINKAGE = 8        // routine_linkage_bytes at most
};

static inline Frame *frames_top(const Machine *machine) {
    return &machine->frames[machine->depth - 1];
}

static inline uint32_t frames_stack_base(const Image *image) {
    return image_segment_base(image, image->stack_segment);
}

// The same for the running process, where the other is the main program's.
static inline uint32_t frames_running_base(const Machine *machine) {
    return machine->stack_segment << machine->shift;
}

// The stack that a routine uses below its BP, down to that of a routine that it calls.
static inline uint32_t frames_own_need(const Routine *routine, uint32_t most_pushed) {
    return routine->frame_size + (routine->flags & ROUTINE_ALLOCATES ? 2 : 1) * most_pushed + MAX_LINKAGE;
}

// The least linear BP with which a routine may be entered. Under $S- too, SP never wraps round: that is error 202.
static inline uint32_t frames_lowest_bp(const Image *image, const Routine *routine, uint32_t most_pushed) {
    uint32_t need = frames_own_need(routine, most_pushed), checked = routine->frame_size + STACK_RESERVE;
    return frames_stack_base(image) + ((routine->flags & ROUTINE_CHECKS_STACK) && checked > need ? checked : need);
}

// Raises error 202 for a routine that needs more bytes below the linear address `top` than the stack has.
void frames_overflow(Machine *machine, uint32_t routine, uint32_t top, uint32_t needed);

// The last instruction of the statement at `at`.
Instruction frames_statement_end(const Image *image, Position at);

// The address that a call from the statement at `at` returns to.
Far frames_return_address(const Machine *machine, Position at);

// Makes a routine the running one, called from the top frame's position. Its parameters lie above `bp` already.
void frames_push(Machine *machine, uint32_t routine, uint32_t bp);
// Ends the running routine. Returns false, with the frame still there, if the program has changed its return address.
bool frames_pop(Machine *machine);

// For the running interrupt procedure, whose frame holds Machine.registers. Saving them disables interrupts and
// stepping.
void frames_save_registers(Machine *machine);
void frames_restore_registers(Machine *machine);

const Routine *frames_routine_at(Machine *machine, Far address); // or NULL
// Every routine, by address. Release it with free().
Callee *frames_sorted_callees(const Image *image);
const Callee *frames_callee_at(const Image *image, const Callee *sorted, Far address);

// The routine that a program may call through this address, or NO_ROUTINE after setting the machine's error.
int32_t frames_find_callee(Machine *machine, Far address);

#endif
