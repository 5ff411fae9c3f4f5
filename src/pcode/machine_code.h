// How P-code and x86 machine code lie in one image, and pass control to each other.
//
// A unit's machine code comes first in its code segment, or in an overlay straight after the head. All else in the code
// segments is P-code: a call or a jump to a routine's address there calls that routine, and a return or a jump to a
// return address goes on in the frame that BP names.
//
// An `asm` or `inline` statement, or the use of an inline macro, is an ASM instruction. Its code starts with the BP,
// SP, CS and DS that TP7 would have, and with the other registers as the last machine code left them. It ends at an
// *exit*. Exits lie at the end of the code that the instruction names. Exit 0 goes on with the next statement; the
// others stand for Pascal labels, to which the P-code that follows jumps by the number. Code that P-code can enter at
// several labels has an ASM for each, and all of them go on alike.
//
// A routine with ROUTINE_MACHINE has its own entry and exit code, and no exit. Its P-code is ENTER, an ASM or
// ASM_FUNCTION that names that code and takes no arguments, and a return. The code starts with the caller's BP and with
// SP at the return address. Unless it is overlaid, its address is that of the code, and its P-code takes no memory.
#ifndef MPA_PCODE_MACHINE_CODE_H
#define MPA_PCODE_MACHINE_CODE_H

#include "pcode/overlay_file.h"

// An exit is these two bytes, which no x86 defines, and a byte for its number.
enum { MACHINE_EXIT_FIRST = 0x0F, MACHINE_EXIT_SECOND = 0xFF, MACHINE_EXIT_SIZE = 3, MAX_MACHINE_EXITS = 256 };

// The offset of a unit's machine code in its code segment.
static inline uint32_t unit_machine_start(const Unit *unit) {
    return unit->is_overlaid ? OVERLAY_UNIT_HEAD : 0;
}

static inline bool unit_has_machine_code_at(const Unit *unit, uint32_t offset, uint32_t size) {
    uint32_t skipped = offset - unit_machine_start(unit);
    return skipped < unit->machine_size && size <= unit->machine_size - skipped;
}

#endif
