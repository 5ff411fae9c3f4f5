// The process that runs the program for the debugger.
#ifndef MPA_DEBUG_WORKER_H
#define MPA_DEBUG_WORKER_H

#include "debug/ledger.h"
#include "engine/engine.h"

// Runs the program up to its first statement, and then as the link orders. `ring` is the journal's.
_Noreturn void worker_run(const Image *image, const RunOptions *options, Ledger *ledger, uint8_t *ring, int link);

#endif
