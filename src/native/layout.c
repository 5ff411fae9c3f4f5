// Uses that overlap are taken together: they become one cached variable, or else all stay in the block.
#include "native/layout.h"

static int compare_uses(const void *a, const void *b) {
    const Use *left = a, *right = b;
    if (left->offset != right->offset) return left->offset < right->offset ? -1 : 1;
    if (left->size != right->size) return right->size - left->size;
    return left->kind != right->kind ? left->kind - right->kind : left->type - right->type;
}

static bool contains(Extent extent, int32_t offset, int32_t size) {
    return offset >= extent.offset && offset + size <= extent.offset + extent.size;
}

// Whether overlapping uses can share one C variable. The first is the widest at the lowest offset.
static bool make_slot(const Use *uses, uint32_t count, Slot *slot) {
    const Use *whole = &uses[0];
    bool has_parts = false, is_parameter = false, has_other_stores = false;
    *slot = (Slot){.offset = whole->offset, .type = whole->type};
    for (const Use *use = uses; use < uses + count; use++) {
        if (use->kind == USE_ADDRESS || !contains((Extent){whole->offset, whole->size}, use->offset, use->size))
            return false;
        if (use->type != whole->type && (data_types[use->type].kind != 'i' || data_types[whole->type].kind != 'i'))
            return false;
        has_parts |= use->size != whole->size;
        slot->is_ref |= use->kind == USE_REF_PARAMETER || use->kind == USE_ADDRESS_STORE;
        is_parameter |= use->kind == USE_REF_PARAMETER;
        has_other_stores |= use->kind == USE_STORE || use->kind == USE_PARAMETER;
        slot->is_shared |= use->is_outer;
        slot->is_walked |= use->is_step;
        slot->is_changed_by_nested |= use->is_outer && use->kind != USE_LOAD;
    }
    if (has_parts || (has_other_stores && !is_parameter)) slot->is_ref = false;
    return true;
}

static void add_run(Layout *layout, int32_t start, int32_t end) {
    if (start < end) ARRAY_PUSH(layout->runs, (Extent){start, end - start});
}

void layout_add_region(Layout *layout, UseList *uses, Extent region, Extent cacheable) {
    if (uses->count) qsort(uses->items, uses->count, sizeof(Use), compare_uses);
    int32_t run_start = region.offset;
    for (uint32_t first = 0, next; first < uses->count; first = next) {
        int32_t start = uses->items[first].offset, end = start + uses->items[first].size;
        for (next = first + 1; next < uses->count && uses->items[next].offset < end; next++)
            if (uses->items[next].offset + uses->items[next].size > end)
                end = uses->items[next].offset + uses->items[next].size;
        Slot slot;
        if (!contains(cacheable, start, end - start) || !make_slot(&uses->items[first], next - first, &slot)) continue;
        add_run(layout, run_start, start);
        ARRAY_PUSH(layout->slots, slot);
        run_start = end;
    }
    add_run(layout, run_start, region.offset + region.size);
}

void layout_free(Layout *layout) {
    ARRAY_FREE(layout->slots);
    ARRAY_FREE(layout->runs);
}

static int compare_with_extent(const void *wanted, const void *candidate) {
    const Extent *bytes = wanted, *extent = candidate;
    return contains(*extent, bytes->offset, bytes->size) ? 0 : bytes->offset < extent->offset ? -1 : 1;
}

static int compare_with_slot(const void *wanted, const void *candidate) {
    const Slot *slot = candidate;
    return compare_with_extent(wanted, &(Extent){slot->offset, data_types[slot->type].size});
}

const Slot *layout_slot(const Layout *layout, int32_t offset, int32_t size) {
    if (!layout->slots.count) return NULL;
    return bsearch(&(Extent){offset, size}, layout->slots.items, layout->slots.count, sizeof(Slot), compare_with_slot);
}

const Extent *layout_run(const Layout *layout, int32_t offset, int32_t size) {
    if (!layout->runs.count) return NULL;
    return bsearch(&(Extent){offset, size}, layout->runs.items, layout->runs.count, sizeof(Extent),
                   compare_with_extent);
}
