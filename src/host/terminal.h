// The terminal's modes, which are put back however the process ends or stops; and waiting for input.
#ifndef MPA_HOST_TERMINAL_H
#define MPA_HOST_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool terminal_is_input(void);
bool terminal_shows_errors(void);
// The same, and it understands escape sequences.
bool terminal_styles_errors(void);

// Keys then come one by one, unechoed. Ctrl-C is among them; Ctrl-Z and Ctrl-\ stay signals.
void terminal_take_keyboard(void);
// Sets what is written when the terminal is given back.
void terminal_set_farewell(const char *text);
void terminal_give_back(void);
// For a while, to a debugger's prompt. It counts as a disturbance.
void terminal_lend(void);
void terminal_reclaim(void);
// Whether the terminal has been resized, or used by others while the process was stopped, since the last call.
bool terminal_was_disturbed(void);
// Does what Ctrl-C would have done.
void terminal_interrupt(void);

// Whether a pipe or a file has bytes for standard input now.
bool terminal_input_has_bytes(void);

// Sleeps for at most this long. If `watches_input`, returns whether standard input can be read, as soon as it can.
bool terminal_wait(int64_t nanoseconds, bool watches_input);

#endif
