// Writing C for statements and expressions. No text of the user's goes into it: only numbers and our own names.
//
// Each routine is a C function. A statement first passes its guards, and then has its one effect. A failed guard, or
// an operation that would raise an error, jumps to the statement's exit. That writes the cached variables to the frame
// and returns "left", as each caller then does in turn, and the interpreter starts the statement again.
//
// Names: rN routine N; eN its entry from the interpreter; g*, v*, p* cached globals, locals and parameters; fL the
// shared variables of level L, and bL their BP; aN_* pushed arguments; tN temporaries; wN Windows; lN the linear
// address of SharedGuard N's pointer; ri, rf, rx a call's result. Labels, by statement: LN it; CN the counted loop that
// starts there; FN its copy in that; LMN and FMN the same, but not merged; XN leave before it; UN leave from inside its
// call; PN leave at its poll.
#ifndef MPA_NATIVE_EMIT_H
#define MPA_NATIVE_EMIT_H

#include "native/plan.h"
#include "native/translate.h"

typedef enum { EXIT_BEFORE = 1, EXIT_IN_CALL = 2, EXIT_AT_POLL = 4 } Exit;

// The linear addresses that an access reaches in all the turns of a counted loop, and whether the first passes its
// guard.
typedef struct {
    const char *start, *end, *is_inside;
} Reach;

// A loop whose counted copy is being written. Its counter is `k`, which runs from `first` as far as `last`.
typedef struct {
    const Count *count;
    Buffer setup;      // declarations that come before the loop
    Buffer conditions; // "&& ..." for each guard that has been moved before it
    bool has_known_stores;
    bool is_hoisting;           // the expression that is being written goes before the loop
    ARRAY(Reach) loads, stores; // the loads that have been moved before it must miss its stores
    Reach latest;
} CountedLoop;

// A function that calls whichever routine of one signature has a given address.
typedef struct {
    Code parameters; // as in Routine
    char result;
    int32_t vmt_slot; // or -1
} Dispatcher;

enum { WIDEST_SHARED_GUARD = 512 };

// A cached pointer, and how far the routine reaches through it with constant offsets.
typedef struct {
    const Node *pointer;
    int64_t reach;
} SharedGuard;

typedef uint64_t GuardSet; // a bit for each SharedGuard

typedef struct {
    const Plan *plan;
    const Image *image;
    TranslateOptions options;
    Buffer *out;
    Arena text; // pieces of C for the current routine
    ARRAY(Dispatcher) dispatchers;
    Arena dispatcher_text;
    bool uses_lanes; // the file needs ops/real_lanes.h

    uint32_t routine;
    const Body *body;
    uint32_t statement;
    uint8_t *exits; // for each statement, the Exits that it uses
    uint32_t temporaries;
    ARRAY(const Node *) windows; // the pointers that have them
    uint32_t loops_end;          // of the loops that have begun so far
    ARRAY(SharedGuard) guards;
    GuardSet passed;           // on every path to here
    GuardSet *missed_by_jumps; // for each statement: not passed by some jump to it
    CountedLoop *loop;
    const char *unmerged; // while a merge is written: the start of the label to which its guards go
    bool needs_unmerged;  // it has had a guard
} Emitter;

static inline const RoutinePlan *emit_own_plan(const Emitter *emitter) {
    return &emitter->plan->routines[emitter->routine];
}

// emit_text.c
void emit_line(Emitter *emitter, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *emit_text(Emitter *emitter, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *emit_bind(Emitter *emitter, const char *c_type, const char *value); // returns the temporary's name
void emit_guard(Emitter *emitter, const char *failure);
const char *emit_kind_type(char kind);
const char *emit_parameter_type(uint8_t parameter);
const char *emit_result_type(char kind);
const char *emit_value_accessor(char kind); // the load_ or store_ of a Value

// emit_variable.c
const char *emit_slot_type(const Slot *slot);
const char *emit_slot_name(Emitter *emitter, const Slot *slot, uint32_t level);
const Layout *emit_layout(const Emitter *emitter, uint32_t level);
const Slot *emit_slot_of(const Emitter *emitter, const Node *variable);        // NULL if it is not cached
const char *emit_base(Emitter *emitter, uint32_t level);                       // the linear address of offset 0
const char *emit_odd_flag(Emitter *emitter, const Slot *slot, uint32_t level); // NULL if it has none
void emit_slot_declaration(Emitter *emitter, const Slot *slot, const char *initializer); // of a local or a parameter
void emit_slot_fetch(Emitter *emitter, const Slot *slot, uint32_t level);
void emit_slot_flush(Emitter *emitter, const Slot *slot, uint32_t level);
// A host pointer to the scalar of a load or a store, after its guards; NULL for a cached variable.
const char *emit_place(Emitter *emitter, const Node *access);
const char *emit_variable_load(Emitter *emitter, const Node *variable);
void emit_variable_store(Emitter *emitter, const Node *variable, const char *value);

// emit_address.c. These write the guards, and return a C expression.
const char *emit_pointer(Emitter *emitter, const Node *address);                               // a Far
const char *emit_access(Emitter *emitter, const Node *address, int32_t offset, uint32_t size); // a host pointer
const char *emit_ref(Emitter *emitter, const Node *address);                                   // a Ref

// In a counted loop: whether a LOAD or STORE has its guard before the loop; and whether it always reaches the same
// bytes.
bool emit_is_linear_address(const Emitter *emitter, const Node *access);
bool emit_is_fixed_address(const Emitter *emitter, const Node *access);

// emit_sharing.c
void emit_find_shared_guards(Emitter *emitter);
bool emit_can_share_guard(const Emitter *emitter, const Node *pointer, int64_t end);
// Whether an access that ends at *end needs a guard. If so, the guard must reach to *end, which may have been raised.
bool emit_share_guard(Emitter *emitter, const Node *pointer, int64_t *end);
void emit_guards_before(Emitter *emitter, uint32_t number);
void emit_guards_after(Emitter *emitter, uint32_t number);
void emit_guards_after_merge(Emitter *emitter, const Merge *merge);
const char *emit_shared_linear(Emitter *emitter, const Node *pointer);

// emit_copy.c. Returns false, having written nothing, if both sides of a BLOCK_COPY lie in the block.
bool emit_copy_of_fields(Emitter *emitter, const Node *copy);

// emit_real.c. Returns NULL, having written nothing, if a REAL_MUL or REAL_DIV needs the general operation.
const char *emit_real_scaling(Emitter *emitter, const Node *node);
// At the start of a counted loop's turn: if it can, does up to four turns at once and skips the rest of this one.
void emit_real_lanes(Emitter *emitter);

// emit_merge.c
// Writes the merge that starts at this statement. Returns whether its statements are still needed as they were.
bool emit_merge(Emitter *emitter, const Merge *merge);
const char *emit_selection(Emitter *emitter, const Node *node);

// emit_expression.c
const char *emit_value(Emitter *emitter, const Node *node);
const char *emit_stored_set(Emitter *emitter, const Node *access); // a host pointer, for LOAD_SET or STORE_SET
const char *emit_stack_pointer(Emitter *emitter);
char emit_result_kind(const Statement *statement); // of the RESULT in it, or '-'

// emit_loop.c
// Writes a loop's counted copy. Returns whether the general copy is still needed.
bool emit_counted_loop(Emitter *emitter, const Count *count);

// emit_linear.c
bool emit_is_invariant(const Emitter *emitter, const Node *node);
bool emit_is_linear(const Emitter *emitter, const Node *node);
// A linear node's exact value when the counter is `k`. What makes it exact joins the loop's conditions.
const char *emit_linear(Emitter *emitter, const Node *node);
// Requires `size` bytes at the address to be within a region for the whole loop, and returns their offset for `k`.
const char *emit_hoisted_offset(Emitter *emitter, const Address *address, const char *linear, const char *room,
                                uint32_t size);
const char *emit_invariant(Emitter *emitter, const Node *node); // its value, as it can be had before the loop
const char *emit_hoisted_load(Emitter *emitter, const Node *load);
const char *emit_checked_stride(Emitter *emitter, const Count *count); // of a `while` or `repeat` loop
void emit_note_store(Emitter *emitter);                                // whose address has just been written

// emit_statement.c
void emit_statements(Emitter *emitter, uint32_t first, uint32_t end);
const char *emit_label(Emitter *emitter, uint32_t statement);
void emit_poll(Emitter *emitter, uint32_t stack_need);
const char *emit_argument_name(Emitter *emitter, const Pushed *pushed);

// emit_machine.c
void emit_machine_code(Emitter *emitter, const Statement *statement);
// Before a call whose callee's BP lies `depth` bytes below what is allocated. `callee` is NULL if it is not known.
void emit_linkage(Emitter *emitter, const Statement *statement, const Routine *callee, uint32_t depth);

// emit_call.c
void emit_call(Emitter *emitter, const Statement *statement);
const char *emit_direct_call(Emitter *emitter, uint32_t callee, const char *bp, const char *arguments);
bool emit_is_packed(const Emitter *emitter, uint32_t routine, uint32_t parameter); // it is a PackedRef

// emit_builtin.c
void emit_builtin(Emitter *emitter, const Node *root);

// emit_dispatch.c
void emit_dispatchers(Emitter *emitter);

// emit_routine.c
void emit_signature(Emitter *emitter);
void emit_routine(Emitter *emitter);
void emit_resume_step(Emitter *emitter, uint32_t head);
bool emit_exposes(const Emitter *emitter);
void emit_allocation_extent(Emitter *emitter);
void emit_flush_arguments(Emitter *emitter, const Pushed *pushed);
void emit_entry(Emitter *emitter);

// prelude.c
void emit_prelude(Buffer *out);
void emit_lanes_header(Buffer *out);

#endif
