// Reads stored images, whole or routine by routine. It trusts none of their bytes.
#include <errno.h>

#include "host/scratch.h"
#include "pcode/image_file.h"
#include "pcode/image_tables.h"
#include "pcode/verify.h"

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
__attribute__((nonnull)) static void provide_items(Image *image, Subject subject, uint32_t count) {
    Items items = items_of(image, subject);
    if (items.items) return;
    void *fresh = arena_alloc(&image->arena, count * items.item_size);
    switch (subject) {
    case OF_UNITS: image->units = fresh, image->unit_count = count; break;
    case OF_ROUTINES: image->routines = fresh, image->routine_count = count; break;
    case OF_FILES: image->files = fresh, image->file_count = count; break;
    case OF_TYPES: image->types = fresh, image->type_count = count; break;
    case OF_SYMBOLS: image->symbols = fresh, image->symbol_count = count; break;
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
    for (size_t i = 0; i < image_table_count; i++)
        if (has_tag(section, image_tables[i].tag)) return true;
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
    for (const Table *table = image_tables; table < image_tables + image_table_count; table++) {
        const Section *section = find_section((const Header *)file, table->tag);
        if (!section) provide_items(reader->image, table->subject, 0); // so that no array is NULL
        if (section ? read_table(reader, table, section) : !is_essential(table->tag)) continue;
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
