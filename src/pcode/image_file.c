// The tables of a stored image, and writing one. image_reader.c reads it.
#include "pcode/image_file.h"

#include "pcode/image_tables.h"

#define FIELD(kind, Type, member) \
    { FIELD_##kind, offsetof(Type, member) }

const Table image_tables[] = {
    {"PROG",
     OF_IMAGE,
     {FIELD(NUMBER, Image, main), FIELD(NUMBER, Image, data_segment), FIELD(NUMBER, Image, data_size),
      FIELD(NUMBER, Image, stack_segment), FIELD(NUMBER, Image, stack_size), FIELD(NUMBER, Image, heap_segment),
      FIELD(NUMBER, Image, heap_end_segment), FIELD(FLAG, Image, real_is_double), FIELD(FLAG, Image, is_protected),
      FIELD(BYTES, Image, data)}},
    {"ANCH", OF_ANCHORS, {{FIELD_NUMBER, 0}}},
    {"UNIT",
     OF_UNITS,
     {FIELD(TEXT, Unit, name), FIELD(NUMBER, Unit, segment), FIELD(NUMBER, Unit, size), FIELD(NUMBER, Unit, code_size),
      FIELD(FLAG, Unit, code_is_absent)}},
    {"PROC",
     OF_ROUTINES,
     {FIELD(TEXT, Routine, name), FIELD(NUMBER, Routine, unit), FIELD(NUMBER, Routine, parent),
      FIELD(NUMBER, Routine, level), FIELD(NUMBER, Routine, flags), FIELD(NUMBER, Routine, frame_size),
      FIELD(CHARACTER, Routine, result), FIELD(NUMBER, Routine, address), FIELD(NUMBER, Routine, constants_address),
      FIELD(BYTES, Routine, parameters), FIELD(BYTES, Routine, constants)}},
    {"CODE", OF_ROUTINES, {FIELD(BYTES, Routine, code)}},
    {"asks",
     OF_IMAGE,
     {FIELD(NUMBER, Image, requests.given), FIELD(NUMBER, Image, requests.sizes[REQUEST_LOCAL]),
      FIELD(NUMBER, Image, requests.sizes[REQUEST_EXTENDED]), FIELD(NUMBER, Image, requests.sizes[REQUEST_HEAP]),
      FIELD(NUMBER, Image, requests.sizes[REQUEST_SWAP])}},
    {"room",
     OF_IMAGE,
     {FIELD(NUMBER, Image, memory_kilobytes), FIELD(NUMBER, Image, overlay_size), FIELD(TEXT, Image, overlay_name),
      FIELD(NUMBER, Image, build[0]), FIELD(NUMBER, Image, build[1])}},
    {"ovly",
     OF_UNITS,
     {FIELD(FLAG, Unit, is_overlaid), FIELD(NUMBER, Unit, file_position), FIELD(NUMBER, Unit, checksum[0]),
      FIELD(NUMBER, Unit, checksum[1])}},
    {"mach",
     OF_UNITS,
     {FIELD(NUMBER, Unit, machine_size), FIELD(BYTES, Unit, machine_code), FIELD(BYTES, Unit, machine_lines)}},
    {"used", OF_IMAGE, {FIELD(BYTES, Image, machine_globals)}},
    {"text", OF_IMAGE, {FIELD(NUMBER, Image, encoding), FIELD(NUMBER, Image, code_page)}},
    {"file", OF_FILES, {{FIELD_TEXT, 0}}},
    {"line", OF_ROUTINES, {FIELD(BYTES, Routine, lines)}},
    {"vars",
     OF_VARIABLES,
     {FIELD(TEXT, Variable, name), FIELD(TEXT, Variable, type), FIELD(NUMBER, Variable, routine),
      FIELD(NUMBER, Variable, unit), FIELD(NUMBER, Variable, offset), FIELD(NUMBER, Variable, size)}},
    {"type",
     OF_TYPES,
     {FIELD(TEXT, ImageType, name), FIELD(NUMBER, ImageType, kind), FIELD(NUMBER, ImageType, data),
      FIELD(NUMBER, ImageType, size), FIELD(NUMBER, ImageType, low), FIELD(NUMBER, ImageType, high),
      FIELD(FLAG, ImageType, is_open), FIELD(NUMBER, ImageType, base), FIELD(NUMBER, ImageType, index),
      FIELD(NUMBER, ImageType, first_member), FIELD(NUMBER, ImageType, member_count), FIELD(NUMBER, ImageType, link),
      FIELD(NUMBER, ImageType, vmt)}},
    {"name",
     OF_SYMBOLS,
     {FIELD(TEXT, ImageSymbol, name), FIELD(NUMBER, ImageSymbol, kind), FIELD(NUMBER, ImageSymbol, flags),
      FIELD(NUMBER, ImageSymbol, type), FIELD(NUMBER, ImageSymbol, routine), FIELD(NUMBER, ImageSymbol, unit),
      FIELD(NUMBER, ImageSymbol, place), FIELD(NUMBER, ImageSymbol, level), FIELD(NUMBER, ImageSymbol, offset),
      FIELD(NUMBER, ImageSymbol, displacement), FIELD(NUMBER, ImageSymbol, variant), FIELD(NUMBER, ImageSymbol, file),
      FIELD(NUMBER, ImageSymbol, line), FIELD(NUMBER, ImageSymbol, last_line), FIELD(BYTES, ImageSymbol, value)}},
};

const uint32_t image_table_count = COUNT_OF(image_tables);

static uint64_t section_checksum(const uint8_t *file, const Section *section) {
    return XXH3_64bits(file + section->offset, section->size);
}

void image_file_seal(uint8_t *bytes, size_t size) {
    Header *header = (Header *)bytes;
    if (!has_directory(header, size)) return;
    for (Section *section = header->sections; section < header->sections + header->section_count; section++)
        if (lies_within(section, size)) section->checksum = section_checksum(bytes, section);
    header->checksum = header_checksum(header);
}

static void put_word(Buffer *out, size_t value) {
    uint32_t word = (uint32_t)value;
    buffer_append(out, &word, WORD);
}

static void write_field(FieldKind kind, const void *member, Buffer *record, Buffer *pool) {
    if (kind == FIELD_NUMBER) {
        buffer_append(record, member, WORD);
    } else if (kind == FIELD_TEXT) {
        put_word(record, pool->size);
        if (*(const char *const *)member) buffer_puts(pool, *(const char *const *)member);
        buffer_byte(pool, 0);
    } else if (kind == FIELD_BYTES) {
        const Code *bytes = member;
        put_word(record, pool->size);
        put_word(record, bytes->size);
        buffer_append(pool, bytes->bytes, bytes->size);
    } else {
        put_word(record, *(const uint8_t *)member);
    }
}

// An overlay's code is never stored, even once it has been read.
static const void *stored_item(Items items, Subject subject, uint32_t index, Routine *spare) {
    const void *item = (const char *)items.items + index * items.item_size;
    if (subject != OF_ROUTINES || !(((const Routine *)item)->flags & ROUTINE_OVERLAID)) return item;
    *spare = *(const Routine *)item;
    spare->code = spare->constants = (Code){0};
    return spare;
}

static void write_table(const Image *image, const Table *table, Buffer *file) {
    Items items = items_of(image, table->subject);
    buffer_append(file, &(TableHeader){items.count, record_words(table)}, sizeof(TableHeader));
    Buffer pool = {0};
    for (uint32_t i = 0; i < items.count; i++) {
        Routine spare;
        const char *item = stored_item(items, table->subject, i, &spare);
        for (const Field *field = table->fields; field->kind; field++)
            write_field(field->kind, item + field->offset, file, &pool);
    }
    buffer_append(file, pool.bytes, pool.size);
    buffer_free(&pool);
}

void image_file_write(const Image *image, Buffer *file) {
    Header header = {.magic = MAGIC, .version = FORMAT_VERSION, .section_count = COUNT_OF(image_tables)};
    Section sections[COUNT_OF(image_tables)] = {0};
    buffer_append(file, &header, sizeof header);
    buffer_append(file, sections, sizeof sections);
    for (size_t i = 0; i < COUNT_OF(image_tables); i++) {
        memcpy(sections[i].tag, image_tables[i].tag, sizeof sections[i].tag);
        sections[i].offset = (uint32_t)file->size;
        write_table(image, &image_tables[i], file);
        sections[i].size = (uint32_t)file->size - sections[i].offset;
    }
    Header *stored = (Header *)file->bytes;
    stored->file_size = (uint32_t)file->size;
    memcpy(stored->sections, sections, sizeof sections);
    image_file_seal(file->bytes, file->size);
}
