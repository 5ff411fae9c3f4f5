// The shadow of memory, in pages that are made when they are first touched.
#include "audit/state.h"

Cell *cells_new_page(Audit *audit, uint32_t page) {
    return audit->pages[page] = alloc_zeroed(CELLS_PER_PAGE * sizeof(Cell));
}

static bool has_own_bytes(const ImageSymbol *symbol, VariablePlace place) {
    return symbol->kind == NAME_VARIABLE && symbol->place == place && symbol->type != NO_TYPE &&
           !(symbol->flags & (NAME_IS_ABSOLUTE | NAME_IS_HIDDEN));
}

static Owner owner_of(const Audit *audit, const ImageSymbol *symbol) {
    return OWNER_IS_VARIABLE | (uint32_t)(symbol - audit->image->symbols);
}

void cells_start(Audit *audit) {
    const Image *image = audit->image;
    audit->page_count = machine_linear(audit->machine, UINT32_MAX) / CELLS_PER_PAGE + 2;
    audit->pages = alloc_zeroed(audit->page_count * sizeof(Cell *));
    for (const ImageSymbol *symbol = image->symbols; symbol < image->symbols + image->symbol_count; symbol++) {
        if (!has_own_bytes(symbol, PLACE_DATA)) continue;
        bool is_standard = !symbol->line || *image->files[symbol->file] == '<';
        cells_claim(audit, far_make(image->data_segment, (uint32_t)symbol->offset), image->types[symbol->type].size,
                    owner_of(audit, symbol), is_standard || (symbol->flags & NAME_IS_INITIALIZED));
    }
}

void cells_free(Audit *audit) {
    for (uint32_t page = 0; page < audit->page_count; page++) free(audit->pages[page]);
    free(audit->pages);
}

static void mark_unset(const Audit *audit, Cell *cell, Owner origin) {
    *cell = (Cell){cell->owner, REFERENT_UNSET, .origin = origin, .epoch = audit->epoch};
}

void cells_claim(Audit *audit, Far address, uint32_t size, Owner owner, bool are_set) {
    for (uint32_t i = 0; i < size; i++) {
        Cell *cell = cell_of(audit, address, i);
        cell->owner = owner;
        if (!are_set) mark_unset(audit, cell, owner);
    }
}

// A temporary's copy of a pointer does not count, since it lingers after the program has lost its own.
static void drop_pointer(Audit *audit, const Cell *cell, Drop drop) {
    HeapBlock *block = cell->owner && is_block(cell->referent) ? allocations_find(audit, cell->referent) : NULL;
    if (!block) return;
    block->drop = drop;
    block->dropped_at = audit_position(audit);
}

void cells_abandon(Audit *audit, Far address, uint32_t size, Drop drop) {
    for (uint32_t i = 0; i < size; i++) {
        Cell *cell = cell_of(audit, address, i);
        if (cell->referent) drop_pointer(audit, cell, drop);
        *cell = (Cell){0};
    }
}

void cells_set(Audit *audit, Far address, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        Cell *cell = cell_of(audit, address, i);
        if (cell->referent) drop_pointer(audit, cell, DROP_OVERWRITTEN);
        cell->referent = 0;
    }
}

void cells_copy(Audit *audit, Far target, Far source, uint32_t size) {
    bool goes_down = machine_linear(audit->machine, target) > machine_linear(audit->machine, source);
    for (uint32_t step = 0; step < size; step++) {
        uint32_t i = goes_down ? size - 1 - step : step;
        Cell *cell = cell_of(audit, target, i), copy = *cell_of(audit, source, i);
        if (cell->referent) drop_pointer(audit, cell, DROP_OVERWRITTEN);
        copy.owner = cell->owner;
        copy.is_trusted = cell->is_trusted;
        if (copy.is_trusted && copy.referent == REFERENT_UNSET) copy.referent = 0;
        *cell = copy;
    }
}

void cells_store_pointer(Audit *audit, Far address, Far value, Owner referent) {
    Cell *cell = cell_of(audit, address, 0);
    cell->referent = referent;
    cell->value = value;
    cell->led_to_variable = is_variable(referent) && cell_of(audit, value, 0)->owner == referent;
    cell->stored_at = audit_position(audit);
}

Owner cells_referent(Audit *audit, Far address) {
    const Cell *cell = cell_of(audit, address, 0);
    bool holds = cell->referent && cell->referent != REFERENT_UNSET &&
                 cell->value == far_at(machine_at(audit->machine, address));
    return holds ? cell->referent : 0;
}

void cells_trust(Audit *audit, Far address, Owner owner) {
    const Cell *first = cell_of(audit, address, 0);
    if (!owner || first->owner != owner || first->is_trusted) return;
    Cell *cell;
    for (uint32_t linear = machine_linear(audit->machine, owner_start(audit, address));
         (cell = cell_at(audit, linear))->owner == owner; linear++) {
        if (cell->referent == REFERENT_UNSET) cell->referent = 0;
        cell->is_trusted = true;
    }
}

void cells_enter(Audit *audit) {
    Activation top = top_activation(audit);
    const Routine *routine = activation_routine(audit->inspector, top);
    Far base = activation_base(audit->inspector, top);
    cells_abandon(audit, far_add(base, -routine->frame_size), routine->frame_size, DROP_NONE);
    audit->thread->clearings = 0;
    bool is_trusted = routine->flags & (ROUTINE_STANDARD | ROUTINE_MACHINE);
    for (const ImageSymbol *symbol = inspect_routine_scope(audit->inspector, activation_position(top).routine); symbol;
         symbol = inspect_next_in_scope(audit->inspector, symbol)) {
        if (symbol->flags & NAME_IS_CLEARED) audit->thread->clearings++;
        if (has_own_bytes(symbol, PLACE_FRAME)) {
            cells_claim(audit, far_add(base, (uint32_t)symbol->offset), audit->image->types[symbol->type].size,
                        owner_of(audit, symbol), is_trusted || (symbol->flags & NAME_IS_PARAMETER));
        } else if (has_own_bytes(symbol, PLACE_REFERENCE) && (symbol->flags & NAME_IS_RESULT) && !is_trusted) {
            Far string = inspect_symbol(audit->inspector, top, symbol).address;
            mark_unset(audit, cell_of(audit, string, 0), owner_of(audit, symbol));
        }
    }
}

void cells_leave(Audit *audit, uint32_t bytes_below_bp) {
    Activation top = top_activation(audit);
    const Routine *routine = activation_routine(audit->inspector, top);
    uint32_t bytes_above = routine->flags & ROUTINE_INTERRUPT ? INTERRUPT_FRAME : inspect_bytes_above_bp(routine);
    cells_abandon(audit, far_add(activation_base(audit->inspector, top), -bytes_below_bp), bytes_below_bp + bytes_above,
                  DROP_RETURNED);
}
