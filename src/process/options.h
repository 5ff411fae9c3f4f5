// What the user can ask of the scheduler. All zeros is an ordinary run.
#ifndef MPA_PROCESS_OPTIONS_H
#define MPA_PROCESS_OPTIONS_H

#include "inspect/sources.h"

enum { DEFAULT_SEED = 1, MOST_CPUS = 256 };

typedef struct ScheduleOptions {
    bool is_fifo, wants_statistics;
    bool has_seed;
    int32_t seed;
    uint32_t cpus;
    uint64_t max_steps;
    bool dumps_stacks;
    LineRange dump_place;          // `first` is 0 to dump at an error
    const struct Schedule *replay; // or NULL
    bool is_explored;              // the driver makes every choice
} ScheduleOptions;

#endif
