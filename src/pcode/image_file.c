// Writes and reads stored images. Every section is a table, and one description of each serves both directions.
// The structures below are copied to and from the file as they are, so the host must be little-endian.
#include "pcode/image_file.h"

#include <errno.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "host/scratch.h"
#include "pcode/verify.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the format is little-endian");

#define MAGIC "\x89MPA\r\n\x1A\n"

enum { FORMAT_VERSION = 1, LEAST_MAGIC = 4, MAX_SECTIONS = 256, WORD = sizeof(uint32_t), MAX_FIELDS = 12 };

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
typedef enum { OF_IMAGE, OF_ANCHORS, OF_UNITS, OF_ROUTINES, OF_FILES, OF_VARIABLES } Subject;

typedef struct {
    const char *tag;
    Subject subject;
    Field fields[MAX_FIELDS + 1];
} Table;

#define FIELD(kind, Type, member) \
    { FIELD_##kind, offsetof(Type, member) }

static const Table tables[] = {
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
    {"text", OF_IMAGE, {FIELD(NUMBER, Image, encoding), FIELD(NUMBER, Image, code_page)}},
    {"file", OF_FILES, {{FIELD_TEXT, 0}}},
    {"line", OF_ROUTINES, {FIELD(BYTES, Routine, lines)}},
    {"vars",
     OF_VARIABLES,
     {FIELD(TEXT, Variable, name), FIELD(TEXT, Variable, type), FIELD(NUMBER, Variable, routine),
      FIELD(NUMBER, Variable, unit), FIELD(NUMBER, Variable, offset), FIELD(NUMBER, Variable, size)}},
};

typedef struct {
    const void *items;
    uint32_t count;
    size_t item_size;
} Items;

static Items items_of(const Image *image, Subject subject) {
    switch (subject) {
    case OF_ANCHORS: return (Items){image->anchors, ANCHOR_COUNT, sizeof(Far)};
    case OF_UNITS: return (Items){image->units, image->unit_count, sizeof(Unit)};
    case OF_ROUTINES: return (Items){image->routines, image->routine_count, sizeof(Routine)};
    case OF_FILES: return (Items){image->files, image->file_count, sizeof(const char *)};
    case OF_VARIABLES: return (Items){image->variables, image->variable_count, sizeof(Variable)};
    default: return (Items){image, 1, sizeof(Image)};
    }
}

static uint32_t record_words(const Table *table) {
    uint32_t words = 0;
    for (const Field *field = table->fields; field->kind; field++) words += field->kind == FIELD_BYTES ? 2 : 1;
    return words;
}

static size_t directory_end(const Header *header) {
    return sizeof(Header) + header->section_count * sizeof(Section);
}

static bool has_directory(const Header *header, size_t size) {
    return size >= sizeof(Header) && header->section_count <= MAX_SECTIONS && directory_end(header) <= size;
}

static bool lies_within(const Section *section, size_t size) {
    return (uint64_t)section->offset + section->size <= size;
}

static uint64_t header_checksum(const Header *header) {
    size_t start = offsetof(Header, version);
    return XXH3_64bits((const uint8_t *)header + start, directory_end(header) - start);
}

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

// Writing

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
    Header header = {.magic = MAGIC, .version = FORMAT_VERSION, .section_count = COUNT_OF(tables)};
    Section sections[COUNT_OF(tables)] = {0};
    buffer_append(file, &header, sizeof header);
    buffer_append(file, sections, sizeof sections);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        memcpy(sections[i].tag, tables[i].tag, sizeof sections[i].tag);
        sections[i].offset = (uint32_t)file->size;
        write_table(image, &tables[i], file);
        sections[i].size = (uint32_t)file->size - sections[i].offset;
    }
    Header *stored = (Header *)file->bytes;
    stored->file_size = (uint32_t)file->size;
    memcpy(stored->sections, sections, sizeof sections);
    image_file_seal(file->bytes, file->size);
}

// Reading

// The bytes after a table's records. Fields take them in rising order and share none, so that the work of verifying
// an image is bounded by the size of its file.
typedef struct {
    const uint8_t *bytes;
    uint32_t size, used;
    uint32_t start, *offsets; // if its bytes are left in the file: where, and the list of where each field's are
} Pool;

static uint32_t take_word(const uint8_t **cursor) {
    *cursor += WORD;
    return (uint32_t)load_s32(*cursor - WORD);
}

static bool read_pooled(FieldKind kind, uint32_t offset, const uint8_t **cursor, Pool *pool, void *member) {
    if (offset < pool->used || offset > pool->size) return false;
    const uint8_t *start = pool->offsets ? NULL : pool->bytes + offset;
    uint32_t room = pool->size - offset, size;
    if (pool->offsets) *pool->offsets++ = pool->start + offset;
    if (kind == FIELD_TEXT && start) {
        size = (uint32_t)strnlen((const char *)start, room) + 1;
        *(const char **)member = (const char *)start;
    } else {
        size = take_word(cursor);
        *(Code *)member = (Code){start, size};
    }
    pool->used = offset + size;
    return size <= room;
}

static bool read_field(FieldKind kind, const uint8_t **cursor, Pool *pool, void *member) {
    uint32_t word = take_word(cursor);
    switch (kind) {
    case FIELD_NUMBER: memcpy(member, &word, WORD); return true;
    case FIELD_CHARACTER: *(char *)member = (char)word; return word <= INT8_MAX;
    case FIELD_FLAG: *(bool *)member = word; return word <= 1;
    default: return read_pooled(kind, word, cursor, pool, member);
    }
}

// Makes the subject's array, unless an earlier table has.
static void provide_items(Image *image, Subject subject, uint32_t count) {
    Items items = items_of(image, subject);
    if (items.items) return;
    void *fresh = arena_alloc(&image->arena, count * items.item_size);
    switch (subject) {
    case OF_UNITS: image->units = fresh, image->unit_count = count; break;
    case OF_ROUTINES: image->routines = fresh, image->routine_count = count; break;
    case OF_FILES: image->files = fresh, image->file_count = count; break;
    default: image->variables = fresh, image->variable_count = count; break;
    }
}

// Some bytes of the file, perhaps in `spare`. NULL if they cannot be read.
static const uint8_t *view(ImageReader *reader, uint32_t offset, uint32_t size, Buffer *spare) {
    if (reader->input.descriptor < 0) return size ? reader->input.file.bytes + offset : (const uint8_t *)"";
    uint8_t *bytes = buffer_reserve(spare, (size_t)size + 1);
    if (host_read_at(reader->input.descriptor, offset, bytes, size)) return bytes;
    reader->failure = errno;
    return NULL;
}

// Where to list the offsets of a table's fields, if its pool stays in the file.
static uint32_t *offsets_for(ImageReader *reader, const Table *table) {
    bool is_code = strcmp(table->tag, "CODE") == 0;
    if (!reader->leaves_code || (!is_code && strcmp(table->tag, "line") != 0)) return NULL;
    uint32_t *offsets = alloc_zeroed(reader->image->routine_count * sizeof *offsets);
    *(is_code ? &reader->code_offsets : &reader->line_offsets) = offsets;
    return offsets;
}

static bool read_table(ImageReader *reader, const Table *table, const Section *section) {
    Image *image = reader->image;
    if (section->size < sizeof(TableHeader)) return false;
    const uint8_t *records = view(reader, section->offset, sizeof(TableHeader), &reader->lines);
    if (!records) return false;
    const TableHeader *header = (const TableHeader *)records;
    uint32_t start = section->offset + (uint32_t)sizeof *header, room = section->size - (uint32_t)sizeof *header;
    if (header->record_words < record_words(table) || (uint64_t)header->count * header->record_words > room / WORD)
        return false;
    size_t record_size = (size_t)header->record_words * WORD;
    uint32_t records_size = (uint32_t)(header->count * record_size), *offsets = offsets_for(reader, table);
    records = view(reader, start, offsets ? records_size : room, &reader->code);
    if (!records) return false;
    if (!offsets) records = arena_copy(&image->arena, records, room);
    Pool pool = {records + records_size, room - records_size, 0, start + records_size, offsets};

    provide_items(image, table->subject, header->count);
    Items items = items_of(image, table->subject);
    if (items.count != header->count) return false;
    for (uint32_t i = 0; i < items.count; i++) {
        const uint8_t *cursor = records + i * record_size;
        for (const Field *field = table->fields; field->kind; field++)
            if (!read_field(field->kind, &cursor, &pool, (char *)items.items + i * items.item_size + field->offset))
                return false;
    }
    return true;
}

static bool is_essential(const char *tag) {
    return tag[0] < 'a' || tag[0] > 'z';
}

static bool has_tag(const Section *section, const char *tag) {
    return memcmp(section->tag, tag, sizeof section->tag) == 0;
}

static bool is_known(const Section *section) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (has_tag(section, tables[i].tag)) return true;
    return false;
}

static const Section *find_section(const Header *header, const char *tag) {
    for (uint32_t i = 0; i < header->section_count; i++)
        if (has_tag(&header->sections[i], tag)) return &header->sections[i];
    return NULL;
}

#define TRUNCATED "the image is truncated"
#define DAMAGED "the image is damaged: "
#define TOO_NEW "the image needs a later version of mpa"

static bool has_right_checksum(ImageReader *reader, const Section *section) {
    enum { CHUNK = 64 << 10 };
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    for (uint32_t done = 0, size; done < section->size; done += size) {
        size = section->size - done < CHUNK ? section->size - done : CHUNK;
        const uint8_t *bytes = view(reader, section->offset + done, size, &reader->code);
        if (!bytes) return false;
        XXH3_64bits_update(&state, bytes, size);
    }
    return XXH3_64bits_digest(&state) == section->checksum;
}

// Returns what is wrong with the header, the directory or the checksums, or NULL. Only the first two are in `file`.
static const char *container_fault(ImageReader *reader, Code file) {
    const Header *header = (const Header *)file.bytes;
    if (!image_file_recognize(file)) return "not an image";
    if (file.size < sizeof(Header)) return TRUNCATED;
    if (memcmp(header->magic, MAGIC, sizeof header->magic) != 0) return DAMAGED "it was copied as text";
    if (header->version > FORMAT_VERSION) return TOO_NEW;
    if (file.size < header->file_size) return TRUNCATED;
    if (file.size > header->file_size) return DAMAGED "there are bytes after its end";
    if (!header->version || !has_directory(header, file.size) || header->checksum != header_checksum(header))
        return DAMAGED "its header is wrong";
    for (const Section *section = header->sections; section < header->sections + header->section_count; section++) {
        if (!lies_within(section, file.size) || !has_right_checksum(reader, section))
            return DAMAGED "a checksum does not match";
        if (is_essential(section->tag) && !is_known(section)) return TOO_NEW;
    }
    return NULL;
}

static bool read_tables(ImageReader *reader, const uint8_t *file, Buffer *problem) {
    for (const Table *table = tables; table < tables + COUNT_OF(tables); table++) {
        const Section *section = find_section((const Header *)file, table->tag);
        if (!section && !is_essential(table->tag)) continue;
        if (section && read_table(reader, table, section)) continue;
        buffer_printf(problem, "section %s is %s", table->tag, section ? "malformed" : "missing");
        return false;
    }
    return true;
}

bool image_file_recognize(Code file) {
    return file.size >= LEAST_MAGIC && memcmp(file.bytes, MAGIC, LEAST_MAGIC) == 0;
}

// Appends the reason for a failure. `fault` is NULL if `detail` has it.
static void describe_failure(const ImageReader *reader, const char *fault, Buffer *detail, Buffer *problem) {
    if (reader->failure)
        buffer_printf(problem, "cannot read the file: %s", strerror(reader->failure));
    else
        buffer_printf(problem, "%s%s", fault ? fault : DAMAGED, buffer_text(detail));
}

static Image *read_image(ImageReader *reader, Buffer *problem) {
    uint32_t size = reader->input.file.size, longest = sizeof(Header) + MAX_SECTIONS * sizeof(Section);
    Buffer directory = {0}, detail = {0};
    const uint8_t *start = view(reader, 0, size < longest ? size : longest, &directory);
    const char *fault = start ? container_fault(reader, (Code){start, size}) : "";
    Image *image = reader->image = alloc_zeroed(sizeof *image);
    if (fault || !read_tables(reader, start, &detail) ||
        !(reader->leaves_code ? verify_layout : verify_image)(image, &detail)) {
        describe_failure(reader, fault, &detail, problem);
        image_free(image);
        image = NULL;
    }
    buffer_free(&directory);
    buffer_free(&detail);
    return image;
}

Image *image_file_read(Code file, Buffer *problem) {
    ImageReader reader = {.input = {file, -1}};
    Image *image = read_image(&reader, problem);
    image_reader_close(&reader);
    return image;
}

Image *image_reader_open(ImageReader *reader, ImageInput input, Buffer *problem) {
    *reader = (ImageReader){.input = input, .leaves_code = true};
    return read_image(reader, problem);
}

bool image_reader_routine(ImageReader *reader, uint32_t number, Routine *routine, Buffer *problem) {
    // The verifier knows a routine by its place in the image.
    Routine *original = &reader->image->routines[number];
    original->code.bytes = view(reader, reader->code_offsets[number], original->code.size, &reader->code);
    *routine = *original;
    if (routine->lines.size)
        routine->lines.bytes = view(reader, reader->line_offsets[number], routine->lines.size, &reader->lines);
    Buffer detail = {0};
    bool is_valid =
        !reader->failure && ((original->flags & ROUTINE_OVERLAID) || verify_routine(reader->image, original, &detail));
    original->code.bytes = NULL;
    if (!is_valid) describe_failure(reader, NULL, &detail, problem);
    buffer_free(&detail);
    return is_valid;
}

void image_reader_close(ImageReader *reader) {
    free(reader->code_offsets);
    free(reader->line_offsets);
    buffer_free(&reader->code);
    buffer_free(&reader->lines);
}
