// Writing and finding a program's overlay file on the host.
#include "overlay/placement.h"

#include <strings.h>

#include "host/cache.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"
#include "pcode/overlay_file.h"

enum { LARGEST_FILE = 256 << 20 };

static const char cache_kind[] = "ovr";

void placement_folder(const char *program, Buffer *folder) {
    buffer_append(folder, program, (size_t)(basename(program) - program));
}

void placement_true_folder(const char *program, Buffer *folder) {
    Buffer named = {0};
    placement_folder(program, &named);
    char *absolute = host_true_folder(buffer_text(&named));
    if (absolute) buffer_printf(folder, "%s/", absolute);
    free(absolute);
    buffer_free(&named);
}

bool placement_is_own_name(const Image *image, const char *name) {
    char own[SHORT_NAME_SIZE], other[SHORT_NAME_SIZE];
    path_cut_to_8_3(image->overlay_name, own);
    path_cut_to_8_3(name, other);
    return strcasecmp(own, other) == 0;
}

// Returns whether the file exists, in any letter case.
static bool find_beside(const Image *image, const char *program, Buffer *path) {
    Buffer folder = {0};
    placement_folder(program, &folder);
    PathMatch match =
        host_find_path(&(PathRules){.spares_long_names = true}, buffer_text(&folder), image->overlay_name, path);
    buffer_free(&folder);
    return match == PATH_FOUND;
}

// The folder is part of it, so that a copy of the program elsewhere does not find a file that it lacks.
static CacheKey cache_key(const Image *image, const char *program) {
    Buffer identity = {0};
    placement_true_folder(program, &identity);
    buffer_append(&identity, image->build, sizeof image->build);
    CacheKey key = host_cache_key(identity.bytes, identity.size);
    buffer_free(&identity);
    return key;
}

bool placement_find_cached(const Image *image, const char *program, Buffer *path) {
    return host_cache_find(cache_key(image, program), cache_kind, path);
}

static Code contents_of(const Buffer *buffer) {
    return (Code){buffer->bytes, (uint32_t)buffer->size};
}

static bool read_own(const char *path, Buffer *contents) {
    FileFacts facts;
    return host_examine(NULL, path, &facts) && facts.is_regular && host_read_file(path, LARGEST_FILE, contents) &&
           overlay_file_is_ours(contents_of(contents));
}

static bool write_beside(const Image *image, const char *program, Buffer *problem) {
    Buffer path = {0}, old = {0};
    Code file = image->overlay_file;
    if (find_beside(image, program, &path) && !read_own(buffer_text(&path), &old))
        buffer_printf(problem, "%s was not written by mpa, and is left as it is", buffer_text(&path));
    else if (!code_equal(contents_of(&old), file) &&
             !host_replace_file(buffer_text(&path), file.bytes, file.size, false))
        buffer_printf(problem, "cannot write %s: %s", buffer_text(&path), host_cause());
    buffer_free(&path);
    buffer_free(&old);
    return problem->size == 0;
}

Placed placement_write(const Image *image, const char *program, Buffer *problem) {
    if (write_beside(image, program, problem)) return PLACED_BESIDE;
    Buffer path = {0};
    host_cache_write(cache_key(image, program), cache_kind, image->overlay_file.bytes, image->overlay_file.size);
    Placed placed = placement_find_cached(image, program, &path) ? PLACED_IN_CACHE : PLACED_NOWHERE;
    buffer_free(&path);
    return placed;
}

bool placement_fetch(Image *image, const char *program, Buffer *problem) {
    if (image->overlay_file.size) return overlay_supply_all(image, image->overlay_file, problem);
    Buffer path = {0}, file = {0};
    bool found = find_beside(image, program, &path) && read_own(buffer_text(&path), &file);
    if (!found) {
        file.size = 0;
        found = host_cache_read(cache_key(image, program), cache_kind, &file);
    }
    buffer_printf(problem, "%s: %s", buffer_text(&path), found ? "" : "the program's overlay file is not there");
    bool supplied = found && overlay_supply_all(image, contents_of(&file), problem);
    if (supplied) overlay_file_keep(image, contents_of(&file));
    buffer_free(&path);
    buffer_free(&file);
    return supplied;
}
