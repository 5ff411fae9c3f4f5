// Finds the private bytes of a frame that will be set before they are next read. States that differ only there are one.
#include "explore/state.h"

enum { MOST_TRACKED = 64 };

// A set of the tracked bytes has a bit for each.
typedef struct Liveness {
    int32_t offsets[MOST_TRACKED]; // from BP
    uint32_t count;
    const Stepped *first;
    uint64_t live[]; // before each instruction
} Liveness;

static bool is_local_access(const Stepped *stepped) {
    return stepped->instruction.op == OP_LOAD_LOCAL || stepped->instruction.op == OP_STORE_LOCAL;
}

static uint64_t bytes_of(const Liveness *liveness, const Stepped *stepped) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; is_local_access(stepped) && i < liveness->count; i++)
        if ((uint32_t)(liveness->offsets[i] - stepped->instruction.operands[0]) <
            data_types[stepped->instruction.type].size)
            bytes |= (uint64_t)1 << i;
    return bytes;
}

static void track(Liveness *liveness, const Stepped *stepped) {
    uint32_t size = data_types[stepped->instruction.type].size;
    if (!is_local_access(stepped) || stepped->is_shared || bytes_of(liveness, stepped)) return;
    for (uint32_t i = 0; i < size && liveness->count < MOST_TRACKED; i++)
        liveness->offsets[liveness->count++] = stepped->instruction.operands[0] + (int32_t)i;
}

static uint64_t live_after(const Liveness *liveness, const SteppedRoutine *routine, const Stepped *stepped) {
    uint64_t live = stepped->target ? liveness->live[stepped->target - liveness->first] : 0;
    if (!pcode_transfers_control(stepped->instruction.op)) live |= liveness->live[stepped + 1 - liveness->first];
    for (int32_t i = 0; stepped->arms && i < stepped->instruction.operands[1]; i++)
        live |= liveness->live[routine->at[stepped->arms[i].target] - liveness->first];
    return live;
}

static Liveness *analyse(const SteppedRoutine *routine, uint32_t code_size) {
    const Stepped *first = routine->at[0], *last = first;
    while (last->instruction.next < code_size) last++;
    Liveness *liveness = alloc_zeroed(sizeof *liveness + (size_t)(last - first + 2) * sizeof(uint64_t));
    liveness->first = first;
    for (const Stepped *stepped = first; stepped <= last; stepped++) track(liveness, stepped);
    for (bool has_changed = liveness->count; has_changed;) {
        has_changed = false;
        for (const Stepped *stepped = last + 1; stepped-- > first;) {
            uint64_t live = live_after(liveness, routine, stepped), bytes = bytes_of(liveness, stepped);
            live = stepped->instruction.op == OP_LOAD_LOCAL ? live | bytes : live & ~bytes;
            has_changed |= live != liveness->live[stepped - first];
            liveness->live[stepped - first] = live;
        }
    }
    return liveness;
}

void liveness_clear_dead(Explorer *explorer, Position at, uint8_t *frame) {
    const Image *image = explorer->machine->image;
    const SteppedRoutine *routine = &explorer->stepper->routines[at.routine];
    if (!at.pc) return; // it has no locals yet
    if (!explorer->liveness) explorer->liveness = alloc_zeroed(image->routine_count * sizeof(Liveness *));
    Liveness **liveness = &explorer->liveness[at.routine];
    if (!*liveness) *liveness = analyse(routine, image->routines[at.routine].code.size);
    uint64_t live = (*liveness)->live[routine->at[at.pc] - (*liveness)->first];
    for (uint32_t i = 0; i < (*liveness)->count; i++)
        if (!(live >> i & 1)) frame[(*liveness)->offsets[i]] = 0;
}

void liveness_free(Explorer *explorer) {
    for (uint32_t i = 0; explorer->liveness && i < explorer->machine->image->routine_count; i++)
        free(explorer->liveness[i]);
    free(explorer->liveness);
}
