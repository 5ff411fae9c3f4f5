// The options of the scheduler and the explorer.
#ifndef MPA_CLI_SCHEDULE_OPTIONS_H
#define MPA_CLI_SCHEDULE_OPTIONS_H

#include "cli/option_values.h"
#include "cli/options.h"

ValueReader value_policy, value_cpus, value_large_count, value_schedule_seed, value_dump_place;
ValueReader value_preemptions, value_search_memory, value_critical;

// Reads the schedule of --replay, and passes on the seed. Returns STATUS_OK, or says what is wrong.
int schedule_options_finish(Request *request);

#endif
