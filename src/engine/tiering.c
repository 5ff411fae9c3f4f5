// The policy of --engine auto.
#include "engine/tiering.h"

#include "base/bounds.h"
#include "host/processor.h"
#include "machine/frames.h"

enum {
    LOOK_AFTER = 1000,     // microseconds: a shorter run never touches the cache
    BUILD_AFTER = 20000,   // microseconds; each further build waits twice as long
    LONGEST_SAMPLE = 2000, // microseconds: a longer gap was spent in native code
    MOST_VAIN_BUILDS = 3,  // after these, runs wait longer and longer before they start another
    MOST_DOUBLINGS = 8,    // of that wait
    SAMPLED_FRAMES = 64,
    SMALL_PROGRAM = 4 << 10, // bytes of P-code: up to here, all of it is translated
    CALLEE_BUDGET = 8 << 10  // bytes of P-code that is not hot, but is called from code that is
};

static const char hot_list_kind[] = "hot";

// Leaving native code for a call costs far more than the call, so callees come too, nearest first.
static void add_callees(const Image *image, bool *chosen) {
    ARRAY(uint32_t) queue = {0};
    for (uint32_t i = 0; i < image->routine_count; i++)
        if (chosen[i]) ARRAY_PUSH(queue, i);
    uint32_t budget = CALLEE_BUDGET;
    for (uint32_t next = 0; next < queue.count; next++) {
        Code code = image->routines[queue.items[next]].code;
        Instruction call;
        for (uint32_t pc = 0; pcode_decode(code, pc, &call); pc = call.next) {
            uint32_t callee = (uint32_t)call.operands[0];
            if (call.op != OP_CALL || chosen[callee] || image->routines[callee].code.size > budget) continue;
            budget -= image->routines[callee].code.size;
            chosen[callee] = true;
            ARRAY_PUSH(queue, callee);
        }
    }
    ARRAY_FREE(queue);
}

// A byte for each routine, and then the count of vain builds. If the run ends before its build, the next one starts
// that at once.
static void save_hot_list(const Tiering *tiering, const Image *image) {
    Buffer list = {0};
    buffer_append(&list, tiering->resumed_list.size ? tiering->resumed_list.bytes : (const void *)tiering->hot,
                  image->routine_count);
    buffer_byte(&list, tiering->vain_builds);
    host_cache_write(tiering->key, hot_list_kind, list.bytes, list.size);
    buffer_free(&list);
}

static void start_build(Tiering *tiering, const Image *image, const Runner *runner) {
    bool *chosen = alloc_zeroed(image->routine_count);
    memcpy(chosen, tiering->hot, image->routine_count);
    add_callees(image, chosen);
    for (uint32_t i = 0; runner && i < image->routine_count; i++) chosen[i] |= runner_has_routine(runner, i);

    save_hot_list(tiering, image);
    Buffer ignored = {0};
    TranslateOptions options = {.chosen = native_code_size(image, NULL) <= SMALL_PROGRAM ? NULL : chosen};
    LibraryTarget target = tiering->resumed_list.size ? FOR_SHORT_RUNS : FOR_THIS_PROCESSOR;
    tiering->is_over = !library_start_build(&tiering->build, image, options, target, &ignored);
    tiering->builds++;
    tiering->waited = 0;
    buffer_free(&ignored);
    free(chosen);
}

static void resume_build(Tiering *tiering, const Image *image, const Runner *runner) {
    Buffer *saved = &tiering->resumed_list;
    bool lacks_some = false;
    if (host_cache_read(tiering->key, hot_list_kind, saved) && saved->size == image->routine_count + 1)
        for (uint32_t i = 0; i < image->routine_count; i++) {
            tiering->hot[i] = saved->bytes[i];
            lacks_some |= tiering->hot[i] && !(runner && runner_has_routine(runner, i));
        }
    if (lacks_some) tiering->vain_builds = saved->bytes[image->routine_count];
    if (lacks_some && tiering->vain_builds < MOST_VAIN_BUILDS) {
        start_build(tiering, image, runner);
        return;
    }
    saved->size = 0;
    if (lacks_some) tiering->builds = (uint32_t)least(tiering->vain_builds - MOST_VAIN_BUILDS + 1, MOST_DOUBLINGS);
}

static void look_in_cache(Tiering *tiering, Machine *machine, Runner **runner) {
    const Image *image = machine->image;
    tiering->has_looked = true;
    tiering->key = library_key(image, false);
    tiering->hot = alloc_zeroed(image->routine_count);
    *runner = library_from_cache(machine, tiering->key);
    tiering->is_over = *runner && runner_is_whole(*runner);
    if (!tiering->is_over) resume_build(tiering, image, *runner);
}

// Without a C compiler that works, the run just stays interpreted.
static void finish_build(Tiering *tiering, Machine *machine, Runner **runner) {
    Buffer ignored = {0};
    Runner *better = library_from_build(machine, tiering->key, &tiering->build, &ignored);
    buffer_free(&ignored);
    tiering->is_over = !better || runner_is_whole(better);
    tiering->waited = 0;
    tiering->vain_builds = 0;
    tiering->resumed_list.size = 0;
    if (!better) return;
    runner_free(*runner);
    *runner = better;
}

// The running routine is hot, and so is each caller that may be calling it from a loop.
static bool note_hot(Tiering *tiering, const Machine *machine, const Runner *runner) {
    bool lacks_some = false;
    for (uint32_t up = 0; up < machine->depth && up < SAMPLED_FRAMES; up++) {
        uint32_t routine = machine->frames[machine->depth - 1 - up].at.routine;
        tiering->hot[routine] = true;
        lacks_some |= !(runner && runner_has_routine(runner, routine));
    }
    return lacks_some;
}

void tiering_sample(Tiering *tiering, Machine *machine, Runner **runner) {
    if (tiering->is_over) return;
    uint64_t now = host_processor_microseconds(), spent = now - (tiering->last_time ? tiering->last_time : now);
    tiering->last_time = now;
    if (!tiering->has_looked) {
        tiering->waited += spent;
        if (tiering->waited >= LOOK_AFTER) look_in_cache(tiering, machine, runner);
        return;
    }
    if (note_hot(tiering, machine, *runner))
        tiering->waited += *runner && spent > LONGEST_SAMPLE ? LONGEST_SAMPLE : spent;
    if (tiering->build.worker) {
        if (host_build_is_done(&tiering->build)) finish_build(tiering, machine, runner);
    } else if (tiering->waited >> tiering->builds >= BUILD_AFTER) {
        start_build(tiering, machine->image, *runner);
    }
}

// A resumed build keeps its list, so that its finished parts still fit. Any other gives way to the whole run's list.
void tiering_stop(Tiering *tiering, const Image *image) {
    if (tiering->build.worker) {
        bool has_kept_parts = tiering->resumed_list.size && *tiering->build.finished;
        tiering->vain_builds = has_kept_parts ? 0 : (uint8_t)least(tiering->vain_builds + 1, UINT8_MAX);
        host_build_cancel(&tiering->build);
        save_hot_list(tiering, image);
    }
    buffer_free(&tiering->resumed_list);
    free(tiering->hot);
}
