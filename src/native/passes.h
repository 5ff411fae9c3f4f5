// The passes that make a Plan. plan.c lists them in order, by the names of their files. Each has a function that says
// what it has found about one routine, which `mpa dis --native` prints above that routine's C.
#ifndef MPA_NATIVE_PASSES_H
#define MPA_NATIVE_PASSES_H

#include "native/plan.h"

void cache_variables(Plan *plan); // it lifts the chosen routines too
void describe_variables(const Plan *plan, uint32_t routine, Buffer *out);

void find_stored_addresses(Plan *plan);
void describe_address(const Plan *plan, uint32_t routine, Buffer *out);

void measure_stacks(Plan *plan);
void describe_stack(const Plan *plan, uint32_t routine, Buffer *out);

void find_changes(Plan *plan);
void describe_changes(const Plan *plan, uint32_t routine, Buffer *out);

void count_loops(Plan *plan);
void describe_loops(const Plan *plan, uint32_t routine, Buffer *out);

void merge_branches(Plan *plan);
void describe_merges(const Plan *plan, uint32_t routine, Buffer *out);

#endif
