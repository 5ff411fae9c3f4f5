// Crt's driver for output, which text files call directly.
#ifndef MPA_SYSTEM_CRT_H
#define MPA_SYSTEM_CRT_H

#include "system/file_record.h"

int crt_driver_write(Machine *machine, FileRecord *record);

#endif
