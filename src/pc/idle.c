// Noticing that a program only waits: for a key, the tick count, a port or an interrupt.
//
// Now and then the program is followed from poll to poll. If it keeps coming back to one place with the same bytes in
// memory, only the outside world can move it on, so sleeping changes nothing that it computes.
#include "machine/frames.h"
#include "pc/state.h"

enum {
    MOST_POLLS = 200,
    WARY_FUEL = 2000, // for a program that has idled lately
    LONGEST_PROBE = 200 * MICROSECOND,
    LEAST_PATIENCE = 100 * MICROSECOND,
    MOST_PATIENCE = 50 * MILLISECOND,
    QUICK_REPEATS = 2, // that compare only the globals and the stack
    REPEATS = 6,
    YIELDS_IN_A_FRAME = 16
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Region;

// The heap and the screen come last, because they are large.
static size_t find_regions(const Pc *pc, Region regions[4]) {
    const Machine *machine = pc->machine;
    const Image *image = machine->image;
    const Frame *frame = frames_top(machine);
    uint32_t low = frame->bp - (frame->at.pc ? image->routines[frame->at.routine].frame_size : 0);
    const uint8_t *heap = machine_segment(machine, image->heap_segment);
    const uint8_t *top = machine_at(machine, (Far)load_s32(machine_anchor(machine, ANCHOR_HEAP_PTR)));
    regions[0] = (Region){machine_segment(machine, image->data_segment), image->data_size};
    regions[1] = (Region){machine->memory + low, frames_stack_base(image) + image->stack_size - low};
    regions[2] = (Region){video_memory(pc), VIDEO_SIZE / 4};
    regions[3] = (Region){heap, top > heap ? (size_t)least(top - heap, 1 << 20) : 0};
    return pc->idleness.repeats < QUICK_REPEATS ? 2 : 4;
}

static void take_snapshot(Pc *pc) {
    Region regions[4];
    pc->idleness.snapshot.size = 0;
    pc->idleness.key_polls = pc->typist.polls;
    for (size_t i = 0, count = find_regions(pc, regions); i < count; i++)
        buffer_append(&pc->idleness.snapshot, regions[i].bytes, regions[i].size);
}

// A loop that does nothing but count while it asks for a key is waiting too.
static bool is_unchanged(Pc *pc) {
    const Buffer *snapshot = &pc->idleness.snapshot;
    bool may_count = pc->typist.polls != pc->idleness.key_polls;
    Region regions[4];
    for (size_t i = 0, at = 0, count = find_regions(pc, regions); i < count; at += regions[i++].size) {
        const uint8_t *now = regions[i].bytes, *then = snapshot->bytes + at;
        if (at + regions[i].size > snapshot->size) return false;
        if (memcmp(now, then, regions[i].size) == 0) continue;
        if (!may_count || i >= 2) return false;
        may_count = false;
        pc->idleness.counts = true;
        size_t after = 0;
        while (now[after] == then[after]) after++;
        after += 2;
        if (after < regions[i].size && memcmp(now + after, then + after, regions[i].size - after) != 0) return false;
    }
    return true;
}

static int32_t fuel_between_probes(const Idleness *idleness) {
    return idleness->patience && idleness->patience < MILLISECOND ? WARY_FUEL : INT32_MAX;
}

uint32_t pc_key_polls(const Machine *machine) {
    return machine->pc->typist.polls;
}

void pc_doze(Machine *machine, uint32_t key_polls) {
    Pc *pc = machine->pc;
    int64_t now = clock_now(pc);
    // A program may also watch the BIOS's buffer itself, and never ask.
    if (pc->check_break) typist_listen(pc);
    bool asks_for_keys =
        pc->typist.polls != key_polls || (pc->options.keys && pc->typist.next_event < pc->typist.script.count &&
                                          now > pc->typist.last_typed + 2LL * SECOND);
    if (!(asks_for_keys && typist_offer(pc))) devices_sleep(pc, now - now % FRAME + FRAME);
}

// Some programs yield in the middle of their work too. So this sleeps only if they ask for keys and write nothing.
Step pc_yield(Machine *machine) {
    Pc *pc = machine->pc;
    Yields last = pc->yields;
    pc->yields = (Yields){.key_polls = pc->typist.polls, .cursor = (uint16_t)load_u16(pc->bios + BIOS_CURSORS)};
    if (pc->yields.key_polls == last.key_polls || pc->yields.cursor != last.cursor) return STEP_DONE;
    pc->yields.count = (last.count + 1) % YIELDS_IN_A_FRAME;
    if (!pc->yields.count) pc_doze(machine, last.key_polls);
    return STEP_DONE;
}

// A loop that counts is let run for a while in each frame, which is still faster than a PC of the time.
static int32_t end_probe(Pc *pc, bool is_idle) {
    Idleness *idleness = &pc->idleness;
    idleness->polls_left = 0;
    if (is_idle)
        idleness->patience = idleness->counts ? LEAST_PATIENCE : 0;
    else
        idleness->patience = least(idleness->patience * 2 + LEAST_PATIENCE, MOST_PATIENCE);
    if (is_idle) pc_doze(pc->machine, idleness->key_polls);
    idleness->next_probe = clock_now(pc) + idleness->patience;
    return idleness->patience ? fuel_between_probes(idleness) : 0;
}

int32_t pc_watch_for_idling(Machine *machine, uint64_t (*activity)(const Machine *machine)) {
    Pc *pc = machine->pc;
    Idleness *idleness = &pc->idleness;
    Position at = frames_top(machine)->at;
    int64_t now = clock_now(pc);
    if (idleness->polls_left == 0) {
        if (now < idleness->next_probe) return fuel_between_probes(idleness);
        *idleness = (Idleness){.next_probe = now + LONGEST_PROBE,
                               .patience = idleness->patience,
                               .polls_left = MOST_POLLS,
                               .at = at,
                               .depth = machine->depth,
                               .activity = activity(machine),
                               .snapshot = idleness->snapshot};
        take_snapshot(pc);
        return 0;
    }
    if (at.routine != idleness->at.routine || at.pc != idleness->at.pc || machine->depth != idleness->depth)
        return --idleness->polls_left && (idleness->repeats || now < idleness->next_probe) ? 0 : end_probe(pc, false);
    if (!is_unchanged(pc) || activity(machine) != idleness->activity) return end_probe(pc, false);
    if (++idleness->repeats == REPEATS) return end_probe(pc, true);
    if (idleness->repeats <= QUICK_REPEATS) take_snapshot(pc);
    return 0;
}
