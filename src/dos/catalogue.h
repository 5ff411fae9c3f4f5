// Folders as DOS shows them: every entry has an 8.3 name, and keeps it and its place for the rest of the run.
// So a search is a position that a program can copy, nest or abandon, and erasing files does not disturb it.
#ifndef MPA_DOS_CATALOGUE_H
#define MPA_DOS_CATALOGUE_H

#include "dos/dos.h"
#include "host/path.h"

enum { STEM_SIZE = 8, FIXED_NAME_SIZE = 11 }; // a name and an extension, each padded with blanks

// What a search leaves in the transfer area: unit WinDos's TSearchRec.
typedef struct __attribute__((packed)) {
    uint8_t drive;
    char pattern[FIXED_NAME_SIZE];
    uint8_t wanted;        // attributes
    uint32_t next, search; // ours
    uint8_t attributes;
    uint32_t stamp, size;
    char name[SHORT_NAME_SIZE];
} Finding;

int dos_find_first(Dos *dos, const char *path, uint32_t wanted, Finding *finding);
int dos_find_next(Dos *dos, Finding *finding);

// Converts a name, up to any of the characters in `ends`, and turns * into ?s. Returns where it stopped.
const char *dos_fixed_name(const char *name, const char *ends, char fixed[FIXED_NAME_SIZE]);

// The host's name for an alias such as LONGNA~1.TXT, or NULL.
const char *catalogue_long_name(Dos *dos, const char *folder, const char *alias);
void catalogue_free(struct Catalogue *catalogue);

#endif
