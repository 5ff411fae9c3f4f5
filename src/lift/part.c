// Lifting part of a routine.
#include "lift/part.h"

typedef struct {
    uint32_t start, end;
    ARRAY(uint32_t) exits; // the places outside the part that control goes to
} Border;

// Only the size is known, which is all that the interpreter needs.
static const Pushed *pushed_of_size(Arena *arena, uint32_t bytes) {
    return bytes ? arena_copy(arena, &(Pushed){.bytes = bytes}, sizeof(Pushed)) : NULL;
}

static uint32_t note_target(Border *border, uint32_t pc) {
    if (pc < border->start || pc >= border->end) ARRAY_PUSH(border->exits, pc);
    return pc;
}

// Its targets are left as pcs.
static Statement lift_noted(Lifter *lifter, const StatementNote *note, Border *border) {
    uint32_t cursor = note->pc - border->start;
    Statement statement = statement_lift(lifter, &cursor);
    statement.pc = note->pc;
    statement.pushed = pushed_of_size(lifter->arena, note->pushed);
    statement.after = pushed_of_size(lifter->arena, note->after);
    statement.is_reachable = true;
    statement.is_target = note->is_target;
    statement.loop_end = statement.polls = note->is_loop_head;
    if (statement_jumps(&statement))
        statement.target = note_target(border, border->start + (uint32_t)statement.root->operands[0]);
    CaseArm *arms = statement.arms;
    for (uint32_t i = 0; i < statement_arm_count(&statement); i++)
        arms[i].target = note_target(border, border->start + arms[i].target);
    return statement;
}

static void add_exits(Body *body, const Border *border, bool are_backward) {
    static const Node nothing = {.op = OP_ENTER, .kind = '-'};
    ARRAY_EACH (pc, border->exits) {
        if ((*pc < border->start) != are_backward || (pc > border->exits.items && pc[-1] == *pc)) continue;
        body->statements[body->count++] = (Statement){.root = &nothing,
                                                      .pc = *pc,
                                                      .is_reachable = true,
                                                      .is_target = true,
                                                      .is_elsewhere = true,
                                                      .polls = are_backward,
                                                      .loop_end = are_backward};
    }
}

static void number_targets(const Body *body, Statement *statement) {
    if (statement_jumps(statement)) statement->target = body_statement_at(body, statement->target);
    CaseArm *arms = statement->arms;
    for (uint32_t i = 0; i < statement_arm_count(statement); i++)
        arms[i].target = body_statement_at(body, arms[i].target);
}

Body *part_lift(Arena *arena, const Part *part) {
    Border border = {.start = part->notes[0].pc, .end = part->notes[part->count - 1].end};
    Lifter lifter = {.arena = arena, .routine = part->routine, .code = {part->bytes, border.end - border.start}};
    Statement *own = ARENA_ARRAY(arena, Statement, part->count);
    for (uint32_t i = 0; i < part->count; i++) own[i] = lift_noted(&lifter, &part->notes[i], &border);
    if (statement_falls_through(&own[part->count - 1])) note_target(&border, border.end);
    if (border.exits.count) qsort(border.exits.items, border.exits.count, sizeof(uint32_t), pcode_compare_pcs);

    // In the order of their pcs, so that a backward jump still looks like one.
    Body *body = ARENA_NEW(arena, Body);
    *body = (Body){.routine = part->routine,
                   .statements = ARENA_ARRAY(arena, Statement, part->count + border.exits.count),
                   .most_pushed = part->most_pushed};
    add_exits(body, &border, true);
    for (uint32_t i = 0; i < part->count; i++) body->statements[body->count++] = own[i];
    add_exits(body, &border, false);
    for (uint32_t i = 0; i < body->count; i++) number_targets(body, &body->statements[i]);
    ARRAY_FREE(border.exits);
    return body;
}
