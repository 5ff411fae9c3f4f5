// The blocks that are left at the end. Any four bytes that point into a block count as a pointer to it.
#include "audit/state.h"
#include "inspect/text.h"

enum { LARGE_BLOCK = 256, PARAGRAPH = 16 };

typedef enum { UNSEEN, REACHABLE, LOST, LOST_WITH_ANOTHER } Fate;

typedef struct {
    const HeapBlock *block;
    Fate fate;
    uint32_t followers, follower_bytes; // that only this one leads to
} Leftover;

typedef struct {
    Audit *audit;
    Leftover *leftovers; // as Audit.blocks
    ARRAY(Leftover *) unscanned;
    Leftover *leader; // the lost block that the search started from, or NULL
} Search;

static void reach(Search *search, Owner owner) {
    Leftover *found = &search->leftovers[allocations_find(search->audit, owner) - search->audit->blocks.items];
    Leftover *leader = search->leader;
    if (found == leader || found->fate == REACHABLE || found->fate == LOST_WITH_ANOTHER) return;
    if (found->fate == UNSEEN) ARRAY_PUSH(search->unscanned, found);
    found->fate = leader ? LOST_WITH_ANOTHER : REACHABLE;
    if (!leader) return;
    leader->followers += 1 + found->followers;
    leader->follower_bytes += found->block->size + found->follower_bytes;
}

// A program often keeps only the segment of a large block, as it does for a picture; or the next, if that is its first
// whole one.
static void reach_by_segment(Search *search, uint32_t segment) {
    Audit *audit = search->audit;
    Owner target = owner_if_known(audit, machine_linear(audit->machine, far_make(segment, PARAGRAPH - 1)));
    const HeapBlock *block = is_block(target) ? allocations_find(audit, target) : NULL;
    if (block && block->size >= LARGE_BLOCK && segment - far_segment(block->address) <= 1) reach(search, target);
}

// Looks at what starts at a byte of a variable or a block.
static void scan_byte(Search *search, uint32_t linear) {
    Audit *audit = search->audit;
    const Cell *cell = cell_at(audit, linear);
    if (is_unset(audit, cell) || owner_if_known(audit, linear + 1) != cell->owner) return;
    Far value = far_at(audit->machine->memory + linear);
    Owner target = owner_if_known(audit, machine_linear(audit->machine, value));
    if (is_block(cell->referent) && cell->value == value) {
        const HeapBlock *meant = allocations_find(audit, cell->referent);
        if (meant && meant->state == BLOCK_LIVE) reach(search, cell->referent);
    } else if (is_block(target) && owner_if_known(audit, linear + 3) == cell->owner) {
        reach(search, target);
    }
    bool is_half_of_pointer = linear >= 2 && is_block(cell_at(audit, linear - 2)->referent);
    if (!is_half_of_pointer) reach_by_segment(search, far_offset(value));
}

static void scan_reached(Search *search) {
    while (search->unscanned.count) {
        const HeapBlock *block = search->unscanned.items[--search->unscanned.count]->block;
        for (uint32_t i = 0; i < block->size; i++)
            scan_byte(search, machine_linear(search->audit->machine, block->address) + i);
    }
}

// Not System's typed constants: HeapOrg points to the first block, whoever has lost it.
static bool is_root(const Audit *audit, Owner owner) {
    const ImageSymbol *symbol = is_variable(owner) ? owner_symbol(audit, owner) : NULL;
    return symbol && !(symbol->unit == audit->image->unit_count - 1 && (symbol->flags & NAME_IS_INITIALIZED));
}

static void decide_fates(Search *search) {
    Audit *audit = search->audit;
    for (uint32_t page = 0; page < audit->page_count; page++)
        for (uint32_t i = 0; audit->pages[page] && i < CELLS_PER_PAGE; i++)
            if (is_root(audit, audit->pages[page][i].owner)) scan_byte(search, page * CELLS_PER_PAGE + i);
    scan_reached(search);
    for (Leftover *leftover = search->leftovers; leftover < search->leftovers + audit->blocks.count; leftover++) {
        if (leftover->block->state != BLOCK_LIVE || leftover->fate != UNSEEN) continue;
        leftover->fate = LOST;
        search->leader = leftover;
        ARRAY_PUSH(search->unscanned, leftover);
        scan_reached(search);
    }
}

// Those that were allocated by the same statement and met the same fate are reported together.
static int compare_groups(const Leftover *a, const Leftover *b) {
    const Position *first = a->block->allocated.at, *second = b->block->allocated.at;
    if (a->fate != b->fate) return (int)a->fate - (int)b->fate;
    return first->routine != second->routine ? (int)(first->routine - second->routine) : (int)(first->pc - second->pc);
}

static int compare_leftovers(const void *first, const void *second) {
    const Leftover *a = first, *b = second;
    int order = compare_groups(a, b);
    return order ? order : (int)(a->block->serial - b->block->serial);
}

static void report_group(Audit *audit, const Leftover *first, const Leftover *end) {
    static const char *const drops[] = {[DROP_OVERWRITTEN] = "the last pointer to it was overwritten",
                                        [DROP_RETURNED] = "the last pointer to it went with the return",
                                        [DROP_HOLDER_FREED] = "the block with the last pointer to it was freed"};
    const HeapBlock *block = first->block;
    bool is_lost = first->fate == LOST;
    uint32_t bytes = 0, followers = 0, follower_bytes = 0;
    for (const Leftover *leftover = first; leftover < end; leftover++) {
        bytes += leftover->block->size;
        followers += leftover->followers;
        follower_bytes += leftover->follower_bytes;
    }
    Finding finding = {"leak", is_lost ? FINDING_ERROR : FINDING_WARNING, .trail = &block->allocated};
    if (end - first == 1)
        audit_name_block(block, &finding.message);
    else
        buffer_printf(&finding.message, "%td blocks, with %u bytes in all,", end - first, bytes);
    buffer_printf(&finding.message, " %s %s", end - first == 1 ? "is" : "are",
                  is_lost ? "lost, and never freed" : "never freed, but still reachable at the end");
    if (end - first > 1) buffer_puts(&finding.history, "  the first of them:\n");
    finding_add_history(audit, &finding, block->serial);
    if (is_lost && block->drop) finding_add_event(audit, &finding, drops[block->drop], block->dropped_at);
    if (followers)
        buffer_printf(&finding.history, "  %u more block%s, with %u bytes, can be reached only from there\n", followers,
                      text_plural(followers), follower_bytes);
    finding_report(audit, &finding);
}

void audit_report_leaks(Audit *audit) {
    if (audit->blocks.count == audit->gone_count) return;
    Search search = {audit, .leftovers = alloc_zeroed(audit->blocks.count * sizeof(Leftover))};
    for (uint32_t i = 0; i < audit->blocks.count; i++) search.leftovers[i].block = &audit->blocks.items[i];
    decide_fates(&search);

    // A program that stops early has had no chance to tidy up.
    bool minds_reachable = !audit->options.omits_warnings && audit->machine->depth == 1 && !audit->machine->exit_status;
    Leftover *end = search.leftovers;
    for (const Leftover *each = search.leftovers; each < search.leftovers + audit->blocks.count; each++)
        if (each->fate == LOST || (each->fate == REACHABLE && minds_reachable && !each->block->is_standard))
            *end++ = *each;
    qsort(search.leftovers, (size_t)(end - search.leftovers), sizeof(Leftover), compare_leftovers);
    for (const Leftover *first = search.leftovers, *next = first; first < end; first = next) {
        while (next < end && compare_groups(first, next) == 0) next++;
        report_group(audit, first, next);
    }
    ARRAY_FREE(search.unscanned);
    free(search.leftovers);
}
