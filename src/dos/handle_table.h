// The table of 20 handles in the PSP. Each byte numbers an open file, so programs compare two to see whether a standard
// handle is redirected, count the free ones, and copy one over another to redirect a child.
//
// It only shows Dos.handles, which stay the truth, except to Exec.
#ifndef MPA_DOS_HANDLE_TABLE_H
#define MPA_DOS_HANDLE_TABLE_H

#include "dos/dos.h"

// Fills in the table. Unless `has_keyboard`, standard input counts as redirected.
void handle_table_start(Dos *dos, uint8_t *table, bool has_keyboard);
// The handle has been opened, closed or redirected.
void handle_table_update(Dos *dos, uint32_t number);
// The number of the handle whose byte the program has copied over this one's; usually the same number.
uint32_t handle_table_source(const Dos *dos, uint32_t number);

#endif
