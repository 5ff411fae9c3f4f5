// The PC for someone who has stopped the run. None of these changes the course that it will take.
#ifndef MPA_PC_ONLOOKER_H
#define MPA_PC_ONLOOKER_H

#include "host/picture.h"
#include "machine/machine.h"

// Sends on what the program has written to standard output.
void pc_flush_output(Machine *machine);
// That, and paints the terminal if the program uses it as a screen, and that differs from `shown` at the last stop.
void pc_show_output(Machine *machine, Picture *shown);
// Keeps the window, if there is one, alive and up to date. Returns whether there is.
bool pc_tend_window(Machine *machine);
void pc_screen_text(Machine *machine, Buffer *text);
// As --screenshot would now. Returns false with the cause in errno.
bool pc_save_screen(Machine *machine, const char *path);

#endif
