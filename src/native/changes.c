// Finding the cached variables that a statement or a call may change.
#include "native/passes.h"

static GlobalSet global_set(const Plan *plan, const Slot *global) {
    return (GlobalSet)1 << (size_t)(global - plan->globals.slots.items) % (8 * sizeof(GlobalSet));
}

// The bytes of variables that a statement sets by name. Its size is 0 if there are none.
static Node assigned_by(const Plan *plan, uint32_t routine, const Node *root) {
    Node variable;
    if (plan_copied_variable(plan, routine, root, 0, &variable)) return variable;
    int32_t size = root->op == OP_STORE_VARIABLE ? data_types[root->type].size : 0;
    return (Node){.level = root->level, .offset = root->offset, .size = size};
}

// Native code leaves to call a routine that is not translated, so such a call changes nothing that it holds.
static GlobalSet changed_by(const Plan *plan, uint32_t routine, const Node *root) {
    if (root->op == OP_CALL) return plan->routines[root->value].changes;
    if (root->op == OP_CALL_INDIRECT) return plan->changed_through_pointers;
    Node assigned = assigned_by(plan, routine, root);
    GlobalSet changed = 0;
    for (int32_t at = 0; assigned.level == 0 && at < assigned.size; at++) {
        const Slot *slot = layout_slot(&plan->globals, assigned.offset + at, 1);
        if (slot) changed |= global_set(plan, slot);
    }
    return changed;
}

void find_changes(Plan *plan) {
    for (bool found_more = true; found_more;) {
        found_more = false;
        for (RoutinePlan *routine = plan->routines; routine < plan->routines + plan->image->routine_count; routine++) {
            GlobalSet before = routine->changes;
            for (uint32_t i = 0; routine->body && i < routine->body->count; i++)
                routine->changes |=
                    changed_by(plan, (uint32_t)(routine - plan->routines), routine->body->statements[i].root);
            if (routine->is_addressed) plan->changed_through_pointers |= routine->changes;
            found_more |= routine->changes != before;
        }
    }
}

bool plan_may_change(const Plan *plan, uint32_t routine, const Node *root, const Node *variable) {
    const Slot *slot = plan_slot(plan, routine, variable);
    if (root->op == OP_CALL || root->op == OP_CALL_INDIRECT)
        return variable->level ? slot->is_changed_by_nested : changed_by(plan, routine, root) & global_set(plan, slot);
    Node assigned = assigned_by(plan, routine, root);
    return assigned.size && assigned.level == variable->level &&
           assigned.offset < slot->offset + data_types[slot->type].size &&
           slot->offset < assigned.offset + assigned.size;
}

void describe_changes(const Plan *plan, uint32_t routine, Buffer *out) {
    ARRAY_EACH (slot, plan->globals.slots) {
        bool has_own_bit = plan->globals.slots.count <= 8 * sizeof(GlobalSet);
        if (has_own_bit && (plan->routines[routine].changes & global_set(plan, slot)))
            buffer_printf(out, " g%d", slot->offset);
    }
}
