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

// Native code leaves to call a routine that is not translated, so such a call changes nothing that it holds.
static GlobalSet changed_by(const Plan *plan, const Node *root) {
    if (root->op == OP_CALL) return plan->routines[root->value].changes;
    if (root->op == OP_CALL_INDIRECT) return plan->changed_through_pointers;
    const Slot *slot = root->op == OP_STORE_VARIABLE && root->level == 0 ? plan_slot(plan, 0, root) : NULL;
    return slot ? plan_global_set(plan, slot) : 0;
}

void find_effects(Plan *plan) {
    for (bool found_more = true; found_more;) {
        found_more = false;
        for (RoutinePlan *routine = plan->routines; routine < plan->routines + plan->image->routine_count; routine++) {
            GlobalSet before = routine->changes;
            for (uint32_t i = 0; routine->body && i < routine->body->count; i++)
                routine->changes |= changed_by(plan, routine->body->statements[i].root);
            if (routine->is_addressed) plan->changed_through_pointers |= routine->changes;
            found_more |= routine->changes != before;
        }
    }
}

bool plan_may_change(const Plan *plan, uint32_t routine, const Node *root, const Node *variable) {
    const Slot *slot = plan_slot(plan, routine, variable);
    if (root->op == OP_STORE_VARIABLE) return plan_slot(plan, routine, root) == slot;
    if (variable->level == 0) return changed_by(plan, root) & plan_global_set(plan, slot);
    return slot->is_changed_by_nested && (root->op == OP_CALL || root->op == OP_CALL_INDIRECT);
}

void describe_effects(const Plan *plan, uint32_t routine, Buffer *out) {
    ARRAY_EACH (slot, plan->globals.slots) {
        bool has_own_bit = plan->globals.slots.count <= 8 * sizeof(GlobalSet);
        if (has_own_bit && (plan->routines[routine].changes & plan_global_set(plan, slot)))
            buffer_printf(out, " g%d", slot->offset);
    }
}
