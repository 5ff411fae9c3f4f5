// Repeated string instructions. Runs of unmarked bytes are moved, filled and searched at the host's speed.
#include "base/bounds.h"
#include "x86/operations.h"

enum {
    BYTES_PER_FUEL = 64,
    SEARCH_RUN = 128 // elements; a search seldom goes as far as CX allows
};

// How many elements lie between the register and the end of its segment that it moves towards.
static uint32_t room_at(const X86Registers *r, unsigned number, unsigned width) {
    uint32_t offset = r->low[number];
    return r->direction == 1 ? (SEGMENT_SIZE - offset) / width : offset / width + 1;
}

static uint32_t lowest_of_run(Turn turn, X86Operand kind, uint32_t count) {
    return linear_of(turn, kind, false) - (turn.r->direction == 1 ? 0 : (count - 1) * turn.width);
}

static bool uses(Turn turn, X86Operand kind) {
    return turn.source == kind || turn.target == kind;
}

static bool is_plain_run(Turn turn, X86Operand kind, uint32_t count, bool is_written) {
    return !uses(turn, kind) ||
           x86_is_plain(turn.core, lowest_of_run(turn, kind, count), count * turn.width, is_written);
}

static void fill(uint8_t *target, uint32_t size, uint32_t value, unsigned width) {
    uint32_t pattern = value * (UINT32_MAX / mask_of(width)), done = 0;
    if (pattern == x86_in_each_byte((uint8_t)value)) {
        memset(target, (uint8_t)value, size);
        return;
    }
    const uint32_t many[8] = {pattern, pattern, pattern, pattern, pattern, pattern, pattern, pattern};
    for (; done + sizeof many <= size; done += sizeof many) memcpy(target + done, many, sizeof many);
    memcpy(target + done, many, size - done);
}

// Returns false if the target lies just ahead of the source, so that elements are copied more than once.
static bool move_at_once(Turn turn, uint32_t count) {
    uint32_t size = count * turn.width, target = lowest_of_run(turn, AT_DI, count), step = turn.r->direction;
    if (turn.source == AT_SI) {
        uint32_t source = lowest_of_run(turn, AT_SI, count);
        uint32_t lead = (target - source) * step; // in the direction of the move
        if (lead > 0 && lead < size) return false;
        memmove(turn.memory + target, turn.memory + source, size);
        add_to_word(turn.r, SI, size * step);
    } else {
        fill(turn.memory + target, size, get_register(turn.r, AX, turn.width), turn.width);
    }
    add_to_word(turn.r, DI, size * step);
    return true;
}

static bool search_goes_on(Turn turn) {
    return x86_zero(turn.r) == (turn.instruction->repeat == WHILE_EQUAL);
}

// Returns how many turns it took.
OP uint32_t take_turns(Turn turn, unsigned width, uint32_t count, bool is_search) {
    turn.width = width;
    for (uint32_t done = 1;; done++) {
        if (is_search)
            perform_CMP(turn);
        else
            perform_MOV(turn);
        if (done == count || (is_search && !search_goes_on(turn))) return done;
    }
}

// Passes the elements that a search goes on after, short of the last of the run. They leave no trace in the flags.
static uint32_t skip_forwards(Turn turn, uint32_t count) {
    const uint8_t *text = turn.memory + linear_of(turn, AT_DI, false);
    bool is_scan = turn.target == AT_REGISTER, wants_equal = turn.instruction->repeat == WHILE_EQUAL;
    const uint8_t *other = is_scan ? (const uint8_t *)&turn.r->low[AX] : turn.memory + linear_of(turn, AT_SI, false);
    uint32_t skipped = 0;
    while (skipped + 1 < count && (text[skipped] == other[is_scan ? 0 : skipped]) == wants_equal) skipped++;
    add_to_word(turn.r, DI, skipped);
    if (!is_scan) add_to_word(turn.r, SI, skipped);
    return skipped;
}

// Returns how many turns it took, or 0 if it cannot take them so.
static uint32_t take_plain_run(Turn turn, bool is_search) {
    uint32_t count = turn.r->low[CX];
    if (is_search) count = (uint32_t)least(count, SEARCH_RUN);
    if (uses(turn, AT_SI)) count = (uint32_t)least(count, room_at(turn.r, SI, turn.width));
    if (uses(turn, AT_DI)) count = (uint32_t)least(count, room_at(turn.r, DI, turn.width));
    if (!count || uses(turn, AT_PORT_DX) || !is_plain_run(turn, AT_SI, count, false) ||
        !is_plain_run(turn, AT_DI, count, !is_search))
        return 0;
    turn.memory = turn.core->memory;
    turn.is_quick = true;
    turn.core->alterations += !is_search;
    if (!is_search && turn.target == AT_DI && move_at_once(turn, count)) return count;
    uint32_t skipped = is_search && turn.width == 1 && turn.r->direction == 1 ? skip_forwards(turn, count) : 0;
    if (turn.width == 1) return skipped + take_turns(turn, 1, count - skipped, is_search);
    return turn.width == 2 ? take_turns(turn, 2, count, is_search) : take_turns(turn, 4, count, is_search);
}

void x86_repeat(X86Core *core, const X86Instruction *instruction) {
    Turn turn = slow_turn(core, instruction);
    bool is_search = instruction->operation == X86_CMP;
    uint32_t slow_turns = 0; // that are left before the next look for a plain run
    while (turn.r->low[CX]) {
        uint32_t done = slow_turns ? 0 : take_plain_run(turn, is_search);
        if (!done) {
            x86_execute_once(core, instruction);
            if (core->stop) return;
            slow_turns = slow_turns ? slow_turns - 1 : SEARCH_RUN + turn.r->low[CX] / 4;
            done = 1;
        }
        turn.r->low[CX] -= done;
        core->fuel -= (int32_t)(done * turn.width / BYTES_PER_FUEL) + 1;
        if (is_search && !search_goes_on(turn)) return;
    }
}
