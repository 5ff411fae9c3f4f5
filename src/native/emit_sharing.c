// One guard for all the fields behind a pointer. The first access checks as far as the routine ever reaches through
// that variable, and later ones check nothing until it changes. cc could not tell, since a guard may ask the cache map.
#include "native/emit.h"

static SharedGuard *find_guard(const Emitter *emitter, const Node *pointer) {
    ARRAY_EACH (guard, emitter->guards) {
        if (node_equal(guard->pointer, pointer)) return guard;
    }
    return NULL;
}

static void note_accesses(Emitter *emitter, const Node *node) {
    for (int i = 0; i < node->count; i++) note_accesses(emitter, node->children[i]);
    if (node->op != OP_LOAD && node->op != OP_STORE) return;
    Address address = address_flatten(node->children[0], node->operands[0]);
    int64_t end = (uint16_t)address.offset + data_types[node->type].size;
    if (address.count || end > WIDEST_SHARED_GUARD || address.root->op != OP_LOAD_VARIABLE) return;
    SharedGuard *guard = find_guard(emitter, address.root);
    const Slot *slot = emit_slot_of(emitter, address.root);
    if (guard && end > guard->reach) guard->reach = end;
    if (!guard && slot && emitter->guards.count < 8 * sizeof(GuardSet))
        ARRAY_PUSH(emitter->guards, (SharedGuard){address.root, end});
}

void emit_find_shared_guards(Emitter *emitter) {
    const Body *body = emitter->body;
    emitter->guards.count = 0;
    emitter->passed = 0;
    emitter->missed_by_jumps = ARENA_ARRAY(&emitter->text, GuardSet, body->count);
    for (uint32_t i = 0; i < body->count; i++) note_accesses(emitter, body->statements[i].root);
}

bool emit_can_share_guard(const Emitter *emitter, const Node *pointer, int64_t end) {
    const SharedGuard *guard = find_guard(emitter, pointer);
    return guard && end <= guard->reach;
}

static GuardSet only(const Emitter *emitter, const SharedGuard *guard) {
    return (GuardSet)1 << (guard - emitter->guards.items);
}

bool emit_share_guard(Emitter *emitter, const Node *pointer, int64_t *end) {
    if (!emit_can_share_guard(emitter, pointer, *end)) return true;
    const SharedGuard *guard = find_guard(emitter, pointer);
    bool is_needed = !(emitter->passed & only(emitter, guard));
    emitter->passed |= only(emitter, guard);
    *end = guard->reach;
    return is_needed;
}

void emit_guards_before(Emitter *emitter, uint32_t number) {
    const Statement *statement = &emitter->body->statements[number];
    emitter->passed &= statement->loop_end ? 0 : ~emitter->missed_by_jumps[number];
}

const char *emit_shared_linear(Emitter *emitter, const Node *pointer) {
    return emit_text(emitter, "l%td", find_guard(emitter, pointer) - emitter->guards.items);
}

static void forget_changed(Emitter *emitter, const Node *root) {
    ARRAY_EACH (guard, emitter->guards) {
        if (plan_may_change(emitter->plan, emitter->routine, root, guard->pointer))
            emitter->passed &= ~only(emitter, guard);
    }
}

void emit_guards_after_merge(Emitter *emitter, const Merge *merge) {
    for (uint32_t number = emitter->statement; number < merge->end; number++)
        forget_changed(emitter, emitter->body->statements[number].root);
    emitter->missed_by_jumps[merge->target] |= ~emitter->passed;
    emitter->missed_by_jumps[merge->next] |= ~emitter->passed;
}

void emit_guards_after(Emitter *emitter, uint32_t number) {
    const Statement *statement = &emitter->body->statements[number];
    const Node *root = statement->root;
    forget_changed(emitter, root);
    if (statement_jumps(statement)) emitter->missed_by_jumps[statement->target] |= ~emitter->passed;
    for (uint32_t i = 0; i < statement_arm_count(statement); i++)
        emitter->missed_by_jumps[statement->arms[i].target] |= ~emitter->passed;
    // Only jumps lead to the next statement. At the end of a simple loop, those of its counted copy do too.
    if (!statement_falls_through(statement))
        emitter->passed = statement->target < number && root->op == OP_JUMP ? 0 : ~(GuardSet)0;
}
