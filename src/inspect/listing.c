// What the disassembly and the map share.
#include "inspect/listing.h"

#include "inspect/text.h"

void listing_put_name(Buffer *out, const char *name) {
    text_append_printable(out, name, strlen(name));
}

void listing_put_routine(Buffer *out, const Image *image, const Routine *routine) {
    if (routine == &image->routines[image->main]) {
        listing_put_name(out, routine->name);
        return;
    }
    if (routine->parent == NO_ROUTINE)
        listing_put_name(out, image->units[routine->unit].name);
    else
        listing_put_routine(out, image, &image->routines[routine->parent]);
    buffer_byte(out, '.');
    listing_put_name(out, routine->name);
}

void listing_put_address(Buffer *out, Far address) {
    buffer_printf(out, "%04X:%04X", far_segment(address), far_offset(address));
}

void listing_put_flags(Buffer *out, const Routine *routine) {
    buffer_puts(out, routine->flags & ROUTINE_FAR ? " far" : " near");
    if (routine->flags & ROUTINE_INTERRUPT) buffer_puts(out, " interrupt");
    if (routine->flags & ROUTINE_MACHINE) buffer_puts(out, " machine code");
    if (routine->flags & ROUTINE_OVERLAID) buffer_puts(out, " overlaid");
    if (routine->flags & ROUTINE_CHECKS_STACK) buffer_puts(out, " $S+");
}

void listing_pad(Buffer *out, size_t line_start, size_t column) {
    do buffer_byte(out, ' ');
    while (out->size - line_start < column);
}

static int compare_variables(const void *left, const void *right, void *variables) {
    const Variable *a = (const Variable *)variables + *(const uint32_t *)left;
    const Variable *b = (const Variable *)variables + *(const uint32_t *)right;
    if (a->routine != b->routine) return a->routine < b->routine ? -1 : 1;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return (a < b) - (a > b); // an `absolute` alias goes before the variable that it renames
}

uint32_t *listing_sort_variables(const Image *image) {
    uint32_t *order = alloc_zeroed(image->variable_count * sizeof *order);
    for (uint32_t i = 0; i < image->variable_count; i++) order[i] = i;
    qsort_r(order, image->variable_count, sizeof *order, compare_variables, image->variables);
    return order;
}
