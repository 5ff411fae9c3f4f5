// Releasing a linked program, and reading and writing its tables of lines.
#include "pcode/image.h"

void image_free(Image *image) {
    if (!image) return;
    if (image->supply) image->supply->release(image->supply);
    arena_free(&image->arena);
    free(image);
}

bool image_next_line(const Image *image, const Routine *routine, LineEntry *entry) {
    uint32_t pc_step;
    int32_t line_step;
    if (image->supply && !routine->lines.bytes) image->supply->load_lines(image->supply, routine - image->routines);
    if (!pcode_read_unsigned(routine->lines, &entry->cursor, &pc_step) ||
        !pcode_read_signed(routine->lines, &entry->cursor, &line_step))
        return false;
    entry->pc += pc_step;
    entry->line += (uint32_t)(line_step >> 1);
    if ((line_step & 1) && !pcode_read_unsigned(routine->lines, &entry->cursor, &entry->file)) return false;
    return entry->file < image->file_count;
}

void put_line_entry(Buffer *lines, LineEntry *previous, LineEntry entry) {
    pcode_put_unsigned(lines, entry.pc - previous->pc);
    pcode_put_signed(lines, (int32_t)(entry.line - previous->line) * 2 + (entry.file != previous->file));
    if (entry.file != previous->file) pcode_put_unsigned(lines, entry.file);
    *previous = entry;
}

SourceLine image_source_line(const Image *image, const Routine *routine, uint32_t pc) {
    SourceLine found = {0};
    for (LineEntry entry = {0}; image_next_line(image, routine, &entry) && (entry.pc <= pc || !found.file);)
        found = (SourceLine){image->files[entry.file], entry.line};
    return found;
}
