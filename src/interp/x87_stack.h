// The accumulator for Extended values: the top of the processor's own x87 stack. Passing them through memory instead
// would take longer than the arithmetic.
//
// The compiler takes that stack to be empty between handlers. These tell it that a value has gone or come, and do
// nothing. Their clobbers keep its own values from lying on top at that moment. The decoder leaves room for those, and
// the stack is truly empty between statements.
#ifndef MPA_INTERP_X87_STACK_H
#define MPA_INTERP_X87_STACK_H

#include "ops/memory.h"

#define X87_BELOW_TWO "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)"

OP void x87_leave(long double value) {
    __asm__ volatile("" : : "t"(value) : "st", "st(1)", X87_BELOW_TWO);
}

OP long double x87_take(void) {
    long double value;
    __asm__ volatile("" : "=t"(value) : : "st(1)", X87_BELOW_TWO);
    return value;
}

OP void x87_take_two(long double *top, long double *below) {
    __asm__ volatile("" : "=t"(*top), "=u"(*below) : : X87_BELOW_TWO);
}

// Drops what a statement that has failed was holding.
OP void x87_empty(void) {
    __asm__ volatile("emms" : : : "st", "st(1)", X87_BELOW_TWO);
}

#endif
