// One guard for all the fields behind a pointer. The first access checks as far as the routine ever reaches through
// that variable, and later ones check nothing until it changes. cc could not tell, since a guard may ask the cache map.
#include "native/emit.h"

enum { WIDEST_SHARED_GUARD = 512 };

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
        ARRAY_PUSH(emitter->guards, (SharedGuard){address.root, slot, end});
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

void emit_guards_after(Emitter *emitter, uint32_t number) {
    const Statement *statement = &emitter->body->statements[number];
    const Node *root = statement->root;
    const Slot *changed = root->op == OP_STORE_VARIABLE ? emit_slot_of(emitter, root) : NULL;
    bool calls = root->op == OP_CALL || root->op == OP_CALL_INDIRECT;
    ARRAY_EACH (guard, emitter->guards) {
        if (guard->slot == changed || (calls && (guard->pointer->level == 0 || guard->slot->is_shared)))
            emitter->passed &= ~only(emitter, guard);
    }
    if (statement_jumps(statement)) emitter->missed_by_jumps[statement->target] |= ~emitter->passed;
    for (int32_t i = 0; root->op == OP_CASE && i < root->operands[1]; i++)
        emitter->missed_by_jumps[statement->arms[i].target] |= ~emitter->passed;
    // Only jumps lead to the next statement. At the end of a simple loop, those of its counted copy do too.
    if (!statement_falls_through(statement))
        emitter->passed = statement->target < number && root->op == OP_JUMP ? 0 : ~(GuardSet)0;
}
