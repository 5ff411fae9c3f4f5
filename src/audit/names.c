// Naming places in findings. Nothing here needs to be quick.
#include "audit/state.h"
#include "inspect/text.h"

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
    buffer_printf(out, " of %u byte%s", block->size, text_plural(block->size));
}

// The var parameter, or Self, whose address is kept in a slot of the running routine or of one around it.
static Datum name_reference(Audit *audit, Far slot, Buffer *out) {
    Activation activation = top_activation(audit);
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
    const LoadedPointer *pointer = shadows_find_pointer(audit, pointers, referent);
    // The names inside a standard unit would mean nothing to the user.
    if (!pointer || inspect_is_standard(audit->image, frames_top(audit->machine)->at.routine)) return (Datum){0};
    if (!pointer->source_referent) return name_reference(audit, pointer->source, out);
    uint32_t earlier = (uint32_t)(pointer - audit->thread->pointers.items);
    Datum datum = name_part(audit, earlier, pointer->source_referent, pointer->source, sizeof(Far), out);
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

static Datum name_part(Audit *audit, uint32_t pointers, Owner referent, Far address, uint32_t size, Buffer *out) {
    size_t start = out->size;
    uint32_t linear = machine_linear(audit->machine, address);
    Datum whole = name_through_pointer(audit, pointers, referent, out);
    if (!whole.type || (!referent && !datum_holds(audit->inspector, whole, linear))) {
        out->size = start;
        whole = name_whole(audit, referent, address, out);
    }
    if (!whole.type || !datum_holds(audit->inspector, whole, linear)) return (Datum){0};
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
