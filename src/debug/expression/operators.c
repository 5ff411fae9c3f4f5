// The binary operators. Integers are computed as LongInts, and reals as Extended.
#include "debug/expression/evaluator.h"

static bool is(const char *sign, const char *spelling) {
    return strcmp(sign, spelling) == 0;
}

static _Noreturn void fail_operands(Evaluator *e, const char *sign, Datum left, Datum right) {
    evaluator_fail(e, "'%s' does not apply to %s and %s", sign, left.type->name, right.type->name);
}

static void require_divisor(Evaluator *e, bool is_zero) {
    if (is_zero && !e->is_idle) evaluator_fail(e, "division by zero");
}

// `order` is below, equal to or above 0.
static Datum compared(Evaluator *e, const char *sign, int order) {
    return make_basic(e, BASIC_BOOLEAN, strchr(sign, order < 0 ? '<' : order > 0 ? '>' : '=') != NULL);
}

static Datum on_ordinals(Evaluator *e, const char *sign, Datum left, Datum right) {
    require_same_family(e, left.type, right.type);
    int64_t a = ordinal_of(e, left), b = ordinal_of(e, right);
    bool is_boolean = left.type->kind == TYPE_BOOLEAN;
    if (is_boolean) a = a != 0, b = b != 0;
    if (strpbrk(sign, "<=>")) return compared(e, sign, (a > b) - (a < b));
    BasicType type = is_boolean ? BASIC_BOOLEAN : BASIC_LONGINT;
    if (!is_boolean && left.type->kind != TYPE_INTEGER) fail_operands(e, sign, left, right);
    if (is(sign, "and")) return make_basic(e, type, a & b);
    if (is(sign, "or")) return make_basic(e, type, a | b);
    if (is(sign, "xor")) return make_basic(e, type, a ^ b);
    if (is_boolean) fail_operands(e, sign, left, right);
    if (is(sign, "shl")) return make_basic(e, type, (uint32_t)a << (b & 31));
    if (is(sign, "shr")) return make_basic(e, type, (uint32_t)a >> (b & 31));
    if (strpbrk(sign, "+-*")) return make_basic(e, type, *sign == '+' ? a + b : *sign == '-' ? a - b : a * b);
    require_divisor(e, !b);
    return make_basic(e, type, !b ? 0 : is(sign, "div") ? a / b : a % b);
}

// What is typed is rounded to the other side's type, so that X = 0.1 holds after X := 0.1.
static long double real_beside(Evaluator *e, Datum datum, Datum other) {
    if (datum_is_variable(datum) || other.type->kind != TYPE_REAL || other.type->data >= DATA_EXTENDED)
        return real_of(e, datum);
    Datum rounded = {other.type, .bytes = convert_for_store(e, other, datum)};
    return real_of(e, rounded);
}

static Datum on_reals(Evaluator *e, const char *sign, Datum left, Datum right) {
    long double a = real_of(e, left), b = real_of(e, right);
    switch (*sign) {
    case '+': return make_real(e, a + b);
    case '-': return make_real(e, a - b);
    case '*': return make_real(e, a * b);
    case '/': require_divisor(e, b == 0); return make_real(e, a / b);
    default: break;
    }
    if (!strpbrk(sign, "<=>")) fail_operands(e, sign, left, right);
    if (strchr(sign, '=') || is(sign, "<>")) a = real_beside(e, left, right), b = real_beside(e, right, left);
    return compared(e, sign, (a > b) - (a < b));
}

static Datum on_strings(Evaluator *e, const char *sign, Datum left, Datum right) {
    Code a = characters_of(e, left), b = characters_of(e, right);
    if (strpbrk(sign, "<=>")) {
        int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
        return compared(e, sign, order ? order : (a.size > b.size) - (a.size < b.size));
    }
    if (!is(sign, "+")) fail_operands(e, sign, left, right);
    uint8_t *joined = arena_alloc(e->viewpoint.arena, a.size + b.size + 1);
    memcpy(mempcpy(joined, a.bytes, a.size), b.bytes, b.size);
    return make_string(e, (Code){joined, a.size + b.size});
}

static Datum on_sets(Evaluator *e, const char *sign, Datum left, Datum right) {
    Set a = members_of(e, left), b = members_of(e, right);
    const ImageType *element = inspect_type(e->inspector, left.type->base);
    const ImageType *other = inspect_type(e->inspector, right.type->base);
    if (element && other) require_same_family(e, element, other);
    if (!element) element = other;
    if (is(sign, "+")) return make_set(e, element, set_union(a, b));
    if (is(sign, "-")) return make_set(e, element, set_difference(a, b));
    if (is(sign, "*")) return make_set(e, element, set_intersection(a, b));
    if (is(sign, "<=")) return make_basic(e, BASIC_BOOLEAN, set_le(a, b));
    if (is(sign, ">=")) return make_basic(e, BASIC_BOOLEAN, set_ge(a, b));
    if (!is(sign, "=") && !is(sign, "<>")) fail_operands(e, sign, left, right);
    return compared(e, sign, !set_eq(a, b));
}

static Datum membership(Evaluator *e, Datum left, Datum right) {
    Set members = members_of(e, right);
    int32_t member = ordinal_of(e, left);
    if (right.type->base != NO_TYPE) require_same_family(e, left.type, inspect_type(e->inspector, right.type->base));
    return make_basic(e, BASIC_BOOLEAN, member == (uint8_t)member && set_in(member, members));
}

// A pointer and an integer add as a PChar does.
static Datum on_addresses(Evaluator *e, const char *sign, Datum left, Datum right) {
    Far address = (Far)datum_integer(e->inspector, left);
    if (strpbrk(sign, "+-") && right.type->kind == TYPE_INTEGER) {
        uint32_t bytes = (uint32_t)integer_of(e, right);
        return make_ordinal(e, left.type, far_add(address, *sign == '+' ? bytes : 0 - bytes));
    }
    if (!is_address(right.type) || (!is(sign, "=") && !is(sign, "<>"))) fail_operands(e, sign, left, right);
    return compared(e, sign, address != (Far)datum_integer(e->inspector, right));
}

Datum apply_operator(Evaluator *e, const char *sign, Datum left, Datum right) {
    TypeKind kind = left.type->kind;
    if (is(sign, "in")) return membership(e, left, right);
    if (kind == TYPE_SET) return on_sets(e, sign, left, right);
    if (is_address(left.type)) return on_addresses(e, sign, left, right);
    if (is_textual(e, left.type)) return on_strings(e, sign, left, right);
    if (kind == TYPE_REAL || right.type->kind == TYPE_REAL || is(sign, "/")) return on_reals(e, sign, left, right);
    if (kind > TYPE_ENUMERATION) fail_operands(e, sign, left, right);
    return on_ordinals(e, sign, left, right);
}
