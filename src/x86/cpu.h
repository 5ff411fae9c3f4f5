// The state of an 80386 in real mode and of its coprocessor. It is a plain value: a copy goes on as the original would.
#ifndef MPA_X86_CPU_H
#define MPA_X86_CPU_H

#include "ops/memory.h"

// In the order of their codes. NO_REGISTER is always 0, so that an address needs no test for a missing part.
enum { AX, CX, DX, BX, SP, BP, SI, DI, NO_REGISTER };
enum { ES, CS, SS, DS, FS, GS, SEGMENT_REGISTERS };

enum {
    X86_CARRY = 0x001,
    X86_ALWAYS = 0x002,
    X86_PARITY = 0x004,
    X86_HALF_CARRY = 0x010,
    X86_ZERO = 0x040,
    X86_SIGN = 0x080,
    X86_TRAP = 0x100,
    X86_INTERRUPTS = 0x200,
    X86_DIRECTION = 0x400,
    X86_OVERFLOW = 0x800,
    X86_ARITHMETIC = X86_CARRY | X86_PARITY | X86_HALF_CARRY | X86_ZERO | X86_SIGN | X86_OVERFLOW,
    X86_CONTROL = X86_TRAP | X86_INTERRUPTS | 0x7000 // programs set the last to tell a 386 from a 286
};

// The arithmetic flags are worked out from `result` and `carries` only when an instruction asks for one.
typedef struct {
    // The halves are apart, and each has a whole host word, so that a load never waits for a narrower store.
    uint32_t low[NO_REGISTER + 1], high[NO_REGISTER + 1];
    uint32_t segment[SEGMENT_REGISTERS], base[SEGMENT_REGISTERS];
    uint32_t ip;
    uint32_t control;   // X86_CONTROL
    uint32_t direction; // 1 or -1
    uint32_t carry;     // 0 or 1
    int64_t result;     // its low 32 bits give ZF, its sign SF, and its low byte PF
    uint64_t carries;   // bits 63 and 62 differ for OF; bit 4 is AF; bit 0 inverts PF
} X86Registers;

typedef struct {
    long double stack[8];
    uint16_t control, status; // the status word lacks the top
    uint8_t top, used;        // `used` has a bit for each register that holds a value
} X87;

typedef struct {
    X86Registers registers;
    X87 fpu;
} X86;

OP bool x86_zero(const X86Registers *r) {
    return (uint32_t)r->result == 0;
}
OP bool x86_sign(const X86Registers *r) {
    return r->result < 0;
}
OP bool x86_overflow(const X86Registers *r) {
    return (r->carries ^ r->carries << 1) >> 63;
}
OP bool x86_parity(const X86Registers *r) {
    return !__builtin_parity((uint8_t)r->result) ^ (r->carries & 1);
}

OP uint32_t x86_flags(const X86Registers *r) {
    return r->carry | X86_ALWAYS | x86_parity(r) * X86_PARITY | (r->carries & X86_HALF_CARRY) | x86_zero(r) * X86_ZERO |
           x86_sign(r) * X86_SIGN | (r->direction & X86_DIRECTION) | x86_overflow(r) * X86_OVERFLOW | r->control;
}

// Makes up a `result` and `carries` from which these flags follow. Its low byte is 0, so bit 0 of `carries` decides PF.
OP void x86_set_flags(X86Registers *r, uint32_t flags) {
    r->carry = flags & X86_CARRY;
    r->result = (int64_t)((uint64_t)(flags & X86_SIGN) << 56 | (~flags & X86_ZERO) << 2);
    r->carries = (uint64_t)(flags & X86_OVERFLOW) << 52 | (flags & X86_HALF_CARRY) | !(flags & X86_PARITY);
    r->direction = flags & X86_DIRECTION ? UINT32_MAX : 1;
    r->control = flags & X86_CONTROL;
}

OP Far x86_position(const X86Registers *r) {
    return far_make(r->segment[CS], r->ip);
}
OP Far x86_stack_top(const X86Registers *r) {
    return far_make(r->segment[SS], r->low[SP]);
}

void x87_reset(X87 *fpu);

// The coprocessor's stack, as ST(0) carries a function's result.
OP void x87_push(X87 *fpu, long double value) {
    fpu->top = (fpu->top - 1) & 7;
    fpu->used |= 1 << fpu->top;
    fpu->stack[fpu->top] = value;
}
OP long double x87_pop(X87 *fpu) {
    long double value = fpu->stack[fpu->top];
    fpu->used &= ~(1 << fpu->top);
    fpu->top = (fpu->top + 1) & 7;
    return value;
}

#endif
