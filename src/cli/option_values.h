// The kinds of value that an option can have.
#ifndef MPA_CLI_OPTION_VALUES_H
#define MPA_CLI_OPTION_VALUES_H

#include <stdbool.h>

// Stores the value in `field`, whose type is given below. Returns NULL, or what the value should have been.
// If that starts with a list of values, the shells offer them.
typedef const char *ValueReader(const char *value, void *field);

ValueReader value_flag, value_float, value_target, value_overlay_policy; // bool
ValueReader value_count, value_kilobytes, value_speed, value_code_page;  // uint32_t
ValueReader value_seconds, value_size;                                   // int64_t
ValueReader value_text, value_file_name, value_screenshot;               // const char *
ValueReader value_item;                                                  // StringList
ValueReader value_engine, value_traced_engine, value_debugged_engine;    // EngineKind
ValueReader value_dialect;                                               // const Dialect *
ValueReader value_mount;                                                 // DosOptions
ValueReader value_clock, value_seed;                                     // PcOptions

bool parse_number_within(const char *value, long long low, long long high, long long *number);
bool parse_choice(const char *value, const char *off, const char *on, bool *is_on);

#endif
