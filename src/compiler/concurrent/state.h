// What the files of this folder share.
#ifndef MPA_COMPILER_CONCURRENT_STATE_H
#define MPA_COMPILER_CONCURRENT_STATE_H

#include "compiler/concurrent/concurrent.h"
#include "compiler/standard/routines.h"
#include "pcode/process_interface.h"

// Something that a block does before its first statement.
typedef struct Prelude {
    const Module *module;
    const Procedure *routine; // NULL for the module's own block
    Origin origin;
    Symbol *variable; // gets `value`; if it is NULL, `body` is called
    const Node *value;
    const Procedure *body;
    struct Prelude *next;
} Prelude;

typedef struct Concurrency {
    Scope names; // those that have been used
    Prelude *preludes, *last_prelude;
    bool makes_processes;
} Concurrency;

// It is made when it is first needed.
Concurrency *concurrency_of(Compiler *c);
// The error that TP7 gives for the name at `extent`, which is what a call gets whose argument does not fit.
_Noreturn void fail_as_undeclared(Compiler *c, Extent extent, const char *wanted);

bool is_concurrent_routine(const Compiler *c, const Name *name);
Type *opaque_type(Compiler *c, const char *name, SyncKind kind); // a record without fields

// creation.c
StandardProcedure parse_cobegin, parse_start;

#endif
