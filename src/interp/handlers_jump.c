// Handlers that jump within a routine.
#include "interp/handlers.h"
#include "ops/set.h"

static __attribute__((noinline, cold)) PauseReason out_of_fuel(REGISTERS) {
    if (ip->poll != NO_POLL && (!ip->is_quiet || quiet_turn_polls(&vm->quiet_turns)))
        return interp_pause(vm, (Position){ip->position.routine, (uint32_t)ip->poll}, PAUSE_POLL);
    fuel = 0;
    vm->machine->unfuelled_jumps++;
    return RUN(ip->target);
}

static inline __attribute__((always_inline)) PauseReason take(REGISTERS) {
    if (UNLIKELY(--fuel < 0)) return out_of_fuel(HERE);
    return RUN(ip->target);
}

// clang-format off
#define DEFINE(place, type, right) \
    static PauseReason branch_##place##_##type##_##right(REGISTERS) { \
        return test_holds(PLACE_##place, DATA_##type, RIGHT_##right, HERE) ? take(HERE) : NEXT; \
    }
#define ENTRY(place, type, right) [PLACE_##place][DATA_##type][RIGHT_##right] = branch_##place##_##type##_##right,
EACH_SOURCE(EACH_WIDTH, EACH_RIGHT, DEFINE)
const Handler branch_handlers[PLACE_COUNT][INTEGER_TYPES][RIGHT_COUNT] = {EACH_SOURCE(EACH_WIDTH, EACH_RIGHT, ENTRY)};
#undef DEFINE
#undef ENTRY

// The operands are those of member_handlers. It jumps if membership equals `detail`.
#define DEFINE(place) \
    static PauseReason branch_member_##place(REGISTERS) { \
        int32_t member = source(PLACE_##place, DATA_U8, HERE); \
        return set_stored_has(cell(ip, bp, 2), ip->offset, ip->stride, member) == ip->detail ? take(HERE) : NEXT; \
    }
#define ENTRY(place) [PLACE_##place] = branch_member_##place,
EACH_DIRECT_SOURCE(APPLY, DEFINE)
const Handler branch_member_handlers[DIRECT_SOURCES] = {EACH_DIRECT_SOURCE(APPLY, ENTRY)};
#undef DEFINE
#undef ENTRY
// clang-format on

OP PauseReason for_step(DataType type, Right limit, REGISTERS) {
    uint8_t *counter = cell(ip, bp, 0);
    int32_t value = data_load_integer(type, counter);
    if (value == right_operand(limit, HERE)) return NEXT;
    data_store_integer(type, counter, int_add(value, ip->detail));
    return take(HERE);
}

// clang-format off
#define DEFINE(type) \
    static PauseReason for_##type##_to_constant(REGISTERS) { return for_step(DATA_##type, RIGHT_CONSTANT, HERE); } \
    static PauseReason for_##type##_to_cell(REGISTERS) { return for_step(DATA_##type, RIGHT_##type, HERE); }
#define ENTRY(type) [DATA_##type] = {for_##type##_to_constant, for_##type##_to_cell},
EACH_WIDTH(APPLY, DEFINE)
const Handler for_step_handlers[INTEGER_TYPES][2] = {EACH_WIDTH(APPLY, ENTRY)};
// clang-format on

static PauseReason jump(REGISTERS) {
    return take(HERE);
}

static PauseReason case_table(REGISTERS) {
    const Fused *const *table = ip->choice.table;
    uint32_t index = (uint32_t)int_sub(acc, ip->choice.first);
    return RUN(index < ip->choice.count ? table[index] : ip->target);
}

static PauseReason case_search(REGISTERS) {
    const FusedArm *arms = ip->choice.table;
    for (uint32_t low = 0, high = ip->choice.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (acc < arms[middle].low)
            high = middle;
        else if (acc > arms[middle].high)
            low = middle + 1;
        else
            return RUN(arms[middle].target);
    }
    return RUN(ip->target);
}

const Handler jump_handler = jump, case_table_handler = case_table, case_search_handler = case_search;
