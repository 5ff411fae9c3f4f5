// Entering and leaving a library of translated routines.
#include "native/runner.h"

#include "gate/gate.h"
#include "host/block.h"
#include "host/library.h"
#include "machine/frames.h"
#include "native/link.h"
#include "system/heap.h"
#include "system/system.h"

// The C stack that is allowed for each byte of Pascal's, whose smallest frame has four.
enum { C_STACK_PER_BYTE = 1024 };

struct Runner {
    Machine *machine;
    HostLibrary library;
    const NativeModule *module;
    const NativeRoutine **routines; // by number
    CacheMap globals;
    uint16_t *data_room;
    uint32_t deepest; // how far native code may lower SP before it must leave, to unwind the C stack
    LeftFrame *left;
    ARRAY(Extent) outer_extents;
};

static void map_globals(Runner *runner) {
    const Image *image = runner->machine->image;
    uint32_t base = image_segment_base(image, image->data_segment), size = frames_stack_base(image) - base;
    if (size > SEGMENT_SIZE) size = SEGMENT_SIZE;
    runner->data_room = alloc_zeroed(SEGMENT_SIZE * sizeof(uint16_t));
    uint32_t at = 0;
    for (const Extent *cached = runner->module->cached_globals; at < size; cached++) {
        uint32_t end = cached->size ? (uint32_t)cached->offset : size;
        for (; at < end; at++) runner->data_room[at] = (uint16_t)(end - at > UINT16_MAX ? UINT16_MAX : end - at);
        at += (uint32_t)cached->size;
    }
    runner->globals = (CacheMap){.start = base, .stack = base + size, .data_room = runner->data_room};
}

Runner *runner_new(Machine *machine, Code library, Buffer *problem) {
    if ((uintptr_t)machine->memory != NATIVE_BLOCK_ADDRESS) {
        buffer_puts(problem, "the address that native code needs for the machine's memory is taken");
        return NULL;
    }
    HostLibrary loaded;
    const NativeModule *module = host_library_load(&loaded, library.bytes, library.size, NATIVE_MODULE_SYMBOL, problem);
    if (!module) return NULL;
    Runner *runner = alloc_zeroed(sizeof *runner);
    *runner = (Runner){.machine = machine, .library = loaded, .module = module};
    runner->routines = alloc_zeroed(machine->image->routine_count * sizeof(NativeRoutine *));
    for (uint32_t i = 0; i < module->routine_count; i++)
        runner->routines[module->routines[i].routine] = &module->routines[i];
    runner->deepest = (uint32_t)(host_reserve_stack((size_t)SEGMENT_SIZE * C_STACK_PER_BYTE) / C_STACK_PER_BYTE);
    runner->left = alloc_resize(NULL, MAX_FRAMES * sizeof(LeftFrame));
    map_globals(runner);
    *module->link =
        (NativeLink){.machine = (uint8_t *)machine,
                     .cache = &machine->cache,
                     .data_room = runner->data_room,
                     .display = machine->display,
                     .closed_stubs = machine->closed_stubs,
                     .builtins = (int32_t(*const *)(void *))builtin_functions,
                     .enter_machine_code = (int32_t(*)(void *, const uint32_t *, uint32_t, uint32_t))gate_enter};
    gate_forget_cache(machine);
    return runner;
}

void runner_free(Runner *runner) {
    if (!runner) return;
    host_library_unload(runner->library);
    ARRAY_FREE(runner->outer_extents);
    free(runner->left);
    free(runner->data_room);
    free((void *)runner->routines);
    free(runner);
}

volatile uintptr_t *runner_floor(const Runner *runner) {
    return &runner->module->link->floor;
}

bool runner_is_whole(const Runner *runner) {
    return runner->module->is_whole;
}

bool runner_has_routine(const Runner *runner, uint32_t routine) {
    return runner->routines[routine] && runner->routines[routine]->is_translated;
}

static bool has_entry(const NativeRoutine *routine, uint32_t pc) {
    const uint32_t *head = routine->loop_heads;
    while (*head && *head != pc) head++;
    return *head == pc || pc == 0;
}

static void add_true_run(Runner *runner, uint32_t start, uint32_t end) {
    if (start < end) ARRAY_PUSH(runner->outer_extents, (Extent){(int32_t)start, (int32_t)(end - start)});
}

// Above the frame all is true, but for the variables that a nested routine shares with those that enclose it.
static void map_stack(Runner *runner, const Frame *frame, Exposure *outer) {
    Machine *machine = runner->machine;
    const Image *image = machine->image;
    const Routine *routine = &image->routines[frame->at.routine];
    uint32_t top =
        frame->bp +
        (frame->at.routine == image->main ? 0 : routine_linkage_bytes(routine) + routine_parameter_bytes(routine));
    runner->outer_extents.count = 0;
    for (; routine->parent != NO_ROUTINE; routine = &image->routines[routine->parent]) {
        uint32_t bp = machine_linear(machine, machine->display[routine->level - 1]);
        for (const Extent *shared = runner->routines[routine->parent]->shared; shared->size; shared++) {
            add_true_run(runner, top, bp + (uint32_t)shared->offset);
            top = bp + (uint32_t)(shared->offset + shared->size);
        }
    }
    ARRAY_PUSH(runner->outer_extents, (Extent){0});
    *outer = (Exposure){.extents = runner->outer_extents.items};
    runner->globals.has_planes = machine->cache.has_planes;
    machine->cache = runner->globals;
    machine->cache.top = top;
    machine->cache.exposed = outer;
}

// The outermost frame that left is the one that was entered. The others get their Frames and linkage now.
static void restore_frames(Runner *runner, const LeftFrame *end) {
    for (const LeftFrame *left = end; left-- != runner->left;) {
        if (left != end - 1) frames_push(runner->machine, left->routine, left->bp);
        frames_top(runner->machine)->at.pc = left->pc;
        frames_top(runner->machine)->allocated = left->allocated;
    }
}

bool runner_run(Runner *runner, int32_t polls, Pause *pause) {
    Machine *machine = runner->machine;
    const Frame *frame = frames_top(machine);
    const NativeRoutine *routine = runner->routines[frame->at.routine];
    if (!routine || !routine->enter || !has_entry(routine, frame->at.pc)) return false;

    NativeLink *link = runner->module->link;
    bool has_allocated = frame->at.pc && (machine->image->routines[frame->at.routine].flags & ROUTINE_ALLOCATES);
    link->allocated = has_allocated ? frame->allocated : 0;
    uint32_t floor =
        frames_stack_base(machine->image) + STACK_RESERVE + HEAP_NOTICE_STACK + runner->module->stack_margin;
    uint32_t need = routine->stack_need + link->allocated;
    if (frame->bp < floor + need || !runner->module->load_globals()) return false;
    link->floor = frame->bp - need - floor > runner->deepest ? frame->bp - need - runner->deepest : floor;
    link->screen = far_make(machine->cache.has_planes ? PLANES_END_SEGMENT : VIDEO_SEGMENT, 0);
    link->polls_left = polls;
    link->reason = LEFT_AT_GUARD;
    link->left = runner->left;

    Exposure outer;
    map_stack(runner, frame, &outer);
    bool left = routine->enter(frame->at.pc, frame->bp);
    machine->cache = (CacheMap){.has_planes = machine->cache.has_planes};
    runner->module->store_globals();
    restore_frames(runner, link->left);

    if (!left)
        *pause = (Pause){.reason = PAUSE_RETURN};
    else if (link->reason == LEFT_AT_POLL)
        *pause = (Pause){.reason = PAUSE_POLL};
    else if (link->reason == LEFT_AT_GUARD || link->reason == STEP_DECLINED)
        *pause = (Pause){.reason = PAUSE_GUARD};
    else
        *pause = (Pause){PAUSE_BUILTIN, (Step)link->reason};
    return true;
}
