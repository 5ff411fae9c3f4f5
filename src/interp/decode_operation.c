// Decoding floats, sets, and the operations that have only the handlers of handlers_operation.c.
#include "interp/decode.h"

// Of the x87's eight registers, a handler needs up to five.
enum { MOST_HELD = 3 };

typedef struct {
    From from;
    Cell cell;
} Fetched;

// A call's result is kept as C holds it, whatever its type.
static DataType float_type(const Node *load) {
    if (load->op != OP_RESULT) return load->type;
    return data_for_float_kind(load->kind);
}

static Cell set_constant(Decoder *decoder, const Node *node) {
    uint8_t members[TEMPORARY_SIZE] = {0};
    if (node->operands[2])
        memcpy(members + node->operands[1], decoder->body->routine->constants.bytes + node->operands[0],
               (size_t)node->operands[2]);
    return decode_constant(decoder, members, sizeof members);
}

// Most constants fit in a double, which loads faster.
static Fetched extended_constant(Decoder *decoder, const uint8_t *bytes) {
    double narrow = (double)load_extended(bytes);
    if (narrow == load_extended(bytes)) return (Fetched){FROM_PACKED, decode_constant(decoder, &narrow, sizeof narrow)};
    return (Fetched){FROM_CELL, decode_constant(decoder, bytes, data_types[DATA_EXTENDED].size)};
}

// Whether an operation can take the value from where it lies.
static bool fetch_in_place(Decoder *decoder, const Node *node, Fetched *fetched) {
    const uint8_t *constants = decoder->body->routine->constants.bytes;
    fetched->from = FROM_CELL;
    switch (node->op) {
    case OP_CONST: fetched->cell = decode_constant(decoder, &node->value, sizeof node->value); return true;
    case OP_CONST_FLOAT: fetched->cell = decode_constant(decoder, constants + node->value, sizeof(double)); return true;
    case OP_CONST_EXTENDED: *fetched = extended_constant(decoder, constants + node->value); return true;
    case OP_CONST_SET: fetched->cell = set_constant(decoder, node); return true;
    case OP_LOAD_SET:
        return node->operands[1] == TEMPORARY_SIZE && decode_fixed_place(decoder, node->children[0], &fetched->cell);
    case OP_EXT_FROM_FLOAT:
        if (!fetch_in_place(decoder, node->children[0], fetched) || fetched->from != FROM_CELL) return false;
        fetched->from = FROM_PACKED;
        return true;
    default:
        if (!decode_variable(decoder, node, &fetched->cell)) return false;
        if (node->kind == 'i') return node->op == OP_RESULT || node->type == DATA_S32;
        if (float_type(node) == DATA_REAL) fetched->from = FROM_PACKED;
        return float_type(node) != DATA_SINGLE && float_type(node) != DATA_COMP;
    }
}

static void load_float(Decoder *decoder, const Node *node, const Handler handlers[][DATA_TYPE_COUNT]) {
    Operand place = {.place = PLACE_CELL};
    if (!decode_variable(decoder, node, &place.first))
        place = decode_place(decoder, decode_address_of(decoder, node), 0);
    decode_emit_on(decoder, handlers[place.place][float_type(node)], place);
}

static void load_fetched(Decoder *decoder, Fetched fetched, char kind) {
    Handler handler = fetched.from == FROM_PACKED ? float_widen_handlers[PLACE_CELL][DATA_DOUBLE]
                                                  : float_load_handlers[PLACE_CELL][data_for_float_kind(kind)];
    decode_set_cell(decode_emit(decoder, handler), 0, fetched.cell);
}

static void decode_float(Decoder *decoder, const Node *node) {
    Fetched constant;
    if (opcodes[node->op].form == FORM_TYPED)
        load_float(decoder, node, float_load_handlers);
    else if (node->op == OP_EXT_FROM_FLOAT && node_is_load(node->children[0]))
        load_float(decoder, node->children[0], float_widen_handlers);
    else if (fetch_in_place(decoder, node, &constant))
        load_fetched(decoder, constant, node->kind);
    else
        decode_operation(decoder, node, (Cell){0});
}

Cell decode_wide(Decoder *decoder, const Node *node) {
    Fetched fetched;
    if (fetch_in_place(decoder, node, &fetched)) return fetched.cell;
    Cell cell = decode_temporary(decoder);
    if (node->op == OP_LOAD_SET) {
        decode_accumulate(decoder, node->children[0]);
        Operand extent = {.offset = (uint16_t)node->operands[0], .stride = (uint16_t)node->operands[1]};
        decode_set_cell(decode_emit_on(decoder, load_set_handler, extent), 3, cell);
    } else {
        decode_operation(decoder, node, cell);
    }
    return cell;
}

void decode_float_store(Decoder *decoder, const Node *value, DataType type, Cell destination) {
    decode_float(decoder, value);
    decode_set_cell(decode_emit(decoder, float_store_handlers[PLACE_CELL][type]), 0, destination);
}

// Leaves the value in its accumulator, if its kind has one.
static Fetched compute(Decoder *decoder, const Node *node) {
    if (node->kind == 's') return (Fetched){FROM_CELL, decode_wide(decoder, node)};
    if (node->kind == 'i')
        decode_accumulate(decoder, node);
    else
        decode_float(decoder, node);
    return (Fetched){.from = FROM_REGISTER};
}

// Whether evaluating the node would lose a float that waits in the accumulator of this kind. An Extended only sinks
// in the x87's stack, but the C library may need all of that, and locking a page of constants may stop the program.
static bool disturbs(const Node *node, char kind) {
    if (node->op == OP_CONST_ADDR || opcodes[node->op].form == FORM_MEMORY) return true;
    if (kind == 'f' ? node->kind == 'f' || node->kind == 'x'
                    : node->op == OP_EXT_SIN || node->op == OP_EXT_COS || node->op == OP_EXT_EXP)
        return true;
    for (int i = 0; i < node->count; i++)
        if (disturbs(node->children[i], kind)) return true;
    return false;
}

// Leaves the value where it survives the evaluation of `next`, which is NULL if that needs no instruction. The caller
// takes it off Decoder.held again.
static Fetched keep(Decoder *decoder, const Node *node, const Node *next) {
    if (node->kind == 's') return compute(decoder, node);
    if (node->kind != 'i' && decoder->held < MOST_HELD && !(next && disturbs(next, node->kind))) {
        Fetched fetched = compute(decoder, node);
        decoder->held++;
        return fetched;
    }
    Cell cell = decode_temporary(decoder);
    if (node->kind == 'i')
        decode_integer(decoder, node, INTO_32, cell);
    else
        decode_float_store(decoder, node, data_for_float_kind(node->kind), cell);
    return (Fetched){FROM_CELL, cell};
}

void decode_float_store_at(Decoder *decoder, const Node *store) {
    const Node *value = store->children[store->count - 1];
    Fetched kept = keep(decoder, value, store->op == OP_STORE ? store->children[0] : NULL);
    Operand place = decode_place(decoder, decode_address_of(decoder, store), store->type);
    decoder->held = 0;
    if (kept.from != FROM_REGISTER) load_fetched(decoder, kept, value->kind);
    decode_emit_on(decoder, float_store_handlers[place.place][store->type], place);
}

static void fetch_both(Decoder *decoder, const Node *node, Fetched *a, Fetched *b) {
    const Node *left = node->children[0], *right = node->children[1];
    bool right_is_ready = fetch_in_place(decoder, right, b);
    // An integer operation always has one operand in the accumulator: for `in`, the first.
    bool left_must_compute = left->kind == 'i' && (right_is_ready || right->kind != 'i');
    if (!left_must_compute && fetch_in_place(decoder, left, a)) {
        if (!right_is_ready) *b = compute(decoder, right);
        return;
    }
    uint32_t held = decoder->held;
    if (!right_is_ready) *b = keep(decoder, right, left);
    *a = compute(decoder, left);
    decoder->held = held;
}

void decode_operation(Decoder *decoder, const Node *node, Cell destination) {
    const Handler(*handlers)[FROM_COUNT] = operation_handlers[node->op];
    if (opcodes[node->op].form == FORM_MEMORY) {
        decode_arguments(decoder, node, handlers[FROM_REGISTER][FROM_REGISTER], node->op);
        return;
    }
    Fetched a, b = {.from = FROM_REGISTER};
    if (node->count == 2)
        fetch_both(decoder, node, &a, &b);
    else if (node->children[0]->kind != 'x' || !fetch_in_place(decoder, node->children[0], &a))
        a = compute(decoder, node->children[0]);
    Fused *fused = decode_emit(decoder, handlers[a.from][b.from]);
    decode_set_cell(fused, 0, a.cell);
    decode_set_cell(fused, 2, b.cell);
    decode_set_cell(fused, 3, destination);
    fused->detail = node->op;
}
