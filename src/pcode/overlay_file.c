// Writes the overlay file, and takes code from it.
#include "pcode/overlay_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "pcode/verify.h"

#define BORLAND_MAGIC "FBOV"
#define OWN_MAGIC "MPAO"

enum { FORMAT_VERSION = 1, MAGIC_SIZE = 4 };

typedef struct __attribute__((packed, may_alias)) {
    char magic[MAGIC_SIZE];
    uint32_t following; // bytes after this field
    char mark[MAGIC_SIZE];
    uint32_t version;
} Head;

typedef struct __attribute__((packed, may_alias)) {
    uint32_t file_size;
    char mark[MAGIC_SIZE];
} Tail;

_Static_assert(sizeof(Tail) == OVERLAY_TAIL && offsetof(Head, version) == OVERLAY_MARKED_HEAD, "see the header");

// The paths of the sources are left out, so that it does not matter how they were named.
static uint64_t identify_build(const Image *image) {
    uint64_t hash = XXH3_64bits(image->data.bytes, image->data.size);
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (unit->machine_size) hash = XXH3_64bits_withSeed(unit->machine_code.bytes, unit->machine_size, hash);
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        hash = XXH3_64bits_withSeed(routine->code.bytes, routine->code.size, hash + routine->address);
        hash = XXH3_64bits_withSeed(routine->constants.bytes, routine->constants.size, hash);
    }
    return hash;
}

static void write_unit(Image *image, uint32_t number, Buffer *file) {
    Unit *unit = &image->units[number];
    unit->file_position = (uint32_t)file->size;
    buffer_append(file, image->build, sizeof image->build);
    buffer_append(file, unit->machine_code.bytes, unit->machine_code.size);
    unit->machine_code = (Code){0};
    EACH_ROUTINE_OF(routine, image, number) {
        const uint16_t sizes[] = {(uint16_t)routine->constants.size, (uint16_t)routine->code.size};
        buffer_append(file, sizes, sizeof sizes);
        buffer_append(file, routine->constants.bytes, routine->constants.size);
        buffer_append(file, routine->code.bytes, routine->code.size);
        routine->code = routine->constants = (Code){0};
    }
    uint64_t checksum = XXH3_64bits(file->bytes + unit->file_position, unit->code_size);
    memcpy(unit->checksum, &checksum, sizeof checksum);
}

void overlay_file_keep(Image *image, Code file) {
    image->overlay_file = code_copy(&image->arena, file.bytes, file.size);
}

void overlay_file_make(Image *image) {
    uint64_t build = identify_build(image);
    memcpy(image->build, &build, sizeof build);
    Buffer file = {0};
    buffer_append(&file, &(Head){BORLAND_MAGIC, 0, OWN_MAGIC, FORMAT_VERSION}, sizeof(Head));
    for (uint32_t number = 0; number < image->unit_count; number++)
        if (image->units[number].is_overlaid) write_unit(image, number, &file);
    buffer_append(&file, &(Tail){(uint32_t)(file.size + sizeof(Tail)), OWN_MAGIC}, sizeof(Tail));
    ((Head *)file.bytes)->following = (uint32_t)(file.size - offsetof(Head, mark));
    overlay_file_keep(image, (Code){file.bytes, (uint32_t)file.size});
    buffer_free(&file);
}

bool overlay_file_recognize(Code head) {
    return head.size >= offsetof(Head, mark) && memcmp(head.bytes, BORLAND_MAGIC, MAGIC_SIZE) == 0;
}

bool overlay_file_is_ours(Code head) {
    return head.size >= OVERLAY_MARKED_HEAD && overlay_file_recognize(head) &&
           memcmp(head.bytes + offsetof(Head, mark), OWN_MAGIC, MAGIC_SIZE) == 0;
}

uint32_t overlay_file_size_by_tail(const uint8_t *tail) {
    const Tail *fields = (const Tail *)tail;
    return memcmp(fields->mark, OWN_MAGIC, MAGIC_SIZE) == 0 ? fields->file_size : 0;
}

Code overlay_file_detach(Code *file) {
    uint32_t size = file->size < OVERLAY_TAIL ? 0 : overlay_file_size_by_tail(file->bytes + file->size - OVERLAY_TAIL);
    if (!size || size > file->size) return (Code){0};
    file->size -= size;
    return (Code){file->bytes + file->size, size};
}

// The checksum may have been mended to match, so nothing here is trusted.
static bool attach_routines(Image *image, uint32_t number, Code code, Buffer *problem) {
    uint32_t at = OVERLAY_UNIT_HEAD + image->units[number].machine_size;
    EACH_ROUTINE_OF(routine, image, number) {
        uint32_t constants = at + OVERLAY_ROUTINE_HEAD, start = far_offset(routine->overlay_address);
        if (constants > code.size || constants + (uint32_t)load_u16(code.bytes + at) != start ||
            start + (uint32_t)load_u16(code.bytes + at + 2) > code.size) {
            buffer_printf(problem, "routine %s is not where the image says", routine->name);
            return false;
        }
        routine->constants = (Code){code.bytes + constants, start - constants};
        routine->code = (Code){code.bytes + start, (uint32_t)load_u16(code.bytes + at + 2)};
        if (!verify_routine(image, routine, problem)) return false;
        at = start + routine->code.size;
    }
    return true;
}

bool overlay_supply_unit(Image *image, uint32_t number, const uint8_t *bytes, Buffer *problem) {
    Unit *unit = &image->units[number];
    uint64_t checksum = XXH3_64bits(bytes, unit->code_size);
    if (memcmp(&checksum, unit->checksum, sizeof checksum) != 0) {
        buffer_puts(problem, "the file is damaged, or is from another build");
        return false;
    }
    if (unit->is_supplied) return true;
    Code code = code_copy(&image->arena, bytes, unit->code_size);
    unit->is_supplied = attach_routines(image, number, code, problem);
    if (unit->is_supplied) return true;
    EACH_ROUTINE_OF(routine, image, number) routine->code = routine->constants = (Code){0};
    return false;
}

bool overlay_supply_all(Image *image, Code file, Buffer *problem) {
    for (uint32_t number = 0; number < image->unit_count; number++) {
        const Unit *unit = &image->units[number];
        if (!unit->is_overlaid) continue;
        if ((uint64_t)unit->file_position + unit->code_size > file.size) {
            buffer_puts(problem, "the file is too short");
            return false;
        }
        if (!overlay_supply_unit(image, number, file.bytes + unit->file_position, problem)) return false;
    }
    return true;
}
