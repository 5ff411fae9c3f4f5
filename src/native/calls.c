// What the translator needs to know of a routine in order to call it.
#include "machine/frames.h"
#include "native/passes.h"

void find_stored_addresses(Plan *plan) {
    const Image *image = plan->image;
    Callee *callees = frames_sorted_callees(image);
    for (uint32_t offset = 0; offset + sizeof(Far) <= image->data.size; offset++) {
        const Callee *found = frames_callee_at(image, callees, (Far)load_s32(image->data.bytes + offset));
        if (!found) continue;
        ARRAY_PUSH(plan->stored_addresses, (StoredAddress){offset, found->routine});
        plan->routines[found->routine].is_addressed = true;
    }
    for (const RoutinePlan *routine = plan->routines; routine < plan->routines + image->routine_count; routine++)
        plan->has_addressed_machine_code |= routine->is_addressed && routine->has_machine_code;
    free(callees);
}

void describe_address(const Plan *plan, uint32_t routine, Buffer *out) {
    if (plan->routines[routine].is_addressed) buffer_puts(out, " the program has its address");
}

// A routine is small if all that it calls are, so none that is recursive ever becomes so.
static bool measure_if_small(Plan *plan, RoutinePlan *routine, uint32_t own_need) {
    uint32_t callee_need = 0, weight = routine->body->routine->code.size;
    for (uint32_t i = 0; i < routine->body->count; i++) {
        const Node *root = routine->body->statements[i].root;
        routine->has_loops |= routine->body->statements[i].loop_end != 0;
        if (root->op == OP_CALL_INDIRECT || root->op == OP_ALLOCATE) return false;
        if (root->op != OP_CALL || !plan->routines[root->value].body) continue;
        const RoutinePlan *callee = &plan->routines[root->value];
        if (!callee->is_small) return false;
        routine->has_loops |= callee->has_loops;
        if (callee->stack_need > callee_need) callee_need = callee->stack_need;
        if (weight < UINT16_MAX) weight += callee->weight;
    }
    if (own_need + callee_need > STACK_MARGIN) return false;
    routine->stack_need = own_need + callee_need;
    routine->weight = weight;
    return true;
}

void measure_stacks(Plan *plan) {
    // Callees mostly come before their callers, and a chain of small routines is short.
    for (bool found_more = true; found_more;) {
        found_more = false;
        for (RoutinePlan *routine = plan->routines; routine < plan->routines + plan->image->routine_count; routine++) {
            if (!routine->body || routine->is_small) continue;
            routine->stack_need = frames_own_need(routine->body->routine, routine->body->most_pushed);
            routine->is_small = measure_if_small(plan, routine, routine->stack_need);
            found_more |= routine->is_small;
        }
    }
}

void describe_stack(const Plan *plan, uint32_t routine, Buffer *out) {
    const RoutinePlan *own = &plan->routines[routine];
    buffer_printf(out, own->is_small ? " %u bytes with its callees, unchecked" : " %u bytes, checked", own->stack_need);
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
        if (slot) changed |= plan_global_set(plan, slot);
    }
    return changed;
}

void find_effects(Plan *plan) {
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
        return variable->level ? slot->is_changed_by_nested
                               : changed_by(plan, routine, root) & plan_global_set(plan, slot);
    Node assigned = assigned_by(plan, routine, root);
    return assigned.size && assigned.level == variable->level &&
           assigned.offset < slot->offset + data_types[slot->type].size &&
           slot->offset < assigned.offset + assigned.size;
}

void describe_effects(const Plan *plan, uint32_t routine, Buffer *out) {
    ARRAY_EACH (slot, plan->globals.slots) {
        bool has_own_bit = plan->globals.slots.count <= 8 * sizeof(GlobalSet);
        if (has_own_bit && (plan->routines[routine].changes & plan_global_set(plan, slot)))
            buffer_printf(out, " g%d", slot->offset);
    }
}
