// Waiting for what is typed at a terminal that stays in its ordinary mode between the waits.
#ifndef MPA_HOST_LINE_DISCIPLINE_H
#define MPA_HOST_LINE_DISCIPLINE_H

#include <stdbool.h>

typedef struct {
    bool takes_keys; // one key is enough; otherwise it must be a whole line
    bool echoes;
    bool waits;
} InputManner;

bool host_is_interactive(int descriptor);

// Whether a read would now return at once. The descriptor need not be a terminal's.
bool host_await_input(int descriptor, InputManner manner);

#endif
