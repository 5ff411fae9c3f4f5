// The flow between a routine's statements, straight from its bytes. The trees of a large routine would take megabytes.
#include "lift/part.h"

typedef struct {
    uint32_t note;
    const Pushed *pushed;
} Visit;

typedef struct {
    Survey *survey;
    ARRAY(Visit) waiting;
} Walk;

static void reach(Walk *walk, StatementNote *note, const Pushed *pushed) {
    if (note->is_reachable) return;
    note->is_reachable = true;
    ARRAY_PUSH(walk->waiting, (Visit){(uint32_t)(note - walk->survey->notes.items), pushed});
}

static void follow_jump(Walk *walk, const StatementNote *from, uint32_t pc, const Pushed *pushed) {
    StatementNote *to = FIND_BY_PC(walk->survey->notes.items, walk->survey->notes.count, pc);
    to->is_target = true;
    to->is_loop_head |= to <= from;
    reach(walk, to, pushed);
}

void part_survey(const Image *image, Code code, Survey *survey) {
    survey->notes.count = survey->most_pushed = 0;
    uint32_t pc = 0;
    do {
        uint32_t end = pcode_statement_end(code, pc).next;
        ARRAY_PUSH(survey->notes, (StatementNote){.pc = pc, .end = end});
        pc = end;
    } while (pc < code.size);

    Arena arena = {0};
    Walk walk = {.survey = survey};
    reach(&walk, survey->notes.items, NULL);
    while (walk.waiting.count) {
        Visit visit = walk.waiting.items[--walk.waiting.count];
        StatementNote *note = &survey->notes.items[visit.note];
        Instruction last = pcode_statement_end(code, note->pc);
        const Pushed *after = pushed_after(&arena, image, visit.pushed, last.op, last.type, last.operands);
        note->pushed = (uint16_t)pushed_bytes(visit.pushed);
        note->after = (uint16_t)pushed_bytes(after);
        if (note->after > survey->most_pushed) survey->most_pushed = note->after;
        if (opcodes[last.op].operands[0] == 'j') follow_jump(&walk, note, (uint32_t)last.operands[0], after);
        for (uint32_t i = 0, cursor = last.arms; last.op == OP_CASE && i < (uint32_t)last.operands[1]; i++) {
            CaseArm arm;
            pcode_case_arm(code, &last, &cursor, &arm);
            follow_jump(&walk, note, arm.target, after);
        }
        if (!pcode_transfers_control(last.op) && note->end < code.size) reach(&walk, note + 1, after);
    }
    ARRAY_FREE(walk.waiting);
    arena_free(&arena);
}
