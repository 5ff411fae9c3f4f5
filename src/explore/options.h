// What the user can ask of the explorer.
#ifndef MPA_EXPLORE_OPTIONS_H
#define MPA_EXPLORE_OPTIONS_H

#include "base/alloc.h"
#include "inspect/sources.h"

enum { DEFAULT_MOST_STATES = 20000000, DEFAULT_MOST_MEMORY = 1 << 30 };

#define MOST_MEMORY ((int64_t)4 << 30) // a table numbers its bytes in 32 bits

typedef ARRAY(LineRange) LineRanges;

// A limit of 0 stands for the default.
typedef struct {
    bool bounds_preemptions;
    uint32_t most_preemptions;
    uint64_t most_states, most_steps;
    int64_t most_memory;
    bool wants_outcomes, is_unreduced;
    LineRanges critical; // no two processes may stand on these lines at once
} ExploreOptions;

#endif
