// The names of the files that commands read and write.
#include "cli/names.h"

#include <strings.h>

#include "host/path.h"

const char *name_extension(const char *path) {
    const char *base = basename(path), *dot = strrchr(base, '.');
    return dot && dot != base ? dot : strchr(base, 0);
}

bool name_has_extension(const char *path, const char *extension) {
    return strcasecmp(name_extension(path), extension) == 0;
}

void name_beside(const char *path, const char *extension, Buffer *name) {
    buffer_append(name, path, (size_t)(name_extension(path) - path));
    buffer_puts(name, extension);
}

static bool is_file(const char *path, const FileFacts *file) {
    FileFacts other;
    return host_examine(NULL, path, &other) && other.device == file->device && other.inode == file->inode;
}

bool name_is_input(const char *output, const Request *request, const Image *image) {
    FileFacts file;
    if (!*output || !host_examine(NULL, output, &file)) return false;
    for (uint32_t i = 0; i < image->file_count; i++)
        if (is_file(image->files[i], &file)) return true;
    return is_file(request->operand, &file);
}

void name_suggest(const char *path, Buffer *message) {
    Buffer wanted = {0}, found = {0};
    buffer_printf(&wanted, "%s%s", path, *name_extension(path) ? "" : ".pas");
    if (host_find_path(&(PathRules){0}, "", buffer_text(&wanted), &found) == PATH_FOUND &&
        strcmp(buffer_text(&found), path) != 0)
        buffer_printf(message, " (did you mean %s?)", buffer_text(&found));
    buffer_free(&wanted);
    buffer_free(&found);
}
