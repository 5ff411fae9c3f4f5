// The policy of --engine auto: find the code that keeps the interpreter busy, and get native code for it meanwhile.
#ifndef MPA_ENGINE_TIERING_H
#define MPA_ENGINE_TIERING_H

#include "engine/libraries.h"

// A zeroed one is ready.
typedef struct {
    bool has_looked; // in the cache
    bool is_over;    // there will be no better library
    CacheKey key;
    bool *hot;          // by routine
    uint64_t last_time; // processor time at the last sample, in microseconds
    uint64_t waited;    // of that, spent on code that is not translated, since the last build began
    uint32_t builds;
    uint8_t vain_builds; // in a row, that a run's end has cut short with nothing to keep
    Buffer resumed_list; // the hot list, if the build under way goes on with an earlier run's
    HostBuild build;
} Tiering;

// Call after each slice of interpreting. It may replace *runner, which may be NULL.
void tiering_sample(Tiering *tiering, Machine *machine, Runner **runner);
void tiering_stop(Tiering *tiering, const Image *image);

#endif
