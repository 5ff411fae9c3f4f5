// The options of the scheduler.
#ifndef MPA_CLI_SCHEDULE_OPTIONS_H
#define MPA_CLI_SCHEDULE_OPTIONS_H

#include "cli/option_values.h"
#include "cli/options.h"

ValueReader value_policy, value_cpus, value_large_count, value_schedule_seed, value_dump_place;

// [FILE:]LINE[-LINE], in `length` bytes.
bool parse_lines(const char *text, size_t length, LineRange *lines);
// Reads the schedule of --replay, and passes on the seed. Returns STATUS_OK, or says what is wrong.
int schedule_options_finish(Request *request);

#endif
