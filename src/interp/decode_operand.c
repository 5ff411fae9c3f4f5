// Finding the operand form that reaches a value or a place with the fewest instructions.
#include "interp/decode.h"
#include "interp/pieces.h"
#include "machine/frames.h"

Fused *decode_emit(Decoder *decoder, Handler handler) {
    Position position = {decoder->routine, decoder->statement->pc};
    ARRAY_PUSH(decoder->code, (Fused){.handler = handler, .position = position, .poll = NO_POLL});
    return &decoder->code.items[decoder->code.count - 1];
}

void decode_set_cell(Fused *fused, int number, Cell cell) {
    *(number == 3 ? &fused->destination : &fused->at[number]) = cell.at;
    fused->mask[number] = cell.mask;
}

Fused *decode_emit_on(Decoder *decoder, Handler handler, Operand left) {
    Fused *fused = decode_emit(decoder, handler);
    decode_set_cell(fused, 0, left.first);
    decode_set_cell(fused, 1, left.second);
    fused->offset = left.offset;
    fused->stride = left.stride;
    return fused;
}

Fused *decode_emit_on_both(Decoder *decoder, Handler handler, Operand left, Operand right) {
    Fused *fused = decode_emit_on(decoder, handler, left);
    decode_set_cell(fused, 2, right.first);
    return fused;
}

Cell decode_host_cell(const void *at) {
    return (Cell){(uintptr_t)at, 0};
}

// Temporaries die with their statement, so all routines share them.
Cell decode_temporary(Decoder *decoder) {
    Interp *vm = decoder->vm;
    if (decoder->temporaries == vm->temporaries.count)
        ARRAY_PUSH(vm->temporaries, arena_alloc(&vm->arena, TEMPORARY_SIZE));
    return decode_host_cell(vm->temporaries.items[decoder->temporaries++]);
}

Cell decode_constant(Decoder *decoder, const void *bytes, size_t size) {
    return decode_host_cell(arena_copy(decoder->arena, bytes, size));
}

static uintptr_t segment_base(const Decoder *decoder, uint32_t segment) {
    return (uintptr_t)machine_segment(decoder->vm->machine, segment);
}

Cell decode_frame_cell(const Decoder *decoder, int32_t offset) {
    return (Cell){segment_base(decoder, 0) + (uintptr_t)(intptr_t)offset, -1};
}

static bool is_near(const Decoder *decoder, const Node *variable) {
    return variable->level == 0 || variable->level == (int32_t)decoder->body->routine->level;
}

static Cell variable_cell(const Decoder *decoder, int32_t level, int32_t offset) {
    if (level) return decode_frame_cell(decoder, offset);
    return (Cell){segment_base(decoder, decoder->image->data_segment) + (uint32_t)offset, 0};
}

bool decode_variable(const Decoder *decoder, const Node *node, Cell *cell) {
    if (node->op == OP_RESULT) {
        *cell = decode_host_cell(&decoder->vm->machine->result);
        return true;
    }
    if ((node->op != OP_LOAD_VARIABLE && node->op != OP_STORE_VARIABLE) || !is_near(decoder, node)) return false;
    *cell = variable_cell(decoder, node->level, node->offset);
    return true;
}

static bool is_fixed(const Decoder *decoder, Address address) {
    return address.root->op == OP_VARIABLE_ADDR && is_near(decoder, address.root) && address.count == 0 &&
           address.offset >= 0 && address.offset < address.root->size &&
           address.root->offset + address.offset < SEGMENT_SIZE;
}

bool decode_fixed_place(const Decoder *decoder, const Node *address, Cell *cell) {
    Address flat = address_flatten(address, 0);
    if (!is_fixed(decoder, flat)) return false;
    *cell = variable_cell(decoder, flat.root->level, flat.root->offset + (int32_t)flat.offset);
    return true;
}

Address decode_address_of(Decoder *decoder, const Node *access) {
    if (access->op == OP_LOAD || access->op == OP_STORE)
        return address_flatten(access->children[0], access->operands[0]);
    Node *root = ARENA_NEW(decoder->scratch, Node);
    *root = (Node){.op = OP_VARIABLE_ADDR, .kind = 'i', .level = access->level, .offset = access->offset, .size = 1};
    return (Address){.root = root};
}

// The result of a call is kept as 32 bits, whatever its type.
static DataType integer_type(const Node *load) {
    return load->op == OP_RESULT ? DATA_S32 : load->type;
}

bool decode_is_simple(const Decoder *decoder, const Node *node) {
    Cell cell;
    return node->op == OP_CONST || decode_variable(decoder, node, &cell);
}

static Operand simple_operand(const Decoder *decoder, const Node *node) {
    if (node->op == OP_CONST) return (Operand){PLACE_CONSTANT, DATA_S32, .first = {(uint32_t)node->value, 0}};
    Operand operand = {.place = PLACE_CELL, .type = integer_type(node)};
    decode_variable(decoder, node, &operand.first);
    return operand;
}

// Folds all of an address's indexes into one, which is returned, or NULL if there is none.
static const Node *single_index(Decoder *decoder, Address *address, uint16_t *stride) {
    const Node *sum = NULL;
    int32_t unit = address->count ? address->terms[0].stride : 1;
    for (int i = 0; i < address->count; i++)
        if (unit == 0 || address->terms[i].stride % unit != 0) unit = 1;
    if (address->root->op == OP_DATA_ADDR) {
        sum = node_low_word(address->root->children[0]);
        unit = 1;
    }
    for (int i = 0; i < address->count; i++) {
        const Node *term = address->terms[i].index;
        int32_t factor = address->terms[i].stride / unit;
        if (factor != 1) term = node_binary(decoder->scratch, OP_MUL, term, node_constant(decoder->scratch, factor));
        sum = sum ? node_binary(decoder->scratch, OP_ADD, term, sum) : term;
    }
    *stride = (uint16_t)unit;
    return sum;
}

static Far constant_address(Decoder *decoder, const Node *constant) {
    uint32_t offset = (uint32_t)constant->operands[0], size = (uint32_t)constant->operands[1];
    if (decoder->vm->pieces) {
        PageRange locked = pager_constant_pages(pager_of(decoder->image), decoder->routine, offset, size);
        for (uint32_t page = locked.first; page < locked.end; page++)
            decode_emit(decoder, lock_handler)->detail = (int32_t)page;
    }
    return far_add(decoder->body->routine->constants_address, offset);
}

// Sets the operand's base if the root is a segment that is known, or a pointer that lies in a cell.
static bool find_base(Decoder *decoder, const Node *root, Operand *operand) {
    const Image *image = decoder->image;
    operand->place = PLACE_ELEMENT_ACC;
    if (root->op == OP_DATA_ADDR || (root->op == OP_VARIABLE_ADDR && is_near(decoder, root))) {
        bool is_local = root->op == OP_VARIABLE_ADDR && root->level;
        operand->segment = is_local ? image->stack_segment : image->data_segment;
        operand->second = (Cell){segment_base(decoder, operand->segment), is_local ? -1 : 0};
        if (root->op == OP_VARIABLE_ADDR) operand->offset += root->offset - (is_local ? frames_stack_base(image) : 0);
        return true;
    }
    operand->place = PLACE_TARGET_ACC;
    if (root->op == OP_VARIABLE_ADDR) {
        operand->second = decode_host_cell(&decoder->vm->machine->display[root->level]);
        operand->offset += root->offset;
        return true;
    }
    if (root->op == OP_CONST || root->op == OP_CONST_ADDR) {
        Far pointer = (Far)root->value;
        if (root->op == OP_CONST_ADDR) pointer = constant_address(decoder, root);
        operand->second = decode_constant(decoder, &pointer, sizeof pointer);
        return true;
    }
    return decode_variable(decoder, root, &operand->second) && integer_type(root) == DATA_S32;
}

static bool is_simple_index(const Decoder *decoder, const Node *index) {
    return index->op != OP_CONST && decode_is_simple(decoder, index);
}

bool decode_place_is_free(Decoder *decoder, Address address) {
    uint16_t stride;
    Cell cell;
    const Node *index = single_index(decoder, &address, &stride), *root = address.root;
    if (index && !is_simple_index(decoder, index)) return false;
    return root->op == OP_DATA_ADDR || root->op == OP_VARIABLE_ADDR || root->op == OP_CONST ||
           root->op == OP_CONST_ADDR || (decode_variable(decoder, root, &cell) && integer_type(root) == DATA_S32);
}

Operand decode_place(Decoder *decoder, Address address, DataType type) {
    Operand operand = {.type = type, .offset = (uint16_t)address.offset};
    const Node *index = single_index(decoder, &address, &operand.stride);
    if (!find_base(decoder, address.root, &operand)) {
        if (!index) {
            decode_accumulate(decoder, address.root);
            operand.place = PLACE_TARGET_OF_ACC;
            return operand;
        }
        operand.second = decode_temporary(decoder);
        decode_integer(decoder, address.root, INTO_32, operand.second);
    }
    bool is_element = operand.place == PLACE_ELEMENT_ACC;
    if (!index) {
        operand.place = is_element ? PLACE_ELEMENT_ACC : PLACE_TARGET;
        operand.stride = 0; // so the accumulator is of no account
    } else if (is_simple_index(decoder, index)) {
        decode_variable(decoder, index, &operand.first);
        DataType width = integer_type(index);
        Place element = width == DATA_U8 ? PLACE_ELEMENT_U8 : width == DATA_S8 ? PLACE_ELEMENT_S8 : PLACE_ELEMENT_16;
        operand.place += element - PLACE_ELEMENT_ACC; // the TARGET forms are in the same order
    } else {
        decode_accumulate(decoder, index);
    }
    return operand;
}

// A load that is narrowed is just a narrower load. Returns what must be fetched, and as what type.
static const Node *without_narrowing(const Node *node, DataType *type) {
    *type = node_narrows_to(node);
    if (*type == DATA_S32) {
        if (node_is_load(node)) *type = node->type;
        return node;
    }
    const Node *wide = node->children[0];
    if (!node_is_load(wide) || data_types[wide->type].size >= data_types[*type].size) return wide;
    bool changes_value = wide->type == DATA_S8 && *type == DATA_U16;
    *type = changes_value ? DATA_S32 : wide->type;
    return changes_value ? node : wide;
}

bool decode_is_free(Decoder *decoder, const Node *node) {
    DataType type;
    node = without_narrowing(node, &type);
    if (node->op == OP_CONST) return false;
    return decode_is_simple(decoder, node) ||
           (node_is_load(node) && decode_place_is_free(decoder, decode_address_of(decoder, node)));
}

static Operand source(Decoder *decoder, const Node *node, bool any_place) {
    DataType type;
    node = without_narrowing(node, &type);
    Operand operand = {.place = PLACE_CELL, .type = type};
    if (decode_variable(decoder, node, &operand.first)) return operand;
    if (any_place && node_is_load(node)) return decode_place(decoder, decode_address_of(decoder, node), type);
    decode_accumulate(decoder, node);
    return (Operand){.place = PLACE_ACC, .type = type};
}

Operand decode_source(Decoder *decoder, const Node *node) {
    return source(decoder, node, true);
}

Operand decode_direct_source(Decoder *decoder, const Node *node) {
    return source(decoder, node, false);
}

Operand decode_right(Decoder *decoder, const Node *node, bool keeps) {
    if (decode_is_simple(decoder, node)) return simple_operand(decoder, node);
    Operand operand = {.place = keeps ? PLACE_CELL : PLACE_ACC, .type = DATA_S32};
    if (keeps) operand.first = decode_temporary(decoder);
    decode_integer(decoder, node, keeps ? INTO_32 : INTO_ACC, operand.first);
    return operand;
}

Right decode_right_form(Operand right) {
    static const Right of_type[INTEGER_TYPES] = {[DATA_U8] = RIGHT_U8,
                                                 [DATA_S8] = RIGHT_S8,
                                                 [DATA_S16] = RIGHT_S16,
                                                 [DATA_U16] = RIGHT_U16,
                                                 [DATA_S32] = RIGHT_S32};
    return right.place == PLACE_CONSTANT ? RIGHT_CONSTANT : right.place == PLACE_ACC ? RIGHT_ACC : of_type[right.type];
}

void decode_pair(Decoder *decoder, const Node *a, const Node *b, bool any_left, Operand *left, Operand *right) {
    if (a->op == OP_CONST && !decode_is_simple(decoder, b)) {
        *right = decode_right(decoder, b, false);
        *left = (Operand){PLACE_CELL, DATA_S32, .first = decode_constant(decoder, &a->value, sizeof a->value)};
        return;
    }
    DataType type;
    const Node *fetched = without_narrowing(a, &type);
    bool left_is_free = decode_is_free(decoder, a) && (any_left || decode_is_simple(decoder, fetched));
    *right = decode_right(decoder, b, !left_is_free);
    *left = source(decoder, a, any_left);
}

// Fixed addresses need no instruction: one in the frame is a constant plus BP.
static Argument integer_argument(Decoder *decoder, const Node *node) {
    Argument argument = {0};
    const Image *image = decoder->image;
    Address address = address_flatten(node, 0);
    Far value = (Far)node->value;
    if (is_fixed(decoder, address)) {
        uint32_t offset = (uint32_t)(address.root->offset + address.offset);
        argument.address_mask = address.root->level ? -1 : 0;
        value = address.root->level ? far_make(image->stack_segment, 0) + offset - frames_stack_base(image)
                                    : far_make(image->data_segment, offset);
    } else if (node->op == OP_CONST_ADDR) {
        value = constant_address(decoder, node);
    } else if (node->op != OP_CONST) {
        if (decode_variable(decoder, node, &argument.cell) && integer_type(node) == DATA_S32) return argument;
        argument.cell = decode_temporary(decoder);
        decode_integer(decoder, node, INTO_32, argument.cell);
        return argument;
    }
    argument.cell = decode_constant(decoder, &value, sizeof value);
    return argument;
}

void decode_arguments(Decoder *decoder, const Node *node, Handler handler, int32_t detail) {
    Argument *arguments = ARENA_ARRAY(decoder->arena, Argument, node->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        if (child->kind == 'i') {
            arguments[count] = integer_argument(decoder, child);
            arguments[count++].slot = i;
        } else {
            decode_float_store(decoder, child, data_for_float_kind(child->kind),
                               decode_host_cell(&decoder->vm->machine->call.arguments[i]));
        }
    }
    Fused *fused = decode_emit(decoder, handler);
    fused->arguments.items = arguments;
    fused->arguments.count = count;
    fused->detail = detail;
}
