// Cutting up source text without compiling it: no directive is obeyed, and nothing is an error.
#ifndef MPA_COMPILER_LEX_PASSAGES_H
#define MPA_COMPILER_LEX_PASSAGES_H

#include <stdbool.h>
#include <stddef.h>

// Part of a text that ends with a NUL.
typedef struct {
    const char *start, *end;
} Passage;

typedef enum { PASSAGE_COMMENT, PASSAGE_NAME, PASSAGE_OTHER, PASSAGE_NONE } PassageKind;

static inline size_t passage_length(Passage passage) {
    return (size_t)(passage.end - passage.start);
}

// Takes the next piece from the start of `rest`. A directive is not a comment.
PassageKind passage_take(Passage *rest, Passage *piece);
bool passage_is(Passage passage, const char *word); // in any letter case

// The name after the first reserved word 'unit'. Its start is NULL if there is none.
Passage passage_unit_name(Passage text);

#endif
