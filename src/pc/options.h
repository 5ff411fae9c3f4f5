// What the user can ask of the PC. All zeros is an ordinary run.
#ifndef MPA_PC_OPTIONS_H
#define MPA_PC_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { CLOCK_BY_DEFAULT, CLOCK_IS_REAL, CLOCK_IS_FIXED } ClockChoice;

typedef struct {
    const char *keys, *screenshot; // or NULL
    ClockChoice clock;
    int64_t start_time; // of a fixed clock, in seconds since 1970; 0 for the usual one
    bool has_seed;
    int32_t seed;
    uint32_t speed; // jumps and calls in a second; 0 for no limit
    uint32_t code_page;
    bool converts_streams;
    bool wants_window, is_headless;
} PcOptions;

#endif
