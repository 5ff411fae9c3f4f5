// What the files of the core share: decoded blocks, their handlers, and the slow way to memory.
#ifndef MPA_X86_CORE_H
#define MPA_X86_CORE_H

#include "x86/instruction.h"
#include "x86/x86.h"

typedef struct X86Op X86Op;

// Each handler ends with a tail call of the next. With more parameters they would have to save registers.
typedef X86Stop (*X86Handler)(X86Op *op, X86Core *core);

struct X86Op {
    X86Handler handler;
    struct X86Block *link; // where it jumped last
    X86Instruction instruction;
};

// A run of instructions that is entered only at the top, and ends with one that jumps.
typedef struct X86Block {
    uint64_t epoch, clearings; // the core's, when it was last compared with the block and last marked
    Far address;
    uint32_t size, count;
    struct X86Block *next; // in its bucket
    uint8_t *bytes;
    X86Op ops[];
} X86Block;

// In these two, `size` is 1, 2 or 4.
OP uint32_t x86_load_plain(const uint8_t *at, unsigned size) {
    return (uint32_t)(size == 1 ? load_u8(at) : size == 2 ? load_u16(at) : load_s32(at));
}

OP bool x86_is_marked(const X86Core *core, uint32_t linear, unsigned size, bool is_written) {

    uint32_t heeded = is_written ? core->heeded_in_stores : core->heeded_in_loads;
    return x86_load_plain(core->marks + linear, size) & heeded;
}

OP X86Block **x86_bucket(X86Core *core, Far address) {
    return &core->buckets[address * 0x9E3779B1U >> 20];
}

OP bool x86_is_at_foreign(const X86Core *core) {
    Far address = x86_position(&core->cpu.registers);
    return address == core->home || core->bus.is_foreign(core->bus.context, address);
}

// handlers.c
X86Handler x86_handler_for(const X86Instruction *instruction);

// execute.c. Runs any instruction. It leaves CS:IP at the next, or sets X86Core.stop.
void x86_execute(X86Core *core, const X86Instruction *instruction);
// The same for one turn of a string instruction, and without a change of IP.
void x86_execute_once(X86Core *core, const X86Instruction *instruction);

// strings.c. Takes at least one turn of a repeated instruction, and as many as it can.
void x86_repeat(X86Core *core, const X86Instruction *instruction);

// fpu.c
void x87_execute(X86Core *core, const X86Instruction *instruction, uint32_t linear);

// access.c. Once the core has stopped, these do nothing.
uint32_t x86_load(X86Core *core, uint32_t linear, unsigned size);
void x86_read(X86Core *core, uint32_t linear, void *target, unsigned size);
void x86_write(X86Core *core, uint32_t linear, const void *source, unsigned size);
uint32_t x86_input(X86Core *core, uint32_t port, unsigned size);
void x86_output(X86Core *core, uint32_t port, unsigned size, uint32_t value);
// Whether these bytes can be used directly.
bool x86_is_plain(X86Core *core, uint32_t linear, uint32_t size, bool is_written);

#endif
