// The heap's blocks, from their allocation until long after they are freed.
#include "audit/state.h"
#include "system/holes.h"

enum { REMEMBERED_BLOCKS = 100000 };

HeapBlock *allocations_find(Audit *audit, Owner serial) {
    for (uint32_t low = 0, high = audit->blocks.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        HeapBlock *block = &audit->blocks.items[middle];
        if (block->serial == serial) return block;
        if (block->serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static void forget_oldest(Audit *audit) {
    uint32_t count = 0;
    ARRAY_EACH (block, audit->blocks) {
        if (block->state != BLOCK_LIVE && audit->gone_count > REMEMBERED_BLOCKS)
            audit->gone_count--;
        else
            audit->blocks.items[count++] = *block;
    }
    audit->blocks.count = count;
}

static void end_block(Audit *audit, HeapBlock *block, BlockState state) {
    block->state = state;
    block->freed = audit_trail(audit, audit->machine->depth);
    audit->gone_count++;
    cells_abandon(audit, block->address, block->size, DROP_HOLDER_FREED);
}

// Those that have bytes between two linear addresses.
static void release_blocks(Audit *audit, uint32_t start, uint32_t end) {
    for (uint32_t linear = start; linear < end; linear++) {
        Owner owner = owner_if_known(audit, linear);
        if (is_block(owner)) end_block(audit, allocations_find(audit, owner), BLOCK_RELEASED);
    }
}

Owner allocations_add(Audit *audit, Far address, uint32_t size, bool is_for_self) {
    if (audit->gone_count > REMEMBERED_BLOCKS + audit->blocks.count / 2) forget_oldest(audit);
    // A program that sets HeapPtr or FreeList frees blocks unseen.
    release_blocks(audit, machine_linear(audit->machine, address), machine_linear(audit->machine, address) + size);
    if (!is_block(audit->serial + 1)) return 0;
    // An object is allocated by its constructor, but asked for by the New that called that.
    uint32_t depth = audit->machine->depth - (is_for_self && audit->machine->depth > 1);
    bool is_standard = inspect_is_standard(audit->image, audit->machine->frames[depth - 1].at.routine);
    ARRAY_PUSH(audit->blocks, (HeapBlock){++audit->serial, address, size, BLOCK_LIVE, is_standard,
                                          .allocated = audit_trail(audit, depth)});
    cells_claim(audit, address, size, audit->serial, false);
    return audit->serial;
}

static void report_freeing(Audit *audit, Finding finding, const Shadow *pointer, Owner owner, const char *problem) {
    if (!finding_is_new(audit, &finding)) return;
    Buffer name = {0};
    if (pointer->size) audit_name_place(audit, pointer->source_referent, pointer->source, pointer->size, &name);
    if (name.size)
        buffer_printf(&finding.message, "'%s' is freed%s", buffer_text(&name), problem);
    else
        buffer_printf(&finding.message, "a pointer is freed%s", problem);
    buffer_free(&name);
    finding_add_history(audit, &finding, owner);
    finding_add_pointer(audit, &finding, pointer->referent);
    finding_report(audit, &finding);
}

// The heap is dealt out in granules, so a size that takes as many does no harm yet.
static void report_size(Audit *audit, const HeapBlock *block, uint32_t size, const Shadow *pointer) {
    bool is_harmless = (size + GRANULE - 1) / GRANULE == (block->size + GRANULE - 1) / GRANULE;
    Buffer problem = {0};
    buffer_printf(&problem, " as %u bytes, but its block has %u", size, block->size);
    report_freeing(audit, (Finding){"wrong-size", .gravity = is_harmless ? FINDING_WARNING : FINDING_ERROR}, pointer,
                   block->serial, buffer_text(&problem));
    buffer_free(&problem);
}

void allocations_free(Audit *audit, Far address, uint32_t size, const Shadow *pointer) {
    Owner owner = cell_of(audit, address, 0)->owner, referent = pointer->referent;
    const HeapBlock *meant = is_block(referent) ? allocations_find(audit, referent) : NULL;
    bool dangles = is_block(referent) && (!meant || meant->state == BLOCK_FREED || meant->state == BLOCK_RELEASED);
    if (size && dangles)
        report_freeing(audit, (Finding){.kind = "double-dispose"}, pointer, referent, " a second time");
    else if (size && referent == REFERENT_NIL)
        report_freeing(audit, (Finding){.kind = "nil"}, pointer, 0, ", but it is nil");
    else if (size && is_variable(referent))
        report_freeing(audit, (Finding){.kind = "bad-dispose"}, pointer, referent, ", but it points to a variable");
    HeapBlock *block = is_block(owner) ? allocations_find(audit, owner) : NULL;
    if (!block) return;
    bool is_start = machine_linear(audit->machine, address) == machine_linear(audit->machine, block->address);
    if (!dangles && !is_start)
        report_freeing(audit, (Finding){.kind = "bad-dispose"}, pointer, owner, ", but it points inside its block");
    else if (!dangles && size != block->size)
        report_size(audit, block, size, pointer);
    // After part of it has been freed, there is no telling what the program means by the rest.
    if (size) end_block(audit, block, is_start && size + GRANULE > block->size ? BLOCK_FREED : BLOCK_FORGOTTEN);
}

void allocations_release(Audit *audit, Far mark) {
    const Machine *machine = audit->machine;
    release_blocks(audit, machine_linear(machine, mark),
                   machine_linear(machine, far_at(machine_anchor(machine, ANCHOR_HEAP_PTR))));
}

void allocations_learn_type(Audit *audit, Owner serial, Far pointer, Owner holder) {
    HeapBlock *block = allocations_find(audit, serial);
    if (!block || block->type || block->address != far_at(machine_at(audit->machine, pointer))) return;
    Buffer ignored = {0};
    Datum datum = audit_name_place(audit, holder, pointer, sizeof(Far), &ignored);
    buffer_free(&ignored);
    if (!datum.type || datum.type->kind != TYPE_POINTER) return;
    const ImageType *type = inspect_type(audit->inspector, datum.type->base);
    if (!type || type->kind == TYPE_UNTYPED) return;
    block->type = type->size < block->size ? datum_actual(audit->inspector, datum_at(type, block->address)).type : type;
}
