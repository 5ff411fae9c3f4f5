// Questions about a linked program.
#include "pcode/image.h"

void image_free(Image *image) {
    if (!image) return;
    arena_free(&image->arena);
    free(image);
}

SourceLine image_source_line(const Image *image, const Routine *routine, uint32_t pc) {
    SourceLine found = {0};
    uint32_t cursor = 0, at = 0, line = 0, file = 0, pc_step;
    int32_t line_step;
    while (pcode_read_unsigned(routine->lines, &cursor, &pc_step) &&
           pcode_read_signed(routine->lines, &cursor, &line_step)) {
        at += pc_step;
        line += (uint32_t)(line_step >> 1);
        if ((line_step & 1) && !pcode_read_unsigned(routine->lines, &cursor, &file)) break;
        if ((at > pc && found.file) || file >= image->file_count) break;
        found = (SourceLine){image->files[file], line};
    }
    return found;
}
