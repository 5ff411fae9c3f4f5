// Real arithmetic that is cheaper because something is known about an operand.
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
