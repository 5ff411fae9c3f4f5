// The text between the words of a concordance: comments, directives, and code that was not compiled.
#ifndef MPA_LSP_GAPS_H
#define MPA_LSP_GAPS_H

#include "lsp/analysis.h"

typedef struct {
    const char *start, *end;
} Passage;

// What lies before the word with that index; after the last word, for their count.
Passage gap_before(const Source *source, const WordList *words, uint32_t index);

typedef enum { PIECE_COMMENT, PIECE_NAME, PIECE_OTHER, PIECE_NONE } PieceKind;

// Takes the next piece from the start of a gap. A directive is not a comment.
PieceKind gap_take(Passage *gap, Passage *piece);

#endif
