// Decoding the expressions that give an integer.
#include "interp/decode.h"

static bool arithmetic_of(Opcode op, Arithmetic *arithmetic) {
    switch (op == OP_DIV16 ? OP_DIV : op == OP_MOD16 ? OP_MOD : op) {
#define CASE(unused, name) \
    case OP_##name: *arithmetic = ARITHMETIC_##name; return true;
        EACH_ARITHMETIC(CASE, )
#undef CASE
    default: return false;
    }
}

static bool is_commutative(Opcode op) {
    return op == OP_ADD || op == OP_MUL || op == OP_AND || op == OP_OR || op == OP_XOR;
}

static bool is_scaled(const Node *node) {
    return node->op == OP_MUL && node->children[1]->op == OP_CONST;
}

static void move(Decoder *decoder, Operand from, Into into, Cell destination) {
    if (from.place == PLACE_ACC && from.type == DATA_S32 && into == INTO_ACC) return;
    decode_set_cell(decode_emit_on(decoder, move_handlers[from.place][from.type][into], from), 3, destination);
}

static void move_accumulator(Decoder *decoder, Into into, Cell destination) {
    move(decoder, (Operand){.place = PLACE_ACC, .type = DATA_S32}, into, destination);
}

static void move_constant(Decoder *decoder, uint32_t value, Into into, Cell destination) {
    move(decoder, (Operand){PLACE_CONSTANT, DATA_S32, .first = {value, 0}}, into, destination);
}

// A sum takes one more step in the same instruction: a product with a constant, or an indirect load.
static bool decode_compound_sum(Decoder *decoder, const Node *a, const Node *b) {
    if (!is_scaled(a) && (is_scaled(b) || (a->op != OP_LOAD && b->op == OP_LOAD))) {
        const Node *first = b;
        b = a;
        a = first;
    }
    Operand left, right;
    if (is_scaled(a)) {
        decode_pair(decoder, a->children[0], b, false, &left, &right);
        Handler handler = scaled_add_handlers[left.place][left.type][decode_right_form(right)];
        decode_emit_on_both(decoder, handler, left, right)->detail = a->children[1]->value;
        return true;
    }
    if (a->op != OP_LOAD) return false;
    decode_pair(decoder, a, b, true, &left, &right);
    decode_emit_on_both(decoder, add_to_place_handlers[left.place][left.type][decode_right_form(right)], left, right);
    return true;
}

static void decode_arithmetic(Decoder *decoder, const Node *node, Arithmetic arithmetic, Into into, Cell destination) {
    const Node *a = node->children[0], *b = node->children[1];
    if (is_commutative(node->op) && decode_is_simple(decoder, a) &&
        (a->op == OP_CONST || !decode_is_simple(decoder, b))) {
        a = node->children[1];
        b = node->children[0];
    }
    if (node->op == OP_ADD && into == INTO_ACC && decode_compound_sum(decoder, a, b)) return;
    Operand left, right;
    decode_pair(decoder, a, b, false, &left, &right);
    Into direct = into == INTO_8 ? INTO_ACC : into;
    Handler handler = arithmetic_handlers[arithmetic][left.place][left.type][decode_right_form(right)][direct];
    Fused *fused = decode_emit_on_both(decoder, handler, left, right);
    decode_set_cell(fused, 3, destination);
    fused->detail = node->op;
    if (into != direct) move_accumulator(decoder, into, destination);
}

void decode_test(Decoder *decoder, const Node *condition, const Handler handlers[][INTEGER_TYPES][RIGHT_COUNT],
                 bool any_left) {
    const Node *zero = node_constant(decoder->scratch, 0), *a = condition, *b = zero;
    Opcode op = OP_NE;
    if (is_comparison(condition->op)) {
        op = condition->op;
        a = condition->children[0];
        b = condition->children[1];
    } else if (condition->op == OP_IS_ZERO) {
        op = OP_EQ;
        a = condition->children[0];
    }
    // The left operand has more forms, so it gets the harder node.
    if (b->op != OP_CONST &&
        (decode_is_simple(decoder, a) || (decode_is_free(decoder, b) && !decode_is_free(decoder, a)))) {
        const Node *harder = b;
        b = a;
        a = harder;
        op = op == OP_LT ? OP_GT : op == OP_GT ? OP_LT : op == OP_LE ? OP_GE : op == OP_GE ? OP_LE : op;
    }
    Operand left, right;
    decode_pair(decoder, a, b, any_left, &left, &right);
    Fused *fused = decode_emit_on_both(decoder, handlers[left.place][left.type][decode_right_form(right)], left, right);
    const int64_t far_away = INT64_C(1) << 40; // beyond any difference of two integers
    int64_t low = op == OP_LT || op == OP_LE ? -far_away : op == OP_GT || op == OP_NE ? 1 : 0;
    int64_t high = op == OP_GT || op == OP_GE ? far_away : op == OP_LT || op == OP_NE ? -1 : 0;
    fused->span = (uint64_t)(high - low); // for <>, it wraps round to cover all but 0
    fused->low = low + (right.place == PLACE_CONSTANT ? b->value : 0);
}

Fused *decode_membership(Decoder *decoder, const Node *node, const Handler handlers[DIRECT_SOURCES]) {
    if (node->op != OP_SET_IN) return NULL;
    const Node *set = node->children[1];
    uint16_t first = (uint16_t)set->operands[0], bytes = (uint16_t)set->operands[1];
    Cell cell;
    if (set->op == OP_CONST_SET) {
        cell = decode_wide(decoder, set);
        first = 0;
        bytes = TEMPORARY_SIZE;
    } else if (set->op != OP_LOAD_SET || !decode_fixed_place(decoder, set->children[0], &cell)) {
        return NULL;
    }
    Operand member = decode_direct_source(decoder, node->children[0]);
    Fused *fused = decode_emit_on(decoder, handlers[member.place], member);
    decode_set_cell(fused, 2, cell);
    fused->offset = first;
    fused->stride = bytes;
    return fused;
}

static void decode_check(Decoder *decoder, const Node *node) {
    Operand value = decode_direct_source(decoder, node->children[0]);
    Fused *fused = decode_emit_on(decoder, check_handlers[value.place][value.type], value);
    fused->low = node->operands[0];
    fused->span = (uint64_t)((int64_t)node->operands[1] - node->operands[0]);
    fused->detail = node->op;
    fused->offset = node->children[0]->op;
}

// The nodes whose handlers can deliver only to the accumulator.
static void decode_into_accumulator(Decoder *decoder, const Node *node) {
    if (is_comparison(node->op) || node->op == OP_IS_ZERO) {
        decode_test(decoder, node, test_handlers, false);
    } else if (node_is_check(node)) {
        decode_check(decoder, node);
    } else if (node->op == OP_STACK_POINTER) {
        decode_emit(decoder, stack_pointer_handler)->call.depth =
            body_stack_depth(decoder->body, decoder->statement->pushed);
    } else if (!decode_membership(decoder, node, member_handlers)) {
        decode_operation(decoder, node, (Cell){0});
    }
}

static void decode_address(Decoder *decoder, const Node *node, Into into, Cell destination) {
    Operand place = decode_place(decoder, address_flatten(node, 0), DATA_U8);
    Fused *fused = decode_emit_on(decoder, address_handlers[place.place][into], place);
    decode_set_cell(fused, 3, destination);
    fused->detail = (int32_t)far_make(place.segment, 0);
}

void decode_integer(Decoder *decoder, const Node *node, Into into, Cell destination) {
    if (into == INTO_8 || into == INTO_16) node = node_low_word(node);
    if (into == INTO_8 && (node->op == OP_TO_U8 || node->op == OP_TO_S8)) node = node->children[0];
    Arithmetic arithmetic;
    switch (node->op) {
    case OP_CONST: move_constant(decoder, (uint32_t)node->value, into, destination); return;
    case OP_ROUTINE_ADDR:
        move_constant(decoder, decoder->image->routines[node->value].address, into, destination);
        return;
    case OP_CONST_ADDR:
    case OP_VARIABLE_ADDR:
    case OP_DATA_ADDR:
    case OP_FIELD:
    case OP_INDEX:
    case OP_FAR_ADD: decode_address(decoder, node, into, destination); return;
    case OP_TO_U16:
        if (node_is_load(node->children[0]) && node->children[0]->type == DATA_S8) break; // no operand form does this
        // fall through
    case OP_LOAD:
    case OP_LOAD_VARIABLE:
    case OP_RESULT:
    case OP_TO_U8:
    case OP_TO_S8:
    case OP_TO_S16: move(decoder, decode_source(decoder, node), into, destination); return;
    default:
        if (!arithmetic_of(node->op, &arithmetic)) break;
        decode_arithmetic(decoder, node, arithmetic, into, destination);
        return;
    }
    decode_into_accumulator(decoder, node);
    move_accumulator(decoder, into, destination);
}

void decode_accumulate(Decoder *decoder, const Node *node) {
    decode_integer(decoder, node, INTO_ACC, (Cell){0});
}
