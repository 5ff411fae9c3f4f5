// Taking an address apart, into its root, its constant offset and its indexes.
#include "lift/node.h"

// Only an address's low 16 bits count, so an index needs no narrowing and its constant part joins the offset.
static void add_term(Address *address, const Node *index, int32_t stride) {
    for (index = node_low_word(index); index->op == OP_ADD && index->children[1]->op == OP_CONST;
         index = node_low_word(index->children[0]))
        address->offset += (int64_t)index->children[1]->value * stride;
    if (index->op == OP_CONST) {
        address->offset += (int64_t)index->value * stride;
        return;
    }
    address->terms[address->count].index = index;
    address->terms[address->count++].stride = stride;
}

Address address_flatten(const Node *address, int32_t offset) {
    Address flat = {.offset = offset};
    for (;; address = address->children[0]) {
        if (address->op == OP_FIELD) {
            flat.offset += address->operands[0];
        } else if (address->op == OP_INDEX && flat.count < MAX_TERMS) {
            flat.offset -= (int64_t)address->operands[0] * address->operands[2];
            int64_t elements = address->operands[1];
            flat.may_wrap |= elements <= 2 || elements * address->operands[2] > INT16_MAX;
            add_term(&flat, address->children[1], address->operands[2]);
        } else if (address->op == OP_FAR_ADD && flat.count < MAX_TERMS) {
            flat.may_wrap = true;
            add_term(&flat, address->children[1], 1);
        } else {
            flat.root = address;
            return flat;
        }
    }
}
