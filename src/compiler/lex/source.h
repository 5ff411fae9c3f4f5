// Source files, and places in them. Every byte of every file has its own position, so a place is one number.
#ifndef MPA_COMPILER_LEX_SOURCE_H
#define MPA_COMPILER_LEX_SOURCE_H

#include "compiler/compiler.h"
#include "compiler/lex/lines.h"
#include "units/units.h"

typedef struct Compiler Compiler;

enum { END_OF_TEXT = 0x1A }; // Ctrl-Z

// Positions from `start` up to, not including, `end`. No byte has position 0.
typedef struct {
    uint32_t start, end;
} Extent;

#define NOWHERE ((Extent){0, 0})

typedef struct {
    const char *path;
    const char *text; // with a NUL after it; it may hold others
    uint32_t size;
    uint32_t position; // of its first byte
    bool is_standard, is_baci;
    uint32_t encoding;
    const Dialect *dialect; // NULL for Turbo Pascal 7
    LineStarts line_starts; // made when a diagnostic first needs them
} Source;

typedef struct {
    const char *path, *line_text;
    uint32_t line, column, line_length;
} SourcePlace;

// These return the file's number. A file that cannot be read, or is not text, ends the compilation.
uint32_t source_add(Compiler *c, const char *path, Code contents);
uint32_t source_add_standard(Compiler *c, const StandardSource *standard);
uint32_t source_read(Compiler *c, const char *path, Extent asker);
void source_drop_last(Compiler *c); // one that nothing has looked into
void sources_free(Compiler *c);

// These return the host's path of a file that is named in any letter case, or NULL.
const char *source_find(Compiler *c, const Fence *fence, const char *folder, const char *name);
const char *source_search(Compiler *c, const Fence *fence, const StringList *folders, const char *name);
const char *source_folder(Compiler *c, const char *path);

uint32_t source_number_at(const Compiler *c, uint32_t position);
Source *source_at(Compiler *c, uint32_t position);
SourcePlace source_place(Compiler *c, uint32_t position);
const char *extent_text(Compiler *c, Extent extent); // shortened, to be quoted in a message

#endif
