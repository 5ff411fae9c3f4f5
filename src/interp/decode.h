// Turning a routine's statements into fused instructions, by matching the largest trees that a handler covers.
#ifndef MPA_INTERP_DECODE_H
#define MPA_INTERP_DECODE_H

#include "interp/fused.h"
#include "lift/body.h"

// Until the routine is complete, a jump names a statement.
typedef struct {
    uint32_t instruction, statement;
    const Statement *choice; // if it is a CASE
} Link;

typedef struct {
    Interp *vm;
    const Image *image;
    const Body *body;
    Arena *arena, *scratch;     // the first keeps the decoded code
    const Statement *statement; // being decoded
    uint32_t routine;
    ARRAY(Fused) code;
    ARRAY(Link) links;
    uint32_t temporaries; // in use by this statement
    uint32_t held;        // Extended values that wait below their accumulator
} Decoder;

// An integer operand, or a place of any type. Whatever computes its index or pointer has been emitted.
typedef struct {
    Place place;
    DataType type;
    Cell first, second; // cells 0 and 1
    uint16_t offset, stride;
    uint32_t segment; // of an element
} Operand;

// A debugger must see each statement run where it is written, so none is merged with one that comes after a jump.
static inline bool decode_is_probed(const Decoder *decoder) {
    return decoder->vm->machine->probe;
}

// decode_statement.c
Decoded decode_routine(Interp *vm, uint32_t routine);
// The body lies in Interp.scratch, which this empties.
Decoded decode_body(Interp *vm, Arena *arena, uint32_t routine, const Body *body);

// decode_store.c
void decode_store(Decoder *decoder, const Node *store);
void decode_store_set(Decoder *decoder, const Node *store);
void decode_store_to_cell(Decoder *decoder, const Node *value, DataType type, Cell cell);

// decode_call.c
void decode_call(Decoder *decoder, const Statement *statement);
void decode_builtin(Decoder *decoder, const Statement *statement);
void decode_machine_code(Decoder *decoder, const Statement *statement);
void decode_return(Decoder *decoder, const Node *value); // which is NULL for a procedure

// decode_jump.c
void decode_jump(Decoder *decoder, uint32_t number);
uint32_t decode_branch(Decoder *decoder, uint32_t number); // returns how many statements it covered
void decode_case(Decoder *decoder, const Statement *statement);
void decode_link(const Decoder *decoder, const Decoded *decoded);
// Where a jump to this statement ends up, short of passing a loop's head.
uint32_t decode_final_target(const Body *body, uint32_t target);

// decode_planes.c. Emits what must come before a statement. Returns true if it has decoded all of it.
bool decode_staged(Decoder *decoder, const Node *root);

// decode_operand.c. A pointer from decode_emit is good until the next instruction is emitted.
Fused *decode_emit(Decoder *decoder, Handler handler);
Fused *decode_emit_on(Decoder *decoder, Handler handler, Operand left);
Fused *decode_emit_on_both(Decoder *decoder, Handler handler, Operand left, Operand right);
void decode_set_cell(Fused *fused, int number, Cell cell);
Cell decode_temporary(Decoder *decoder);
Cell decode_constant(Decoder *decoder, const void *bytes, size_t size);
Cell decode_host_cell(const void *at);
Cell decode_frame_cell(const Decoder *decoder, int32_t offset);
// Whether the node is a global or local scalar, or a call's result; or, for decode_fixed_place, such an address.
bool decode_variable(const Decoder *decoder, const Node *node, Cell *cell);
bool decode_fixed_place(const Decoder *decoder, const Node *address, Cell *cell);
Address decode_address_of(Decoder *decoder, const Node *access);
Operand decode_place(Decoder *decoder, Address address, DataType type);
bool decode_place_is_free(Decoder *decoder, Address address); // it needs no instruction and no accumulator
Operand decode_source(Decoder *decoder, const Node *node);
Operand decode_direct_source(Decoder *decoder, const Node *node);
// A second operand. If `keeps` is set it is not the accumulator, and survives the evaluation of other nodes.
Operand decode_right(Decoder *decoder, const Node *node, bool keeps);
Right decode_right_form(Operand right);
bool decode_is_simple(const Decoder *decoder, const Node *node); // a constant, or a variable that is a Right as it is
bool decode_is_free(Decoder *decoder, const Node *node);         // a source that needs no instruction or accumulator
void decode_pair(Decoder *decoder, const Node *a, const Node *b, bool any_left, Operand *left, Operand *right);
void decode_arguments(Decoder *decoder, const Node *node, Handler handler, int32_t detail);

// decode_integer.c
void decode_integer(Decoder *decoder, const Node *node, Into into, Cell destination);
void decode_accumulate(Decoder *decoder, const Node *node);
// Emits a comparison in the form that test_holds takes. `any_left` says that there are handlers for every place.
void decode_test(Decoder *decoder, const Node *condition, const Handler handlers[][INTEGER_TYPES][RIGHT_COUNT],
                 bool any_left);
// Emits `in` with a set that lies at a fixed place. Returns NULL, having emitted nothing, for any other node.
Fused *decode_membership(Decoder *decoder, const Node *node, const Handler handlers[DIRECT_SOURCES]);

// decode_operation.c. A float goes to its accumulator, and a set to the cell that is returned.
void decode_operation(Decoder *decoder, const Node *node, Cell destination);
Cell decode_wide(Decoder *decoder, const Node *node);
void decode_float_store(Decoder *decoder, const Node *value, DataType type, Cell destination);
void decode_float_store_at(Decoder *decoder, const Node *store);

#endif
