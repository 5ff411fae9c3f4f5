// Built executables.
#include "cli/bundle.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cli/load.h"
#include "host/file.h"
#include "host/process.h"
#include "host/scratch.h"
#include "pcode/overlay_file.h"

#define MAGIC "\x89MPAEXE\n"

// Only the mpa that wrote a trailer ever reads it, so it has no version.
typedef struct {
    uint64_t library_checksum; // the image has its own
    uint32_t image_size, library_size;
    uint64_t is_os9;
    char magic[8];
} Trailer;

bool bundle_make(const Bundle *bundle, Buffer *executable) {
    if (!host_read_file(OWN_EXECUTABLE, MAX_FILE_SIZE, executable)) return false;
    Code image = bundle->image, library = bundle->library;
    Trailer trailer = {XXH3_64bits(library.bytes, library.size), image.size, library.size, bundle->is_os9, MAGIC};
    buffer_append(executable, image.bytes, image.size);
    buffer_append(executable, library.bytes, library.size);
    buffer_append(executable, &trailer, sizeof trailer);
    return true;
}

// Returns where the trailer starts, or -1. An overlay file may have been appended after it.
static int64_t read_trailer(int file, int64_t end, Trailer *trailer) {
    int64_t start = end - (int64_t)sizeof *trailer;
    if (start < 0 || !host_read_at(file, (uint64_t)start, trailer, sizeof *trailer)) return -1;
    return memcmp(trailer->magic, MAGIC, sizeof trailer->magic) == 0 ? start : -1;
}

static BundleSearch find_in(int file, int64_t size, Bundle *bundle) {
    Trailer trailer = {0};
    int64_t end = read_trailer(file, size, &trailer);
    uint32_t appended = overlay_file_size_by_tail((const uint8_t *)(&trailer + 1) - OVERLAY_TAIL);
    if (appended) end = read_trailer(file, size - appended, &trailer);
    if (end < 0) return BUNDLE_NONE;
    if ((int64_t)trailer.image_size + trailer.library_size > end) return BUNDLE_DAMAGED;
    const uint8_t *bytes = host_map(file, (size_t)end);
    if (!bytes) return BUNDLE_DAMAGED;
    const uint8_t *library = bytes + end - trailer.library_size;
    *bundle =
        (Bundle){{library - trailer.image_size, trailer.image_size}, {library, trailer.library_size}, trailer.is_os9};
    return XXH3_64bits(library, trailer.library_size) == trailer.library_checksum ? BUNDLE_FOUND : BUNDLE_DAMAGED;
}

BundleSearch bundle_find(Bundle *bundle) {
    uint32_t size;
    int file = host_open_regular(OWN_EXECUTABLE, UINT32_MAX, &size);
    if (file < 0) return BUNDLE_NONE;
    BundleSearch search = find_in(file, size, bundle);
    host_close(file);
    return search;
}
