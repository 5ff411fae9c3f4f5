// A line on the terminal that says how a long piece of work is getting on.
#ifndef MPA_HOST_PROGRESS_H
#define MPA_HOST_PROGRESS_H

#include "base/buffer.h"

// Where standard error is a terminal that can erase a line, waits for a child to end, without reaping it. After the
// first second it shows what `describe` appends, and the time; at the end it erases that. Elsewhere it returns at once.
void progress_watch(int child, void (*describe)(const void *context, Buffer *line), const void *context);

#endif
