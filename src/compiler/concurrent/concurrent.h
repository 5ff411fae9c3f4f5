// Processes, semaphores and monitors, as the rest of the parser sees them. None of their words is reserved: the names
// lie outside every scope, and a declaration is known by a second token that TP7 never allows there.
#ifndef MPA_COMPILER_CONCURRENT_CONCURRENT_H
#define MPA_COMPILER_CONCURRENT_CONCURRENT_H

#include "compiler/parse/parser.h"

// names.c: these are asked about a name that no scope has, and return NULL if it is none of theirs.
Symbol *concurrent_find_name(Compiler *c); // the token
Symbol *concurrent_find_type(Compiler *c, Name *name);
void concurrent_recognise_closer(Compiler *c); // makes the token a keyword, if it is an undeclared coend or forever
void assign_semaphore(Compiler *c, Block *block, Node *semaphore, Node *value);
void require_passable(Compiler *c, const Type *type, Passing passing, Extent extent);

// creation.c
// Adds a call that stands as a statement. Inside cobegin, it makes a process.
void append_call_statement(Compiler *c, Block *block, Node *call);
Node *parse_process_variable_call(Compiler *c, Node *variable); // after a variable of a process type

// declarations.c
bool at_concurrent_declaration(Compiler *c);
void parse_concurrent_declaration(Compiler *c);
// The rest of BACI's `a, b: type := constant`, for `count` variables from `first`.
void parse_initial_value(Compiler *c, Symbol *first, uint32_t count);
// Sets the initial values of the current block's variables, and runs the bodies of its monitors.
void append_preludes(Compiler *c, Block *block);
bool module_has_preludes(const Compiler *c);
// What a routine does on entry and on exit because it is atomic, is in a monitor, or is the main program.
void append_concurrent_entry(Compiler *c, Block *block, const Procedure *routine);
void append_concurrent_exit(Compiler *c, Block *block, const Procedure *routine);

#endif
