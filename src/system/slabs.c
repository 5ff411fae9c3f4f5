// The heap of protected mode.
#include "system/slabs.h"

#include "base/alloc.h"

enum {
    PAGE = 1 << PROTECTED_MODE_SHIFT, // so page numbers are selectors
    MOST_PAGES = SEGMENT_SIZE / PAGE,
    GRAIN = 8,
    FINE_SIZES = 1024, // up to here every multiple of GRAIN is a class; above, there are STEPS to each doubling
    STEPS = 16,
    CLASSES = FINE_SIZES / GRAIN + 6 * STEPS + 1,
    MOST_BLOCKS = PAGE / GRAIN
};

// By the selector of its first page. Selector 0 is never in the heap, and ends a list.
typedef struct {
    uint32_t size; // of its blocks; 0 if no slab starts here
    uint16_t class, pages, blocks, used;
    uint16_t previous, next; // among the slabs of its class that have room
    uint16_t full_words;     // a bit for each word of `taken`
    uint64_t taken[MOST_BLOCKS / 64];
} Slab;

struct Slabs {
    uint32_t first, end, free_bytes;
    uint32_t search_from[MOST_PAGES + 1]; // no run of that many free pages starts lower
    uint16_t with_room[CLASSES];
    uint8_t page_is_used[VIDEO_SEGMENT];
    Slab slabs[VIDEO_SEGMENT];
};

Slabs *slabs_new(uint32_t first_selector, uint32_t end_selector) {
    Slabs *slabs = alloc_zeroed(sizeof *slabs);
    slabs->first = first_selector;
    slabs->end = end_selector;
    slabs->free_bytes = (end_selector - first_selector) * PAGE;
    for (int pages = 1; pages <= MOST_PAGES; pages++) slabs->search_from[pages] = first_selector;
    return slabs;
}

void slabs_free(Slabs *slabs) {
    free(slabs);
}

// Rounds the size up to that of its class.
static uint32_t class_of(uint32_t *size) {
    uint32_t doublings = *size <= FINE_SIZES ? 0 : 32 - (uint32_t)__builtin_clz((*size - 1) / FINE_SIZES);
    uint32_t step = doublings ? (FINE_SIZES / STEPS / 2) << doublings : GRAIN, steps = (*size + step - 1) / step;
    *size = steps * step;
    return doublings ? FINE_SIZES / GRAIN + (doublings - 1) * STEPS + steps - STEPS : steps;
}

static void list_add(Slabs *slabs, uint32_t selector) {
    Slab *slab = &slabs->slabs[selector];
    slab->previous = 0;
    slab->next = slabs->with_room[slab->class];
    slabs->slabs[slab->next].previous = slabs->with_room[slab->class] = (uint16_t)selector;
}

static void list_remove(Slabs *slabs, const Slab *slab) {
    *(slab->previous ? &slabs->slabs[slab->previous].next : &slabs->with_room[slab->class]) = slab->next;
    slabs->slabs[slab->next].previous = slab->previous;
}

static uint32_t find_pages(Slabs *slabs, uint32_t pages) {
    static const uint8_t unused[MOST_PAGES];
    uint32_t from = slabs->search_from[pages];
    const uint8_t *run = memmem(slabs->page_is_used + from, slabs->end - from, unused, pages);
    slabs->search_from[pages] = run ? (uint32_t)(run - slabs->page_is_used) : slabs->end;
    return run ? slabs->search_from[pages] : 0;
}

// A slab has the fewest pages that waste at most an eighth of it, or else the fewest that hold one block.
static uint32_t add_slab(Slabs *slabs, uint32_t class, uint32_t size) {
    uint32_t least = (size + PAGE - 1) / PAGE, pages = least;
    while (pages <= MOST_PAGES && pages * PAGE % size > pages * PAGE / 8) pages++;
    uint32_t selector = pages <= MOST_PAGES ? find_pages(slabs, pages) : 0;
    if (!selector) selector = find_pages(slabs, pages = least);
    if (!selector) return 0;
    memset(slabs->page_is_used + selector, true, pages);
    Slab *slab = &slabs->slabs[selector]; // its bits were all cleared as the last slab here emptied
    slab->size = size;
    slab->class = (uint16_t) class;
    slab->pages = (uint16_t)pages;
    slab->blocks = (uint16_t)(pages * PAGE / size);
    slabs->free_bytes -= pages * PAGE % size;
    list_add(slabs, selector);
    return selector;
}

static void remove_slab(Slabs *slabs, uint32_t selector) {
    Slab *slab = &slabs->slabs[selector];
    list_remove(slabs, slab);
    memset(slabs->page_is_used + selector, false, slab->pages);
    slabs->free_bytes += slab->pages * PAGE % slab->size;
    slab->size = 0;
    for (uint32_t pages = 1; pages <= MOST_PAGES; pages++) {
        uint32_t start = selector + 1 < slabs->first + pages ? slabs->first : selector + 1 - pages;
        if (start < slabs->search_from[pages]) slabs->search_from[pages] = start;
    }
}

Far slabs_take(Slabs *slabs, uint32_t size) {
    uint32_t class = class_of(&size), selector = slabs->with_room[class];
    if (UNLIKELY(!selector)) selector = add_slab(slabs, class, size);
    // With no pages left, a larger block will do: MaxAvail has promised it.
    while (UNLIKELY(!selector) && ++class < CLASSES) selector = slabs->with_room[class];
    if (UNLIKELY(!selector)) return 0;
    Slab *slab = &slabs->slabs[selector];
    uint32_t word = (uint32_t)__builtin_ctz(~(uint32_t)slab->full_words);
    uint32_t bit = (uint32_t)__builtin_ctzll(~slab->taken[word]);
    slab->taken[word] |= UINT64_C(1) << bit;
    if (slab->taken[word] == UINT64_MAX) slab->full_words |= 1U << word;
    if (++slab->used == slab->blocks) list_remove(slabs, slab);
    slabs->free_bytes -= slab->size;
    return far_make(selector, (word * 64 + bit) * slab->size);
}

bool slabs_give_back(Slabs *slabs, Far block) {
    uint32_t selector = far_segment(block);
    if (selector >= slabs->end || !slabs->slabs[selector].size) return false;
    Slab *slab = &slabs->slabs[selector];
    uint32_t number = far_offset(block) / slab->size;
    uint64_t bit = UINT64_C(1) << number % 64;
    if (far_offset(block) % slab->size || number >= slab->blocks || !(slab->taken[number / 64] & bit)) return false;
    slab->taken[number / 64] &= ~bit;
    slab->full_words &= ~(1U << number / 64);
    slabs->free_bytes += slab->size;
    if (slab->used == slab->blocks) list_add(slabs, selector);
    if (--slab->used == 0) remove_slab(slabs, selector);
    return true;
}

uint32_t slabs_free_bytes(const Slabs *slabs) {
    return slabs->free_bytes;
}

uint32_t slabs_largest_free(const Slabs *slabs) {
    uint32_t largest = 0;
    for (int class = CLASSES - 1; class > 0 && !largest; class --) largest = slabs->slabs[slabs->with_room[class]].size;
    const uint8_t *run = slabs->page_is_used + slabs->search_from[1], *end = slabs->page_is_used + slabs->end;
    while ((run = memchr(run, false, (size_t)(end - run)))) {
        const uint8_t *used = memchr(run, true, (size_t)(end - run)), *run_end = used ? used : end;
        if ((uint32_t)(run_end - run) * PAGE > largest) largest = (uint32_t)(run_end - run) * PAGE;
        run = run_end;
    }
    return largest;
}
