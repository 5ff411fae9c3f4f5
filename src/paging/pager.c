// Reading pages into the swap buffers.
#include "paging/pager.h"

#include <errno.h>

// For the few questions about a waiting routine that a real frame would answer. It takes no buffer, and is no event.
static const Page *peek(Pager *pager, uint32_t number, Page *spare) {
    int32_t buffer = swap_buffers_find(&pager->buffers, number);
    if (buffer != NO_BUFFER && pager->resident.items[buffer]->number == number)
        return &pager->resident.items[buffer]->page;
    if (swap_file_read(&pager->file, number, spare)) return spare;
    pager->breakdown = errno;
    pager->changes++;
    return NULL;
}

static Instruction statement_end(CodeSupply *supply, uint32_t routine, uint32_t pc) {
    Pager *pager = (Pager *)supply;
    const RoutinePages *pages = &pager->file.routines[routine];
    uint32_t base = pc - pc % PAGE_BYTES;
    Buffer joined = {0};
    Instruction last = {0};
    for (uint32_t number = pages->code + pc / PAGE_BYTES; number < pages->constants && !last.next; number++) {
        Page spare;
        const Page *page = peek(pager, number, &spare);
        if (!page) break;
        buffer_append(&joined, page->bytes, PAGE_BYTES);
        last = pcode_statement_end((Code){joined.bytes, (uint32_t)joined.size}, pc - base);
    }
    buffer_free(&joined);
    if (!last.next) return (Instruction){.pc = pc, .next = pc};
    last.pc += base;
    last.next += base;
    return last;
}

uint32_t pager_pushed_at(Pager *pager, Position at) {
    const RoutinePages *pages = &pager->file.routines[at.routine];
    if (pager->image->routines[at.routine].flags & ROUTINE_ALLOCATES) return pages->most_pushed;
    Page spare;
    const Page *page = peek(pager, pages->code + at.pc / PAGE_BYTES, &spare);
    for (uint32_t i = 0; page && i < page->note_count; i++)
        if (page->notes[i].start == at.pc % PAGE_BYTES) return page->notes[i].pushed;
    return pages->most_pushed;
}

static void load_lines(CodeSupply *supply, uint32_t routine) {
    Pager *pager = (Pager *)supply;
    Code *lines = &pager->image->routines[routine].lines;
    uint8_t *bytes = arena_alloc(&pager->image->arena, lines->size);
    if (!swap_file_read(&pager->file, pager->file.routines[routine].lines, bytes)) lines->size = 0;
    lines->bytes = bytes;
}

static void pager_free(CodeSupply *supply) {
    Pager *pager = (Pager *)supply;
    ARRAY_EACH (resident, pager->resident) free(*resident);
    ARRAY_FREE(pager->resident);
    swap_trials_free(pager->trials);
    swap_buffers_stop(&pager->buffers);
    swap_file_stop(&pager->file);
    free(pager);
}

static uint32_t buffer_count(const Pager *pager, const PagingOptions *options) {
    if (!options->buffers && options->takes_request)
        return pager_buffers_for(pager->image->requests.sizes[REQUEST_SWAP]);
    uint32_t count = options->buffers ? options->buffers : pager->file.page_count;
    return count > LEAST_BUFFERS ? count : LEAST_BUFFERS;
}

static Pager *pager_new(Image *image, const PagingOptions *options) {
    Pager *pager = alloc_zeroed(sizeof *pager);
    pager->supply = (CodeSupply){statement_end, load_lines, pager_free};
    pager->image = image;
    image->supply = &pager->supply;
    swap_file_start(&pager->file, image);
    swap_buffers_start(&pager->buffers, buffer_count(pager, options));
    if (options->wants_trials) pager->trials = swap_trials_new();
    pager->is_counting = options->wants_counts || pager->trials || pager->buffers.limit < pager->file.page_count;
    return pager;
}

Image *pager_load(ImageInput input, const PagingOptions *options, SwapFileOutcome *outcome, Buffer *problem) {
    ImageReader reader;
    Image *image = image_reader_open(&reader, input, problem);
    *outcome = SWAP_FILE_BAD_IMAGE;
    if (image) {
        Pager *pager = pager_new(image, options);
        *outcome = swap_file_fill(&pager->file, &reader, pager->is_counting, problem);
    }
    image_reader_close(&reader);
    if (*outcome == SWAP_FILE_WRITTEN) return image;
    image_free(image);
    return NULL;
}

void pager_raise_read_failure(Pager *pager, Machine *machine, int cause) {
    pager->has_raised_failure = true;
    machine_error(machine, ERROR_SWAP_FILE, SWAP_FILE_FAILURE, strerror(cause));
}

// Reads the page, unless the buffer that the rule gave it holds it already.
static int32_t fill(Pager *pager, Machine *machine, int32_t buffer, uint32_t page) {
    if (buffer == NO_BUFFER) {
        machine_error(machine, ERROR_OUT_OF_BUFFERS,
                      "out of swap buffers: %u of the %u are locked by string constants (--buffers sets the number)",
                      pager->buffers.locked, pager->buffers.limit);
        return NO_BUFFER;
    }
    if ((uint32_t)buffer == pager->resident.count) {
        ARRAY_PUSH(pager->resident, alloc_resize(NULL, sizeof(ResidentPage)));
        pager->resident.items[buffer]->number = UINT32_MAX;
    }
    ResidentPage *resident = pager->resident.items[buffer];
    if (resident->number == page && !pager->breakdown) return buffer;
    pager->changes++;
    if (resident->number != page && pager->on_eviction) pager->on_eviction(pager->eviction_context, (uint32_t)buffer);
    bool is_read = !pager->breakdown && swap_file_read(&pager->file, page, &resident->page);
    resident->number = is_read ? page : UINT32_MAX;
    if (is_read) return buffer;
    pager_raise_read_failure(pager, machine, pager->breakdown ? pager->breakdown : errno);
    return NO_BUFFER;
}

int32_t pager_enter(Pager *pager, Machine *machine, uint32_t page) {
    if (pager->trials) swap_trials_touch(pager->trials, page, 0);
    return fill(pager, machine, swap_buffers_enter(&pager->buffers, page), page);
}

int32_t pager_lock(Pager *pager, Machine *machine, uint32_t page, uint32_t depth) {
    if (pager->trials) swap_trials_touch(pager->trials, page, depth);
    return fill(pager, machine, swap_buffers_lock(&pager->buffers, page, depth), page);
}

void pager_release(Pager *pager, uint32_t depth) {
    if (!swap_buffers_has_locks_above(&pager->buffers, depth)) return;
    if (pager->trials) swap_trials_release(pager->trials, depth);
    swap_buffers_release(&pager->buffers, depth);
}

void pager_release_halted(Pager *pager, const Machine *machine, Position at) {
    const Suspended *waiting =
        machine->suspended.count ? &machine->suspended.items[machine->suspended.count - 1] : NULL;
    if (waiting && waiting->builtin == BUILTIN_HALT && waiting->depth + 1 == machine->depth && at.pc == 0)
        pager_release(pager, 0);
}

// One character is no string in OS-9 Pascal.
PageRange pager_constant_pages(const Pager *pager, uint32_t routine, uint32_t offset, uint32_t size) {
    enum { SHORTEST_STRING = 3 }; // bytes, with its length
    if (size < SHORTEST_STRING) return (PageRange){0};
    const RoutinePages *pages = &pager->file.routines[routine];
    uint32_t end = pages->constants + (offset + size - 1) / PAGE_BYTES + 1;
    return (PageRange){pages->constants + offset / PAGE_BYTES, end < pages->lines ? end : pages->lines};
}

bool pager_load_routine(Pager *pager, uint32_t routine) {
    const RoutinePages *pages = &pager->file.routines[routine];
    uint8_t *code = arena_alloc(&pager->image->arena, (size_t)(pages->constants - pages->code) * PAGE_BYTES);
    for (uint32_t number = pages->code; number < pages->constants; number++) {
        Page page;
        errno = pager->breakdown;
        if (pager->breakdown || !swap_file_read(&pager->file, number, &page)) return false;
        memcpy(code + (size_t)(number - pages->code) * PAGE_BYTES, page.bytes, PAGE_BYTES);
    }
    pager->image->routines[routine].code.bytes = code;
    return true;
}
