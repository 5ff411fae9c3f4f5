// Measuring the stack that each routine needs, and finding those that are too small to check it.
#include "machine/frames.h"
#include "native/passes.h"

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
