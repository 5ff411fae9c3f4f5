// Counted loops. A simple `for` loop gets a copy that cc can unroll and vectorise: an index that is linear in the
// counter is checked once, for the first and the last turn, and needs no guard inside. If that check fails the general
// copy runs, with every guard in its place.
#include "native/emit.h"
#include "pcode/integers.h"

enum { MOST_TURNS_WITHOUT_POLL = 65536 };

bool emit_is_invariant(const Emitter *emitter, const Node *node) {
    const CountedLoop *loop = emitter->loop;
    if (node->op == OP_CONST) return true;
    if (node->op == OP_LOAD_VARIABLE)
        return emit_slot_of(emitter, node) &&
               !plan_loop_changes(emitter->plan, emitter->routine, loop->head, loop->test + FOR_STEP_LENGTH, node);
    if (node->op == OP_LOAD) return loop->has_known_stores && node->kind == 'i' && emit_is_fixed_address(emitter, node);
    if (node->op == OP_SELECT || opcodes[node->op].form != FORM_PURE || node->kind != 'i' || node->op == OP_SET_IN)
        return false;
    for (int i = 0; i < node->count; i++)
        if (!emit_is_invariant(emitter, node->children[i])) return false;
    return true;
}

// If a node passes its operand on unchanged whenever that lies in some range, gives the range.
static bool passes_within(const Node *node, int64_t *low, int64_t *high) {
    DataType type = node_narrows_to(node);
    if (type != DATA_S32) {
        int64_t count = INT64_C(1) << 8 * data_types[type].size;
        *low = data_narrow(type, -1) < 0 ? -count / 2 : 0;
        *high = *low + count - 1;
    } else if (node_is_check(node)) {
        *low = node->operands[0];
        *high = node->operands[1];
    }
    return type != DATA_S32 || node_is_check(node);
}

bool emit_is_linear(const Emitter *emitter, const Node *node) {
    int64_t low, high;
    if (!emitter->loop) return false;
    if (node_equal(node, emitter->loop->step.counter) || emit_is_invariant(emitter, node)) return true;
    if (passes_within(node, &low, &high)) return emit_is_linear(emitter, node->children[0]);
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

static Line line_of(Emitter *emitter, const Node *node) {
    if (node_equal(node, emitter->loop->step.counter)) return (Line){"first", "last", "k"};
    if (emit_is_invariant(emitter, node)) return level_line(emitter, emit_invariant(emitter, node));
    int64_t low = INT32_MIN, high = INT32_MAX;
    Line line = line_of(emitter, node->children[0]);
    if (node->count == 1)
        passes_within(node, &low, &high);
    else
        line = combine(emitter, line,
                       node->op == OP_ADD   ? '+'
                       : node->op == OP_SUB ? '-'
                                            : '*',
                       line_of(emitter, node->children[1]));
    require(emitter, line, low, emit_text(emitter, "%lld", (long long)high));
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
    for (uint32_t number = emitter->loop->head; number < emitter->loop->test; number++) {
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

static void write_loop(Emitter *emitter, CountedLoop *loop, Buffer *body) {
    const ForStep *step = &loop->step;
    bool polls = emitter->body->statements[loop->head].polls;
    emit_line(emitter, "{ int64_t first = %s, limit = %s, last = limit;", emit_value(emitter, step->counter),
              emit_value(emitter, step->limit));
    if (polls)
        emit_line(emitter, "if ((last - first) * %d >= %d) last = first + %d;", step->step, MOST_TURNS_WITHOUT_POLL,
                  step->step * (MOST_TURNS_WITHOUT_POLL - 1));
    emit_line(emitter, "%sif (LIKELY((first %s last)%s)) {", buffer_text(&loop->setup),
              step->step > 0 ? "<=" : ">=", buffer_text(&loop->conditions));
    emit_line(emitter, "for (int64_t k = first;; k += %d) {", step->step);
    emit_variable_store(emitter, step->counter, "k");
    emit_line(emitter, "%sF%u: if (k == last) break;\n}", buffer_text(body), loop->test);
    emit_line(emitter, "if (last == limit) goto L%u;", loop->test + FOR_STEP_LENGTH);
    if (polls) {
        emit_variable_store(emitter, step->counter, emit_text(emitter, "last + %d", step->step));
        emit_poll(emitter, 0);
        emit_line(emitter, "goto C%u;", loop->head);
    }
    emit_line(emitter, "}}");
}

// A constant limit that the counter cannot hold is never reached.
static bool reaches_limit(const ForStep *step) {
    return step->limit->op != OP_CONST || data_narrow(step->counter->type, step->limit->value) == step->limit->value;
}

bool emit_counted_loop(Emitter *emitter, uint32_t head) {
    const Statement *statement = &emitter->body->statements[head];
    CountedLoop loop = {.head = head, .test = statement->loop_end - FOR_STEP_LENGTH};
    if (!statement->is_simple_loop || !body_for_step(emitter->body, loop.test, &loop.step)) return true;
    const ForStep *step = &loop.step;
    if (!plan_can_count(emitter->plan, emitter->routine, head) || !reaches_limit(step)) return true;

    Buffer body = {0}, *out = emitter->out;
    emitter->out = &body;
    emitter->loop = &loop;
    loop.has_known_stores = true; // which the stores' own addresses may rely on
    loop.has_known_stores = has_known_stores(emitter);
    emit_real_lanes(emitter);
    emit_statements(emitter, head, loop.test);
    keep_loads_apart_from_stores(&loop);
    emitter->loop = NULL;
    emitter->out = out;
    emitter->statement = head;
    write_loop(emitter, &loop, &body);

    // Without conditions, only a counter that something has put past its limit gets here.
    bool needs_general_copy = loop.conditions.size > 0;
    if (!needs_general_copy) emit_guard(emitter, "1");
    buffer_free(&body);
    buffer_free(&loop.setup);
    ARRAY_FREE(loop.loads);
    ARRAY_FREE(loop.stores);
    buffer_free(&loop.conditions);
    return needs_general_copy;
}
