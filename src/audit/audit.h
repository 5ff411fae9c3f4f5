// `mpa run --check`: finds reads of unset variables, overruns, and misuse of the heap, while the stepper runs a
// program.
#ifndef MPA_AUDIT_AUDIT_H
#define MPA_AUDIT_AUDIT_H

#include "interp/interp.h"

typedef struct {
    bool omits_warnings;
} AuditOptions;

// A Driver, whose context is the AuditOptions. The image must have symbols. Findings go to the program's standard
// error, and after an error an exit status of 0 becomes 1.
void audit_run(void *options, Machine *machine, Interp *interp);

#endif
