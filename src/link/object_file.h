// Object files in Intel's 16-bit object module format (OMF), as assemblers for DOS write them.
#ifndef MPA_LINK_OBJECT_FILE_H
#define MPA_LINK_OBJECT_FILE_H

#include "pcode/image.h"

typedef struct {
    const char *name;
    uint32_t size;
    Buffer bytes; // as far as the file gives them; the rest are zero
} ObjectSegment;

// Segments and externals are numbered from 0 here.
#define NO_SEGMENT UINT32_MAX

typedef struct {
    const char *name;
    uint32_t segment, offset;
} ObjectPublic;

typedef enum { PART_OF_OFFSET, PART_OF_SEGMENT, PART_OF_DISTANCE, PART_OF_OTHER_SIZE } AddressPart;

// A word to which part of an address is added. A far pointer has two, and a group stands for its first segment.
typedef struct {
    uint32_t segment, at;
    AddressPart part;
    bool is_external, is_group;
    bool is_in_repeated_data; // which TP7 does not relocate; `at` then means nothing
    uint32_t target, displacement;
} ObjectFixup;

typedef struct {
    Arena names;
    ARRAY(ObjectSegment) segments;
    ARRAY(ObjectPublic) publics;
    ARRAY(const char *) externals;
    ARRAY(ObjectFixup) fixups;
} ObjectFile;

// Fills a zeroed ObjectFile, whose numbers and offsets are then all in range. Returns false with the reason in
// `problem`. It must be freed either way.
bool object_file_read(ObjectFile *object, Code file, Buffer *problem);
void object_file_free(ObjectFile *object);

#endif
