// An x86 that runs in a block of memory which others write too. It keeps decoded code, and checks that against the
// block whenever it starts, so nothing has to tell it of a change.
#ifndef MPA_X86_X86_H
#define MPA_X86_X86_H

#include "base/alloc.h"
#include "x86/cpu.h"

// Every byte of the block has these marks. A marked byte is reached the slow way.
enum {
    MARK_CODE = 1,   // it has been decoded
    MARK_ROM = 2,    // stores are dropped
    MARK_DEVICE = 4, // while it is heeded, the bus has the byte
    MARK_STALE = 8   // while it is heeded, the bus is asked whether the byte may be used
};

// The world outside the block. Each function gets `context`.
typedef struct {
    void *context;
    bool (*is_foreign)(void *context, Far address); // whether what lies there is not for the core to run
    bool (*is_true)(void *context, uint32_t linear, uint32_t size);
    uint8_t (*read_device)(void *context, uint32_t linear);
    void (*write_device)(void *context, uint32_t linear, uint8_t value);
    bool (*read_port)(void *context, uint16_t port, uint8_t *value); // false stops the core
    bool (*write_port)(void *context, uint16_t port, uint8_t value);
} X86Bus;

// Why the core has stopped. CS:IP is where it can go on, which after the last three is the instruction at fault.
typedef enum {
    X86_RUNNING,
    X86_AT_FOREIGN,
    X86_AT_EXIT, // 0F FF, with the next byte in X86Core.number
    X86_AT_POLL, // the fuel has run out
    X86_HALTED,
    X86_AT_STALE,
    X86_PORT_FAILED,
    X86_FPU_FAILED // an unmasked exception, whose bit of the status word is in X86Core.number
} X86Stop;

enum { X86_VECTOR_DIVIDE, X86_VECTOR_STEP, X86_VECTOR_OVERFLOW = 4, X86_VECTOR_BOUND, X86_VECTOR_INVALID };
enum { X87_INVALID = 1, X87_ZERO_DIVIDE = 4, X87_OVERFLOW = 8, X87_STACK_FAULT = 0x40 };
enum { X86_BUCKETS = 4096, X86_PAGE_SHIFT = 8 };

typedef struct {
    X86 cpu;
    int32_t fuel;      // each taken jump burns a unit, and so do some bytes of a string instruction
    bool polls_at_sti; // it stops as soon as interrupts are enabled
    Far home;          // a foreign address that is expected, and so needs no asking

    // What has happened lately, for whoever sees a stop.
    uint32_t number;
    Far last_transfer;    // the latest instruction that jumped by way of a register, memory or a vector
    uint8_t last_way;     // its X86Way
    Far last_stack;       // SS:SP just before SS last changed
    uint32_t alterations; // counts the stores by x86_step that change a byte, other than pushes, and all output

    // The rest is the core's own.
    uint32_t heeded_in_loads, heeded_in_stores; // marks, in each of the four bytes
    uint8_t *memory, *marks;
    uint8_t *page_marks; // those that each page has ever had
    unsigned shift;
    X86Bus bus;
    X86Stop stop;
    uint64_t epoch;     // a block that was checked in this one is known to match its bytes
    uint64_t clearings; // of MARK_CODE
    struct X86Op *unlinked;
    Arena arena;
    size_t decoded_bytes;
    struct X86Block *buckets[X86_BUCKETS];
} X86Core;

typedef enum { X86_BY_JUMP, X86_BY_NEAR_CALL, X86_BY_FAR_CALL, X86_BY_RETURN, X86_BY_INT, X86_BY_FAULT } X86Way;

// `marks` is as large as the block, with a 256th more, and zeroed.
void x86_start(X86Core *core, uint8_t *memory, uint8_t *marks, unsigned shift, X86Bus bus);
void x86_stop(X86Core *core);
static inline size_t x86_marks_size(unsigned shift) {
    return block_size(shift) + (block_size(shift) >> X86_PAGE_SHIFT) + 1;
}

void x86_mark(X86Core *core, uint32_t linear, uint32_t size, uint8_t mark);
void x86_unmark(X86Core *core, uint32_t linear, uint32_t size, uint8_t mark);

OP uint32_t x86_in_each_byte(uint8_t byte) {
    return byte * 0x01010101U;
}

// Says which of MARK_DEVICE and MARK_STALE count. The bus may change that.
OP void x86_heed(X86Core *core, uint8_t marks) {
    core->heeded_in_loads = x86_in_each_byte(marks);
    core->heeded_in_stores = x86_in_each_byte(marks | MARK_CODE | MARK_ROM);
}

X86Stop x86_run(X86Core *core);
// Runs one instruction, and returns X86_RUNNING if nothing else.
X86Stop x86_step(X86Core *core);

OP void x86_set_segment(X86Core *core, unsigned number, uint32_t value) {
    core->cpu.registers.segment[number] = value;
    core->cpu.registers.base[number] = value << core->shift;
}
OP void x86_go_to(X86Core *core, Far address) {
    x86_set_segment(core, CS, far_segment(address));
    core->cpu.registers.ip = far_offset(address);
}
OP void x86_set_stack(X86Core *core, Far top) {
    x86_set_segment(core, SS, far_segment(top));
    core->cpu.registers.low[SP] = far_offset(top);
}

#endif
