// The overlay ring and the swap buffers.
#include "machine/frames.h"
#include "overlay/state.h"
#include "trace/state.h"

static bool enter_pages(Pager *pager, Machine *machine, Position at) {
    const Routine *routine = &machine->image->routines[at.routine];
    uint32_t first = pager->file.routines[at.routine].code, end = pcode_statement_end(routine->code, at.pc).next;
    pager_release_halted(pager, machine, at);
    pager_release(pager, machine->depth - (at.pc == 0));
    for (uint32_t page = at.pc / PAGE_BYTES; page <= (end - 1) / PAGE_BYTES; page++)
        if (pager_enter(pager, machine, first + page) == NO_BUFFER) return false;
    return true;
}

bool managers_page_in(Machine *machine, const Instruction *instruction, bool starts_statement) {
    Pager *pager = pager_of(machine->image);
    Position at = frames_top(machine)->at;
    if (!pager_has_pages_of(pager, at.routine)) return true;
    if (starts_statement && !enter_pages(pager, machine, at)) return false;
    if (instruction->op != OP_CONST_ADDR) return true;
    PageRange locked =
        pager_constant_pages(pager, at.routine, (uint32_t)instruction->operands[0], (uint32_t)instruction->operands[1]);
    for (uint32_t page = locked.first; page < locked.end; page++)
        if (pager_lock(pager, machine, page, machine->depth) == NO_BUFFER) return false;
    return true;
}

static void put_buffers(Recorder *recorder, const SwapBuffers *buffers) {
    for (uint32_t i = 0; i < buffers->used.count; i++) {
        const SwapBuffer *now = &buffers->used.items[i];
        if (i == recorder->buffers.count) ARRAY_PUSH(recorder->buffers, (SwapBuffer){0});
        SwapBuffer *was = &recorder->buffers.items[i];
        if (now->last_used == was->last_used && now->holder == was->holder) continue;
        *was = *now;
        PUT_EVENT(&recorder->events, TRACE_BUFFER, field_number(i), field_number(now->page), field_number(now->count),
                  field_number((uint32_t)now->last_used), field_number(now->holder));
    }
    PUT_EVENT(&recorder->events, TRACE_PAGER, field_number((uint32_t)buffers->executing),
              field_number((uint32_t)buffers->events), field_number((uint32_t)buffers->reads));
    recorder->page_uses = buffers->events;
    recorder->lock_count = buffers->locks.count;
}

static uint32_t *describe_overlay(uint32_t *words, const Ring *ring, uint32_t number) {
    const RingUnit *unit = &ring->units[number];
    uint32_t described[] = {number,
                            unit->segment,
                            unit->size,
                            unit->is_on_probation + 2U * unit->is_reprieved,
                            (uint32_t)unit->loads,
                            (uint32_t)unit->evictions};
    return mempcpy(words, described, sizeof described);
}

// While the buffer is empty, System's variables say where it is.
static void put_ring(Recorder *recorder) {
    enum { WORDS_FOR_A_UNIT = 6 };
    const Machine *machine = recorder->machine;
    const Overlays *overlays = machine->overlays;
    const OverlayVariables *variables = overlay_variables(machine);
    Ring ring = overlays->ring;
    if (ring.oldest == RING_NONE) {
        ring.origin = ring.next = variables->heap_origin;
        ring.end = variables->heap_end;
    }
    uint32_t *words = alloc_zeroed(sizeof *words * WORDS_FOR_A_UNIT * machine->image->unit_count), *end = words;
    for (int32_t unit = ring.oldest; unit != RING_NONE; unit = ring.units[unit].newer)
        end = describe_overlay(end, &ring, (uint32_t)unit);
    for (uint32_t unit = 0; unit < machine->image->unit_count; unit++)
        if (machine->image->units[unit].is_overlaid && !ring.units[unit].segment)
            end = describe_overlay(end, &ring, unit);
    PUT_EVENT(&recorder->events, TRACE_RING, field_number(ring.origin), field_number(ring.next), field_number(ring.end),
              field_number(recorder->overlay_marks.retry), field_bytes(words, (size_t)(end - words)));
    free(words);
}

static OverlayMarks marks_of(const Machine *machine) {
    const Overlays *overlays = machine->overlays;
    uint32_t retry = overlays->settings ? ((const OverlaySettings *)machine_at(machine, overlays->settings))->retry : 0;
    return (OverlayMarks){overlays->changes, overlays->ring.newest, overlay_variables(machine)->heap_origin,
                          overlay_variables(machine)->heap_end, retry};
}

void managers_update(Recorder *recorder) {
    const Machine *machine = recorder->machine;
    const Pager *pager = pager_of(machine->image);
    if (pager && (pager->buffers.events != recorder->page_uses || pager->buffers.locks.count != recorder->lock_count))
        put_buffers(recorder, &pager->buffers);
    if (!machine->overlays) return;
    OverlayMarks marks = marks_of(machine);
    if (memcmp(&marks, &recorder->overlay_marks, sizeof marks) == 0) return;
    recorder->overlay_marks = marks;
    memory_compare_all(recorder);
    put_ring(recorder);
}

void managers_put_keyframe(Recorder *recorder) {
    recorder->buffers.count = 0;
    recorder->page_uses = UINT64_MAX;
    recorder->overlay_marks = (OverlayMarks){0};
    managers_update(recorder);
}
