// Merged branches: first every value, with its guards, and then the effects.
#include "native/emit.h"

const char *emit_selection(Emitter *emitter, const Node *node) {
    static const char *const codes[OPCODE_COUNT] = {
        [OP_EQ] = "e", [OP_NE] = "ne", [OP_LT] = "l", [OP_LE] = "le", [OP_GT] = "g", [OP_GE] = "ge"};
    const Node *condition = node->children[0];
    const char *a = emit_value(emitter, node->children[1]), *b = emit_value(emitter, node->children[2]);
    if (emitter->loop) return emit_text(emitter, "select_by_mask(%s, %s, %s)", emit_value(emitter, condition), a, b);
    bool compares = is_comparison(condition->op);
    const char *left = emit_value(emitter, compares ? condition->children[0] : condition);
    const char *right = compares ? emit_value(emitter, condition->children[1]) : "0";
    return emit_text(emitter, "SELECT_IF(%s, %s, %s, %s, %s)", codes[compares ? condition->op : OP_NE], left, right, a,
                     b);
}

static void assign(Emitter *emitter, const Merge *merge) {
    const char *values[MOST_MERGED_STORES], *addresses[MOST_MERGED_STORES];
    for (uint32_t i = 0; i < merge->count; i++) {
        const Node *place = merge->assignments[i].place;
        values[i] = emit_bind(emitter, "int32_t", emit_value(emitter, merge->assignments[i].value));
        addresses[i] = emit_place(emitter, place);
        if (!addresses[i]) continue;
        addresses[i] = emit_bind(emitter, "uint8_t *", addresses[i]);
        emit_note_store(emitter);
    }
    for (uint32_t i = 0; i < merge->count; i++) {
        const Node *place = merge->assignments[i].place;
        if (addresses[i])
            emit_line(emitter, "store_%s(%s, %s);", data_types[place->type].name, addresses[i], values[i]);
        else
            emit_variable_store(emitter, place, values[i]);
    }
}

bool emit_merge(Emitter *emitter, const Merge *merge) {
    GuardSet passed = emitter->passed;
    const char *unmerged = emitter->unmerged = emitter->loop ? "FM" : "LM";
    emitter->needs_unmerged = merge->is_entered;
    emit_line(emitter, "{");
    assign(emitter, merge);
    if (merge->condition)
        emit_line(emitter, "if (opaque(%s)) goto %s;", emit_value(emitter, merge->condition),
                  emit_label(emitter, merge->target));
    emit_line(emitter, "goto %s;\n}\n%s%u:;", emit_label(emitter, merge->next), unmerged, emitter->statement);
    emit_guards_after_merge(emitter, merge);
    emitter->unmerged = NULL;
    emitter->passed = passed;
    return emitter->needs_unmerged;
}
