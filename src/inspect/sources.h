// From the files and lines that a user names to places in the code.
#ifndef MPA_INSPECT_SOURCES_H
#define MPA_INSPECT_SOURCES_H

#include "machine/machine.h"

// The number of the source file that has this path, or else this ending, with or without `.pas`; or -1. NULL names the
// main program's.
int32_t sources_find_file(const Image *image, const char *name);

// The first line from this one on that has code, or 0; and a place on it. Code before `least_pc` in its routine does
// not count.
uint32_t sources_find_code(const Image *image, uint32_t file, uint32_t line, uint32_t least_pc, Position *at);

// Lines as a user names them. Without a file, they are the main source's.
typedef struct {
    const char *file; // not terminated
    uint32_t file_length, first, last;
} LineRange;

// The same in an image.
typedef struct {
    const char *file; // one of Image.files; NULL if it has no such source
    uint32_t first, last;
} SourceRange;

SourceRange sources_find_range(const Image *image, LineRange lines);
// Whether a statement starts on one of the lines, or lies within one that does.
bool sources_range_has(const Image *image, SourceRange range, Position at);

static inline SourceLine sources_line_at(const Image *image, Position at) {
    return image_source_line(image, &image->routines[at.routine], at.pc);
}

// Whether `part` is the whole, or all that follows a separator in it, in any letter case.
bool sources_ends_with(const char *whole, const char *part, char separator);

#endif
