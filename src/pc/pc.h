// The PC around the program, as DOS and the standard units see it: interrupts, the clock and the console.
#ifndef MPA_PC_PC_H
#define MPA_PC_PC_H

#include "machine/machine.h"

// The ROM's handler of a vector. It takes its arguments from Machine.registers, leaves its results there, and ends as a
// built-in does. After a pc_wait function it is called again with the same registers and a Machine.call.stage that is
// not 0; it may keep its progress in `saved` and `text`. It may end with a pc_interrupt, as if by a jump.
typedef Step (*Service)(Machine *machine);

// Makes `service` the ROM's handler of a vector, and points the vector at it.
void pc_attach(Machine *machine, uint8_t number, Service service);

// Goes wherever the vector points. After a Pascal handler, the built-in under way resumes at PC_HANDLED.
Step pc_interrupt(Machine *machine, uint8_t number);
enum { PC_WAITED = 100, PC_HANDLED }; // stages

// Stops the program for asking a service for something that this machine does not have.
Step pc_refuse(Machine *machine, uint8_t number);
// For a service by which the program says that it has nothing to do.
Step pc_yield(Machine *machine);

static inline Far pc_vector(const Machine *machine, uint8_t number) {
    return (Far)load_s32(machine_vector(machine, number));
}

static inline void pc_set_vector(Machine *machine, uint8_t number, Far address) {
    store_s32(machine_vector(machine, number), (int32_t)address);
}

// The pairs of registers in which services take a pointer.
static inline Far ds_dx(const Registers *r) {
    return far_make(r->ds, r->dx);
}
static inline Far ds_si(const Registers *r) {
    return far_make(r->ds, r->si);
}
static inline Far es_di(const Registers *r) {
    return far_make(r->es, r->di);
}
static inline Far es_bx(const Registers *r) {
    return far_make(r->es, r->bx);
}

static inline Far es_dx(const Registers *r) {
    return far_make(r->es, r->dx);
}

static inline Far es_bp(const Registers *r) {
    return far_make(r->es, r->bp);
}

uint32_t pc_code_page(const Machine *machine); // of the options, or else of the image, or else the usual one

#define MICROSECONDS_IN_A_DAY (86400LL * 1000000)

// The date and time on the wall, in microseconds since the start of 1970 there. Setting it affects only this run.
int64_t pc_local_time(Machine *machine);
void pc_set_local_time(Machine *machine, int64_t microseconds);
// The same as DOS tells it, in steps of 55 ms. Games such as ZZT get their pace from those steps.
int64_t pc_time_of_last_tick(Machine *machine);

// The BIOS keyboard: the scan code is in the high byte of a key, and the character in the low. Piped input is typed
// only for a program that waits, so pc_peek_key seldom sees it.
bool pc_peek_key(Machine *machine, uint16_t *key);
bool pc_take_key(Machine *machine, uint16_t *key);
// How a built-in or a service ends when it needs a key and has none. It resumes at PC_WAITED, perhaps without one.
Step pc_wait_for_key(Machine *machine);
// Whether keys come from a terminal or a script. Unlike the next, asking this does not make the keyboard be watched.
bool pc_has_keyboard(const Machine *machine);
// Whether keys come from someone who expects to see them, rather than from a pipe.
bool pc_echoes_keys(const Machine *machine);

// Writes at the cursor as the BIOS does. What DOS writes to the console's streams gets there by itself.
void pc_teletype(Machine *machine, const uint8_t *bytes, uint32_t size);

#endif
