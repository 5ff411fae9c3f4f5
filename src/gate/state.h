// What the files of the gate share.
#ifndef MPA_GATE_STATE_H
#define MPA_GATE_STATE_H

#include "gate/gate.h"
#include "lift/part.h"
#include "machine/frames.h"
#include "pc/run.h"
#include "pcode/machine_code.h"
#include "x86/x86.h"

enum { GATE_SLICE = 20000, MOST_SURPLUS = 256, NO_RESULT = GATE_EXIT_NUMBER + 1 };

// What a callback returns to: a place in the ROM, after the handlers.
#define CALLBACK_RETURN far_make(ROM_SEGMENT, 0xF100)

// How a statement has left the stack, if not as P-code expects it. The frame's next machine code gets it back, so that
// `push ds` and `pop ds`, or two changes of SS, can have Pascal between them.
typedef struct {
    uint32_t frame_bp; // linear
    Position at;
    Far stack;
    uint16_t bp, ds;
    uint32_t surplus; // bytes that it pushed; if there are any, the stack has not been changed otherwise
    uint8_t bytes[MOST_SURPLUS];
} Leftover;

// How machine code was reached: by an ASM instruction, a call through a pointer, a built-in's callback or an
// interrupt, or a return to an address that had been changed.
typedef enum { FROM_STATEMENT, FROM_POINTER, FROM_CALLBACK, FROM_RETURN } Origin;
// What must happen before an excursion goes on: the engine's first pause, a poll, or the end of an interrupt's handler
// or of a Pascal routine that it has called.
typedef enum { AWAITS_START, AWAITS_DEVICES, AWAITS_HANDLER, AWAITS_ROUTINE } Awaited;

// One run of machine code, from where P-code left it.
typedef struct {
    Origin origin;
    const GateEntry *entry;
    uint32_t bp;          // of its frame, linear
    uint32_t expected_sp; // linear, once it has popped its arguments
    Far home;             // the return address of a machine routine or an interrupt procedure
    uint32_t lent;        // bytes of its caller's Leftover that such a routine has above its parameters
} Visit;

// A visit that has stopped short of its end. It waits here while the engine runs.
typedef struct {
    Visit visit; // without the entry, which may belong to code that is gone
    GateEntry entry;
    uint32_t depth, suspended; // of the machine, while this runs
    Awaited awaited;
    X86Stop stop; // that gate_enter met
    Far position, stack;
    Far culprit; // the instruction that led to the stop
    Registers registers;
    uint32_t lowest_sp;       // linear
    uint32_t overlay_segment; // where the frame's overlay lay
    uint8_t linkage[MAX_LINKAGE];
    bool keeps_interrupts; // the flag is its own, whatever the handler that it awaits does
    uint32_t handlers_bp;  // linear, if that is an interrupt procedure that may send it elsewhere; or 0
    // While it awaits a routine:
    uint32_t callee;
    bool callee_has_copies; // of its arguments
    bool callee_is_done;    // it ended in machine code, which has set the registers
    Far display[MAX_LEVEL];
} Excursion;

// What the gate has found out about a routine's P-code.
typedef struct {
    Survey survey;
    uint8_t result; // a DataType or NO_RESULT, once the survey is made
} Surveyed;

// A few instructions that are stepped after each poll, to see whether the code only waits.
typedef struct {
    uint32_t steps_left, repeats, alterations, key_polls;
    X86Registers registers;
} IdleTest;

typedef struct Gate {
    X86Core core;
    Machine *machine;
    ARRAY(Excursion) excursions;
    ARRAY(Leftover) leftovers; // by falling BP
    Surveyed *surveyed;        // by routine; NULL until needed
    Step port_step;            // with which a port stopped the core
    Position latest;           // the statement that gate_enter ran last
    IdleTest idle_test;
    int32_t fuel;      // of excursions, until the next poll
    uint32_t landings; // in P-code by a jump, since the last poll

    bool has_marked_globals, has_marked_planes;
    uint32_t stale_start, stale_end;       // the part of the stack that is marked,
    uint32_t revealed_start, revealed_end; // but for some bytes between these
    uint32_t true_top;                     // the stack is true below this
} Gate;

static inline X86Registers *gate_registers(Gate *gate) {
    return &gate->core.cpu.registers;
}
static inline Excursion *gate_top(const Gate *gate) {
    return &gate->excursions.items[gate->excursions.count - 1];
}
static inline Far gate_on_stack(const Machine *machine, uint32_t linear) {
    return far_make(machine->stack_segment, linear - frames_running_base(machine));
}

// Where a routine's unit lies. For an overlay that is not loaded, it is 0.
static inline uint32_t gate_code_segment(const Machine *machine, const Routine *routine) {
    if (!(routine->flags & ROUTINE_OVERLAID)) return machine->image->units[routine->unit].segment;
    return (uint32_t)load_u16(machine_at(machine, overlay_load_segment_address(routine)));
}

// bus.c
Gate *gate_of(Machine *machine);
void gate_heed(Gate *gate, uint32_t true_top);
const Unit *gate_unit_at(const Machine *machine, uint32_t segment); // whose code is there now, or NULL
bool gate_is_foreign(const Machine *machine, Far address);

// enter.c
void gate_load_registers(Gate *gate);
void gate_store_registers(Gate *gate);
void gate_take_result(Gate *gate, unsigned type);
void gate_give_result(Gate *gate, unsigned type);
bool gate_finish(Gate *gate, const Visit *visit, X86Stop stop); // false unless the code has ended in the usual way
Excursion *gate_start_excursion(Gate *gate, Visit visit);
void gate_suspend(Gate *gate, Awaited awaited);

// leftovers.c
Leftover *leftover_of(Gate *gate, uint32_t bp, uint32_t routine);
void leftover_note(Gate *gate, const Visit *visit, Position at);
void leftover_restore(Gate *gate, Visit *visit, Position at, uint32_t arguments);
void leftover_lend(Gate *gate, Visit *visit, const Routine *callee);
void leftover_reclaim(Gate *gate, const Visit *visit, const Routine *callee);

// landing.c
const Surveyed *gate_survey(Gate *gate, uint32_t routine);
const StatementNote *gate_statement_at(Gate *gate, Position at); // NULL unless one that can run starts there
bool gate_land_at_exit(Gate *gate, GateOutcome *outcome);
bool gate_land_at_address(Gate *gate, GateOutcome *outcome);

// calls.c
bool gate_call_routine(Gate *gate, GateOutcome *outcome);
void gate_end_call(Gate *gate, Excursion *excursion);

#endif
