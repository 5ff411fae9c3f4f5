// Branches that depend on data are hard to predict, so short runs of them are merged into straight code.
//
// A merge evaluates all of its statements' operands, whichever way the branches would go. Nothing has an effect until
// all are known, so when one of its guards fails the statements can still be run as they were written.
#ifndef MPA_NATIVE_MERGE_H
#define MPA_NATIVE_MERGE_H

#include "lift/body.h"

// Only in the trees of a merge: the second child if the first is 1, and the third if it is 0.
#define OP_SELECT OPCODE_COUNT

enum { MOST_MERGED_STORES = 3 };

typedef struct {
    const Node *place; // a load of it
    const Node *value;
} Assignment;

typedef struct Merge {
    uint32_t end;    // it stands for the statements from its own up to this one
    bool is_entered; // a jump from before it leads to one of those
    Assignment assignments[MOST_MERGED_STORES];
    uint32_t count;
    const Node *condition; // with no assignments: whether it goes to `target`. Otherwise NULL
    uint32_t target, next;
} Merge;

#endif
