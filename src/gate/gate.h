// The way between P-code and machine code, as pcode/machine_code.h lays it down.
//
// An engine calls gate_enter, which usually runs the code to its end. If the code needs anything more, such as an
// interrupt, a Pascal routine or a byte that native code has cached, it becomes an *excursion*: the engine pauses, and
// pause_settle goes on with it. Between stops the registers are in Machine.registers.
#ifndef MPA_GATE_GATE_H
#define MPA_GATE_GATE_H

#include "lift/body.h"
#include "machine/machine.h"

// What an ASM or ASM_FUNCTION instruction needs. It is all words, so that generated C can spell it.
typedef struct {
    Position at;
    uint32_t offset, size;
    uint32_t result;                 // a DataType, or GATE_EXIT_NUMBER
    uint32_t arguments_depth, taken; // from BP down to the newest argument; the bytes of them that the code pops
    uint32_t stack_depth;            // from BP down to SP, less what ALLOCATE took
    uint32_t frame_top;              // from BP up to the end of the parameters
} GateEntry;

enum { GATE_EXIT_NUMBER = DATA_TYPE_COUNT };

GateEntry gate_entry(const Image *image, const Body *body, const Statement *statement);

// Ends as a built-in does, or with STEP_WAIT after starting an excursion. Sets Machine.machine_jumps.
Step gate_enter(Machine *machine, const GateEntry *entry, uint32_t bp, uint32_t allocated);

// The top frame's CALL_INDIRECT has met an address where there is no routine for it. Returns true after starting an
// excursion there.
bool gate_call_by_pointer(Machine *machine, Far address);
// The same for Machine.callback, whose Suspended comes next. `sp` is linear.
bool gate_call_back(Machine *machine, uint32_t sp, bool keeps_data_segment);
// The same for a routine that returns to an address that has been changed.
bool gate_return_elsewhere(Machine *machine);

bool gate_has_excursions(const Machine *machine);
// Whether an excursion, and not the top frame's P-code, is what runs next.
bool gate_is_ready(const Machine *machine);

typedef enum {
    GATE_LEFT,     // P-code goes on at the top frame's position
    GATE_RETURNED, // what the top frame called has returned
    GATE_POLL,     // the devices need attention
    GATE_CHAIN,    // Machine.call is set for BUILTIN_CHAIN
    GATE_STOPPED   // with *step
} GateOutcome;

GateOutcome gate_run(Machine *machine, Step *step);

// After GATE_CHAIN: if an interrupt procedure has started, shows it the machine code's BP, CS and IP to read or change.
void gate_introduce_caller(Machine *machine);

// Lowers the top frame's linear SP past what machine code has on the stack.
uint32_t gate_stack_pointer(const Machine *machine, uint32_t sp);

// Notes the line of the machine code that the run-time error came from, if it did.
void gate_locate_error(Machine *machine);
// For the engine's test of idleness: this changes with whatever machine code may count in.
uint64_t gate_activity(const Machine *machine);
// Another native library has taken over, and caches other globals.
void gate_forget_cache(Machine *machine);
void gate_stop(Machine *machine);

#endif
