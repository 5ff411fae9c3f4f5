// Decoding floats, sets, and the operations that have only the handlers of handlers_operation.c.
#include "interp/decode.h"

typedef struct {
    From from;
    Cell cell;
} Fetched;

// A call's result is kept as C holds it, whatever its type.
static DataType float_type(const Node *load) {
    if (load->op != OP_RESULT) return load->type;
    return load->kind == 'f' ? DATA_DOUBLE : DATA_EXTENDED;
}

static Cell set_constant(Decoder *decoder, const Node *node) {
    uint8_t members[TEMPORARY_SIZE] = {0};
    if (node->operands[2])
        memcpy(members + node->operands[1], decoder->body->routine->constants.bytes + node->operands[0],
               (size_t)node->operands[2]);
    return decode_constant(decoder, members, sizeof members);
}

// Whether an operation can take the value from where it lies.
static bool fetch_in_place(Decoder *decoder, const Node *node, Fetched *fetched) {
    const uint8_t *constants = decoder->body->routine->constants.bytes;
    fetched->from = FROM_CELL;
    switch (node->op) {
    case OP_CONST: fetched->cell = decode_constant(decoder, &node->value, sizeof node->value); return true;
    case OP_CONST_FLOAT: fetched->cell = decode_constant(decoder, constants + node->value, sizeof(double)); return true;
    case OP_CONST_EXTENDED:
        fetched->cell = decode_constant(decoder, constants + node->value, data_types[DATA_EXTENDED].size);
        return true;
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

static void load_float(Decoder *decoder, const Node *node, Cell destination) {
    Operand place = {.place = PLACE_CELL};
    if (!decode_variable(decoder, node, &place.first))
        place = decode_place(decoder, decode_address_of(decoder, node), 0);
    decode_set_cell(decode_emit_on(decoder, float_load_handlers[place.place][float_type(node)], place), 3, destination);
}

void decode_float(Decoder *decoder, const Node *node) {
    Fetched constant;
    if (opcodes[node->op].form == FORM_TYPED)
        load_float(decoder, node, (Cell){0});
    else if (fetch_in_place(decoder, node, &constant))
        decode_set_cell(decode_emit(decoder, float_load_handlers[PLACE_CELL][DATA_DOUBLE]), 0, constant.cell);
    else
        decode_operation(decoder, node, (Cell){0});
}

Cell decode_wide(Decoder *decoder, const Node *node) {
    Fetched fetched;
    if (fetch_in_place(decoder, node, &fetched) && fetched.from == FROM_CELL) return fetched.cell;
    Cell cell = decode_temporary(decoder);
    if (node->op == OP_LOAD_SET) {
        decode_accumulate(decoder, node->children[0]);
        Operand extent = {.offset = (uint16_t)node->operands[0], .stride = (uint16_t)node->operands[1]};
        decode_set_cell(decode_emit_on(decoder, load_set_handler, extent), 3, cell);
    } else if (opcodes[node->op].form == FORM_TYPED) {
        load_float(decoder, node, cell);
    } else {
        decode_operation(decoder, node, cell);
    }
    return cell;
}

void decode_float_store(Decoder *decoder, const Node *value, DataType type, Cell destination) {
    Cell wide = {0};
    if (value->kind == 'f')
        decode_float(decoder, value);
    else
        wide = decode_wide(decoder, value);
    Fused *fused = decode_emit(decoder, float_store_handlers[PLACE_CELL][type]);
    decode_set_cell(fused, 0, destination);
    decode_set_cell(fused, 2, wide);
}

// Leaves the value in its accumulator, if its kind has one.
static Fetched compute(Decoder *decoder, const Node *node) {
    if (node->kind == 'i')
        decode_accumulate(decoder, node);
    else if (node->kind == 'f')
        decode_float(decoder, node);
    else
        return (Fetched){FROM_CELL, decode_wide(decoder, node)};
    return (Fetched){.from = FROM_REGISTER};
}

// Leaves the value where it survives the evaluation of other nodes.
static Fetched keep(Decoder *decoder, const Node *node) {
    if (node->kind != 'i' && node->kind != 'f') return compute(decoder, node);
    Cell cell = decode_temporary(decoder);
    if (node->kind == 'i')
        decode_integer(decoder, node, INTO_32, cell);
    else
        decode_float_store(decoder, node, DATA_DOUBLE, cell);
    return (Fetched){FROM_CELL, cell};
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
    if (!right_is_ready) *b = keep(decoder, right);
    *a = compute(decoder, left);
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
    else
        a = compute(decoder, node->children[0]);
    Fused *fused = decode_emit(decoder, handlers[a.from][b.from]);
    decode_set_cell(fused, 0, a.cell);
    decode_set_cell(fused, 2, b.cell);
    decode_set_cell(fused, 3, destination);
    fused->detail = node->op;
}
