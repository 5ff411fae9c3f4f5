// Expanded memory, as version 4.0 of the Lotus-Intel-Microsoft specification offers it through INT 67h.
#ifndef MPA_PC_EMS_H
#define MPA_PC_EMS_H

#include "machine/machine.h"

#define EMS_DRIVER_NAME "EMMXXXX0"

enum { EMS_PAGE_SIZE = 0x4000, EMS_FRAME_SEGMENT = 0xE000, EMS_VECTOR = 0x67 };

// Without ems_start, Machine.ems is NULL and there is no driver.
void ems_start(Machine *machine);
void ems_stop(Machine *machine);

// These return 0, or the specification's status code. A `number` is that of a handle.
int ems_allocate(Machine *machine, uint32_t pages, uint32_t *handle);
int ems_release(Machine *machine, uint32_t number);
// Bytes of a handle's pages, for reading, or for writing if they are not mapped. NULL if it does not have them all.
uint8_t *ems_bytes(Machine *machine, uint32_t number, uint32_t offset, uint32_t size);

#endif
