// What the translator decides about a program before it writes any C: which variables live in C variables, which
// routines check the stack, and which can be called through a pointer.
//
// A scalar is cached if the program reaches it only by name. Anything that might reach it in another way, such as an
// index out of bounds or a forged pointer, is guarded, so the plan affects speed and never results.
#ifndef MPA_NATIVE_PLAN_H
#define MPA_NATIVE_PLAN_H

#include "native/layout.h"
#include "native/merge.h"

// Routines that need at most this much stack, with all that they call, neither check it nor poll.
enum { STACK_MARGIN = 256 };

// cc's own estimate counts the cold code for leaving, so it is told to inline routines of up to this much P-code.
enum { INLINED_WEIGHT = 160 };

// A counted loop: an innermost one whose cached counter goes by a fixed stride to a fixed limit.
typedef struct {
    uint32_t head, end;  // its statements
    uint32_t body, tail; // those of them that neither test nor step the counter
    uint32_t exit;       // where it goes on at the limit
    const Node *counter, *limit, *stride;
    int32_t direction; // 1 or -1: the sign that the stride must have
    bool is_for;       // it leaves the counter at the limit. A `while` or `repeat` loop leaves it a stride further on
    bool stops_short;  // it has no turn at the limit
    Range range;       // of the values to which a `while` or `repeat` loop can step
} Count;

// Cached globals. Where there are many, several share a bit.
typedef uint64_t GlobalSet;

typedef struct {
    const Body *body; // NULL unless it is translated
    bool is_planned;  // it is translated, or encloses a routine that is
    Layout layout;
    bool exposes;          // the address of something in its frame is handed on
    bool is_addressed;     // the program has its address
    bool has_machine_code; // it or a routine within it has, so nothing in its frame is cached
    bool is_resumable;     // it has a loop at which it can be entered
    bool has_loops;        // if it is small: of any kind, in it or in what it calls
    bool is_small;         // see STACK_MARGIN
    uint32_t stack_need;   // its own; if it is small, with all that it calls
    uint32_t weight;       // if it is small, the bytes of P-code of it and all that it calls
    GlobalSet changes;     // it, or anything that it calls
    const Count **counts;  // by their head
    const Merge **merges;  // by their first statement
} RoutinePlan;

static inline bool routine_is_inlined(const RoutinePlan *routine) {
    return routine->is_small && routine->weight <= INLINED_WEIGHT;
}

// Where the initial data holds a routine's address, as a VMT does.
typedef struct {
    uint32_t offset, routine;
} StoredAddress;

typedef struct {
    Arena arena;
    const Image *image;
    const bool *chosen;
    RoutinePlan *routines;
    bool is_whole; // every routine is translated
    Layout globals;
    // Whether pointers outside the heap are likely enough to be worth a quick test:
    bool has_pointers_to_globals; // a global's address is used as a value
    bool has_other_pointers;      // a local's is, or a pointer is made from numbers
    bool has_addressed_machine_code;
    ARRAY(StoredAddress) stored_addresses;
    GlobalSet changed_through_pointers;
} Plan;

// `chosen` has a flag for each routine, or is NULL for all of them.
Plan plan_new(const Image *image, const bool *chosen);
void plan_free(Plan *plan);
// What each pass has found about a translated routine, as comments in C.
void plan_describe(const Plan *plan, uint32_t routine, Buffer *out);

// These see variables from inside a routine.
const Layout *plan_layout(const Plan *plan, uint32_t routine, uint32_t level);
const Slot *plan_slot(const Plan *plan, uint32_t routine, const Node *variable); // NULL if it is not cached
// Whether an operand of a statement is a small variable that it copies, whose fields can still be cached. If so, gives
// its level, offset and size.
bool plan_copied_variable(const Plan *plan, uint32_t routine, const Node *root, int child, Node *variable);
// Whether a statement may change a cached variable.
bool plan_may_change(const Plan *plan, uint32_t routine, const Node *root, const Node *variable);
// Whether a tree is plain arithmetic on constants, and on cached variables that a loop leaves alone.
bool plan_loop_keeps(const Plan *plan, uint32_t routine, const Count *count, const Node *node);

#endif
