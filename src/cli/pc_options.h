// The values of the options that concern the screen, the keyboard and the clock.
#ifndef MPA_CLI_PC_OPTIONS_H
#define MPA_CLI_PC_OPTIONS_H

#include "pc/options.h"

typedef enum {
    PC_KEYS,
    PC_SCREENSHOT,
    PC_CLOCK,
    PC_SEED,
    PC_SPEED,
    PC_UTF8_IO,
    PC_CODE_PAGE,
    PC_OPTION_COUNT
} PcOption;

// Returns NULL, or what the value should have been.
const char *pc_option_parse(PcOption option, const char *value, PcOptions *options);

#endif
