// The MEMORY operations of opcodes.def in their general form, for operands anywhere in the block.
#ifndef MPA_MACHINE_BLOCKS_H
#define MPA_MACHINE_BLOCKS_H

#include "machine/machine.h"

// How a MEMORY operation of each shape is called, given a way to get its spans (S) and integers (I).
#define SHAPE_WRI(S, I) S(0), S(1), I(2)
#define SHAPE_WRII(S, I) SHAPE_WRI(S, I), I(3)
#define SHAPE_WRIII(S, I) SHAPE_WRII(S, I), I(4)
#define SHAPE_WII(S, I) S(0), I(1), I(2)
#define SHAPE_RR(S, I) S(0), S(1), result
#define SHAPE_RI(S, I) S(0), I(1), result

// `values` are the operands, addresses and integers alike. Returns the result, if there is one.
int32_t blocks_operate(Machine *machine, Opcode op, const int32_t values[MAX_POPS]);

#endif
