// Quoting lines of a program's sources, in listings and reports.
#ifndef MPA_INSPECT_QUOTES_H
#define MPA_INSPECT_QUOTES_H

#include "pcode/image.h"

typedef ARRAY(Code) SourceLines;

typedef struct {
    const Image *image;
    SourceLines *files;
} Quotes;

// `sources` has the text of each of the image's files, empty where that cannot be had, and must outlast the quotes. It
// may be NULL.
Quotes quotes_new(const Image *image, const Buffer *sources);
void quotes_free(Quotes *quotes);

// `file` is one of Image.files, or NULL. One that cannot be had has no lines.
SourceLines quotes_file(const Quotes *quotes, const char *file);
// A line without the blanks round it. It is empty if there is no such line.
Code quotes_line(const Quotes *quotes, SourceLine source);

#endif
