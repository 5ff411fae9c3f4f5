// DOS as programs reach it: through INT 21h and its other vectors.
#ifndef MPA_DOS_INTERRUPTS_H
#define MPA_DOS_INTERRUPTS_H

#include "machine/machine.h"

// Machine.dos must have been started.
void dos_attach_services(Machine *machine);

#endif
