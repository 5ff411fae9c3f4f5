// Running the passes that make a Plan.
#include "native/passes.h"

static const struct {
    const char *name;
    void (*run)(Plan *plan);
    void (*describe)(const Plan *plan, uint32_t routine, Buffer *out);
} passes[] = {
    {"variables", cache_variables, describe_variables},
    {"pointers", find_stored_addresses, describe_address},
    {"stack", measure_stacks, describe_stack},
    {"changes", find_changes, describe_changes},
    {"loops", count_loops, describe_loops},
    {"merges", merge_branches, describe_merges},
};

Plan plan_new(const Image *image, const bool *chosen) {
    Plan plan = {.image = image, .chosen = chosen, .is_whole = !chosen};
    plan.routines = ARENA_ARRAY(&plan.arena, RoutinePlan, image->routine_count);
    for (size_t i = 0; i < COUNT_OF(passes); i++) passes[i].run(&plan);
    return plan;
}

void plan_describe(const Plan *plan, uint32_t routine, Buffer *out) {
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        size_t start = out->size;
        buffer_printf(out, "// %s:", passes[i].name);
        size_t empty = out->size;
        passes[i].describe(plan, routine, out);
        if (out->size == empty)
            out->size = start;
        else
            buffer_byte(out, '\n');
    }
}

const Layout *plan_layout(const Plan *plan, uint32_t routine, uint32_t level) {
    return level ? &plan->routines[routine_ancestor(plan->image, routine, level)].layout : &plan->globals;
}

const Slot *plan_slot(const Plan *plan, uint32_t routine, const Node *variable) {
    return layout_slot(plan_layout(plan, routine, (uint32_t)variable->level), variable->offset,
                       data_types[variable->type].size);
}

void plan_free(Plan *plan) {
    for (uint32_t i = 0; i < plan->image->routine_count; i++) layout_free(&plan->routines[i].layout);
    layout_free(&plan->globals);
    ARRAY_FREE(plan->stored_addresses);
    arena_free(&plan->arena);
}
