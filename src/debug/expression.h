// Pascal expressions over a stopped machine. They call none of the program's routines, so they change nothing.
#ifndef MPA_DEBUG_EXPRESSION_H
#define MPA_DEBUG_EXPRESSION_H

#include "inspect/inspector.h"

// Where names are looked up, and where values that are not in the block are kept.
typedef struct {
    Inspector *inspector;
    Activation activation;
    Arena *arena;
} Viewpoint;

// These return false after appending the reason to `problem`.
bool expression_evaluate(Viewpoint viewpoint, const char *text, Datum *value, Buffer *problem);
bool expression_test(Viewpoint viewpoint, const char *text, bool *holds, Buffer *problem);
// A Boolean expression whose names are known there, whatever their values are.
bool expression_check_condition(Viewpoint viewpoint, const char *text, Buffer *problem);
// The bytes that `target := text` would store.
bool expression_convert(Viewpoint viewpoint, Datum target, const char *text, Code *bytes, Buffer *problem);

// Cuts *text at the first `sign` outside strings and brackets, and returns what follows that; or returns NULL.
const char *expression_split(Arena *arena, const char **text, const char *sign);

static inline bool datum_is_variable(Datum datum) {
    return !datum.bytes.bytes;
}

#endif
