// Decoding pages, and forgetting them.
#include "interp/pieces.h"

#include <errno.h>

#include "interp/decode.h"
#include "machine/frames.h"

typedef struct {
    Arena arena;
    Decoded inner, straddler; // `code` is NULL until it is needed
} BufferCode;

// A call and the crossing after it, copied out of a piece that went while the callee ran.
typedef struct {
    Fused call, crossing;
} ParkedCall;

typedef struct Pieces {
    ARRAY(BufferCode) buffers;
    ParkedCall *parked; // by frame
    Buffer joined;      // the pages of a straddling statement
} Pieces;

static bool holds(const Decoded *piece, const Fused *instruction) {
    return (uintptr_t)instruction - (uintptr_t)piece->code < piece->length * sizeof(Fused);
}

static void forget(void *context, uint32_t buffer) {
    Interp *vm = context;
    Pieces *pieces = vm->pieces;
    if (buffer == pieces->buffers.count) ARRAY_PUSH(pieces->buffers, (BufferCode){0});
    BufferCode *code = &pieces->buffers.items[buffer];
    for (Frame *frame = vm->machine->frames; frame < vm->frame; frame++) {
        const Fused *resume = frame->resume;
        if (!holds(&code->inner, resume) && !holds(&code->straddler, resume)) continue;
        ParkedCall *parked = &pieces->parked[frame - vm->machine->frames];
        memcpy(parked, resume - 1, sizeof *parked);
        frame->resume = &parked->crossing;
    }
    arena_free(&code->arena);
    *code = (BufferCode){0};
}

void pieces_forget_all(Interp *vm) {
    for (uint32_t buffer = 0; buffer < vm->pieces->buffers.count; buffer++) forget(vm, buffer);
}

Pieces *pieces_new(Interp *vm) {
    Pager *pager = pager_of(vm->machine->image);
    if (!pager || !pager->is_counting) return NULL;
    Pieces *pieces = alloc_zeroed(sizeof *pieces);
    pieces->parked = alloc_resize(NULL, MAX_FRAMES * sizeof(ParkedCall));
    pager->on_eviction = forget;
    pager->eviction_context = vm;
    return pieces;
}

void pieces_free(Pieces *pieces) {
    if (!pieces) return;
    ARRAY_EACH (code, pieces->buffers) arena_free(&code->arena);
    ARRAY_FREE(pieces->buffers);
    buffer_free(&pieces->joined);
    free(pieces->parked);
    free(pieces);
}

Decoded pieces_routine(Interp *vm, uint32_t routine) {
    const Image *image = vm->machine->image;
    Pager *pager = pager_of(image);
    if (!pager->is_counting && pager_load_routine(pager, routine)) return decode_routine(vm, routine);
    Fused entry = {.handler = cross_handler, .position = {routine, 0}, .poll = NO_POLL};
    if (!pager->is_counting) {
        entry.handler = unreadable_handler;
        entry.detail = errno;
    }
    return (Decoded){.code = arena_copy(&vm->arena, (Fused[]){entry, entry}, 2 * sizeof entry),
                     .statements = ARENA_NEW(&vm->arena, DecodedStatement),
                     .count = 1,
                     .lowest_bp =
                         frames_lowest_bp(image, &image->routines[routine], pager->file.routines[routine].most_pushed)};
}

// Only the last note's end is stored, and only it is needed.
static StatementNote note_of(const Page *page, uint32_t base, uint32_t number) {
    const PageNote *note = &page->notes[number];
    return (StatementNote){base + note->start, page->last_end,    note->pushed, note->after, true,
                           note->is_target,    note->is_loop_head};
}

static Decoded decode_part(Interp *vm, Arena *arena, uint32_t routine, Part part) {
    const Image *image = vm->machine->image;
    part.routine = &image->routines[routine];
    part.most_pushed = pager_of(image)->file.routines[routine].most_pushed;
    return decode_body(vm, arena, routine, part_lift(&vm->scratch, &part));
}

static Decoded decode_inner(Interp *vm, Arena *arena, Position at, const Page *page) {
    StatementNote notes[PAGE_BYTES];
    uint32_t base = at.pc - at.pc % PAGE_BYTES, count = page->note_count - (page->last_end > base + PAGE_BYTES);
    for (uint32_t i = 0; i < count; i++) notes[i] = note_of(page, base, i);
    uint32_t last = page->notes[count - 1].start;
    notes[count - 1].end = base + pcode_statement_end((Code){page->bytes, PAGE_BYTES}, last).next;
    return decode_part(vm, arena, at.routine,
                       (Part){.notes = notes, .count = count, .bytes = page->bytes + page->notes[0].start});
}

// Enters each page that the statement lies in, as fetching its bytes would. The first is in `buffer` already.
static const Decoded *enter_straddler(Interp *vm, Position at, int32_t buffer) {
    Pager *pager = pager_of(vm->machine->image);
    const ResidentPage *first = pager->resident.items[buffer];
    StatementNote note = note_of(&first->page, at.pc - at.pc % PAGE_BYTES, first->page.note_count - 1);
    Buffer *joined = &vm->pieces->joined;
    joined->size = 0;
    buffer_append(joined, first->page.bytes + at.pc % PAGE_BYTES, PAGE_BYTES - at.pc % PAGE_BYTES);
    for (uint32_t page = first->number + 1; joined->size < note.end - note.pc; page++) {
        buffer = pager_enter(pager, vm->machine, page);
        if (buffer == NO_BUFFER) return NULL;
        buffer_append(joined, pager->resident.items[buffer]->page.bytes, PAGE_BYTES);
    }
    BufferCode *code = &vm->pieces->buffers.items[buffer];
    if (!code->straddler.code)
        code->straddler =
            decode_part(vm, &code->arena, at.routine, (Part){.notes = &note, .count = 1, .bytes = joined->bytes});
    return &code->straddler;
}

static uint32_t page_of(const Pager *pager, Position at) {
    return pager->file.routines[at.routine].code + at.pc / PAGE_BYTES;
}

static const Fused *enter(Interp *vm, Position at) {
    Pager *pager = pager_of(vm->machine->image);
    pager_release(pager, pieces_lasting_depth(vm, at));
    int32_t buffer = pager_enter(pager, vm->machine, page_of(pager, at));
    if (buffer == NO_BUFFER) return NULL;
    const Page *page = &pager->resident.items[buffer]->page;
    uint32_t start = at.pc % PAGE_BYTES;
    BufferCode *code = &vm->pieces->buffers.items[buffer];
    const Decoded *piece = &code->inner;
    if (start == page->notes[page->note_count - 1].start && page->last_end > at.pc - start + PAGE_BYTES)
        piece = enter_straddler(vm, at, buffer);
    else if (!piece->code)
        code->inner = decode_inner(vm, &code->arena, at, page);
    return piece ? piece->code + decoded_statement(piece, at.pc)->first : NULL;
}

const Fused *pieces_resume(Interp *vm) {
    const Machine *machine = vm->machine;
    pager_release_halted(pager_of(machine->image), machine, vm->frame->at);
    return enter(vm, vm->frame->at);
}

const Fused *pieces_cross(Interp *vm, Fused *crossing) {
    const Pager *pager = pager_of(vm->machine->image);
    Position at = crossing->position;
    uint64_t changes = pager->changes;
    const Fused *target = enter(vm, at);
    if (!target) return NULL;
    if (at.pc == 0) target++; // only a call leads there, and it skips ENTER
    const SwapBuffers *buffers = &pager->buffers;
    uint32_t first = page_of(pager, at);
    if (pager->changes != changes || pager->trials || buffers->used.items[buffers->executing].page > first + 1)
        return target;
    crossing->target = target;
    crossing->crossing.changes = changes;
    crossing->crossing.first_buffer = swap_buffers_find(buffers, first);
    crossing->crossing.last_buffer = buffers->executing;
    return target;
}
