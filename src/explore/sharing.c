// Which steps other processes could notice. The others commute with everything, so no order of them need be tried.
//
// The search begins by trusting that no step is noticeable, and records who touches each byte. When two processes turn
// out to conflict there, the steps that touch it become noticeable and the search starts again. A search that finds no
// new conflict has missed nothing: a run up to its first unknown conflict is equivalent to one that was tried.
#include "explore/state.h"

enum { SEVERAL = UINT16_MAX };
enum { MARK_NOTICEABLE = 1, MARK_CRITICAL = 2, MARK_LINE_KNOWN = 4 };

void sharing_start(Explorer *explorer) {
    const Image *image = explorer->machine->image;
    explorer->sharing.cells = alloc_zeroed((block_size(REAL_MODE_SHIFT) + SEGMENT_SIZE) * sizeof(Cell));
    explorer->sharing.marks = alloc_zeroed(image->routine_count * sizeof(uint8_t *));
    ARRAY_EACH (lines, explorer->options->critical)
        ARRAY_PUSH(explorer->sharing.critical, sources_find_range(image, *lines));
}

void sharing_stop(Explorer *explorer) {
    for (uint32_t i = 0; i < explorer->machine->image->routine_count; i++) free(explorer->sharing.marks[i]);
    free(explorer->sharing.marks);
    free(explorer->sharing.cells);
    ARRAY_FREE(explorer->sharing.critical);
}

// A signal only ever lets more happen, so it conflicts with no wait and no other signal.
static uint8_t conflicts_of(Touch touch) {
    if (touch == TOUCH_READ) return TOUCH_WRITE | TOUCH_WAIT | TOUCH_SIGNAL;
    return touch == TOUCH_SIGNAL ? TOUCH_READ | TOUCH_WRITE : UINT8_MAX;
}

static bool is_contended(Cell cell) {
    return cell.user == SEVERAL && !cell.lock && cell.touches != TOUCH_READ;
}

static void touch_bytes(Sharing *sharing, Cell *cell, uint32_t size, Cell use) {
    for (; size; size--, cell++) {
        Cell was = cell->user ? *cell : use;
        *cell = (Cell){was.lock == use.lock ? use.lock : 0, was.user == use.user ? use.user : SEVERAL,
                       was.touches | use.touches, cell->is_no_lock};
        if (!is_contended(*cell)) continue;
        sharing->is_noticeable |= (cell->touches & conflicts_of(use.touches)) != 0;
        sharing->is_stale |= !is_contended(was) || was.touches != cell->touches;
    }
}

void sharing_touch(Explorer *explorer, const Process *process, Far address, uint32_t size, Touch touch) {
    uint32_t linear = machine_linear(explorer->machine, address);
    if (touch != TOUCH_READ) snapshot_note_store(explorer, linear, size);
    if (!explorer->sharing.is_concurrent) return;
    Far monitor = process_newest_monitor(process);
    Cell use = {monitor ? machine_linear(explorer->machine, monitor) : process->locks[0], (uint16_t)(process->slot + 1),
                (uint8_t)touch, false};
    touch_bytes(&explorer->sharing, &explorer->sharing.cells[linear], size, use);
}

static bool release_lock(Process *process, uint32_t linear) {
    uint32_t *end = process->locks + MOST_LOCKS, *held = process->locks;
    while (held < end && *held != linear) held++;
    if (held == end) return false;
    memmove(held, held + 1, (size_t)(end - held - 1) * sizeof *held);
    end[-1] = 0;
    return true;
}

// A semaphore is trusted to be a lock, as a monitor is, until it is used otherwise.
void sharing_track_lock(Explorer *explorer, Process *process, Far semaphore, Touch touch) {
    uint32_t linear = machine_linear(explorer->machine, semaphore);
    Cell *cell = &explorer->sharing.cells[linear];
    bool was_held = touch == TOUCH_SIGNAL && release_lock(process, linear);
    if (was_held || !explorer->sharing.is_concurrent || cell->is_no_lock) return;
    bool takes_lock =
        touch == TOUCH_WAIT && load_s16(explorer->machine->memory + linear) == 1 && !(cell->touches & TOUCH_WRITE);
    if (takes_lock && !process->locks[MOST_LOCKS - 1]) {
        memmove(process->locks + 1, process->locks, (MOST_LOCKS - 1) * sizeof *process->locks);
        process->locks[0] = linear;
    } else {
        cell->is_no_lock = explorer->sharing.is_stale = true;
    }
}

static void note_access(Explorer *explorer, MemoryAccess access) {
    if (UNLIKELY(explorer->narrator)) story_note_access(explorer, access);
    sharing_touch(explorer, explorer->scheduler->running, access.address, access.size,
                  access.is_store ? TOUCH_WRITE : TOUCH_READ);
}

void sharing_on_access(void *context, const Stepped *stepped, MemoryAccess access) {
    if (stepped->is_shared) note_access(context, access);
}

void sharing_on_hand_over(void *context, HandOver hand_over) {
    if (hand_over.is_variable) note_access(context, (MemoryAccess){hand_over.source, hand_over.size, false});
}

// The main program is not alone just because its company happens to have ended: in another order, it has not.
static bool is_concurrent(const Explorer *explorer, const Process *process) {
    return !explorer->options->is_unreduced && (process->slot || explorer->scheduler->has_started);
}

static uint8_t *mark_of(Explorer *explorer, uint32_t routine, const Stepped *stepped) {
    uint8_t **marks = &explorer->sharing.marks[routine];
    if (!*marks) *marks = alloc_zeroed(explorer->machine->image->routines[routine].code.size);
    uint8_t *mark = &(*marks)[stepped->instruction.pc];
    if (LIKELY(*mark & MARK_LINE_KNOWN)) return mark;
    *mark |= MARK_LINE_KNOWN;
    ARRAY_EACH (lines, explorer->sharing.critical)
        if (stepped->is_boundary &&
            sources_range_has(explorer->machine->image, *lines, (Position){routine, stepped->instruction.pc}))
            *mark |= MARK_CRITICAL | MARK_NOTICEABLE;
    return mark;
}

static uint8_t next_mark(Explorer *explorer, const Process *process) {
    return *mark_of(explorer, process->frames[process->depth - 1].at.routine, explorer_upcoming(explorer, process));
}

void sharing_begin_step(Explorer *explorer, const Process *process) {
    explorer->sharing.is_concurrent = is_concurrent(explorer, process);
    explorer->sharing.is_noticeable = false;
}

void sharing_end_step(Explorer *explorer, uint32_t routine, const Stepped *first) {
    Sharing *sharing = &explorer->sharing;
    if (!sharing->is_concurrent || !sharing->is_noticeable) return;
    uint8_t *mark = mark_of(explorer, routine, first);
    sharing->is_stale |= !(*mark & MARK_NOTICEABLE);
    *mark |= MARK_NOTICEABLE;
}

bool sharing_is_noticeable(Explorer *explorer, const Process *process) {
    if (explorer->options->is_unreduced) return explorer->scheduler->live > 1;
    return is_concurrent(explorer, process) && (process->is_ending || next_mark(explorer, process) & MARK_NOTICEABLE);
}

bool sharing_is_critical(Explorer *explorer, const Process *process) {
    return process_can_run(process) && next_mark(explorer, process) & MARK_CRITICAL;
}

// To join the queue of a semaphore or a monitor is no different from coming later, so the reduced search lets a process
// stand before the wait instead. Only setting the semaphore could tell.
bool sharing_is_enabled(Explorer *explorer, const Process *process) {
    if (!process_can_run(process)) return false;
    if (process->values.count != 1 || !is_concurrent(explorer, process)) return true;
    Builtin builtin = stepped_builtin(explorer_upcoming(explorer, process));
    if (builtin != BUILTIN_SEMAPHORE_WAIT && builtin != BUILTIN_MONITOR_ENTER) return true;
    Far object = (Far)process->values.items[0].i;
    uint32_t linear = machine_linear(explorer->machine, object);
    int32_t value = load_s16(explorer->machine->memory + linear);
    bool would_wait = builtin == BUILTIN_SEMAPHORE_WAIT ? !value : value && !process_is_in_monitor(process, object);
    if (!would_wait) return true;
    Cell *cell = &explorer->sharing.cells[linear];
    touch_bytes(&explorer->sharing, cell, SEMAPHORE_BYTES, (Cell){0, (uint16_t)(process->slot + 1), TOUCH_WAIT, false});
    return cell->touches & TOUCH_WRITE;
}
