// File control blocks, which are how DOS 1 named files. They reach only a drive's current folder.
#ifndef MPA_DOS_CONTROL_BLOCK_H
#define MPA_DOS_CONTROL_BLOCK_H

#include "dos/catalogue.h"
#include "dos/functions.h"

enum { BLOCK_FAILURE = 0xFF }; // in AL

typedef struct __attribute__((packed)) {
    uint8_t drive; // 0 is the current one
    char name[FIXED_NAME_SIZE];
    union __attribute__((packed)) {
        struct __attribute__((packed)) { // of an open file
            uint16_t group, record_size; // a group is 128 records
            uint32_t size;
            uint16_t date, time;
            uint32_t file, reserved; // ours: its place in Dos.record_files, from 1
            uint8_t record;          // within the group
            uint32_t random_record;
        };
        struct __attribute__((packed)) { // ours, in a search
            uint32_t next, search;
        };
        struct __attribute__((packed)) {
            uint8_t unused[5];
            char new_name[FIXED_NAME_SIZE];
        };
    };
} ControlBlock;

// The block at DS:DX. An extended one has seven bytes in front, which end with attributes.
typedef struct {
    Far address; // past those
    bool is_extended;
    uint8_t attributes;
    uint32_t drive; // 0 is A:
    ControlBlock block;
} BlockRequest;

BlockRequest control_block_read(const Machine *machine);

enum { BLOCK_PATH_SIZE = 2 + SHORT_NAME_SIZE };
// Spells a fixed name on a drive that exists, as in C:NAME.EXT, and returns `path`.
const char *control_block_path(uint32_t drive, const char name[FIXED_NAME_SIZE], char path[BLOCK_PATH_SIZE]);

#endif
