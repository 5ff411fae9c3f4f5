// The heap, with TP7's addresses and its free list in the holes themselves: a pointer to the next, then the size.
//
// A program may change the list or damage it. So each link that is used is checked against the index, which is
// rebuilt from memory when they disagree. A list that does not rise to HeapPtr is error 204.
#include "machine/frames.h"
#include "pcode/effects.h"
#include "system/holes.h"
#include "system/slabs.h"
#include "system/state.h"

enum { HOLE_SIZE = 4 };                   // the offset of the size, which has the form of a pointer
enum { ANSWER_FAIL, ANSWER_NIL };         // of HeapError; anything else means try again
enum { AFTER_FAILURE = 1, AFTER_GROWTH }; // stages of GetMem

static inline uint32_t granule_of(Far pointer) {
    return far_segment(pointer) * 2 + far_offset(pointer) / GRANULE;
}
static inline Far pointer_to(uint32_t granule) {
    return far_make(granule / 2, granule % 2 * GRANULE);
}
static inline bool is_normalised(Far pointer) {
    return (far_offset(pointer) & ~(uint32_t)GRANULE) == 0;
}
static inline uint32_t granules_for(int32_t size) {
    return ((uint16_t)size + GRANULE - 1U) / GRANULE;
}

static inline uint8_t *hole_at(const Heap *heap, uint32_t hole) {
    return heap->memory + (size_t)hole * GRANULE;
}
static inline uint32_t size_of(const Heap *heap, uint32_t hole) {
    return granule_of(far_at(hole_at(heap, hole) + HOLE_SIZE));
}
static inline void make_hole(uint8_t *at, Far next, uint32_t size) {
    store_s32(at, (int32_t)next);
    store_s32(at + HOLE_SIZE, (int32_t)pointer_to(size));
}

// The link that follows a hole; after none, FreeList.
static inline uint8_t *link_after(const Heap *heap, uint32_t hole) {
    return hole ? hole_at(heap, hole) : heap->free_list;
}
static inline void set_link(Heap *heap, uint32_t hole, Far next) {
    store_s32(link_after(heap, hole), (int32_t)next);
    if (!hole) heap->known_free_list = next;
}
static inline void set_top(Heap *heap, uint32_t last_hole, Far top) {
    store_s32(heap->top, (int32_t)top);
    heap->known_top = top;
    set_link(heap, last_hole, top);
}
static inline bool is_known_link(const Heap *heap, Far link) {
    return link == heap->known_top || holes_have(heap->holes, granule_of(link));
}

static void reset_heap(Heap *heap, Far top) {
    holes_clear(heap->holes);
    heap->hole_granules = 0;
    set_top(heap, 0, top);
}

void heap_start(Machine *machine) {
    const Image *image = machine->image;
    Heap *heap = &machine->system->heap;
    *heap = (Heap){.memory = machine->memory,
                   .origin = machine_anchor(machine, ANCHOR_HEAP_ORG),
                   .top = machine_anchor(machine, ANCHOR_HEAP_PTR),
                   .end = machine_anchor(machine, ANCHOR_HEAP_END),
                   .free_list = machine_anchor(machine, ANCHOR_FREE_LIST),
                   .on_error = machine_anchor(machine, ANCHOR_HEAP_ERROR),
                   .default_on_error = image->anchors[ANCHOR_DEFAULT_HEAP_ERROR],
                   .holes = alloc_zeroed(sizeof(HoleIndex))};
    store_s32(heap->origin, (int32_t)far_make(image->heap_segment, 0));
    store_s32(heap->end, (int32_t)far_make(image->heap_end_segment, 0));
    store_s32(heap->on_error, (int32_t)heap->default_on_error);
    reset_heap(heap, far_at(heap->origin));
    if (image->is_protected) heap->slabs = slabs_new(image->heap_segment, image->heap_end_segment);
    heap->least_origin = image->is_protected ? UINT32_MAX : far_at(heap->origin);
}

void heap_stop(Heap *heap) {
    slabs_free(heap->slabs);
    free(heap->holes);
}

static __attribute__((noinline)) Step rebuild_index(Machine *machine) {
    Heap *heap = &machine->system->heap;
    Far top = far_at(heap->top), link = far_at(heap->free_list);
    holes_clear(heap->holes);
    heap->hole_granules = 0;
    heap->known_top = ~top;
    if (granule_of(top) > GRANULE_LIMIT)
        return machine_error(machine, ERROR_INVALID_POINTER, "HeapPtr is %04X:%04X, which is beyond the memory",
                             far_segment(top), far_offset(top));
    for (uint32_t previous = 0, hole; link != top; previous = hole, link = far_at(hole_at(heap, hole))) {
        hole = granule_of(link);
        if (!is_normalised(link) || hole <= previous || hole >= granule_of(top) ||
            hole < granule_of(far_at(heap->origin)))
            return machine_error(machine, ERROR_INVALID_POINTER,
                                 "the list of free blocks leads to %04X:%04X; was a block changed after it was freed, "
                                 "or freed twice?",
                                 far_segment(link), far_offset(link));
        if (!machine_owns(machine, link, GRANULE)) return STEP_DECLINED;
        holes_add(heap->holes, hole, size_of(heap, hole));
        heap->hole_granules += size_of(heap, hole);
    }
    heap->known_top = top;
    heap->known_free_list = far_at(heap->free_list);
    return STEP_DONE;
}

// Whether the index can be used as it is. It never can in protected mode.
static inline bool is_in_step(const Heap *heap) {
    return LIKELY(far_at(heap->origin) >= heap->least_origin && far_at(heap->top) == heap->known_top &&
                  far_at(heap->free_list) == heap->known_free_list);
}

static Step check_index(Machine *machine) {
    const Heap *heap = &machine->system->heap;
    // A heap that the program has moved into its variables may be among those that native code has cached.
    if (far_at(heap->origin) < heap->least_origin && machine->cache.top) return STEP_DECLINED;
    bool is_known = far_at(heap->top) == heap->known_top && far_at(heap->free_list) == heap->known_free_list;
    return is_known ? STEP_DONE : rebuild_index(machine);
}

// For a built-in that has met a link that the index does not know.
static __attribute__((noinline, cold)) Step retry(Machine *machine, BuiltinFunction builtin) {
    Step step = rebuild_index(machine);
    return step == STEP_DONE ? builtin(machine) : step;
}

// Each search that fails lowers the bounds of what it has looked through, so that the next passes over it.
static uint32_t first_fit(const Heap *heap, uint32_t size) {
    HoleIndex *index = heap->holes;
    for (uint64_t groups = index->groups; groups; groups &= groups - 1) {
        uint32_t group = lowest_bit(groups);
        if (index->group_bound[group] < size) continue;
        for (uint64_t words = index->words[group]; words; words &= words - 1) {
            uint32_t word = group * 64 + lowest_bit(words);
            if (index->word_bound[word] < size) continue;
            for (uint64_t starts = index->starts[word]; starts; starts &= starts - 1)
                if (size_of(heap, word * 64 + lowest_bit(starts)) >= size) return word * 64 + lowest_bit(starts);
            index->word_bound[word] = size - 1;
        }
        index->group_bound[group] = size - 1;
    }
    return 0;
}

static inline Step take_from_hole(Machine *machine, uint32_t previous, uint32_t hole, uint32_t size) {
    Heap *heap = &machine->system->heap;
    Far next = far_at(hole_at(heap, hole));
    uint32_t rest = size_of(heap, hole) - size;
    if (UNLIKELY(far_at(link_after(heap, previous)) != pointer_to(hole) || !is_known_link(heap, next) ||
                 granule_of(next) <= hole))
        return retry(machine, builtin_get_mem);
    if (UNLIKELY(rest && hole + size >= granule_of(next)))
        return machine_error(machine, ERROR_INVALID_POINTER, "free blocks overlap; was one freed twice?");
    if (rest) {
        make_hole(hole_at(heap, hole + size), next, rest);
        holes_add(heap->holes, hole + size, rest);
        next = pointer_to(hole + size);
    }
    holes_remove_if(heap->holes, true, hole);
    set_link(heap, previous, next);
    heap->hole_granules -= size;
    return done_with(machine, (int32_t)pointer_to(hole));
}

static inline uint32_t room_at_top(const Heap *heap) {
    uint32_t top = granule_of(far_at(heap->top)), end = granule_of(far_at(heap->end));
    if (end > GRANULE_LIMIT) end = GRANULE_LIMIT;
    return end > top ? end - top : 0;
}

static uint32_t free_bytes(const Heap *heap) {
    return heap->slabs ? slabs_free_bytes(heap->slabs) : (room_at_top(heap) + heap->hole_granules) * GRANULE;
}

void system_measure_heap(const Machine *machine, MemoryUsage *usage) {
    const Heap *heap = &machine->system->heap;
    uint32_t origin = granule_of(far_at(heap->origin));
    usage->peak_heap = heap->slabs ? heap->peak : heap->peak > origin ? (heap->peak - origin) * GRANULE : 0;
    usage->free_heap = free_bytes(heap);
}

static Step heap_overflow(Machine *machine) {
    const Heap *heap = &machine->system->heap;
    return machine_error(machine, ERROR_HEAP_OVERFLOW, "no room for a block of %u bytes; %u bytes are free in all%s",
                         (uint16_t)integer_argument(machine, 0), free_bytes(heap),
                         heap->slabs ? "" : " (--target dpmi gives a heap of 256 MB)");
}

static __attribute__((noinline)) Step out_of_room(Machine *machine) {
    const Heap *heap = &machine->system->heap;
    if (far_at(heap->on_error) == heap->default_on_error) return heap_overflow(machine);
    return machine_callback(machine, AFTER_FAILURE, far_at(heap->on_error), integer_argument(machine, 0), 2);
}

// Most programs that set HeapError have a function that only returns 1. Telling it of growth changes nothing, and
// would make native code leave for every block.
static __attribute__((noinline)) Step tell_of_growth(Machine *machine, Far block, Far on_error) {
    Heap *heap = &machine->system->heap;
    if (machine->cache.top && on_error != heap->judged_on_error) {
        const Routine *routine = frames_routine_at(machine, on_error);
        heap->judged_on_error = on_error;
        heap->on_error_is_deaf = routine && routine_is_callable_by_address(machine->image, routine) &&
                                 routine_parameter_bytes(routine) == sizeof(uint16_t) &&
                                 routine->frame_size <= HEAP_NOTICE_STACK / 2 && routine_has_no_effect(routine);
    }
    if (machine->cache.top && heap->on_error_is_deaf) return done_with(machine, (int32_t)block);
    machine->call.saved[0] = (int32_t)block;
    return machine_callback(machine, AFTER_GROWTH, on_error, 0, 2);
}

// `last` is the last hole.
OP Step take_from_top(Machine *machine, uint32_t last, uint32_t size) {
    Heap *heap = &machine->system->heap;
    Far block = heap->known_top, on_error = far_at(heap->on_error);
    if (UNLIKELY(size > room_at_top(heap))) return out_of_room(machine);
    if (UNLIKELY(last && far_at(hole_at(heap, last)) != block)) return retry(machine, builtin_get_mem);
    set_top(heap, last, pointer_to(granule_of(block) + size));
    if (granule_of(block) + size > heap->peak) heap->peak = granule_of(block) + size;
    return LIKELY(on_error == heap->default_on_error) ? done_with(machine, (int32_t)block)
                                                      : tell_of_growth(machine, block, on_error);
}

static __attribute__((noinline)) Step take_first_fit(Machine *machine, uint32_t size) {
    const Heap *heap = &machine->system->heap;
    uint32_t hole = granule_of(heap->known_free_list);
    if (size_of(heap, hole) >= size) return take_from_hole(machine, 0, hole, size);
    hole = first_fit(heap, size);
    uint32_t previous = holes_before(heap->holes, hole ? hole : granule_of(heap->known_top));
    return hole ? take_from_hole(machine, previous, hole, size) : take_from_top(machine, previous, size);
}

OP Step take(Machine *machine, uint32_t size) {
    const Heap *heap = &machine->system->heap;
    return heap->known_free_list == heap->known_top ? take_from_top(machine, 0, size) : take_first_fit(machine, size);
}

static Step take_from_slab(Machine *machine, uint32_t size) {
    Heap *heap = &machine->system->heap;
    const Image *image = machine->image;
    Far block = slabs_take(heap->slabs, size * GRANULE);
    uint32_t used = image_segment_base(image, image->heap_end_segment - image->heap_segment) - free_bytes(heap);
    if (used > heap->peak) heap->peak = used;
    return block ? done_with(machine, (int32_t)block) : out_of_room(machine);
}

static __attribute__((noinline)) Step take_with_care(Machine *machine, uint32_t size) {
    const BuiltinCall *call = &machine->call;
    if (call->stage == AFTER_GROWTH) return done_with(machine, call->saved[0]);
    if (call->stage && (uint8_t)call->answer == ANSWER_FAIL) return heap_overflow(machine);
    if ((call->stage && (uint8_t)call->answer == ANSWER_NIL) || size == 0) return done_with(machine, 0);
    if (machine->system->heap.slabs) return take_from_slab(machine, size);
    Step step = check_index(machine);
    return step == STEP_DONE ? take(machine, size) : step;
}

// The usual cases come first, here and in FreeMem, in functions so small that they save no registers.
Step builtin_get_mem(Machine *machine) {
    uint32_t size = granules_for(integer_argument(machine, 0));
    bool is_usual = !machine->call.stage && size && is_in_step(&machine->system->heap);
    return LIKELY(is_usual) ? take(machine, size) : take_with_care(machine, size);
}

static __attribute__((noinline, cold)) Step refuse_to_free(Machine *machine, Far block, const char *fault) {
    if (!block) return machine_error(machine, ERROR_INVALID_POINTER, "the pointer to be freed is nil");
    return machine_error(machine, ERROR_INVALID_POINTER, "the block at %04X:%04X %s", far_segment(block),
                         far_offset(block), fault);
}

// TP7 writes the size of the top block but no link, and programs do read a block that they have just freed.
OP Step lower_top(Heap *heap, uint32_t block, uint32_t size, uint32_t previous) {
    bool joins_previous = previous && previous + size_of(heap, previous) == block;
    store_s32(hole_at(heap, block) + HOLE_SIZE, (int32_t)pointer_to(size));
    if (joins_previous) {
        holes_remove_if(heap->holes, true, previous);
        heap->hole_granules -= block - previous;
        block = previous;
        previous = holes_before(heap->holes, block);
    }
    set_top(heap, previous, pointer_to(block));
    return STEP_DONE;
}

// `a` if `is_a`, and otherwise `b`. Whether a block's neighbours are free is hard to predict, so it has no branch.
static inline uint32_t choose(bool is_a, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & -(uint32_t)is_a);
}

// Like TP7, this notices a block that is freed twice only if a hole starts there (memory/heap-freed-blocks).
static __attribute__((noinline)) Step free_among_holes(Machine *machine, Far block, uint32_t size) {
    Heap *heap = &machine->system->heap;
    uint32_t hole = granule_of(block), previous = holes_before(heap->holes, hole);
    Far next = far_at(link_after(heap, previous));
    uint32_t above = granule_of(next);
    if (UNLIKELY(!is_known_link(heap, next) || above < hole)) return retry(machine, builtin_free_mem);
    if (UNLIKELY(above == hole)) return refuse_to_free(machine, block, "is free already");
    bool joins_next = above == hole + size;
    if (UNLIKELY(joins_next & (next == heap->known_top))) return lower_top(heap, hole, size, previous);

    Far beyond = choose(joins_next, far_at(hole_at(heap, above)), next);
    if (UNLIKELY(!is_known_link(heap, beyond) || (joins_next & (beyond <= next))))
        return retry(machine, builtin_free_mem);
    uint32_t merged = size + choose(joins_next, size_of(heap, above), 0);
    bool joins_previous = (previous != 0) & (previous + size_of(heap, previous) == hole);
    uint32_t start = choose(joins_previous, previous, hole);
    holes_remove_if(heap->holes, joins_next, above);
    set_link(heap, previous, block);
    make_hole(hole_at(heap, hole), beyond, merged);
    make_hole(hole_at(heap, start), beyond, merged + hole - start);
    holes_add(heap->holes, start, merged + hole - start);
    heap->hole_granules += size;
    return STEP_DONE;
}

OP Step give_back(Machine *machine, Far block, uint32_t size) {
    Heap *heap = &machine->system->heap;
    if (UNLIKELY(!block || !is_normalised(block) || block < far_at(heap->origin)))
        return refuse_to_free(machine, block, "is not from the heap");
    uint32_t hole = granule_of(block), top = granule_of(heap->known_top);
    if (UNLIKELY(hole >= top))
        return refuse_to_free(machine, block, "is above HeapPtr: it is free already, or not from the heap");
    bool is_last_of_all = heap->known_free_list == heap->known_top && hole + size == top;
    return is_last_of_all ? lower_top(heap, hole, size, 0) : free_among_holes(machine, block, size);
}

static __attribute__((noinline)) Step give_back_with_care(Machine *machine, Far block, uint32_t size) {
    struct Slabs *slabs = machine->system->heap.slabs;
    if (size == 0 || (slabs && slabs_give_back(slabs, block))) return STEP_DONE;
    if (slabs) return refuse_to_free(machine, block, "is free already, or not from the heap");
    Step step = check_index(machine);
    return step == STEP_DONE ? give_back(machine, block, size) : step;
}

Step builtin_free_mem(Machine *machine) {
    Far block = far_argument(machine, 0);
    uint32_t size = granules_for(integer_argument(machine, 1));
    bool is_usual = size && is_in_step(&machine->system->heap);
    return LIKELY(is_usual) ? give_back(machine, block, size) : give_back_with_care(machine, block, size);
}

Step builtin_mem_avail(Machine *machine) {
    const Heap *heap = &machine->system->heap;
    Step step = heap->slabs ? STEP_DONE : check_index(machine);
    if (step != STEP_DONE) return step;
    return done_with(machine, (int32_t)free_bytes(heap));
}

Step builtin_max_avail(Machine *machine) {
    Heap *heap = &machine->system->heap;
    if (heap->slabs) return done_with(machine, (int32_t)slabs_largest_free(heap->slabs));
    Step step = check_index(machine);
    if (step != STEP_DONE) return step;
    uint32_t largest = room_at_top(heap);
    for (uint32_t hole; (hole = first_fit(heap, largest + 1));) largest = size_of(heap, hole);
    return done_with(machine, (int32_t)(largest * GRANULE));
}

Step builtin_release(Machine *machine) {
    Heap *heap = &machine->system->heap;
    reset_heap(heap, far_argument(machine, 0));
    if (granule_of(heap->known_top) > GRANULE_LIMIT) heap->known_top = 0; // for rebuild_index to refuse
    return STEP_DONE;
}
