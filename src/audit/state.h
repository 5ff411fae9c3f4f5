// What the files of the audit share.
//
// Each byte of the block has a Cell, which says what it is part of and whether it has been set. Each pointer, in memory
// or on the expression stack, remembers what it was made to point to: its *referent*. An access is faulty if the bytes
// that it reaches are not its referent's. So a dangling pointer is caught even after its block has been used again, and
// the layout of memory stays as it is. A pointer that the program has put together itself has no referent, and is
// trusted.
#ifndef MPA_AUDIT_STATE_H
#define MPA_AUDIT_STATE_H

#include <jansson.h>

#include "audit/audit.h"
#include "process/process.h"
#include "step/code.h"
#include "system/state.h"

// A heap block's serial number, or a variable's symbol number with OWNER_IS_VARIABLE; 0 is nothing.
typedef uint32_t Owner;
#define OWNER_IS_VARIABLE 0x80000000U
#define REFERENT_NIL 0x7FFFFFFFU
#define REFERENT_UNSET 0x7FFFFFFEU // not of a pointer: it marks a Cell

static inline bool is_variable(Owner owner) {
    return owner & OWNER_IS_VARIABLE;
}
static inline bool is_block(Owner owner) {
    return owner && owner < REFERENT_UNSET;
}

typedef struct {
    Owner owner;
    Owner referent; // of the pointer that starts here
    union {
        struct {
            Far value; // the referent counts only while the pointer still has this
            Position stored_at;
        };
        struct {
            Owner origin;   // whose byte was never set: the owner, or what this was copied from
            uint32_t epoch; // it is unset only while this is Audit.epoch
        };
    };
    bool led_to_variable; // the pointer, when it was stored, led to a variable that existed
    bool is_trusted;      // its owner's address has gone where it cannot be followed
} Cell;

enum { CELLS_PER_PAGE = 4096, TRAIL_LENGTH = 3 };

// The innermost calls that are not a standard unit's.
typedef struct {
    Position at[TRAIL_LENGTH];
    uint32_t length;
} Trail;

typedef enum { BLOCK_LIVE, BLOCK_FREED, BLOCK_RELEASED, BLOCK_FORGOTTEN } BlockState;
typedef enum { DROP_NONE, DROP_OVERWRITTEN, DROP_RETURNED, DROP_HOLDER_FREED } Drop;

typedef struct {
    Owner serial;
    Far address;
    uint32_t size;
    BlockState state;
    bool is_standard;      // a standard unit asked for it
    const ImageType *type; // or NULL
    Trail allocated, freed;
    Drop drop; // how a pointer to it last went away
    Position dropped_at;
} HeapBlock;

// An index that is out of bounds. It is a fault only if the element is reached.
typedef struct {
    Far array;
    int32_t index, low;
    uint32_t count, stride; // no count: no such index
} Excursion;

// What is known of a value on the expression stack.
typedef struct {
    Owner referent;
    Excursion excursion;
    Far source; // where it was loaded from, if `size` is not 0
    uint32_t size;
    Owner source_referent; // of that address
    Owner unset_origin;    // 0 if it has been set
    bool is_result;
} Shadow;

// A pointer that the running statement has loaded. Places are named by these.
typedef struct {
    Owner referent;
    Far source;
    Owner source_referent;
} LoadedPointer;

// A built-in, or machine code, that has started and has not yet gone on to the next statement.
typedef struct {
    Builtin builtin; // BUILTIN_COUNT for machine code
    uint32_t depth, pc;
    int32_t values[MAX_POPS];
    Shadow shadows[MAX_POPS];
} PendingCall;

// Of one process.
typedef struct {
    uint32_t stack_segment;
    Shadow shadows[MAX_EXPRESSION_DEPTH + 1];
    Shadow result;
    ARRAY(LoadedPointer) pointers;
    ARRAY(PendingCall) pending;
    uint32_t clearings; // statements to come with which the compiler zeroes locals; they do not set them
} Thread;

typedef struct {
    Machine *machine;
    const Image *image;
    AuditOptions options;
    Inspector *inspector;
    Stepper *stepper;

    Cell **pages;
    uint32_t page_count;
    uint32_t epoch; // goes up when machine code may have set anything

    ARRAY(HeapBlock) blocks; // by serial; the oldest of those that are gone are left out
    uint32_t serial, gone_count;

    void *threads; // a tree of tsearch
    Thread *thread;
    // The operands of the instruction that is running. Its result takes the place of the first.
    const StackValue *values;
    Shadow *operands;
    Shadow kept[MAX_POPS]; // `operands` leads here, if they are needed after that

    json_t *reported; // the keys of the findings so far
    uint32_t errors, warnings;
} Audit;

static inline Activation top_activation(const Audit *audit) {
    return process_top(audit->machine);
}

// shadows.c: for the stepper
void shadows_on_instruction(void *context, const Stepped *stepped, const ExpressionStack *stack);
void shadows_on_access(void *context, const Stepped *stepped, MemoryAccess access);
void shadows_on_hand_over(void *context, HandOver hand_over);
// The last of the statement's first so many pointers that has the referent, or NULL.
const LoadedPointer *shadows_find_pointer(const Audit *audit, uint32_t pointers, Owner referent);

// cells.c
Cell *cells_new_page(Audit *audit, uint32_t page);

static inline Cell *cell_at(Audit *audit, uint32_t linear) {
    Cell *page = audit->pages[linear / CELLS_PER_PAGE];
    return (page ? page : cells_new_page(audit, linear / CELLS_PER_PAGE)) + linear % CELLS_PER_PAGE;
}
static inline Cell *cell_of(Audit *audit, Far address, uint32_t offset) {
    return cell_at(audit, machine_linear(audit->machine, far_add(address, offset)));
}
static inline Owner owner_if_known(const Audit *audit, uint32_t linear) {
    const Cell *page = audit->pages[linear / CELLS_PER_PAGE];
    return page ? page[linear % CELLS_PER_PAGE].owner : 0;
}
static inline bool is_unset(const Audit *audit, const Cell *cell) {
    return cell->referent == REFERENT_UNSET && cell->epoch == audit->epoch;
}

void cells_start(Audit *audit);
void cells_free(Audit *audit);
void cells_claim(Audit *audit, Far address, uint32_t size, Owner owner, bool are_set);
void cells_abandon(Audit *audit, Far address, uint32_t size, Drop drop);
void cells_set(Audit *audit, Far address, uint32_t size);
void cells_copy(Audit *audit, Far target, Far source, uint32_t size);
void cells_store_pointer(Audit *audit, Far address, Far value, Owner referent);
Owner cells_referent(Audit *audit, Far address);          // of the pointer there, or 0
void cells_trust(Audit *audit, Far address, Owner owner); // all of the owner counts as set from now on
void cells_enter(Audit *audit);                           // the top frame
void cells_leave(Audit *audit, uint32_t bytes_below_bp);

// allocations.c
HeapBlock *allocations_find(Audit *audit, Owner serial);                           // NULL if it went long ago
Owner allocations_add(Audit *audit, Far address, uint32_t size, bool is_for_self); // of the running constructor
void allocations_free(Audit *audit, Far address, uint32_t size, const Shadow *pointer);
void allocations_release(Audit *audit, Far mark);
void allocations_learn_type(Audit *audit, Owner serial, Far pointer, Owner holder);

// accesses.c
typedef enum { ACCESS_READ, ACCESS_WRITE } AccessKind;
// Returns false if the bytes are not the pointer's to reach.
bool audit_access(Audit *audit, const Shadow *pointer, Far address, uint32_t size, AccessKind kind);
void audit_load_shadow(Audit *audit, Owner referent, Far address, uint32_t size, Shadow *value);
void audit_bytes_are_set(Audit *audit, Owner referent, Far address, uint32_t size); // as one value
void audit_is_set(Audit *audit, const Shadow *value);
void audit_string_is_set(Audit *audit, Owner referent, Far address);

// builtins.c
void audit_start_call(Audit *audit, const Stepped *stepped); // of a built-in, or of machine code
void audit_finish_calls(Audit *audit);                       // between statements

// leaks.c
void audit_report_leaks(Audit *audit);

// names.c
const ImageSymbol *owner_symbol(const Audit *audit, Owner variable);
Far owner_start(Audit *audit, Far address); // of the variable or block that holds the byte
// Names a place as the statement reaches it, if it can. The Datum has no type if that is unknown.
Datum audit_name_place(Audit *audit, Owner referent, Far address, uint32_t size, Buffer *out);
void audit_name_block(const HeapBlock *block, Buffer *out); // like "a TNode of 6 bytes"

// findings.c
typedef enum { FINDING_ERROR, FINDING_WARNING } Gravity;

typedef struct {
    const char *kind;
    Gravity gravity;
    Buffer message, history;
    const Trail *trail; // where it is; NULL for the running statement
} Finding;

Trail audit_trail(const Audit *audit, uint32_t depth); // of so many of the frames
Position audit_position(const Audit *audit);           // the first of the whole trail
// A kind is reported once for each line. If this returns true, finding_report must follow.
bool finding_is_new(Audit *audit, const Finding *finding);
void finding_add_event(const Audit *audit, Finding *finding, const char *event, Position at);
void finding_add_history(Audit *audit, Finding *finding, Owner owner);
void finding_add_pointer(Audit *audit, Finding *finding, Owner referent); // where the statement's pointer got it
void finding_report(Audit *audit, Finding *finding);
void findings_summarize(Audit *audit);

#endif
