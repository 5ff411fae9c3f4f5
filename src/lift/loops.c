// Recognising loops by the shape of their statements.
#include "lift/body.h"

bool body_for_step(const Body *body, uint32_t first, ForStep *step) {
    if (first + FOR_STEP_LENGTH >= body->count) return false;
    const Statement *test = &body->statements[first], *advance = test + 1, *back = test + 2;
    if (!test->is_reachable || test->root->op != OP_JUMP_IF || test->target != first + FOR_STEP_LENGTH) return false;
    if (advance->root->op != OP_STORE_VARIABLE || back->root->op != OP_JUMP || back->target > first) return false;
    const Node *equal = test->root->children[0], *store = advance->root, *sum = store->children[0];
    if (advance->is_target || back->is_target || equal->op != OP_EQ) return false;

    const Node *counter = equal->children[0], *limit = equal->children[1];
    if (counter->op != OP_LOAD_VARIABLE || counter->level != store->level || counter->offset != store->offset ||
        data_types[counter->type].size != data_types[store->type].size)
        return false;
    if (limit->op != OP_CONST && (limit->op != OP_LOAD_VARIABLE || limit->type != counter->type)) return false;
    if (sum->op != OP_ADD || !node_equal(sum->children[0], counter) || sum->children[1]->op != OP_CONST) return false;
    *step = (ForStep){counter, limit, sum->children[1]->value, back->target};
    return step->step == 1 || step->step == -1;
}

bool body_is_innermost(const Body *body, uint32_t head, uint32_t end) {
    for (const Statement *inside = &body->statements[head + 1]; inside < &body->statements[end]; inside++)
        if (inside->is_target && (inside->first_source < head || inside->loop_end)) return false;
    return true;
}

bool body_innermost_for(const Body *body, uint32_t head, ForStep *step) {
    const Statement *first = &body->statements[head];
    uint32_t test = first->loop_end - FOR_STEP_LENGTH;
    return first->loop_end >= head + FOR_STEP_LENGTH && first->first_source == first->last_source &&
           body_for_step(body, test, step) && step->head == head && body_is_innermost(body, head, first->loop_end);
}

// Whether one of the statements from `first` up to `end` stores directly to any byte of a variable.
static bool stores_to(const Body *body, uint32_t first, uint32_t end, const Node *variable) {
    for (uint32_t number = first; number < end; number++) {
        const Node *store = body->statements[number].root;
        if (store->op == OP_STORE_VARIABLE && store->level == variable->level &&
            store->offset < variable->offset + data_types[variable->type].size &&
            variable->offset < store->offset + data_types[store->type].size)
            return true;
    }
    return false;
}

bool body_is_brief_loop(const Body *body, uint32_t head) {
    ForStep step;
    if (!body_innermost_for(body, head, &step) || step.counter->type == DATA_S32) return false;
    uint32_t test = body->statements[head].loop_end - FOR_STEP_LENGTH;
    for (uint32_t number = head; number < test; number++)
        if (statement_calls(&body->statements[number])) return false;
    return !stores_to(body, head, test, step.counter) &&
           (step.limit->op == OP_CONST || !stores_to(body, head, test + FOR_STEP_LENGTH, step.limit));
}
