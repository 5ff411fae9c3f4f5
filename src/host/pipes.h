// Listening to what other processes, or this one, write. Failures leave their cause in errno.
#ifndef MPA_HOST_PIPES_H
#define MPA_HOST_PIPES_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"

// ends[0] is for pipe_take, and ends[1] for the writer.
bool pipe_open(int ends[2]);
// Appends what has been written so far, without waiting.
void pipe_take(int descriptor, Buffer *text);

// Waits until one of at most four can be read, and returns whether the first can. Those that are -1 are left out.
bool pipes_await(const int *descriptors, size_t count);
void pipes_doze(int milliseconds);

// Appends what the work prints on standard error to `text`, in place of showing it.
bool host_with_errors_in(Buffer *text, bool (*work)(void *context), void *context);

#endif
