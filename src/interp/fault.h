// Raising the error of an operation that has failed, in words and with its values.
#ifndef MPA_INTERP_FAULT_H
#define MPA_INTERP_FAULT_H

#include "os9/runtime/rules.h"

// For a check of a range, `low` is the least value that passes, and `checked` the operation that gave the value.
void fault_raise(Machine *machine, const FailedOperation *failure, int64_t low, Opcode checked);

#endif
