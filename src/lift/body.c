// Lifting a whole routine, and following the flow between its statements.
#include "lift/body.h"

static void lift_statements(Arena *arena, Body *body) {
    Lifter lifter = {.arena = arena, .routine = body->routine, .code = body->routine->code};
    ARRAY(Statement) list = {0};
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
        const Node *root = statement->root;
        statement->after = pushed_after(arena, image, statement->pushed, root->op, root->type, root->operands);
        if (pushed_bytes(statement->after) > body->most_pushed) body->most_pushed = pushed_bytes(statement->after);
        if (statement_jumps(statement)) statement->target = follow_jump(&flow, number, (uint32_t)root->operands[0]);
        for (uint32_t i = 0; i < statement_arm_count(statement); i++)
            statement->arms[i].target = follow_jump(&flow, number, statement->arms[i].target);
        if (statement_falls_through(statement) && number + 1 < body->count) reach(&flow, number + 1, statement->after);
    }
    ARRAY_FREE(flow.waiting);
}

Body *body_lift(Arena *arena, const Image *image, const Routine *routine) {
    Body *body = ARENA_NEW(arena, Body);
    body->routine = routine;
    lift_statements(arena, body);
    follow_flow(arena, image, body);
    for (uint32_t number = 0; number < body->count; number++)
        body->statements[number].polls = body->statements[number].loop_end && !body_is_brief_loop(body, number);
    return body;
}
