// Counted loops. Each gets a copy that cc can unroll and vectorise: an index that is linear in the counter is checked
// once, for the first and the last turn, and needs no guard inside. If that check fails the general copy runs, with
// every guard in its place.
#include "native/emit.h"

enum { MOST_TURNS_WITHOUT_POLL = 65536 };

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

static Line combine(Emitter *emitter, Line a, char operator, Line b) {
    return (Line){before_loop(emitter, emit_text(emitter, "%s %c %s", a.first, operator, b.first)),
                  before_loop(emitter, emit_text(emitter, "%s %c %s", a.last, operator, b.last)),
                  emit_text(emitter, "(%s %c %s)", a.current, operator, b.current)};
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
    char operator= node->op == OP_ADD ? '+' : node->op == OP_SUB ? '-' : '*';
    if (!node_passes(node, &range)) line = combine(emitter, line, operator, line_of(emitter, node->children[1]));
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

// Loads are moved out of a loop only if each of its stores has a range that is known before it starts.
static bool has_known_stores(const Emitter *emitter) {
    for (uint32_t number = emitter->loop->count->body; number < emitter->loop->count->tail; number++) {
        const Statement *statement = &emitter->body->statements[number];
        const Node *root = statement->root;
        bool is_known = root->op == OP_STORE            ? emit_is_linear_address(emitter, root)
                        : root->op == OP_STORE_VARIABLE ? emit_slot_of(emitter, root) != NULL
                                                        : statement_jumps(statement);
        if (!is_known) return false;
    }
    return true;
}

static void keep_loads_apart_from_stores(CountedLoop *loop) {
    ARRAY_EACH (load, loop->loads) {
        ARRAY_EACH (store, loop->stores)
            buffer_printf(&loop->conditions, " & ((%s <= %s) | (%s <= %s))", load->end, store->start, store->end,
                          load->start);
    }
}

// The turns up to `last`, and then the way out if that was the limit. Returns the counter for the next turn.
static const char *write_turns(Emitter *emitter, const Count *count, const char *stride, const char *body) {
    const char *within = count->direction > 0 ? "<=" : ">=";
    emit_line(emitter, "int64_t k = first;\nfor (;; k += %s) {", stride);
    emit_variable_store(emitter, count->counter, "k");
    emit_line(emitter, "%sF%u:", body, count->tail);
    if (count->is_for) {
        emit_line(emitter, "if (k == last) break;\n}\nif (last == limit) goto %s;", emit_label(emitter, count->exit));
    } else {
        emit_line(emitter, "if (!(k + %s %s last)) break;\n}", stride, within);
        emit_variable_store(emitter, count->counter, emit_text(emitter, "k + %s", stride));
        emit_line(emitter, "if (last == limit || !(k + %s %s limit)) goto %s;", stride, within,
                  emit_label(emitter, count->exit));
    }
    return emit_text(emitter, "k + %s", stride);
}

// A long loop is run in stretches, with a poll after each.
static void write_loop(Emitter *emitter, CountedLoop *loop, const char *stride, const char *body) {
    const Count *count = loop->count;
    bool polls = emitter->body->statements[count->head].polls;
    emit_line(emitter, "{ int64_t first = %s, limit = (int64_t)%s - %d, last = limit;",
              emit_value(emitter, count->counter), emit_value(emitter, count->limit),
              count->stops_short ? count->direction : 0);
    if (polls)
        emit_line(emitter, "if ((last - first) * %d >= %d) last = first + %d;", count->direction,
                  MOST_TURNS_WITHOUT_POLL, count->direction * (MOST_TURNS_WITHOUT_POLL - 1));
    emit_line(emitter, "%sif (LIKELY((first %s last)%s)) {", buffer_text(&loop->setup),
              count->direction > 0 ? "<=" : ">=", buffer_text(&loop->conditions));
    const char *next = write_turns(emitter, count, stride, body);
    if (polls) {
        emit_variable_store(emitter, count->counter, next);
        emit_poll(emitter, 0);
        emit_line(emitter, "goto C%u;", count->head);
    }
    emit_line(emitter, "}}");
}

// The counter must go towards the limit, and never wrap or fail a check. A stride of INT32_MIN may be a negation that
// has wrapped (language/step-by-least-longint).
static const char *checked_stride(Emitter *emitter, const Count *count) {
    Line stride = level_line(emitter, emit_invariant(emitter, count->stride));
    require_range(emitter, stride, count->direction > 0 ? (Range){1, INT32_MAX} : (Range){-INT32_MAX, -1});
    require_range(emitter, combine(emitter, counter_line, '+', stride), count->range);
    return stride.current;
}

// A loop whose one statement copies an array. Its turns are often few, and their number hard to predict.
static void copy_at_once(Emitter *emitter, const Count *count) {
    const Node *store = emitter->body->statements[count->body].root;
    if (!count->is_for || count->tail != count->body + 1 || store->op != OP_STORE) return;
    const Node *load = store->children[1];
    int size = data_types[store->type].size;
    if (load->op != OP_LOAD || load->kind != 'i' || data_types[load->type].size != size ||
        !emit_is_linear_address(emitter, store) || !emit_is_linear_address(emitter, load))
        return;
    const char *source = emit_place(emitter, load), *target = emit_place(emitter, store);
    emit_line(emitter, "if (k == first && SLOPE(%s) == %d && SLOPE(%s) == %d &&", target, size, source, size);
    emit_line(emitter, "copy_elements(%s, %s, %d, (last - first) * %d + 1, %d)) {\nk = last;", target, source, size,
              count->direction, count->direction);
    emit_variable_store(emitter, count->counter, "k");
    emit_line(emitter, "goto F%u;\n}", count->tail);
}

bool emit_counted_loop(Emitter *emitter, const Count *count) {
    CountedLoop loop = {.count = count};
    Buffer body = {0}, *out = emitter->out;
    emitter->out = &body;
    emitter->loop = &loop;
    emitter->passed = 0;
    loop.has_known_stores = true; // which the stores' own addresses may rely on
    loop.has_known_stores = has_known_stores(emitter);
    const char *stride = count->is_for ? emit_value(emitter, count->stride) : checked_stride(emitter, count);
    emit_real_lanes(emitter);
    copy_at_once(emitter, count);
    emit_statements(emitter, count->body, count->tail);
    keep_loads_apart_from_stores(&loop);
    emitter->loop = NULL;
    emitter->out = out;
    emitter->statement = count->head;
    write_loop(emitter, &loop, stride, buffer_text(&body));
    emitter->missed_by_jumps[count->exit] = ~(GuardSet)0;

    // Without conditions, only a `for` counter that something has put past its limit gets here.
    bool needs_general_copy = loop.conditions.size > 0;
    if (!needs_general_copy) emit_guard(emitter, "1");
    buffer_free(&body);
    buffer_free(&loop.setup);
    ARRAY_FREE(loop.loads);
    ARRAY_FREE(loop.stores);
    buffer_free(&loop.conditions);
    return needs_general_copy;
}
