// What the program writes. The stepper tells of P-code's stores; the rest are found by comparing the block with a copy.
#include "base/bounds.h"
#include "dos/boot.h"
#include "host/block.h"
#include "machine/frames.h"
#include "system/file_record.h"
#include "trace/state.h"

enum {
    STRIDE = 256,    // of the quick search for a difference
    LONGEST_GAP = 5, // of equal bytes within one write, so that a variable is not split
    BIOS_SEGMENT = 0x40,
    MONOCHROME_SEGMENT = 0xB000,
    COLOUR_SEGMENT = 0xB800,
    TEXT_PAGES_SIZE = 0x8000,
    MOST_HOLES = 1 << 17 // a damaged list may have no end
};

// Traces are handed round, and the environment is the user's own, secrets and all. The mirror starts with it, so that
// it never counts as a change.
void memory_start(Recorder *recorder) {
    const Machine *machine = recorder->machine;
    recorder->mirror = host_block_new(block_size(machine->shift));
    size_t start = machine_linear(machine, far_make(ENVIRONMENT_SEGMENT, 0));
    memcpy(recorder->mirror + start, machine->memory + start,
           machine_linear(machine, far_make(PREFIX_SEGMENT - 1, 0)) - start);
}

void memory_stop(Recorder *recorder) {
    host_block_free(recorder->mirror, block_size(recorder->machine->shift));
}

static void note(Recorder *recorder, uint32_t linear, uint32_t size) {
    const uint8_t *bytes = recorder->machine->memory + linear;
    memcpy(recorder->mirror + linear, bytes, size);
    PUT_EVENT(&recorder->events, TRACE_WRITE, field_number(linear), field_bytes(bytes, size));
}

void memory_compare(Recorder *recorder, uint32_t linear, uint32_t size) {
    const uint8_t *now = recorder->machine->memory, *was = recorder->mirror;
    uint32_t end = (uint32_t)least((int64_t)linear + size, (int64_t)block_size(recorder->machine->shift));
    if (!recorder->is_recording || memcmp(now + linear, was + linear, end - linear) == 0) return;
    for (uint32_t at = linear; at < end;) {
        uint32_t stop = (uint32_t)least(at + STRIDE, end);
        if (memcmp(now + at, was + at, stop - at) == 0) {
            at = stop;
            continue;
        }
        while (now[at] == was[at]) at++;
        uint32_t start = at, last = at;
        for (; at < end && at <= last + LONGEST_GAP; at++)
            if (now[at] != was[at]) last = at;
        note(recorder, start, last + 1 - start);
    }
}

static void compare_at(Recorder *recorder, Far pointer, uint32_t size) {
    memory_compare(recorder, machine_linear(recorder->machine, pointer), size);
}

// A pointer that is stored again is news once its address has been given out anew: it no longer dangles.
static void note_unchanged_pointers(Recorder *recorder, uint32_t linear, uint32_t size) {
    const uint8_t *now = recorder->machine->memory;
    for (uint32_t at = linear; recorder->has_freed && at + sizeof(Far) <= linear + size; at++)
        if (far_at(now + at) == far_at(recorder->mirror + at) && blocks_start_at(recorder, far_at(now + at)))
            note(recorder, at, sizeof(Far));
}

void memory_note_store(Recorder *recorder, Far address, uint32_t size) {
    enum { LARGEST_WHOLE = 32 };
    recorder->screen.may_have_changed |= far_segment(address) >= VIDEO_SEGMENT;
    uint32_t linear = machine_linear(recorder->machine, address);
    if (size <= LARGEST_WHOLE) {
        note(recorder, linear, size);
    } else {
        note_unchanged_pointers(recorder, linear, size);
        memory_compare(recorder, linear, size);
    }
    if (far_offset(address) + size > SEGMENT_SIZE) compare_at(recorder, far_make(far_segment(address), 0), size);
}

// What any built-in may change: the BIOS's variables, System's, and the screen.
static void compare_usual_places(Recorder *recorder) {
    const Image *image = recorder->machine->image;
    compare_at(recorder, far_make(BIOS_SEGMENT, 0), STRIDE);
    compare_at(recorder, far_make(image->data_segment, 0), image->data_size);
    if (!recorder->machine->system->crt_write) return;
    compare_at(recorder, far_make(MONOCHROME_SEGMENT, 0), TEXT_PAGES_SIZE / 8);
    compare_at(recorder, far_make(COLOUR_SEGMENT, 0), TEXT_PAGES_SIZE);
}

// In protected mode the heap is too large to search, and its blocks are reached only through arguments.
void memory_compare_all(Recorder *recorder) {
    const Image *image = recorder->machine->image;
    recorder->screen.may_have_changed = true;
    if (!image->is_protected) return memory_compare(recorder, 0, (uint32_t)block_size(REAL_MODE_SHIFT));
    compare_usual_places(recorder);
    compare_at(recorder, far_make(COLOUR_SEGMENT, 0), TEXT_PAGES_SIZE);
    compare_at(recorder, far_make(image->stack_segment, 0), image->stack_size);
}

static void compare_free_list(Recorder *recorder) {
    const Machine *machine = recorder->machine;
    Far top = far_at(machine_anchor(machine, ANCHOR_HEAP_PTR)),
        hole = far_at(machine_anchor(machine, ANCHOR_FREE_LIST));
    for (uint32_t left = MOST_HOLES; hole && hole != top && left--; hole = far_at(machine_at(machine, hole)))
        compare_at(recorder, hole, 2 * sizeof(Far));
}

// The built-ins that loops are made of write only near their arguments, and searching all memory would slow them most.
void memory_compare_after(Recorder *recorder, Builtin builtin, const Far *arguments, uint32_t count) {
    const Machine *machine = recorder->machine;
    bool is_heap = builtin_is_within(builtin, BUILTIN_GET_MEM, BUILTIN_DYNAMIC_METHOD);
    bool is_text = builtin_is_within(builtin, BUILTIN_TEXT_EOF, BUILTIN_READ_END) && builtin != BUILTIN_READ_PCHAR;
    bool draws = builtin_is_within(builtin, BUILTIN_GRAPH_PUT_PIXEL, BUILTIN_GRAPH_FLOOD);
    bool is_modest = is_heap || is_text || draws ||
                     builtin_is_within(builtin, BUILTIN_PROCESS_CREATE, BUILTIN_CONDITION_EMPTY) ||
                     builtin_is_within(builtin, BUILTIN_STR_INT, BUILTIN_STRING_FROM_PCHAR) ||
                     builtin == BUILTIN_IO_RESULT || builtin == BUILTIN_CRT_KEY_PRESSED || builtin == BUILTIN_CRT_MOVE;
    if (is_modest)
        compare_usual_places(recorder);
    else
        memory_compare_all(recorder);
    for (uint32_t i = 0; i < count; i++) compare_at(recorder, arguments[i], is_modest ? STRING_SIZE : SEGMENT_SIZE);
    if (is_heap && !machine->image->is_protected) compare_free_list(recorder);
    if (draws) compare_at(recorder, far_make(VIDEO_SEGMENT, 0), 2 * SEGMENT_SIZE);
    recorder->screen.may_have_changed |= draws || is_text;
    if (!is_text) return;
    const FileRecord *file = (const FileRecord *)machine_at(machine, arguments[0]);
    compare_at(recorder, file->buffer, file->size);
}

void memory_put_keyframe(Recorder *recorder) {
    const Image *image = recorder->machine->image;
    memory_stop(recorder);
    memory_start(recorder);
    memory_compare_all(recorder);
    if (!image->is_protected) return;
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        compare_at(recorder, far_make(unit->segment, 0), unit->size);
    uint32_t heap = image_segment_base(image, image->heap_segment);
    if (recorder->heap_reach > heap) memory_compare(recorder, heap, recorder->heap_reach - heap);
}
