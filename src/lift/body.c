// Lifting P-code to statements, and following the flow between them.
#include "lift/body.h"

#include "pcode/overlay_file.h"

typedef ARRAY(Statement) StatementList;

static void name_variable(Node *node, Opcode op, int32_t level) {
    int32_t offset = node->operands[0], size = node->operands[1];
    node->op = op;
    node->level = level;
    node->offset = offset;
    node->size = size;
}

// An overlay's constants move with it, and its stub says where to.
static const Node *overlaid_constant(Arena *arena, const Routine *routine, int32_t offset) {
    const Node *word = node_constant(arena, (int32_t)overlay_load_segment_address(routine));
    Node *segment = (Node *)node_unary(arena, OP_LOAD, word);
    segment->type = DATA_U16;
    segment->kind = 'i';
    offset += (int32_t)(far_offset(routine->overlay_address) - routine->constants.size);
    return node_binary(arena, OP_MAKE_FAR, segment, node_constant(arena, offset));
}

static const Node *lift_instruction(Lifter *lifter, const Instruction *instruction, uint32_t *depth) {
    Arena *arena = lifter->arena;
    char kinds[MAX_POPS + 1];
    pcode_pops(instruction, kinds);
    size_t count = strlen(kinds);
    Node like = {.op = instruction->op, .type = instruction->type, .kind = pcode_pushes(instruction)};
    Node *node = node_like(arena, &like, (uint8_t)count);
    memcpy(node->operands, instruction->operands, sizeof node->operands);
    *depth -= node->count;
    for (size_t i = 0; i < count; i++) node->children[i] = lifter->stack[*depth + i];

    int32_t level = (int32_t)lifter->routine->level;
    switch (node->op) {
    case OP_LOAD_GLOBAL: name_variable(node, OP_LOAD_VARIABLE, 0); break;
    case OP_LOAD_LOCAL: name_variable(node, OP_LOAD_VARIABLE, level); break;
    case OP_STORE_GLOBAL: name_variable(node, OP_STORE_VARIABLE, 0); break;
    case OP_STORE_LOCAL: name_variable(node, OP_STORE_VARIABLE, level); break;
    case OP_GLOBAL_ADDR: name_variable(node, OP_VARIABLE_ADDR, 0); break;
    case OP_LOCAL_ADDR: name_variable(node, OP_VARIABLE_ADDR, level); break;
    case OP_CONST_ADDR:
        return lifter->routine->flags & ROUTINE_OVERLAID ? overlaid_constant(arena, lifter->routine, node->value)
                                                         : node;
    case OP_JUMP_UNLESS:
        node->op = OP_JUMP_IF;
        node->children[0] = node_negation(arena, node->children[0]);
        break;
    default: break;
    }
    return node_simplify(arena, node);
}

static const CaseArm *read_arms(Arena *arena, Code code, const Instruction *instruction) {
    CaseArm *arms = ARENA_ARRAY(arena, CaseArm, (uint32_t)instruction->operands[1]);
    uint32_t cursor = instruction->arms;
    for (int32_t i = 0; i < instruction->operands[1]; i++) pcode_case_arm(code, instruction, &cursor, &arms[i]);
    return arms;
}

Statement statement_lift(Lifter *lifter, uint32_t *pc) {
    Statement statement = {.pc = *pc};
    Instruction instruction;
    uint32_t depth = 0;
    do {
        pcode_decode(lifter->code, *pc, &instruction);
        *pc = instruction.next;
        statement.root = lift_instruction(lifter, &instruction, &depth);
        statement.uses_result |= instruction.op == OP_RESULT;
        lifter->stack[depth++] = statement.root;
    } while (statement.root->kind != '-');
    if (instruction.op == OP_CASE) statement.arms = read_arms(lifter->arena, lifter->code, &instruction);
    return statement;
}

static void lift_statements(Arena *arena, Body *body) {
    Lifter lifter = {.arena = arena, .routine = body->routine, .code = body->routine->code};
    StatementList list = {0};
    for (uint32_t pc = 0; pc < lifter.code.size;) ARRAY_PUSH(list, statement_lift(&lifter, &pc));
    body->statements = arena_copy(arena, list.items, list.count * sizeof(Statement));
    body->count = list.count;
    ARRAY_FREE(list);
}

uint32_t body_statement_at(const Body *body, uint32_t pc) {
    uint32_t low = 0, high = body->count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (body->statements[middle].pc < pc)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Pushed *push(Arena *arena, const Pushed *below, uint8_t parameter) {
    Pushed *pushed = ARENA_NEW(arena, Pushed);
    *pushed = (Pushed){below, parameter, below ? below->count + 1 : 1, pushed_bytes(below) + parameter_size(parameter)};
    return pushed;
}

const Pushed *pushed_after(Arena *arena, const Image *image, const Pushed *pushed, Opcode op, DataType type,
                           const int32_t *operands) {
    if (op == OP_ARG) return push(arena, pushed, type);
    if (op == OP_ARG_REF) return push(arena, pushed, PARAMETER_REF);
    uint32_t taken = 0;
    if (op == OP_CALL) taken = image->routines[operands[0]].parameters.size;
    if (op == OP_CALL_INDIRECT) taken = (uint32_t)operands[0];
    if (runs_machine_code(op)) taken = (uint32_t)operands[2];
    for (; taken && pushed; taken--) pushed = pushed->below;
    return pushed;
}

typedef struct {
    Body *body;
    ARRAY(uint32_t) waiting;
} Flow;

static void reach(Flow *flow, uint32_t number, const Pushed *pushed) {
    Statement *statement = &flow->body->statements[number];
    if (statement->is_reachable) return;
    statement->is_reachable = true;
    statement->pushed = pushed;
    ARRAY_PUSH(flow->waiting, number);
}

static uint32_t follow_jump(Flow *flow, uint32_t from, uint32_t pc) {
    uint32_t to = body_statement_at(flow->body, pc);
    Statement *target = &flow->body->statements[to];
    if (!target->is_target || from < target->first_source) target->first_source = from;
    if (from > target->last_source) target->last_source = from;
    target->is_target = true;
    if (to <= from && target->loop_end <= from) target->loop_end = from + 1;
    reach(flow, to, flow->body->statements[from].after);
    return to;
}

static void follow_flow(Arena *arena, const Image *image, Body *body) {
    Flow flow = {.body = body};
    reach(&flow, 0, NULL);
    while (flow.waiting.count) {
        uint32_t number = flow.waiting.items[--flow.waiting.count];
        Statement *statement = &body->statements[number];
        Opcode op = statement->root->op;
        statement->after =
            pushed_after(arena, image, statement->pushed, op, statement->root->type, statement->root->operands);
        if (pushed_bytes(statement->after) > body->most_pushed) body->most_pushed = pushed_bytes(statement->after);
        if (statement_jumps(statement))
            statement->target = follow_jump(&flow, number, (uint32_t)statement->root->operands[0]);
        if (op == OP_CASE) {
            CaseArm *arms = (CaseArm *)statement->arms;
            for (int32_t i = 0; i < statement->root->operands[1]; i++)
                arms[i].target = follow_jump(&flow, number, arms[i].target);
        }
        if (statement_falls_through(statement) && number + 1 < body->count) reach(&flow, number + 1, statement->after);
    }
    ARRAY_FREE(flow.waiting);
}

// Whether one of the statements from `first` up to `end` stores directly to any byte of a variable.
static bool body_stores_to(const Body *body, uint32_t first, uint32_t end, const Node *variable) {
    for (uint32_t number = first; number < end; number++) {
        const Node *store = body->statements[number].root;
        if (store->op == OP_STORE_VARIABLE && store->level == variable->level &&
            store->offset < variable->offset + data_types[variable->type].size &&
            variable->offset < store->offset + data_types[store->type].size)
            return true;
    }
    return false;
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

// An innermost `for` loop of at most 65,536 turns, with no call and no store to its counter.
static bool is_brief_loop(const Body *body, uint32_t head) {
    ForStep step;
    if (!body_innermost_for(body, head, &step) || step.counter->type == DATA_S32) return false;
    uint32_t test = body->statements[head].loop_end - FOR_STEP_LENGTH;
    for (uint32_t number = head; number < test; number++)
        if (statement_calls(&body->statements[number])) return false;
    return !body_stores_to(body, head, test, step.counter) &&
           (step.limit->op == OP_CONST || !body_stores_to(body, head, test + FOR_STEP_LENGTH, step.limit));
}

Body *body_lift(Arena *arena, const Image *image, const Routine *routine) {
    Body *body = ARENA_NEW(arena, Body);
    body->routine = routine;
    lift_statements(arena, body);
    follow_flow(arena, image, body);
    for (uint32_t number = 0; number < body->count; number++)
        body->statements[number].polls = body->statements[number].loop_end && !is_brief_loop(body, number);
    return body;
}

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
