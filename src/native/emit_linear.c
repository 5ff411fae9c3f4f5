// Values that a counted loop leaves alone, or that are linear in its counter. They are worked out before the loop, for
// its first and its last turn, and what must hold of them joins the loop's conditions.
#include "native/emit.h"

bool emit_is_invariant(const Emitter *emitter, const Node *node) {
    const CountedLoop *loop = emitter->loop;
    if (node->op == OP_LOAD) return loop->has_known_stores && node->kind == 'i' && emit_is_fixed_address(emitter, node);
    if (!node_is_plain_arithmetic(node)) return plan_loop_keeps(emitter->plan, emitter->routine, loop->count, node);
    for (int i = 0; i < node->count; i++)
        if (!emit_is_invariant(emitter, node->children[i])) return false;
    return true;
}

bool emit_is_linear(const Emitter *emitter, const Node *node) {
    if (!emitter->loop) return false;
    if (node_equal(node, emitter->loop->count->counter) || emit_is_invariant(emitter, node)) return true;
    if (node_passes(node, &(Range){0})) return emit_is_linear(emitter, node->children[0]);
    if (node->op != OP_ADD && node->op != OP_SUB && node->op != OP_MUL) return false;
    const Node *a = node->children[0], *b = node->children[1];
    if (node->op == OP_MUL && !emit_is_invariant(emitter, a) && !emit_is_invariant(emitter, b)) return false;
    return emit_is_linear(emitter, a) && emit_is_linear(emitter, b);
}

// A linear value in the three places where it is wanted.
typedef struct {
    const char *first, *last, *current;
} Line;

static const char *before_loop(Emitter *emitter, const char *value) {
    const char *name = emit_text(emitter, "t%u", emitter->temporaries++);
    buffer_printf(&emitter->loop->setup, "int64_t %s = %s;\n", name, value);
    return name;
}

static Line combine(Emitter *emitter, Line a, char sign, Line b) {
    return (Line){before_loop(emitter, emit_text(emitter, "%s %c %s", a.first, sign, b.first)),
                  before_loop(emitter, emit_text(emitter, "%s %c %s", a.last, sign, b.last)),
                  emit_text(emitter, "(%s %c %s)", a.current, sign, b.current)};
}

static Line level_line(Emitter *emitter, const char *value) {
    const char *name = before_loop(emitter, value);
    return (Line){name, name, name};
}

// A line lies between its ends.
static void require(Emitter *emitter, Line line, int64_t low, const char *high) {
    buffer_printf(&emitter->loop->conditions, " & (%s >= %lld) & (%s <= %s) & (%s >= %lld) & (%s <= %s)", line.first,
                  (long long)low, line.first, high, line.last, (long long)low, line.last, high);
}

static void require_range(Emitter *emitter, Line line, Range range) {
    require(emitter, line, range.low, emit_text(emitter, "%lld", (long long)range.high));
}

static const Line counter_line = {"first", "last", "k"};

static Line line_of(Emitter *emitter, const Node *node) {
    if (node_equal(node, emitter->loop->count->counter)) return counter_line;
    if (emit_is_invariant(emitter, node)) return level_line(emitter, emit_invariant(emitter, node));
    Range range;
    Line line = line_of(emitter, node->children[0]);
    char sign = node->op == OP_ADD ? '+' : node->op == OP_SUB ? '-' : '*';
    if (!node_passes(node, &range)) line = combine(emitter, line, sign, line_of(emitter, node->children[1]));
    require_range(emitter, line, range);
    return line;
}

const char *emit_linear(Emitter *emitter, const Node *node) {
    return line_of(emitter, node).current;
}

const char *emit_invariant(Emitter *emitter, const Node *node) {
    CountedLoop *loop = emitter->loop;
    bool was_hoisting = loop->is_hoisting;
    loop->is_hoisting = true;
    const char *value = emit_value(emitter, node);
    loop->is_hoisting = was_hoisting;
    return value;
}

const char *emit_hoisted_load(Emitter *emitter, const Node *load) {
    CountedLoop *loop = emitter->loop;
    const char *at = emit_place(emitter, load);
    ARRAY_PUSH(loop->loads, loop->latest);
    return emit_text(emitter, "(int32_t)%s",
                     before_loop(emitter, emit_text(emitter, "%s ? load_%s(%s) : 0", loop->latest.is_inside,
                                                    data_types[load->type].name, at)));
}

void emit_note_store(Emitter *emitter) {
    if (emitter->loop && emitter->loop->has_known_stores) ARRAY_PUSH(emitter->loop->stores, emitter->loop->latest);
}

const char *emit_hoisted_offset(Emitter *emitter, const Address *address, const char *linear, const char *room,
                                uint32_t size) {
    const char *high = emit_text(emitter, "(int64_t)%s - %u", room, size);
    Line sum = level_line(emitter, emit_text(emitter, "%lld", (long long)address->offset));
    for (int i = 0; i < address->count; i++) {
        Line stride = level_line(emitter, emit_text(emitter, "%d", address->terms[i].stride));
        sum = combine(emitter, sum, '+', combine(emitter, line_of(emitter, address->terms[i].index), '*', stride));
    }
    require(emitter, sum, 0, high);
    emitter->loop->latest = (Reach){
        emit_text(emitter, "(int64_t)%s + (%s < %s ? %s : %s)", linear, sum.first, sum.last, sum.first, sum.last),
        emit_text(emitter, "(int64_t)%s + (%s < %s ? %s : %s) + %u", linear, sum.first, sum.last, sum.last, sum.first,
                  size),
        emit_text(emitter, "(%s >= 0 && %s <= %s)", sum.first, sum.first, high)};
    return sum.current;
}

// The counter must go towards the limit, and never wrap or fail a check. A stride of INT32_MIN may be a negation that
// has wrapped (language/step-by-least-longint).
const char *emit_checked_stride(Emitter *emitter, const Count *count) {
    Line stride = level_line(emitter, emit_invariant(emitter, count->stride));
    require_range(emitter, stride, count->direction > 0 ? (Range){1, INT32_MAX} : (Range){-INT32_MAX, -1});
    require_range(emitter, combine(emitter, counter_line, '+', stride), count->range);
    return stride.current;
}
