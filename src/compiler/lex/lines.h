// Where the lines of a text start.
#ifndef MPA_COMPILER_LEX_LINES_H
#define MPA_COMPILER_LEX_LINES_H

#include "base/alloc.h"
#include "compiler/lex/characters.h"

typedef ARRAY(uint32_t) LineStarts;

// The text has a NUL after it.
static inline void lines_index(LineStarts *starts, const char *text, uint32_t size) {
    starts->count = 0;
    ARRAY_PUSH(*starts, 0);
    for (uint32_t i = 0; i < size; i++)
        if (ends_line(text + i)) ARRAY_PUSH(*starts, i + 1);
}

// The line that holds an offset, from 0.
static inline uint32_t lines_find(const LineStarts *starts, uint32_t offset) {
    uint32_t line = 0;
    for (uint32_t count = starts->count; count > 1; count -= count / 2)
        if (starts->items[line + count / 2] <= offset) line += count / 2;
    return line;
}

#endif
