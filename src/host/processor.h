// What the host's processors are, and how much of their time has been used.
#ifndef MPA_HOST_PROCESSOR_H
#define MPA_HOST_PROCESSOR_H

#include <stdbool.h>

#include "base/buffer.h"

uint32_t host_processor_count(void);
bool host_processor_is_x86_64_v3(void);
// Appends bytes that differ if code built by this program for this processor could differ.
void host_describe_build(Buffer *description);

// Of this thread's time on a processor.
uint64_t host_processor_microseconds(void);

#endif
