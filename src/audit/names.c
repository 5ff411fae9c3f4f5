// Naming places in findings. Nothing here needs to be quick.
#include "audit/state.h"

const ImageSymbol *owner_symbol(const Audit *audit, Owner variable) {
    return &audit->image->symbols[variable & ~OWNER_IS_VARIABLE];
}

Far owner_start(Audit *audit, Far address) {
    Owner owner = cell_of(audit, address, 0)->owner;
    if (is_block(owner)) return allocations_find(audit, owner)->address;
    while (far_offset(address) && cell_of(audit, address - 1, 0)->owner == owner) address--;
    return address;
}

void audit_name_block(const HeapBlock *block, Buffer *out) {
    const ImageType *type = block->type;
    if (type && type->size == block->size)
        buffer_printf(out, "%s %s", strchr("AEIOaeio", *type->name) ? "an" : "a", type->name);
    else
        buffer_puts(out, "a block");
    buffer_printf(out, " of %u byte%s", block->size, block->size == 1 ? "" : "s");
}

// The var parameter, or Self, whose address is kept in a slot of the running routine or of one around it.
static Datum name_reference(Audit *audit, Far slot, Buffer *out) {
    Activation activation = top_activation(audit);
    if (activation_routine(audit->inspector, activation)->flags & ROUTINE_STANDARD) return (Datum){0};
    for (uint32_t level = activation_routine(audit->inspector, activation)->level;
         level && activation_enclosing(audit->inspector, &activation, level); level--) {
        for (const ImageSymbol *symbol =
                 inspect_routine_scope(audit->inspector, activation_position(activation).routine);
             symbol; symbol = inspect_next_in_scope(audit->inspector, symbol)) {
            if (!symbol_is_shown(symbol) || symbol->place != PLACE_REFERENCE || symbol->level != level) continue;
            if (far_add(activation_base(audit->inspector, activation), (uint32_t)symbol->offset) != slot) continue;
            buffer_puts(out, symbol->name);
            return inspect_symbol(audit->inspector, activation, symbol);
        }
    }
    return (Datum){0};
}

static Datum name_part(Audit *audit, uint32_t pointers, Owner referent, Far address, uint32_t size, Buffer *out);

// By the last of the statement's first so many pointers that has the referent.
static Datum name_through_pointer(Audit *audit, uint32_t pointers, Owner referent, Buffer *out) {
    while (pointers && audit->thread->pointers.items[pointers - 1].referent != referent) pointers--;
    if (!pointers) return (Datum){0};
    const Shadow *pointer = &audit->thread->pointers.items[pointers - 1];
    if (!pointer->source_referent) return name_reference(audit, pointer->source, out);
    Datum datum = name_part(audit, pointers - 1, pointer->source_referent, pointer->source, sizeof(Far), out);
    if (!datum.type || datum.type->kind != TYPE_POINTER) return (Datum){0};
    buffer_byte(out, '^');
    return datum_target(audit->inspector, datum);
}

static Datum name_whole(Audit *audit, Owner referent, Far address, Buffer *out) {
    if (!referent) {
        // It may be an `absolute` variable at a fixed address. No part is as large as this.
        return inspect_name_address(audit->inspector, top_activation(audit), machine_linear(audit->machine, address),
                                    SEGMENT_SIZE, out);
    }
    if (is_variable(referent)) {
        const ImageSymbol *symbol = owner_symbol(audit, referent);
        buffer_puts(out, symbol->name);
        if (cell_of(audit, address, 0)->owner != referent) return (Datum){0};
        return datum_at(inspect_type(audit->inspector, symbol->type), owner_start(audit, address));
    }
    const HeapBlock *block = allocations_find(audit, referent);
    if (!block || !block->type) return (Datum){0};
    buffer_puts(out, block->type->name);
    return datum_at(block->type, block->address);
}

static bool holds(const Audit *audit, Datum datum, Far address) {
    return machine_linear(audit->machine, address) - machine_linear(audit->machine, datum.address) <
           datum_size(audit->inspector, datum);
}

static Datum name_part(Audit *audit, uint32_t pointers, Owner referent, Far address, uint32_t size, Buffer *out) {
    size_t start = out->size;
    Datum whole = name_through_pointer(audit, pointers, referent, out);
    if (!whole.type || (!referent && !holds(audit, whole, address))) {
        out->size = start;
        whole = name_whole(audit, referent, address, out);
    }
    if (!whole.type || !holds(audit, whole, address)) return (Datum){0};
    uint32_t linear = machine_linear(audit->machine, address);
    Datum part = inspect_narrow(audit->inspector, whole, linear, size, out);
    uint32_t index = linear - machine_linear(audit->machine, part.address);
    if (part.type->kind != TYPE_STRING || index == 0) return part;
    buffer_printf(out, "[%u]", index);
    return datum_at(inspect_type(audit->inspector, BASIC_CHAR), address);
}

Datum audit_name_place(Audit *audit, Owner referent, Far address, uint32_t size, Buffer *out) {
    return name_part(audit, audit->thread->pointers.count, referent ? referent : cell_of(audit, address, 0)->owner,
                     address, size, out);
}
