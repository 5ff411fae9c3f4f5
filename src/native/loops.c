// Counted loops. The lifter has marked the innermost `for` loops without a call; here those whose calls do no harm
// join them.
#include "native/passes.h"

bool plan_loop_changes(const Plan *plan, uint32_t routine, uint32_t first, uint32_t end, const Node *variable) {
    const Statement *statements = plan->routines[routine].body->statements;
    for (uint32_t number = first; number < end; number++)
        if (plan_may_change(plan, routine, statements[number].root, variable)) return true;
    return false;
}

// The loop does not poll, so what it calls must either poll or be over quickly.
static bool is_harmless(const Plan *plan, const Statement *statement) {
    if (statement->root->op != OP_CALL) return !statement_calls(statement);
    const RoutinePlan *callee = &plan->routines[statement->root->value];
    return callee->body && !(callee->is_small && callee->has_loops);
}

bool plan_can_count(const Plan *plan, uint32_t routine, uint32_t head) {
    const Body *body = plan->routines[routine].body;
    ForStep step;
    if (!body_innermost_for(body, head, &step)) return false;
    uint32_t test = body->statements[head].loop_end - FOR_STEP_LENGTH;
    for (uint32_t number = head; number < test; number++)
        if (!is_harmless(plan, &body->statements[number])) return false;
    bool has_constant_limit = step.limit->op == OP_CONST;
    return plan_slot(plan, routine, step.counter) && !plan_loop_changes(plan, routine, head, test, step.counter) &&
           (has_constant_limit ||
            (plan_slot(plan, routine, step.limit) && !plan_loop_changes(plan, routine, head, test, step.limit)));
}

void count_loops(Plan *plan) {
    for (uint32_t routine = 0; routine < plan->image->routine_count; routine++) {
        const Body *body = plan->routines[routine].body;
        for (uint32_t head = 0; body && head < body->count; head++)
            if (body->statements[head].polls)
                body->statements[head].is_simple_loop |= plan_can_count(plan, routine, head);
    }
}

void describe_loops(const Plan *plan, uint32_t routine, Buffer *out) {
    const Body *body = plan->routines[routine].body;
    for (const Statement *head = body->statements; head < body->statements + body->count; head++)
        if (head->loop_end) buffer_printf(out, " pc %u %s;", head->pc, head->is_simple_loop ? "counted" : "general");
}
