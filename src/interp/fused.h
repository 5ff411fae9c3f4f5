// The interpreter's instructions, and the tables of handlers from which the decoder picks them.
//
// An instruction takes its operands straight from variables, array elements and pointer targets. Intermediate values
// pass through three accumulators, and through temporaries outside the block. Handlers are stamped out for each
// combination of operand forms, so that none of them tests a form at run time.
#ifndef MPA_INTERP_FUSED_H
#define MPA_INTERP_FUSED_H

#include "interp/interp.h"
#include "os9/runtime/rules.h"

// The forms of a place in memory, in terms of an instruction's fields. An index is the accumulator (ACC) or cell 0.
#define EACH_INDIRECT_PLACE(X, ...)                                                         \
    X(__VA_ARGS__, ELEMENT_ACC) /* cell 1 is a segment's base; + offset + index * stride */ \
    X(__VA_ARGS__, ELEMENT_U8)                                                              \
    X(__VA_ARGS__, ELEMENT_S8)                                                              \
    X(__VA_ARGS__, ELEMENT_16)                                                              \
    X(__VA_ARGS__, TARGET_OF_ACC) /* the accumulator is a pointer; + offset */              \
    X(__VA_ARGS__, TARGET)        /* cell 1 holds a pointer; + offset */                    \
    X(__VA_ARGS__, TARGET_ACC)    /* the same, + index * stride */                          \
    X(__VA_ARGS__, TARGET_U8)                                                               \
    X(__VA_ARGS__, TARGET_S8)                                                               \
    X(__VA_ARGS__, TARGET_16)
#define EACH_PLACE(X, ...) X(__VA_ARGS__, CELL) EACH_INDIRECT_PLACE(X, __VA_ARGS__)
// An integer may also come from the accumulator, or be cell 0's address field itself.
#define EACH_DIRECT_SOURCE(X, ...) X(__VA_ARGS__, ACC) X(__VA_ARGS__, CELL)
#define EACH_SOURCE(X, ...) EACH_DIRECT_SOURCE(X, __VA_ARGS__) EACH_INDIRECT_PLACE(X, __VA_ARGS__)
#define EACH_WIDTH(X, ...) \
    X(__VA_ARGS__, U8) X(__VA_ARGS__, S8) X(__VA_ARGS__, S16) X(__VA_ARGS__, U16) X(__VA_ARGS__, S32)
#define EACH_STORED_WIDTH(X, ...) X(__VA_ARGS__, U8) X(__VA_ARGS__, U16) X(__VA_ARGS__, S32)
// A second operand: a constant, the accumulator, or cell 2.
// It cannot use EACH_WIDTH, within which it is expanded.
#define EACH_RIGHT(X, ...)   \
    X(__VA_ARGS__, CONSTANT) \
    X(__VA_ARGS__, ACC)      \
    X(__VA_ARGS__, U8) X(__VA_ARGS__, S8) X(__VA_ARGS__, S16) X(__VA_ARGS__, U16) X(__VA_ARGS__, S32)
// Where an integer result goes: the accumulator, or cell 3.
#define EACH_WIDE_DESTINATION(X, ...) X(__VA_ARGS__, ACC) X(__VA_ARGS__, 16) X(__VA_ARGS__, 32)
#define EACH_DESTINATION(X, ...) EACH_WIDE_DESTINATION(X, __VA_ARGS__) X(__VA_ARGS__, 8)
// The integer operations that have a handler for every form of operand.
#define EACH_ARITHMETIC(X, ...) \
    X(__VA_ARGS__, ADD)         \
    X(__VA_ARGS__, SUB)         \
    X(__VA_ARGS__, MUL)         \
    X(__VA_ARGS__, AND)         \
    X(__VA_ARGS__, OR)          \
    X(__VA_ARGS__, XOR) X(__VA_ARGS__, SHL) X(__VA_ARGS__, SHR) X(__VA_ARGS__, DIV) X(__VA_ARGS__, MOD)

#define ENUMERATOR(prefix, name) prefix##name,
typedef enum { EACH_SOURCE(ENUMERATOR, PLACE_) PLACE_CONSTANT, PLACE_COUNT } Place;
typedef enum { EACH_RIGHT(ENUMERATOR, RIGHT_) RIGHT_COUNT } Right;
typedef enum { EACH_DESTINATION(ENUMERATOR, INTO_) INTO_COUNT } Into;
typedef enum { EACH_ARITHMETIC(ENUMERATOR, ARITHMETIC_) ARITHMETIC_COUNT } Arithmetic;

// An operand of any other operation: an accumulator, a cell that holds the value as C does, or a cell that holds it in
// the next smaller type (a Real for a double, a Double for an Extended).
typedef enum { FROM_REGISTER, FROM_CELL, FROM_PACKED, FROM_COUNT } From;

enum { INTEGER_TYPES = DATA_S32 + 1, DIRECT_SOURCES = PLACE_CELL + 1, NO_POLL = -1 };

typedef struct Fused Fused;

// The machine's registers are the parameters of every handler, and each ends with a tail call of the next.
// They return a scalar, since gcc does not always make a tail call that returns a structure.
typedef PauseReason (*Handler)(const Fused *ip, uint8_t *memory, uintptr_t bp, int32_t acc, Interp *vm, int32_t fuel,
                               double facc);

// A variable, temporary or constant: its address is at + (bp & mask), so globals and locals need no separate handlers.
typedef struct {
    uintptr_t at;
    int8_t mask;
} Cell;

// An integer operand of a built-in or a MEMORY operation: the cell's 32 bits, + (bp & address_mask).
typedef struct {
    Cell cell;
    int32_t address_mask;
    uint32_t slot; // which parameter it is
} Argument;

typedef struct {
    int32_t low, high;
    const Fused *target;
} FusedArm;

struct Fused {
    Handler handler;
    uintptr_t at[3];
    union {
        uintptr_t destination; // cell 3
        const Fused *target;
    };
    int8_t mask[4];
    uint16_t offset, stride;
    union {
        struct { // a test holds if (left - right - low) is at most span, unsigned
            int64_t low;
            uint64_t span;
        };
        struct {
            uint32_t depth; // from the caller's BP down to the callee's
            uint32_t lowest_bp;
            uint32_t link; // the return offset << 16, less the stack's base: adding BP gives the frame's first words
            uint16_t return_offset, return_segment;
        } call;
        struct {
            const Argument *items;
            uint32_t count;
        } arguments;
        struct {
            const void *table; // of targets from `first` on, or of FusedArms
            int32_t first;
            uint32_t count;
        } choice;
        struct { // `target` and these hold for as long as the pager's count of changes is the same
            uint64_t changes;
            int32_t first_buffer, last_buffer;
        } crossing;
    };
    Position position;
    int32_t poll : 31;     // for a jump back, the pc of the loop's head; otherwise NO_POLL
    uint32_t is_quiet : 1; // that head is not a poll: see quiet_turn_polls
    int32_t detail;        // an opcode, built-in or routine number; a step; a segment << 16
};

typedef struct {
    uint32_t pc;
    uint32_t first;       // its first instruction
    uint32_t stack_depth; // from BP down to SP
} DecodedStatement;

typedef struct {
    Fused *code; // starts with ENTER, which calls skip
    DecodedStatement *statements;
    uint32_t count, length; // of statements, and of instructions
    uint32_t lowest_bp;
} Decoded;

static inline const DecodedStatement *decoded_statement(const Decoded *decoded, uint32_t pc) {
    return FIND_BY_PC(decoded->statements, decoded->count, pc);
}

// What a call through a pointer found last time.
typedef struct {
    uint64_t address; // more than any Far while empty
    const Fused *entry;
    uint32_t routine, lowest_bp;
    bool has_nested;
} KnownCallee;

enum { KNOWN_CALLEES = 128, TEMPORARY_SIZE = 32 };

struct Interp {
    Frame *frame;                // the running one; Machine.depth is set only at a pause
    uintptr_t segment_step, rom; // the linear addresses of segment 1 and of ROM
    Machine *machine;
    Step step; // with which a built-in has paused
    const uint8_t *in_out_res;
    Decoded *routines;
    struct Pieces *pieces; // NULL unless code is decoded a page at a time
    uint32_t *lowest_sp;   // NULL unless the stack is measured
    Arena arena, scratch;
    ARRAY(uint8_t *) temporaries;
    uint8_t spare[TEMPORARY_SIZE]; // takes stores to ROM, and sets that wrap round their segment
    KnownCallee known[KNOWN_CALLEES];
    FailedOperation failure;
    bool stages_planes; // code is decoded as decode_planes.c says
    Into failure_into;  // where its result goes, if that is an integer
    uint16_t quiet_turns;
};

// What Machine.depth would be at a pause.
static inline uint32_t interp_depth(const Interp *vm) {
    return (uint32_t)(vm->frame - vm->machine->frames) + 1;
}

const Decoded *interp_decoded(Interp *vm, uint32_t routine);

// handlers_move.c
extern const Handler move_handlers[PLACE_COUNT][INTEGER_TYPES][INTO_COUNT];
extern const Handler store_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT];
extern const Handler increase_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT];
extern const Handler address_handlers[PLACE_COUNT][INTO_COUNT];
extern const Handler float_load_handlers[PLACE_COUNT][DATA_TYPE_COUNT];
extern const Handler float_widen_handlers[PLACE_COUNT][DATA_TYPE_COUNT];
extern const Handler float_store_handlers[PLACE_COUNT][DATA_TYPE_COUNT];
extern const Handler load_set_handler, store_set_handler;

// handlers_arithmetic.c
extern const Handler arithmetic_handlers[ARITHMETIC_COUNT][DIRECT_SOURCES][INTEGER_TYPES][RIGHT_COUNT][INTO_8];
extern const Handler add_to_place_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT];
extern const Handler scaled_add_handlers[DIRECT_SOURCES][INTEGER_TYPES][RIGHT_COUNT];
extern const Handler test_handlers[DIRECT_SOURCES][INTEGER_TYPES][RIGHT_COUNT];
extern const Handler check_handlers[DIRECT_SOURCES][INTEGER_TYPES];
extern const Handler member_handlers[DIRECT_SOURCES];

// handlers_operation.c
extern const Handler operation_handlers[OPCODE_COUNT][FROM_COUNT][FROM_COUNT];

// handlers_jump.c
extern const Handler branch_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT];
extern const Handler branch_member_handlers[DIRECT_SOURCES];
extern const Handler for_step_handlers[INTEGER_TYPES][2]; // [1] has its limit in a cell
extern const Handler jump_handler, case_table_handler, case_search_handler;

// handlers_call.c
extern const Handler call_indirect_handlers[PLACE_COUNT];
extern const Handler return_handlers[2]; // [1] restores the display
extern const Handler return_integer_handlers[DIRECT_SOURCES][INTEGER_TYPES][2];
// By the number of arguments, if they are few and all integers; [1] checks InOutRes.
enum { ANY_ARGUMENTS = 4 };
extern const Handler builtin_handlers[ANY_ARGUMENTS + 1][2];
extern const Handler enter_handler, call_handler, call_allocating_handler, finish_handler;
extern const Handler call_local_handler, finish_local_handler; // the built-in CALL_LOCAL
extern const Handler allocate_handler, allocate_nothing_handler, stack_pointer_handler, measure_stack_handler;

// handlers_machine.c
extern const Handler machine_code_handler; // cell 0 is its GateEntry

// handlers_page.c
extern const Handler cross_handler, lock_handler, unreadable_handler;

// handlers_planes.c
extern const Handler fetch_planes_handler, commit_planes_handler;

// handlers_probe.c
extern const Handler probe_handler;

// handlers_overlay.c
extern const Handler stub_handler, stub_indirect_handler;

#endif
