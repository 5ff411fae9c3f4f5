// Counted loops. Each gets a copy that cc can unroll and vectorise: an index that is linear in the counter is checked
// once, for the first and the last turn, and needs no guard inside. If that check fails the general copy runs, with
// every guard in its place.
#include "native/emit.h"

enum { MOST_TURNS_WITHOUT_POLL = 65536 };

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
    const char *stride = count->is_for ? emit_value(emitter, count->stride) : emit_checked_stride(emitter, count);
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
