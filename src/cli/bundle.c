// Built executables.
#include "cli/bundle.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cli/load.h"
#include "host/file.h"
#include "host/process.h"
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
static off_t read_trailer(int file, off_t appended, Trailer *trailer) {
    off_t start = lseek(file, -appended - (off_t)sizeof *trailer, SEEK_END);
    if (start < 0 || read(file, trailer, sizeof *trailer) != sizeof *trailer) return -1;
    return memcmp(trailer->magic, MAGIC, sizeof trailer->magic) == 0 ? start : -1;
}

static BundleSearch find_in(int file, Bundle *bundle) {
    Trailer trailer = {0};
    off_t end = read_trailer(file, 0, &trailer);
    uint32_t appended = overlay_file_size_by_tail((const uint8_t *)(&trailer + 1) - OVERLAY_TAIL);
    if (appended) end = read_trailer(file, appended, &trailer);
    if (end < 0) return BUNDLE_NONE;
    if ((off_t)trailer.image_size + trailer.library_size > end) return BUNDLE_DAMAGED;
    const uint8_t *bytes = mmap(NULL, (size_t)end, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) return BUNDLE_DAMAGED;
    const uint8_t *library = bytes + end - trailer.library_size;
    *bundle =
        (Bundle){{library - trailer.image_size, trailer.image_size}, {library, trailer.library_size}, trailer.is_os9};
    return XXH3_64bits(library, trailer.library_size) == trailer.library_checksum ? BUNDLE_FOUND : BUNDLE_DAMAGED;
}

BundleSearch bundle_find(Bundle *bundle) {
    int file = open(OWN_EXECUTABLE, O_RDONLY | O_CLOEXEC);
    if (file < 0) return BUNDLE_NONE;
    BundleSearch search = find_in(file, bundle);
    close(file);
    return search;
}
