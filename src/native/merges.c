// Finding the runs of branches and assignments to merge, by following each path through them.
#include "native/passes.h"

enum { MOST_STATEMENTS = 12, MOST_CONDITIONS = 6, MOST_SPECULATED_NODES = 56, NO_EXIT = -1 };

typedef struct {
    Plan *plan;
    Arena *arena;
    uint32_t routine;
    const Body *body;
    const Count *count; // the latest counted loop
    uint32_t first, end;
    int64_t exits[2];
    bool has_failed;
} Search;

// What has happened along the paths from one statement on.
typedef struct {
    Assignment assignments[MOST_MERGED_STORES];
    uint32_t count;
    const Node *takes_first_exit;
} Outcome;

static bool is_in_memory(const Node *node, const void *context) {
    const Search *search = context;
    return node->op == OP_LOAD || node->op == OP_LOAD_SET ||
           (node->op != OP_SELECT && opcodes[node->op].form == FORM_MEMORY) ||
           (node->op == OP_LOAD_VARIABLE && !plan_slot(search->plan, search->routine, node));
}

static bool is_same(const Node *node, const void *other) {
    return node_equal(node, other);
}

static bool is_load(const Node *node, const void *unused) {
    (void)unused;
    return node->op == OP_LOAD;
}

static bool is_load_by(const Node *node, const void *variable) {
    return node->op == OP_LOAD && node_search(node->children[0], is_same, variable);
}

// In nodes. It is more than any limit if the work is slow, or one access waits for another: an earlier condition may
// have found that pointer nil.
static uint32_t speculation_cost(const Node *node) {
    bool is_slow = (node_is_division(node) && node->children[1]->op != OP_CONST) ||
                   opcodes[node->op].form == FORM_MEMORY || node->kind == 'f' || node->kind == 'x' ||
                   (node->kind == 's' && opcodes[node->op].function);
    bool is_access = node->op == OP_LOAD || node->op == OP_STORE;
    if (is_slow || (is_access && node_search(node->children[0], is_load, NULL))) return MOST_SPECULATED_NODES + 1;
    uint32_t cost = node->op != OP_CONST && node->op != OP_VARIABLE_ADDR && node_narrows_to(node) == DATA_S32;
    for (int i = 0; i < node->count; i++) cost += speculation_cost(node->children[i]);
    return cost;
}

static bool is_boolean(const Node *node) {
    if (node->op == OP_CONST) return node->value == 0 || node->value == 1;
    if (node->op == OP_AND || node->op == OP_OR) return is_boolean(node->children[0]) && is_boolean(node->children[1]);
    return is_comparison(node->op) || node->op == OP_IS_ZERO || node->op == OP_SET_IN;
}

static const Node *truth(Arena *arena, const Node *node) {
    return is_boolean(node) ? node : node_binary(arena, OP_NE, node, node_constant(arena, 0));
}

static const Node *falsity(Arena *arena, const Node *node) {
    return truth(arena, node_negation(arena, node));
}

static bool is_increment_of(const Node *sum, const Node *old) {
    return sum->op == OP_ADD && sum->children[1]->op == OP_CONST && node_equal(sum->children[0], old);
}

static const Node *selection(Arena *arena, const Node *condition, const Node *a, const Node *b) {
    if (node_equal(a, b)) return a;
    bool swaps = (a->op != OP_CONST && b->op == OP_CONST) || is_increment_of(b, a);
    if (swaps) return selection(arena, falsity(arena, condition), b, a);
    if (a->op == OP_CONST && is_boolean(a) && is_boolean(b))
        return node_binary(arena, a->value ? OP_OR : OP_AND, a->value ? condition : falsity(arena, condition), b);
    if (is_increment_of(a, b))
        return node_binary(arena, OP_ADD, b, node_binary(arena, OP_MUL, condition, a->children[1]));
    Node *node = node_like(arena, &(Node){.op = OP_SELECT, .kind = 'i'}, 3);
    node->children[0] = condition;
    node->children[1] = a;
    node->children[2] = b;
    return node;
}

static Assignment *assignment_to(Outcome *outcome, const Node *place) {
    for (uint32_t i = 0; i < outcome->count; i++)
        if (node_equal(outcome->assignments[i].place, place)) return &outcome->assignments[i];
    return NULL;
}

static bool may_overlap(const Search *search, const Node *a, const Node *b) {
    if (is_in_memory(a, search) || is_in_memory(b, search)) return is_in_memory(a, search) && is_in_memory(b, search);
    return b->op == OP_LOAD_VARIABLE &&
           plan_slot(search->plan, search->routine, a) == plan_slot(search->plan, search->routine, b);
}

// A tree's value after the assignments, in terms of what the variables held before them.
static const Node *after(Search *search, Outcome *outcome, const Node *node) {
    if (!outcome->count) return node;
    const Assignment *known = node->op == OP_LOAD_VARIABLE ? assignment_to(outcome, node) : NULL;
    if (known) return node_narrowed(search->arena, known->value, node->type);
    for (uint32_t i = 0; i < outcome->count; i++)
        search->has_failed |= may_overlap(search, outcome->assignments[i].place, node);
    Node *copy = node_like(search->arena, node, node->count);
    for (int i = 0; i < node->count; i++) copy->children[i] = after(search, outcome, node->children[i]);
    return copy;
}

static void assign(Search *search, Outcome *outcome, const Node *place, const Node *value) {
    Assignment *known = assignment_to(outcome, place);
    for (uint32_t i = 0; !known && i < outcome->count; i++)
        search->has_failed |= may_overlap(search, outcome->assignments[i].place, place);
    search->has_failed |= !known && outcome->count == MOST_MERGED_STORES;
    if (!search->has_failed) *(known ? known : &outcome->assignments[outcome->count++]) = (Assignment){place, value};
}

static void follow_store(Search *search, Outcome *outcome, const Node *store) {
    Node *place = node_like(search->arena, store, store->count - 1);
    place->op = store->op == OP_STORE ? OP_LOAD : OP_LOAD_VARIABLE;
    place->kind = 'i';
    if (place->count) place->children[0] = after(search, outcome, store->children[0]);
    const Slot *slot = place->count ? NULL : plan_slot(search->plan, search->routine, place);
    search->has_failed |= slot && slot->is_ref;
    if (slot && data_types[slot->type].size == data_types[place->type].size) place->type = slot->type;
    assign(search, outcome, place, after(search, outcome, store->children[store->count - 1]));
}

static const Node *value_in(Outcome *outcome, const Node *place) {
    const Assignment *known = assignment_to(outcome, place);
    return known ? known->value : place;
}

static Outcome join(Search *search, const Node *condition, Outcome taken, Outcome fallen) {
    Arena *arena = search->arena;
    Outcome both = {.takes_first_exit = selection(arena, condition, taken.takes_first_exit, fallen.takes_first_exit)};
    for (uint32_t i = 0; i < taken.count + fallen.count; i++) {
        const Node *place = (i < taken.count ? taken.assignments[i] : fallen.assignments[i - taken.count]).place;
        assign(search, &both, place, selection(arena, condition, value_in(&taken, place), value_in(&fallen, place)));
    }
    return both;
}

static Outcome leave_by(Search *search, Outcome outcome, uint32_t number) {
    const Statement *statement = &search->body->statements[number];
    if (statement->root->op == OP_JUMP && !statement->loop_end) number = statement->target;
    int which = search->exits[0] == NO_EXIT || search->exits[0] == number ? 0 : 1;
    search->has_failed |= search->exits[which] != NO_EXIT && search->exits[which] != number;
    search->exits[which] = number;
    outcome.takes_first_exit = node_constant(search->arena, which == 0);
    return outcome;
}

static Outcome follow(Search *search, Outcome outcome, uint32_t number);

static Outcome go_to(Search *search, Outcome outcome, uint32_t number) {
    bool is_inside = number > search->first && number < search->end && !search->has_failed;
    return is_inside ? follow(search, outcome, number) : leave_by(search, outcome, number);
}

static Outcome follow(Search *search, Outcome outcome, uint32_t number) {
    const Statement *statement = &search->body->statements[number];
    const Node *root = statement->root;
    if (root->op == OP_JUMP) return go_to(search, outcome, statement->target);
    if (root->op != OP_JUMP_IF) {
        follow_store(search, &outcome, root);
        return go_to(search, outcome, number + 1);
    }
    const Node *condition = truth(search->arena, after(search, &outcome, root->children[0]));
    Outcome taken = go_to(search, outcome, statement->target);
    return join(search, condition, taken, go_to(search, outcome, number + 1));
}

static bool is_scrambling(const Node *node, const void *search) {
    return node->op == OP_MUL || node->op == OP_XOR || node->op == OP_RESULT || is_in_memory(node, search);
}

typedef struct {
    const Search *search;
    uint32_t statement;
} Reading;

// Data is what comes from memory, and a variable that has just been set from data or scrambled. Counters are not.
static bool is_data(const Node *node, const void *context) {
    enum { MOST_STATEMENTS_BACK = 4 };
    const Reading *reading = context;
    const Statement *statements = reading->search->body->statements;
    for (uint32_t at = reading->statement; node->op == OP_LOAD_VARIABLE && at > 0 && !statements[at].loop_end &&
                                           reading->statement - at < MOST_STATEMENTS_BACK;) {
        const Node *store = statements[--at].root;
        if (store->op == OP_STORE_VARIABLE && store->level == node->level && store->offset == node->offset)
            return node_search(store->children[0], is_scrambling, reading->search);
    }
    return is_in_memory(node, reading->search);
}

static bool is_mergeable(const Search *search, uint32_t number) {
    const Statement *statement = &search->body->statements[number];
    const Node *root = statement->root;
    ForStep step;
    bool steps = body_for_step(search->body, number, &step) ||
                 (search->count && number >= search->count->tail && number < search->count->end);
    if (!statement->is_reachable || steps) return false;
    if (root->op == OP_JUMP_IF) return node_search(root->children[0], is_data, &(Reading){search, number});
    return root->op == OP_JUMP ||
           ((root->op == OP_STORE || root->op == OP_STORE_VARIABLE) && data_types[root->type].kind == 'i');
}

static uint32_t longest_run(const Search *search) {
    uint32_t end = search->first + 1, cost = 0, conditions = 1;
    for (; end < search->body->count && end - search->first < MOST_STATEMENTS && is_mergeable(search, end); end++) {
        const Statement *statement = &search->body->statements[end];
        cost += speculation_cost(statement->root);
        conditions += statement->root->op == OP_JUMP_IF;
        if (statement->loop_end || cost > MOST_SPECULATED_NODES || conditions > MOST_CONDITIONS) break;
    }
    return end;
}

// An assignment that is only sometimes made is often a rare one, and then a branch is better. A search for the least
// element would have each turn wait for the last, and a store would be made for nothing.
static bool pays(const Search *search, const Assignment *assignment) {
    const Node *place = assignment->place, *value = assignment->value;
    if (value->op != OP_SELECT || !(node_equal(value->children[1], place) || node_equal(value->children[2], place)))
        return true;
    return is_in_memory(place, search) ? node_search(value->children[0], is_same, place)
                                       : !node_search(value->children[0], is_load_by, place);
}

static bool try_merge(Search *search, Merge *merge) {
    search->exits[0] = search->exits[1] = NO_EXIT;
    search->has_failed = false;
    Outcome outcome = follow(search, (Outcome){0}, search->first);
    bool branches = search->exits[1] != NO_EXIT;
    uint32_t conditions = 0;
    bool is_entered = false;
    for (uint32_t i = search->first; i < search->end; i++) {
        const Statement *statement = &search->body->statements[i];
        conditions += statement->root->op == OP_JUMP_IF;
        is_entered |= i > search->first && statement->is_target && statement->first_source < search->first;
    }
    if (search->has_failed || (branches ? outcome.count > 0 || conditions < 2 : outcome.count == 0)) return false;
    *merge = (Merge){.end = search->end,
                     .is_entered = is_entered,
                     .count = outcome.count,
                     .condition = branches ? outcome.takes_first_exit : NULL,
                     .target = (uint32_t)search->exits[0],
                     .next = (uint32_t)search->exits[branches]};
    memcpy(merge->assignments, outcome.assignments, sizeof merge->assignments);
    for (uint32_t i = 0; i < outcome.count; i++)
        if (!pays(search, &outcome.assignments[i])) return false;
    return true;
}

// What follows the point where the paths have met again gains nothing from being in the merge.
static bool ends_where_paths_meet(const Search *search) {
    for (uint32_t i = search->first; i < search->end - 1; i++) {
        const Statement *statement = &search->body->statements[i];
        if (statement_jumps(statement) && (statement->target >= search->end || statement->target <= search->first))
            return true;
    }
    return false;
}

static void merge_routine(Plan *plan, uint32_t routine, Arena *scratch) {
    RoutinePlan *own = &plan->routines[routine];
    Search search = {.plan = plan, .routine = routine, .body = own->body};
    own->merges = ARENA_ARRAY(&plan->arena, const Merge *, own->body->count);
    for (; search.first < own->body->count; search.first++) {
        if (own->counts[search.first]) search.count = own->counts[search.first];
        if (own->body->statements[search.first].root->op != OP_JUMP_IF || !is_mergeable(&search, search.first))
            continue;
        Merge merge;
        search.arena = scratch;
        search.end = longest_run(&search);
        while (search.end > search.first + 1 && !(ends_where_paths_meet(&search) && try_merge(&search, &merge)))
            search.end--;
        arena_reset(scratch);
        if (search.end == search.first + 1) continue;
        search.arena = &plan->arena; // only the one that is chosen is built to last
        try_merge(&search, &merge);
        own->merges[search.first] = arena_copy(&plan->arena, &merge, sizeof merge);
        search.first = search.end - 1;
    }
}

void merge_branches(Plan *plan) {
    Arena scratch = {0};
    for (uint32_t routine = 0; routine < plan->image->routine_count; routine++)
        if (plan->routines[routine].body) merge_routine(plan, routine, &scratch);
    arena_free(&scratch);
}

void describe_merges(const Plan *plan, uint32_t routine, Buffer *out) {
    const RoutinePlan *own = &plan->routines[routine];
    for (uint32_t i = 0; i < own->body->count; i++) {
        const Merge *merge = own->merges[i];
        if (!merge) continue;
        buffer_printf(out, " pc %u..%u to ", own->body->statements[i].pc, own->body->statements[merge->end - 1].pc);
        buffer_printf(out, merge->condition ? "one branch;" : "%u assignments;", merge->count);
    }
}
