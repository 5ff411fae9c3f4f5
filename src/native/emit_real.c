// Real arithmetic that is cheaper because something is known about an operand, or because a loop does it to whole
// arrays.
#include "native/emit.h"
#include "ops/real.h"

// Whether the node is a constant other than zero with at most this many binary digits.
static bool has_digits(const Emitter *emitter, const Node *node, int digits) {
    if (node->op != OP_CONST_FLOAT) return false;
    double value = load_double(emitter->body->routine->constants.bytes + node->value);
    return !real_is_extreme(real_gauge(value, 0)) && float_bits(value) << (11 + digits) == 0;
}

// What a product is known to gain from this factor: more is better.
typedef enum { ANY_FACTOR, INTEGER_FACTOR, SHORT_FACTOR, POWER_FACTOR } Factor;

static Factor factor_of(const Emitter *emitter, const Node *node) {
    if (has_digits(emitter, node, 1)) return POWER_FACTOR;
    if (has_digits(emitter, node, REAL_SPARE_BITS)) return SHORT_FACTOR;
    return node->op == OP_FLOAT_FROM_INT ? INTEGER_FACTOR : ANY_FACTOR;
}

const char *emit_real_scaling(Emitter *emitter, const Node *node) {
    static const char *const functions[] = {
        [INTEGER_FACTOR] = "real_mul_integer", [SHORT_FACTOR] = "real_mul_short", [POWER_FACTOR] = "real_mul_power"};
    bool divides = node->op == OP_REAL_DIV;
    bool swaps = !divides && factor_of(emitter, node->children[0]) > factor_of(emitter, node->children[1]);
    const Node *other = node->children[swaps], *known = node->children[!swaps];
    Factor factor = factor_of(emitter, known);
    if (factor == ANY_FACTOR || (divides && factor != POWER_FACTOR)) return NULL;

    const char *a = emit_value(emitter, other);
    const char *b = emit_value(emitter, factor == INTEGER_FACTOR ? known->children[0] : known);
    const char *result = emit_bind(emitter, "double", "0");
    emit_guard(emitter,
               emit_text(emitter, "%s(%s, %s%s, &%s)", functions[factor], a, divides ? "1 / " : "", b, result));
    return result;
}

static const char *lanes_function(Opcode op) {
    static const char *const functions[OPCODE_COUNT] = {
        [OP_REAL_ADD] = "lanes_add", [OP_REAL_SUB] = "lanes_sub", [OP_REAL_MUL] = "lanes_mul",
        [OP_REAL_DIV] = "lanes_div", [OP_REAL_SQR] = "lanes_sqr", [OP_FLOAT_NEG] = "lanes_neg",
        [OP_FLOAT_ABS] = "lanes_abs"};
    return functions[op];
}

static bool fits_lanes(const Emitter *emitter, const Node *node) {
    switch (node->op) {
    case OP_CONST_FLOAT: return true;
    case OP_LOAD_VARIABLE: return node->type == DATA_REAL && emit_slot_of(emitter, node);
    case OP_LOAD: return node->type == DATA_REAL && emit_is_linear_address(emitter, node);
    case OP_FLOAT_FROM_INT: return emit_is_linear(emitter, node->children[0]);
    default:
        return lanes_function(node->op) && fits_lanes(emitter, node->children[0]) &&
               (node->count == 1 || fits_lanes(emitter, node->children[1]));
    }
}

// Whether a statement stores the result of arithmetic in the next Real of an array on each turn.
static bool fills_array(const Emitter *emitter, const Node *store) {
    if (store->op != OP_STORE || store->type != DATA_REAL || !emit_is_linear_address(emitter, store)) return false;
    const Node *value = store->children[1];
    if (opcodes[value->op].form != FORM_CHECKED || !fits_lanes(emitter, value)) return false;
    Address address = address_flatten(store->children[0], store->operands[0]);
    for (int i = 0; i < address.count; i++)
        if (!emit_is_invariant(emitter, address.terms[i].index) &&
            address.terms[i].stride != data_types[DATA_REAL].size)
            return false;
    return true;
}

static const char *lanes_of(Emitter *emitter, const Node *node) {
    if (node->op == OP_LOAD) {
        const char *at = emit_place(emitter, node);
        emit_line(emitter, "if (!lanes_are_independent(%s, SLOPE(%s), target)) break;", at, at);
        return emit_bind(emitter, "Lanes", emit_text(emitter, "lanes_load(%s, SLOPE(%s), count)", at, at));
    }
    if (node->op == OP_FLOAT_FROM_INT) {
        const char *line = emit_linear(emitter, node->children[0]);
        return emit_text(emitter, "lanes_from_line(%s, SLOPE(%s))", line, line);
    }
    const char *function = lanes_function(node->op);
    if (!function) return emit_text(emitter, "lanes_all(%s)", emit_value(emitter, node));
    const char *operands = lanes_of(emitter, node->children[0]);
    if (node->count == 2) operands = emit_text(emitter, "%s, %s", operands, lanes_of(emitter, node->children[1]));
    if (node->op == OP_REAL_MUL &&
        (has_digits(emitter, node->children[0], 1) || has_digits(emitter, node->children[1], 1)))
        function = "lanes_mul_power";
    const char *doubt = opcodes[node->op].form == FORM_CHECKED ? ", &doubt" : "";
    return emit_bind(emitter, "Lanes", emit_text(emitter, "%s(%s%s)", function, operands, doubt));
}

void emit_real_lanes(Emitter *emitter) {
    const Count *loop = emitter->loop->count;
    const Node *store = emitter->body->statements[loop->head].root;
    if (!loop->is_for || loop->tail != loop->head + 1 || loop->direction != 1 || !fills_array(emitter, store)) return;
    emitter->uses_lanes = true;
    const char *target = emit_place(emitter, store);
    emit_line(emitter,
              "#ifdef HAS_LANES\ndo {\nuint8_t *target = %s;\nif (SLOPE(%s) != REAL_SIZE || last - first < LEAST_TURNS "
              "- 1) break;",
              target, target);
    emit_line(emitter, "int64_t count = last - k < LANES ? last - k + 1 : LANES;\nDoubt doubt = lanes_no_doubt();");
    const char *value = lanes_of(emitter, store->children[1]);
    emit_line(emitter, "if (UNLIKELY(!lanes_are_sure(doubt, count))) break;\nlanes_store(target, %s, count);", value);
    emit_line(emitter, "k += count - 1;");
    emit_variable_store(emitter, loop->counter, "k");
    emit_line(emitter, "goto F%u;\n} while (0);\n#endif", loop->tail);
}
