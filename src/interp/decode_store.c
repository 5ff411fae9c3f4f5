// Decoding stores.
#include "interp/decode.h"

static Into into_for(DataType type) {
    return data_types[type].size == 1 ? INTO_8 : data_types[type].size == 2 ? INTO_16 : INTO_32;
}

void decode_store_to_cell(Decoder *decoder, const Node *value, DataType type, Cell cell) {
    if (value->kind == 'i')
        decode_integer(decoder, value, into_for(type), cell);
    else
        decode_float_store(decoder, value, type, cell);
}

// If a store adds to what its target holds, returns the amount.
static const Node *increase_of(Decoder *decoder, const Node *store, const Node *value) {
    if (value->op != OP_ADD && value->op != OP_SUB) return NULL;
    const Node *old = value->children[0], *amount = value->children[1];
    bool is_same = store->op == OP_STORE ? old->op == OP_LOAD && node_equal(old->children[0], store->children[0])
                                         : old->op == OP_LOAD_VARIABLE;
    if (!is_same || data_types[old->type].size != data_types[store->type].size ||
        memcmp(old->operands, store->operands, sizeof old->operands) != 0)
        return NULL;
    return value->op == OP_ADD ? amount : node_unary(decoder->scratch, OP_NEG, amount);
}

static void store_integer(Decoder *decoder, const Node *store, const Node *value) {
    DataType type = store->type == DATA_S8 ? DATA_U8 : store->type == DATA_S16 ? DATA_U16 : store->type;
    if (type != DATA_S32) value = node_low_word(value);
    const Node *amount = increase_of(decoder, store, value);
    Address address = decode_address_of(decoder, store);
    Operand right = decode_right(decoder, amount ? amount : value, !decode_place_is_free(decoder, address));
    Operand place = decode_place(decoder, address, type);
    Handler handler = (amount ? increase_handlers : store_handlers)[place.place][type][decode_right_form(right)];
    decode_emit_on_both(decoder, handler, place, right);
}

void decode_store(Decoder *decoder, const Node *store) {
    const Node *value = store->children[store->count - 1];
    Cell cell;
    if (decode_variable(decoder, store, &cell))
        decode_store_to_cell(decoder, value, store->type, cell);
    else if (value->kind == 'i')
        store_integer(decoder, store, value);
    else
        decode_float_store_at(decoder, store);
}

void decode_store_set(Decoder *decoder, const Node *store) {
    Operand set = {.first = decode_wide(decoder, store->children[1])};
    decode_accumulate(decoder, store->children[0]);
    Operand extent = {.offset = (uint16_t)store->operands[0], .stride = (uint16_t)store->operands[1]};
    decode_emit_on_both(decoder, store_set_handler, extent, set);
}
