// The passes that make a Plan; plan.c lists them in order. Each has a function that says what it has found about one
// routine, which `mpa dis --native` prints above that routine's C.
#ifndef MPA_NATIVE_PASSES_H
#define MPA_NATIVE_PASSES_H

#include "native/plan.h"

// variables.c: lifts the chosen routines, and decides which variables are cached.
void cache_variables(Plan *plan);
void describe_variables(const Plan *plan, uint32_t routine, Buffer *out);

// calls.c: which routines can be called through a pointer, how much stack each needs, and which globals it changes.
void find_stored_addresses(Plan *plan);
void describe_address(const Plan *plan, uint32_t routine, Buffer *out);
void measure_stacks(Plan *plan);
void describe_stack(const Plan *plan, uint32_t routine, Buffer *out);
void find_effects(Plan *plan);
void describe_effects(const Plan *plan, uint32_t routine, Buffer *out);

// loops.c: which loops are counted.
void count_loops(Plan *plan);
void describe_loops(const Plan *plan, uint32_t routine, Buffer *out);

// merge.c
void merge_branches(Plan *plan);
void describe_merges(const Plan *plan, uint32_t routine, Buffer *out);

#endif
