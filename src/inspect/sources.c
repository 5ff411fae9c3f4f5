// Searching an image's files and line tables.
#include "inspect/sources.h"

#include <strings.h>

#include "host/folder.h"

bool sources_ends_with(const char *whole, const char *part, char separator) {
    size_t length = strlen(whole), tail = strlen(part);
    return tail <= length && strcasecmp(whole + length - tail, part) == 0 &&
           (tail == length || whole[length - tail - 1] == separator);
}

int32_t sources_find_file(const Image *image, const char *name) {
    if (!name) name = image_source_line(image, &image->routines[image->main], 0).file;
    if (!name) return -1;
    FileFacts wanted, file;
    bool exists = host_examine(NULL, name, &wanted);
    for (uint32_t i = 0; exists && i < image->file_count; i++)
        if (host_examine(NULL, image->files[i], &file) && file.device == wanted.device && file.inode == wanted.inode)
            return (int32_t)i;
    Buffer source = {0};
    buffer_printf(&source, "%s.pas", name);
    uint32_t found = image->file_count;
    for (uint32_t i = image->file_count; i--;)
        if (sources_ends_with(image->files[i], name, '/') ||
            sources_ends_with(image->files[i], buffer_text(&source), '/'))
            found = i;
    buffer_free(&source);
    return found < image->file_count ? (int32_t)found : -1;
}

uint32_t sources_find_code(const Image *image, uint32_t file, uint32_t line, uint32_t least_pc, Position *at) {
    uint32_t found = 0;
    for (uint32_t routine = 0; routine < image->routine_count; routine++) {
        for (LineEntry row = {0}; image_next_line(image, &image->routines[routine], &row);) {
            if (row.pc < least_pc || row.file != file || row.line < line || (found && row.line >= found)) continue;
            found = row.line;
            *at = (Position){routine, row.pc};
        }
    }
    return found;
}

SourceRange sources_find_range(const Image *image, LineRange lines) {
    char *name = lines.file ? alloc_present(strndup(lines.file, lines.file_length)) : NULL;
    int32_t file = sources_find_file(image, name);
    free(name);
    return (SourceRange){file < 0 ? NULL : image->files[file], lines.first, lines.last};
}

bool sources_range_has(const Image *image, SourceRange range, Position at) {
    SourceLine source = sources_line_at(image, at);
    return source.file && source.file == range.file && source.line >= range.first && source.line <= range.last;
}
