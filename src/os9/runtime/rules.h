// The run-time library of the OS-9 dialect as the engines see it: what options M and A make of a failed operation.
#ifndef MPA_OS9_RUNTIME_RULES_H
#define MPA_OS9_RUNTIME_RULES_H

#include "machine/machine.h"
#include "machine/os9_settings.h"

// An operation that has failed, with Turbo Pascal's error number unless it is one of the dialect's own.
typedef struct {
    Opcode op;
    int error;
    long double a, b; // its operands; for a check of a range, `b` is the greatest value that passes
    long double result;
} FailedOperation;

// Returns true, and sets the result, if the program is to go on.
bool os9_forgive(Machine *machine, FailedOperation *failure);
// Gives the error that is being raised its number and words, if the operation is one of the dialect's own.
void os9_restate(Machine *machine, const FailedOperation *failure);
// A program in the dialect stops with OS-9's number and message even where no front end reports it.
void os9_prepare_error(Machine *machine);

// Whether an option makes an operation behave in a way that only the interpreter knows of.
static inline bool os9_revises_code(const Os9Settings *settings) {
    return settings->has_iso_mod == OS9_ON || settings->aborts_on_arithmetic == OS9_ON;
}

void os9_run_free(struct Os9Run *run); // which may be NULL

#endif
