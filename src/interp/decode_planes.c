// Decoding for a program that has made the VGA's planes visible.
//
// The ordinary handlers know nothing of planes, and other programs pay nothing for them. A statement that loads through
// a pointer is preceded by instructions that put the planes' answer in the block, and a store is followed by one that
// takes the bytes from there.
#include "interp/decode.h"

static bool may_be_planar(const Node *address) {
    const Node *root = address_flatten(address, 0).root;
    if (root->op == OP_CONST) return far_is_in_planes((Far)root->value);
    return root->op != OP_VARIABLE_ADDR && root->op != OP_CONST_ADDR && root->op != OP_DATA_ADDR;
}

static Operand extent_of(const Node *access, Cell pointer) {
    return (Operand){
        .first = pointer, .offset = (uint16_t)access->operands[0], .stride = data_types[access->type].size};
}

static void fetch_loads(Decoder *decoder, const Node *node) {
    for (int i = 0; i < node->count; i++) fetch_loads(decoder, node->children[i]);
    if (node->op != OP_LOAD || !may_be_planar(node->children[0])) return;
    decode_accumulate(decoder, node->children[0]);
    decode_emit_on(decoder, fetch_planes_handler, extent_of(node, (Cell){0}));
}

bool decode_staged(Decoder *decoder, const Node *root) {
    fetch_loads(decoder, root);
    if (root->op != OP_STORE || !may_be_planar(root->children[0])) return false;
    Cell pointer = decode_temporary(decoder);
    decode_integer(decoder, root->children[0], INTO_32, pointer);
    decode_store(decoder, root);
    decode_emit_on(decoder, commit_planes_handler, extent_of(root, pointer));
    return true;
}
