// What the user can ask of the scheduler. All zeros is an ordinary run.
#ifndef MPA_PROCESS_OPTIONS_H
#define MPA_PROCESS_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { DEFAULT_SEED = 1, MOST_CPUS = 256 };

// A range of source lines. Without a file, they are the main source's.
typedef struct {
    const char *file; // not terminated
    uint32_t file_length, first, last;
} LineRange;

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
