// Creating the stepper, and decoding routines for it.
#include "step/code.h"

#include <errno.h>

#include "machine/frames.h"
#include "paging/pager.h"

Stepper *stepper_new(Machine *machine, StepObserver observer) {
    Stepper *stepper = alloc_zeroed(sizeof *stepper);
    *stepper =
        (Stepper){machine, observer, .routines = alloc_zeroed(machine->image->routine_count * sizeof(SteppedRoutine))};
    return stepper;
}

void stepper_free(Stepper *stepper) {
    arena_free(&stepper->arena);
    free(stepper->routines);
    free(stepper);
}

static const CaseArm *arms_by_pc(Arena *arena, const Body *body, const Statement *choice) {
    uint32_t count = (uint32_t)choice->root->operands[1];
    CaseArm *arms = ARENA_ARRAY(arena, CaseArm, count);
    for (uint32_t i = 0; i < count; i++)
        arms[i] = (CaseArm){choice->arms[i].low, choice->arms[i].high, body->statements[choice->arms[i].target].pc};
    return arms;
}

// A statement's instructions follow one another, and so do the statements.
static Stepped *decode_statement(Stepper *stepper, uint32_t routine, const Body *body, const Statement *statement,
                                 Stepped *stepped) {
    const StepObserver *observer = &stepper->observer;
    for (uint32_t pc = statement->pc;; pc = stepped++->instruction.next) {
        Instruction *instruction = &stepped->instruction;
        char kinds[MAX_POPS + 1];
        pcode_decode(body->routine->code, pc, instruction);
        pcode_pops(instruction, kinds);
        stepper->routines[routine].at[pc] = stepped;
        stepped->pops = (uint8_t)strlen(kinds);
        stepped->pushes = pcode_pushes(instruction);
        stepped->stack_depth = body_stack_depth(body, statement->pushed);
        stepped->arguments_depth = (uint32_t)-pushed_offset(body, statement->pushed);
        stepped->depth_after = (uint32_t)-pushed_offset(body, statement->after);
        stepped->is_poll = pc == statement->pc && statement->polls;
        stepped->is_stop = observer->is_stop && observer->is_stop(observer->context, routine, instruction);
        Probe *probe = stepper->machine->probe;
        if (probe && pc == statement->pc) stepped->site = probe->site(probe, (Position){routine, pc});
        if (instruction->op == OP_CASE && statement->is_reachable)
            stepped->arms = arms_by_pc(&stepper->arena, body, statement);
        if (runs_machine_code(instruction->op))
            stepped->machine_code =
                arena_copy(&stepper->arena, (GateEntry[]){gate_entry(stepper->machine->image, body, statement)},
                           sizeof(GateEntry));
        if (stepped_ends_statement(stepped)) return stepped + 1;
    }
}

static uint32_t count_instructions(Code code) {
    uint32_t count = 0;
    for (Instruction instruction = {0}; instruction.next < code.size; count++)
        pcode_decode(code, instruction.next, &instruction);
    return count;
}

bool stepper_decode(Stepper *stepper, uint32_t number) {
    const Image *image = stepper->machine->image;
    const Routine *routine = &image->routines[number];
    if (!routine->code.bytes && !pager_load_routine(pager_of(image), number)) {
        pager_raise_read_failure(pager_of(image), stepper->machine, errno);
        return false;
    }
    Arena scratch = {0};
    const Body *body = body_lift(&scratch, image, routine);
    SteppedRoutine *decoded = &stepper->routines[number];
    decoded->at = ARENA_ARRAY(&stepper->arena, const Stepped *, routine->code.size);
    decoded->least_room = frames_lowest_bp(image, routine, body->most_pushed) - frames_stack_base(image);
    decoded->own_need = frames_own_need(routine, body->most_pushed);
    Stepped *first = ARENA_ARRAY(&stepper->arena, Stepped, count_instructions(routine->code)), *end = first;
    for (uint32_t i = 0; i < body->count; i++) end = decode_statement(stepper, number, body, &body->statements[i], end);
    for (Stepped *stepped = first; stepped < end; stepped++)
        if (opcodes[stepped->instruction.op].operands[0] == 'j')
            stepped->target = decoded->at[stepped->instruction.operands[0]];
    stepper_mark_boundaries(routine, first, end);
    arena_free(&scratch);
    return true;
}
