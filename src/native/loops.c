// Finding the counted loops, and the heads at which the interpreter can hand a loop over.
#include "native/passes.h"

static bool loop_changes(const Plan *plan, uint32_t routine, uint32_t first, uint32_t end, const Node *variable) {
    const Statement *statements = plan->routines[routine].body->statements;
    for (uint32_t number = first; number < end; number++)
        if (plan_may_change(plan, routine, statements[number].root, variable)) return true;
    return false;
}

bool plan_loop_keeps(const Plan *plan, uint32_t routine, const Count *count, const Node *node) {
    if (node->op == OP_LOAD_VARIABLE)
        return plan_slot(plan, routine, node) && !loop_changes(plan, routine, count->head, count->end, node);
    for (int i = 0; i < node->count; i++)
        if (!plan_loop_keeps(plan, routine, count, node->children[i])) return false;
    return node->op == OP_CONST || node_is_plain_arithmetic(node);
}

// The loop does not poll, so what it calls must either poll or be over quickly.
static bool is_harmless(const Plan *plan, const Statement *statement) {
    if (statement->root->op != OP_CALL) return !statement_calls(statement);
    const RoutinePlan *callee = &plan->routines[statement->root->value];
    return callee->body && !(callee->is_small && callee->has_loops);
}

static bool match_for(Arena *arena, const Body *body, Count *count) {
    ForStep step;
    if (!body_innermost_for(body, count->head, &step)) return false;
    count->is_for = true;
    count->body = count->head;
    count->tail = count->end - FOR_STEP_LENGTH;
    count->exit = count->end;
    count->counter = step.counter;
    count->limit = step.limit;
    count->stride = node_constant(arena, step.step);
    count->direction = step.step;
    return true;
}

// counter := counter + stride, or the same with a minus, within any checks.
static bool match_step(Arena *arena, const Node *store, Count *count) {
    if (store->op != OP_STORE_VARIABLE || data_types[store->type].kind != 'i') return false;
    count->range = data_range(store->type);
    const Node *sum = store->children[0];
    for (Range passed; node_passes(sum, &passed); sum = sum->children[0]) {
        if (passed.low > count->range.low) count->range.low = passed.low;
        if (passed.high < count->range.high) count->range.high = passed.high;
    }
    bool subtracts = sum->op == OP_SUB || sum->op == OP_SUB_CHECKED;
    if (!subtracts && sum->op != OP_ADD && sum->op != OP_ADD_CHECKED) return false;
    const Node *counter = count->counter = sum->children[0];
    count->stride = subtracts ? node_unary(arena, OP_NEG, sum->children[1]) : sum->children[1];
    return counter->op == OP_LOAD_VARIABLE && counter->type == store->type && counter->level == store->level &&
           counter->offset == store->offset;
}

// A comparison of the counter with the limit, which holds once the loop is over.
static bool match_test(const Node *test, Count *count) {
    if (!is_comparison(test->op) || test->op == OP_NE) return false;
    bool is_left = node_equal(test->children[0], count->counter);
    count->limit = test->children[is_left];
    count->stops_short = test->op != OP_GT && test->op != OP_LT;
    if (test->op == OP_EQ)
        count->direction = count->stride->op == OP_CONST ? count->stride->value : 0;
    else
        count->direction = (test->op == OP_GT || test->op == OP_GE) == is_left ? 1 : -1;
    return (is_left || node_equal(test->children[1], count->counter)) &&
           (count->direction == 1 || count->direction == -1);
}

// A `while` or `repeat` loop whose last statement steps the variable that it tests.
static bool match_stepped(Arena *arena, const Body *body, Count *count) {
    enum { STEP_AND_JUMP = 2 };
    if (count->end <= count->head + STEP_AND_JUMP || !body_is_innermost(body, count->head, count->end)) return false;
    const Statement *head = &body->statements[count->head], *back = &body->statements[count->end - 1];
    bool is_while = back->root->op == OP_JUMP && head->root->op == OP_JUMP_IF && head->target >= count->end;
    if (back->is_target || (!is_while && back->root->op != OP_JUMP_IF)) return false;
    count->body = count->head + is_while;
    count->tail = count->end - STEP_AND_JUMP;
    count->exit = is_while ? head->target : count->end;
    return match_step(arena, body->statements[count->tail].root, count) &&
           match_test(is_while ? head->root->children[0] : node_negation(arena, back->root->children[0]), count);
}

// Such as `Continue` in a `while` loop, which skips the step.
static bool jumps_to(const Statement *statement, uint32_t target) {
    for (uint32_t i = 0; i < statement_arm_count(statement); i++)
        if (statement->arms[i].target == target) return true;
    return statement_jumps(statement) && statement->target == target;
}

static bool can_count(const Plan *plan, uint32_t routine, const Count *count) {
    const Statement *statements = plan->routines[routine].body->statements;
    for (const Statement *inside = &statements[count->body]; inside < &statements[count->tail]; inside++)
        if (!is_harmless(plan, inside) || jumps_to(inside, count->head)) return false;
    // A `for` loop never reaches a constant limit that its counter cannot hold.
    const Node *limit = count->limit;
    if (count->is_for && limit->op == OP_CONST && data_narrow(count->counter->type, limit->value) != limit->value)
        return false;
    return plan_slot(plan, routine, count->counter) &&
           !loop_changes(plan, routine, count->body, count->tail, count->counter) &&
           plan_loop_keeps(plan, routine, count, count->limit) && plan_loop_keeps(plan, routine, count, count->stride);
}

// It is over so soon that it needs no poll.
static bool is_brief(const Body *body, const Count *count) {
    for (uint32_t number = count->body; number < count->tail; number++)
        if (statement_calls(&body->statements[number])) return false;
    return count->counter->type != DATA_S32;
}

static void count_routine(Plan *plan, uint32_t routine) {
    RoutinePlan *own = &plan->routines[routine];
    own->counts = ARENA_ARRAY(&plan->arena, const Count *, own->body->count);
    for (uint32_t number = 0; number < own->body->count; number++) {
        Statement *head = &own->body->statements[number];
        Count count = {.head = number, .end = head->loop_end};
        if (!head->loop_end) continue;
        if ((match_for(&plan->arena, own->body, &count) || match_stepped(&plan->arena, own->body, &count)) &&
            can_count(plan, routine, &count)) {
            own->counts[number] = arena_copy(&plan->arena, &count, sizeof count);
            head->polls &= !is_brief(own->body, &count);
            own->body->statements[count.exit].is_target = true;
        }
        own->is_resumable |= head->polls;
    }
}

void count_loops(Plan *plan) {
    for (uint32_t routine = 0; routine < plan->image->routine_count; routine++)
        if (plan->routines[routine].body) count_routine(plan, routine);
}

void describe_loops(const Plan *plan, uint32_t routine, Buffer *out) {
    const RoutinePlan *own = &plan->routines[routine];
    for (uint32_t i = 0; i < own->body->count; i++)
        if (own->body->statements[i].loop_end)
            buffer_printf(out, " pc %u %s;", own->body->statements[i].pc, own->counts[i] ? "counted" : "general");
}
