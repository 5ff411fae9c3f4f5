// Scanning the whole program for the ways in which each variable is used.
#include "native/passes.h"

typedef struct {
    Plan *plan;
    uint32_t routine; // being scanned
    UseList globals;
    UseList *frames; // by routine
} Scan;

// What becomes of an address.
typedef enum { DEREFERENCED, PASSED_BY_ADDRESS, USED_AS_VALUE } Fate;

// Such as `with a[i]` keeps in a temporary.
static bool stores_address(const Node *store) {
    Opcode op = store->children[0]->op;
    return store->level && store->type == DATA_S32 && (op == OP_VARIABLE_ADDR || op == OP_INDEX || op == OP_FIELD);
}

static Use use_of(const Node *node) {
    if (node->op == OP_VARIABLE_ADDR) return (Use){.offset = node->offset, .size = node->size, .kind = USE_ADDRESS};
    UseKind kind = node->op == OP_LOAD_VARIABLE ? USE_LOAD : stores_address(node) ? USE_ADDRESS_STORE : USE_STORE;
    bool is_step = kind != USE_LOAD && node->children[0]->op == OP_FAR_ADD;
    return (Use){node->offset, data_types[node->type].size, node->type, kind, .is_step = is_step};
}

static void note_variable(Scan *scan, const Node *node, Fate fate) {
    Use use = use_of(node);
    if (use.size == 0) return;
    if (node->level == 0) {
        scan->plan->has_pointers_to_globals |= use.kind == USE_ADDRESS && fate == USED_AS_VALUE;
        ARRAY_PUSH(scan->globals, use);
        return;
    }
    uint32_t owner = routine_ancestor(scan->plan->image, scan->routine, (uint32_t)node->level);
    RoutinePlan *plan = &scan->plan->routines[owner];
    use.is_outer = owner != scan->routine;
    scan->plan->has_other_pointers |= use.kind == USE_ADDRESS && fate == USED_AS_VALUE;
    plan->exposes |= use.kind == USE_ADDRESS && fate != DEREFERENCED;
    if (plan->is_planned) ARRAY_PUSH(scan->frames[owner], use);
}

static Fate fate_of_child(const Node *node, int child, Fate fate) {
    switch (node->op) {
    case OP_LOAD:
    case OP_STORE:
    case OP_LOAD_SET:
    case OP_STORE_SET: return child == 0 ? DEREFERENCED : USED_AS_VALUE;
    case OP_FIELD:
    case OP_INDEX:
    case OP_FAR_ADD: return child == 0 ? fate : USED_AS_VALUE;
    case OP_ARG_REF:
    case OP_BUILTIN:
    case OP_BUILTIN_IO: return PASSED_BY_ADDRESS;
    default:
        return opcodes[node->op].form == FORM_MEMORY && opcodes[node->op].pops[child] != 'I' ? DEREFERENCED
                                                                                             : USED_AS_VALUE;
    }
}

bool plan_copied_variable(const Plan *plan, uint32_t routine, const Node *root, int child, Node *variable) {
    enum { LARGEST_SPLIT_RECORD = 64 };
    if (root->op != OP_BLOCK_COPY || child > 1 || root->children[2]->op != OP_CONST) return false;
    Address address = address_flatten(root->children[child], 0);
    const Node *whole = address.root;
    int32_t size = root->children[2]->value;
    if (whole->op != OP_VARIABLE_ADDR || address.count || size <= 0 || size > LARGEST_SPLIT_RECORD) return false;
    *variable = (Node){.level = whole->level, .offset = whole->offset + (int32_t)address.offset, .size = size};
    return address.offset >= 0 && address.offset + size <= whole->size &&
           (whole->level == 0 || whole->level == (int32_t)plan->image->routines[routine].level);
}

static void note_machine_code(Plan *plan, uint32_t routine) {
    for (int32_t up = (int32_t)routine; up != NO_ROUTINE; up = plan->image->routines[up].parent)
        plan->routines[up].has_machine_code = plan->routines[up].exposes = true;
}

static void scan_node(Scan *scan, const Node *node, Fate fate) {
    if (runs_machine_code(node->op)) note_machine_code(scan->plan, scan->routine);
    if (node->op == OP_LOAD_VARIABLE || node->op == OP_STORE_VARIABLE || node->op == OP_VARIABLE_ADDR)
        note_variable(scan, node, fate);
    if (node->op == OP_MAKE_FAR || (node->op == OP_CONST_ADDR && fate == USED_AS_VALUE))
        scan->plan->has_other_pointers = true;
    if (node->op == OP_ROUTINE_ADDR) scan->plan->routines[node->value].is_addressed = true;
    for (int i = 0; i < node->count; i++)
        if (!plan_copied_variable(scan->plan, scan->routine, node, i, &(Node){0}))
            scan_node(scan, node->children[i], fate_of_child(node, i, fate));
}

static void scan_routines(Scan *scan) {
    Plan *plan = scan->plan;
    const bool *chosen = plan->chosen;
    const Image *image = plan->image;
    for (uint32_t number = 0; number < image->routine_count; number++)
        if (!chosen || chosen[number])
            for (int32_t up = (int32_t)number; up != NO_ROUTINE; up = image->routines[up].parent)
                plan->routines[up].is_planned = true;
    Arena scratch = {0};
    for (scan->routine = 0; scan->routine < image->routine_count; scan->routine++) {
        if (!image->routines[scan->routine].code.size) { // an overlay that has not been read
            plan->is_whole = false;
            continue;
        }
        // An interrupt procedure's parameters overlap its linkage, and are its results too.
        bool is_chosen =
            (!chosen || chosen[scan->routine]) && !(image->routines[scan->routine].flags & ROUTINE_INTERRUPT);
        Body *body = body_lift(is_chosen ? &plan->arena : &scratch, image, &image->routines[scan->routine]);
        if (is_chosen) plan->routines[scan->routine].body = body;
        for (uint32_t i = 0; i < body->count; i++)
            if (body->statements[i].is_reachable) scan_node(scan, body->statements[i].root, USED_AS_VALUE);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

// Typed constants stay in the block, where VMTs are read from. So do System's variables, which the built-ins use.
static void lay_out_globals(Plan *plan, UseList *uses) {
    const Image *image = plan->image;
    uint32_t end = image->data_size;
    for (int i = 0; i < ANCHOR_COUNT; i++) {
        uint32_t offset = far_offset(image->anchors[i]);
        if (far_segment(image->anchors[i]) == image->data_segment && offset >= image->data.size && offset < end)
            end = offset;
    }
    for (uint32_t at = 0; at + 1 < image->machine_globals.size; at += 2)
        ARRAY_PUSH(*uses, (Use){.offset = load_u16(image->machine_globals.bytes + at), .size = 1, .kind = USE_ADDRESS});
    layout_add_region(&plan->globals, uses, (Extent){0, (int32_t)image->data_size},
                      (Extent){(int32_t)image->data.size, (int32_t)(end - image->data.size)});
}

static void lay_out_frame(Layout *layout, const Routine *routine, UseList *uses, bool is_cached) {
    Extent locals = {-(int32_t)routine->frame_size, (int32_t)routine->frame_size};
    Extent parameters = {(int32_t)routine_linkage_bytes(routine), (int32_t)routine_parameter_bytes(routine)};
    int32_t offset = parameters.offset + parameters.size;
    for (uint32_t i = 0; i < routine->parameters.size; i++) {
        uint8_t parameter = routine->parameters.bytes[i];
        int32_t size = (int32_t)parameter_size(parameter);
        offset -= size;
        UseKind kind = parameter == PARAMETER_REF ? USE_REF_PARAMETER : USE_PARAMETER;
        ARRAY_PUSH(*uses, (Use){offset, size, parameter_data(parameter), .kind = kind});
    }
    layout_add_region(layout, uses, locals, is_cached ? locals : (Extent){0});
    layout_add_region(layout, uses, parameters, is_cached ? parameters : (Extent){0});
}

void cache_variables(Plan *plan) {
    const Image *image = plan->image;
    Scan scan = {.plan = plan, .frames = ARENA_ARRAY(&plan->arena, UseList, image->routine_count)};
    scan_routines(&scan);
    lay_out_globals(plan, &scan.globals);
    ARRAY_FREE(scan.globals);
    for (uint32_t i = 0; i < image->routine_count; i++) {
        if (plan->routines[i].is_planned)
            lay_out_frame(&plan->routines[i].layout, &image->routines[i], &scan.frames[i],
                          !plan->routines[i].has_machine_code);
        ARRAY_FREE(scan.frames[i]);
    }
}

void describe_variables(const Plan *plan, uint32_t routine, Buffer *out) {
    const Layout *layout = &plan->routines[routine].layout;
    ARRAY_EACH (slot, layout->slots)
        buffer_printf(out, " BP%+d cached%s;", slot->offset, slot->is_shared ? " and shared" : "");
    ARRAY_EACH (run, layout->runs) buffer_printf(out, " BP%+d, %d bytes, in the block;", run->offset, run->size);
}
