// What the writer and the reader of stored images share. Every section is a table, and one description of each serves
// both. The structures below are copied to and from the file as they are, so the host must be little-endian.
#ifndef MPA_PCODE_IMAGE_TABLES_H
#define MPA_PCODE_IMAGE_TABLES_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "pcode/image.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the format is little-endian");

#define MAGIC "\x89MPA\r\n\x1A\n"

enum { FORMAT_VERSION = 1, LEAST_MAGIC = 4, MAX_SECTIONS = 256, WORD = sizeof(uint32_t), MAX_FIELDS = 16 };

typedef struct __attribute__((packed, may_alias)) {
    char tag[4];
    uint32_t offset, size;
    uint64_t checksum;
} Section;

typedef struct __attribute__((packed, may_alias)) {
    char magic[8];
    uint64_t checksum; // of the rest of the header, and the directory
    uint32_t version, file_size, section_count;
    Section sections[];
} Header;

typedef struct __attribute__((packed, may_alias)) {
    uint32_t count, record_words;
} TableHeader;

// How a member of a structure is stored. FIELD_BYTES takes two words of the record, and the others one.
typedef enum { FIELD_END, FIELD_NUMBER, FIELD_CHARACTER, FIELD_FLAG, FIELD_TEXT, FIELD_BYTES } FieldKind;

typedef struct {
    FieldKind kind;
    size_t offset;
} Field;

// Which of the image's arrays a table holds. The first table of each sets its length.
typedef enum { OF_IMAGE, OF_ANCHORS, OF_UNITS, OF_ROUTINES, OF_FILES, OF_VARIABLES, OF_TYPES, OF_SYMBOLS } Subject;

typedef struct {
    const char *tag;
    Subject subject;
    Field fields[MAX_FIELDS + 1];
} Table;

extern const Table image_tables[];
extern const uint32_t image_table_count;

typedef struct {
    const void *items;
    uint32_t count;
    size_t item_size;
} Items;

static inline Items items_of(const Image *image, Subject subject) {
    switch (subject) {
    case OF_ANCHORS: return (Items){image->anchors, ANCHOR_COUNT, sizeof(Far)};
    case OF_UNITS: return (Items){image->units, image->unit_count, sizeof(Unit)};
    case OF_ROUTINES: return (Items){image->routines, image->routine_count, sizeof(Routine)};
    case OF_FILES: return (Items){image->files, image->file_count, sizeof(const char *)};
    case OF_VARIABLES: return (Items){image->variables, image->variable_count, sizeof(Variable)};
    case OF_TYPES: return (Items){image->types, image->type_count, sizeof(ImageType)};
    case OF_SYMBOLS: return (Items){image->symbols, image->symbol_count, sizeof(ImageSymbol)};
    default: return (Items){image, 1, sizeof(Image)};
    }
}

static inline uint32_t record_words(const Table *table) {
    uint32_t words = 0;
    for (const Field *field = table->fields; field->kind; field++) words += field->kind == FIELD_BYTES ? 2 : 1;
    return words;
}

static inline size_t directory_end(const Header *header) {
    return sizeof(Header) + header->section_count * sizeof(Section);
}

static inline bool has_directory(const Header *header, size_t size) {
    return size >= sizeof(Header) && header->section_count <= MAX_SECTIONS && directory_end(header) <= size;
}

static inline bool lies_within(const Section *section, size_t size) {
    return (uint64_t)section->offset + section->size <= size;
}

static inline uint64_t header_checksum(const Header *header) {
    size_t start = offsetof(Header, version);
    return XXH3_64bits((const uint8_t *)header + start, directory_end(header) - start);
}

#endif
