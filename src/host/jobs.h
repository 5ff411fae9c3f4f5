// Jobs that share the processors.
#ifndef MPA_HOST_JOBS_H
#define MPA_HOST_JOBS_H

#include <stdbool.h>

#include "base/buffer.h"

// Does each job in one of several copies of this process, and collects what it appends to `result`. A job is not cut
// short by a signal, except in sandbox_run. Returns false if any was left undone.
typedef void (*Job)(void *context, uint32_t number, Buffer *result);
bool host_run_jobs(uint32_t workers, Job job, void *context, uint32_t count, Buffer *results);

#endif
