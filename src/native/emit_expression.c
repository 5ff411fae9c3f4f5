// Expressions. Each becomes a nest of calls to src/ops, after whatever guards it needs.
#include "machine/frames.h"
#include "native/emit.h"
#include "ops/set.h"

static const char *operand_list(Emitter *emitter, const Node *node) {
    const char *list = NULL, *shape = opcodes[node->op].pops;
    for (int i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        const char *operand = shape[i] == 'W' || shape[i] == 'R'
                                  ? emit_text(emitter, "ref_span(%s)", emit_ref(emitter, child))
                                  : emit_value(emitter, child);
        list = list ? emit_text(emitter, "%s, %s", list, operand) : operand;
    }
    return list;
}

static const char *operation(Emitter *emitter, const Node *node) {
    const OpcodeInfo *info = &opcodes[node->op];
    const char *operands = operand_list(emitter, node);
    if (info->form == FORM_PURE) return emit_text(emitter, "%s(%s)", info->function, operands);
    const char *failed = info->form == FORM_MEMORY ? "!" : "";
    if (node->kind == '-') {
        emit_guard(emitter, emit_text(emitter, "%s%s(%s)", failed, info->function, operands));
        return "";
    }
    const char *result = emit_bind(emitter, emit_kind_type(node->kind), "0");
    emit_guard(emitter, emit_text(emitter, "%s%s(%s, &%s)", failed, info->function, operands, result));
    return result;
}

static bool steps_round(const Node *division) {
    const Node *dividend = node_low_word(division->children[0]);
    return dividend->op == OP_ADD && node_is_load(dividend->children[0]) && dividend->children[1]->op == OP_CONST;
}

// Most divisors are constants, by which a division cannot fail.
static const char *division(Emitter *emitter, const Node *node) {
    const Node *divisor = node->children[1];
    bool is_quotient = node->op == OP_DIV || node->op == OP_DIV16;
    if (!is_quotient && steps_round(node)) {
        const char *operands = operand_list(emitter, node), *result = emit_bind(emitter, "int32_t", "0");
        emit_guard(emitter, emit_text(emitter, "!step_round(%s, &%s) && %s(%s, &%s)", operands, result,
                                      opcodes[node->op].function, operands, result));
        return result;
    }
    if (divisor->op != OP_CONST || divisor->value == 0 || divisor->value == -1) return operation(emitter, node);
    return emit_text(emitter, "int_%s(%s)", is_quotient ? "quotient" : "remainder", operand_list(emitter, node));
}

static const char *integer_constant(Emitter *emitter, int32_t value) {
    return value == INT32_MIN ? "INT32_MIN" : emit_text(emitter, value < 0 ? "(%d)" : "%d", value);
}

static const char *float_constant(Emitter *emitter, const Node *node) {
    const uint8_t *bytes = emitter->body->routine->constants.bytes + node->value;
    long double value = node->kind == 'f' ? load_double(bytes) : load_extended(bytes);
    if (!__builtin_isfinite(value)) { // no literal has such a value
        emit_guard(emitter, "1");
        value = 0;
    }
    return node->kind == 'f' ? emit_text(emitter, "(%a)", (double)value) : emit_text(emitter, "(%LaL)", value);
}

static Set constant_set(const Emitter *emitter, const Node *node) {
    if (node->operands[2] == 0) return (Set){{0}};
    return set_load(emitter->body->routine->constants.bytes + node->operands[0], (unsigned)node->operands[1],
                    (unsigned)node->operands[2]);
}

static const char *set_text(Emitter *emitter, Set set) {
    return emit_text(emitter, "(Set){{%luULL, %luULL, %luULL, %luULL}}", set.word[0], set.word[1], set.word[2],
                     set.word[3]);
}

// Membership of a constant set is a comparison if the set is one range, a shift if it spans a word, or else a look-up.
static const char *in_constant_set(Emitter *emitter, const char *member, Set set) {
    int low = 0, high = UINT8_MAX;
    while (low <= high && !set_in(low, set)) low++;
    while (low <= high && !set_in(high, set)) high--;
    if (low > high) return "0";
    const char *distance = emit_bind(emitter, "uint32_t", emit_text(emitter, "(uint8_t)(%s - %d)", member, low));
    if (set_eq(set, set_range(low, high))) return emit_text(emitter, "(%s <= %d)", distance, high - low);
    if (high - low < 64) {
        uint64_t bits = 0;
        for (int i = low; i <= high; i++) bits |= (uint64_t)set_in(i, set) << (i - low);
        return emit_text(emitter, "(int32_t)((%s < 64) & (%luULL >> (%s & 63)))", distance, bits, distance);
    }
    char table[2 * (UINT8_MAX + 1) + 1] = {0};
    for (size_t i = 0; i <= UINT8_MAX; i++) {
        table[2 * i] = '\\';
        table[2 * i + 1] = set_in(low + (int)i, set) ? '1' : '0';
    }
    return emit_text(emitter, "\"%s\"[%s]", table, distance);
}

const char *emit_stored_set(Emitter *emitter, const Node *access) {
    const char *ref = emit_bind(emitter, "Ref", emit_ref(emitter, access->children[0]));
    emit_guard(emitter, emit_text(emitter, "%s.room < %d", ref, access->operands[1]));
    return emit_text(emitter, "M + %s.linear", ref);
}

static const char *membership(Emitter *emitter, const Node *node) {
    const Node *set = node->children[1];
    if (set->op != OP_CONST_SET && set->op != OP_LOAD_SET) return operation(emitter, node);
    const char *member = emit_value(emitter, node->children[0]);
    if (set->op == OP_CONST_SET) return in_constant_set(emitter, member, constant_set(emitter, set));
    return emit_text(emitter, "set_stored_has(%s, %d, %d, %s)", emit_stored_set(emitter, set), set->operands[0],
                     set->operands[1], member);
}

static const char *check(Emitter *emitter, const Node *node) {
    if (emit_is_linear(emitter, node)) return emit_text(emitter, "(int32_t)%s", emit_linear(emitter, node));
    const char *value = emit_bind(emitter, "int32_t", emit_value(emitter, node->children[0]));
    emit_guard(emitter,
               emit_text(emitter, "!int_within(%s, %s, %s)", value, integer_constant(emitter, node->operands[0]),
                         integer_constant(emitter, node->operands[1])));
    return value;
}

const char *emit_stack_pointer(Emitter *emitter) {
    const Body *body = emitter->body;
    uint32_t depth = body_stack_depth(body, body->statements[emitter->statement].pushed);
    return emit_text(emitter, "int_make_far(%u, bp - allocated - %u)", emitter->image->stack_segment,
                     depth + frames_stack_base(emitter->image));
}

const char *emit_value(Emitter *emitter, const Node *node) {
    if (node->op == OP_SELECT) return emit_selection(emitter, node);
    switch (node->op) {
    case OP_CONST: return integer_constant(emitter, node->value);
    case OP_CONST_FLOAT:
    case OP_CONST_EXTENDED: return float_constant(emitter, node);
    case OP_CONST_SET: return set_text(emitter, constant_set(emitter, node));
    case OP_ROUTINE_ADDR: return integer_constant(emitter, (int32_t)emitter->image->routines[node->value].address);
    case OP_CONST_ADDR:
    case OP_VARIABLE_ADDR:
    case OP_DATA_ADDR:
    case OP_FIELD:
    case OP_INDEX: return emit_pointer(emitter, node);
    case OP_STACK_POINTER: return emit_stack_pointer(emitter);
    case OP_LOAD_VARIABLE: return emit_variable_load(emitter, node);
    case OP_LOAD:
        if (emitter->loop && emitter->loop->is_hoisting) return emit_hoisted_load(emitter, node);
        return emit_text(emitter, "load_%s(%s)", data_types[node->type].name, emit_place(emitter, node));
    case OP_LOAD_SET:
        return emit_text(emitter, "set_load(%s, %d, %d)", emit_stored_set(emitter, node), node->operands[0],
                         node->operands[1]);
    case OP_RESULT: return emit_text(emitter, "r%c", node->kind);
    case OP_CHECK_RANGE:
    case OP_CHECK_INDEX:
    case OP_CHECK_OVERFLOW: return check(emitter, node);
    case OP_DIV:
    case OP_MOD:
    case OP_DIV16:
    case OP_MOD16: return division(emitter, node);
    case OP_REAL_MUL:
    case OP_REAL_DIV: {
        const char *scaled = emit_real_scaling(emitter, node);
        return scaled ? scaled : operation(emitter, node);
    }
    case OP_SET_IN: return membership(emitter, node);
    default: return operation(emitter, node);
    }
}

static char result_kind(const Node *node) {
    if (node->op == OP_RESULT) return node->kind;
    for (int i = 0; i < node->count; i++) {
        char kind = result_kind(node->children[i]);
        if (kind != '-') return kind;
    }
    return '-';
}

char emit_result_kind(const Statement *statement) {
    return result_kind(statement->root);
}
