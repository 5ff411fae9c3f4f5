// Taking the machine's state as a few bytes, and putting one back. Only the parts that differ are touched.
#include "base/bounds.h"
#include "explore/state.h"
#include "system/state.h"

static uint32_t block_bytes(void) {
    return (uint32_t)block_size(REAL_MODE_SHIFT);
}

void snapshots_begin(Explorer *explorer) {
    Snapshots *snapshots = &explorer->snapshots;
    const Machine *machine = explorer->machine;
    snapshots->shadow = memcpy(alloc_resize(NULL, block_bytes()), machine->memory, block_bytes());
    snapshots->is_column = alloc_zeroed(block_bytes() / PIECE + 2);
    snapshots->grid = -image_segment_base(machine->image, machine->image->heap_segment) % PIECE;
    snapshots->memory = snapshots->rest = NO_NUMBER;
    snapshot_note_any_change(explorer);
    snapshot_note_store(explorer, machine_linear(machine, machine->image->anchors[ANCHOR_IN_OUT_RES]), 2);
}

static void add_column(Snapshots *snapshots, uint32_t piece) {
    if (snapshots->is_column[piece]) return;
    snapshots->is_column[piece] = true;
    uint32_t linear = piece ? piece * PIECE - snapshots->grid : 0;
    uint32_t first = table_intern(&snapshots->pieces, snapshots->shadow + linear, PIECE);
    ARRAY_PUSH(snapshots->columns, (Column){linear, first, first});
}

void snapshot_note_change(Explorer *explorer, const Process *process) {
    Numbers *of_slot = &explorer->snapshots.of_slot;
    if (process->slot < of_slot->count) of_slot->items[process->slot] = NO_NUMBER;
}

void snapshot_note_any_change(Explorer *explorer) {
    explorer->snapshots.of_slot.count = 0;
    explorer->snapshots.has_unseen_stores = true;
}

void snapshot_note_store(Explorer *explorer, uint32_t linear, uint32_t size) {
    Snapshots *snapshots = &explorer->snapshots;
    if (!snapshots->shadow) return;
    explorer->move.stores++;
    uint32_t end = (uint32_t)least(linear + size, block_bytes() - PIECE);
    bool may_be_stack = linear >= frames_stack_base(explorer->machine->image);
    const Process *owner = may_be_stack ? process_owning(explorer->scheduler, linear) : NULL;
    if (owner) return snapshot_note_change(explorer, owner);
    for (uint32_t piece = (linear + snapshots->grid) / PIECE; piece * PIECE < end + snapshots->grid; piece++)
        add_column(snapshots, piece);
}

static void find_stores(Explorer *explorer, uint32_t start, uint32_t end) {
    Snapshots *snapshots = &explorer->snapshots;
    for (uint32_t at = start, next; at < end; at = next) {
        uint32_t piece = (at + snapshots->grid) / PIECE;
        next = (uint32_t)least((piece + 1) * PIECE - snapshots->grid, end);
        if (memcmp(explorer->machine->memory + at, snapshots->shadow + at, next - at) != 0)
            add_column(snapshots, piece);
    }
}

static void find_unseen_stores(Explorer *explorer) {
    Snapshots *snapshots = &explorer->snapshots;
    const Machine *machine = explorer->machine;
    const Image *image = machine->image;
    uint32_t data = image_segment_base(image, image->data_segment);
    uint32_t heap_top = machine_linear(machine, far_at(machine_anchor(machine, ANCHOR_HEAP_PTR)));
    snapshots->heap_reach = (uint32_t)least(most(snapshots->heap_reach, heap_top), block_bytes() - PIECE);
    find_stores(explorer, data, data + image->data_size);
    find_stores(explorer, image_segment_base(image, image->heap_segment), snapshots->heap_reach);
    snapshots->has_unseen_stores = false;
}

// For each column 0 if it is as it first was, or else its piece plus 1. Zeros at the end are left out, so a new column
// does not change the meaning of an older record.
static uint32_t take_memory(Explorer *explorer) {
    Snapshots *snapshots = &explorer->snapshots;
    const uint8_t *memory = explorer->machine->memory;
    bool has_changed = snapshots->memory == NO_NUMBER;
    ARRAY_EACH (column, snapshots->columns) {
        if (memcmp(memory + column->linear, snapshots->shadow + column->linear, PIECE) == 0) continue;
        memcpy(snapshots->shadow + column->linear, memory + column->linear, PIECE);
        column->now = table_intern(&snapshots->pieces, memory + column->linear, PIECE);
        has_changed = true;
    }
    if (!has_changed) return snapshots->memory;
    Buffer *record = &snapshots->scratch;
    size_t size = record->size = 0;
    ARRAY_EACH (column, snapshots->columns) {
        pcode_put_unsigned(record, column->now == column->first ? 0 : column->now + 1);
        if (column->now != column->first) size = record->size;
    }
    return table_intern(&snapshots->memories, buffer_text(record), size);
}

// Returns whether it has written where a stack may be.
static bool restore_memory(Explorer *explorer, uint32_t number) {
    Snapshots *snapshots = &explorer->snapshots;
    const Machine *machine = explorer->machine;
    Code record = table_string(&snapshots->memories, number);
    uint32_t cursor = 0, highest = 0;
    ARRAY_EACH (column, snapshots->columns) {
        uint32_t stored = 0;
        if (cursor < record.size) pcode_read_unsigned(record, &cursor, &stored);
        uint32_t wanted = stored ? stored - 1 : column->first;
        if (wanted == column->now) continue;
        column->now = wanted;
        memcpy(snapshots->shadow + column->linear, table_string(&snapshots->pieces, wanted).bytes, PIECE);
        memcpy(machine->memory + column->linear, snapshots->shadow + column->linear, PIECE);
        highest = (uint32_t)most(highest, column->linear + PIECE);
    }
    snapshots->memory = number;
    return highest > frames_stack_base(machine->image);
}

// The slots of the processes in ordered queues follow it, and then the end of the output.
typedef struct {
    uint64_t ticks;
    uint32_t files, output, last_number;
    uint16_t stacks_end, stacks_are_above_heap;
    uint16_t has_started, closed_files, queued, output_bytes;
} Rest;

_Static_assert(sizeof(Rest) == 32, "padding would make equal states differ");

// Any waiter on a semaphore may be woken, so their order is no part of a state.
static bool is_in_ordered_queue(const Process *process) {
    return process->state == PROCESS_BLOCKED && process->awaits > AWAITS_SEMAPHORE;
}

static uint32_t take_rest(Explorer *explorer) {
    const Scheduler *scheduler = explorer->scheduler;
    const World *world = &explorer->world;
    Buffer *record = &explorer->snapshots.scratch;
    Rest rest = {.ticks = world->reads_clock ? scheduler->ticks : 0,
                 .files = world->files,
                 .output = world->output,
                 .last_number = world->reads_numbers ? scheduler->last_number : 0,
                 .stacks_end = scheduler->stack_area.end,
                 .stacks_are_above_heap = scheduler->stack_area.is_above_heap,
                 .has_started = scheduler->has_started,
                 .closed_files = (uint16_t)explorer->machine->system->standard_files_closed,
                 .output_bytes = (uint16_t)world->output_end.size};
    ARRAY_EACH (slot, scheduler->slots) rest.queued += is_in_ordered_queue(*slot);
    record->size = 0;
    buffer_append(record, &rest, sizeof rest);
    for (uint32_t list = 0; rest.queued && list < QUEUE_LISTS; list++)
        for (const Process *waiter = scheduler->queues[list]; waiter; waiter = waiter->next)
            if (is_in_ordered_queue(waiter)) buffer_append(record, &waiter->slot, sizeof waiter->slot);
    if (rest.output_bytes) buffer_append(record, world->output_end.bytes, rest.output_bytes);
    return table_intern(&explorer->snapshots.rests, record->bytes, record->size);
}

static void restore_rest(Explorer *explorer, uint32_t number) {
    Scheduler *scheduler = explorer->scheduler;
    World *world = &explorer->world;
    const uint8_t *at = table_string(&explorer->snapshots.rests, number).bytes;
    Rest rest;
    memcpy(&rest, at, sizeof rest);
    at += sizeof rest;
    scheduler->ticks = rest.ticks;
    scheduler->last_number = rest.last_number;
    scheduler->stack_area = (StackArea){rest.stacks_end, rest.stacks_are_above_heap};
    scheduler->has_started = rest.has_started;
    explorer->machine->system->standard_files_closed = rest.closed_files;
    if (rest.files != world->files) world_restore_files(explorer, rest.files);

    memset(scheduler->queues, 0, sizeof scheduler->queues);
    scheduler->live = 0;
    ARRAY_EACH (slot, scheduler->slots) {
        scheduler->live += process_is_live(*slot);
        if ((*slot)->awaits == AWAITS_SEMAPHORE) queue_insert(scheduler, *slot);
    }
    for (uint32_t i = 0; i < rest.queued; i++, at += sizeof(uint32_t))
        queue_insert(scheduler, scheduler->slots.items[load_s32(at)]);
    world->output = rest.output;
    world->output_end.size = 0;
    if (rest.output_bytes) buffer_append(&world->output_end, at, rest.output_bytes);
    explorer->snapshots.rest = number;
}

static uint32_t *number_at(Snapshots *snapshots, uint32_t slot) {
    while (snapshots->of_slot.count <= slot) ARRAY_PUSH(snapshots->of_slot, NO_NUMBER);
    return &snapshots->of_slot.items[slot];
}

// InOutRes belongs to the passports, so between moves the block holds 0 there.
Code snapshot_take(Explorer *explorer) {
    Snapshots *snapshots = &explorer->snapshots;
    Scheduler *scheduler = explorer->scheduler;
    Buffer *root = &snapshots->root;
    store_u16(scheduler->in_out_res, 0);
    if (snapshots->has_unseen_stores) {
        find_unseen_stores(explorer);
        explorer->world.files = world_save_files(explorer);
    }
    root->size = 0;
    pcode_put_unsigned(root, snapshots->memory = take_memory(explorer));
    pcode_put_unsigned(root, snapshots->rest = take_rest(explorer));
    size_t size = 0;
    ARRAY_EACH (slot, scheduler->slots) {
        uint32_t *number = number_at(snapshots, (*slot)->slot);
        if (*number == NO_NUMBER) {
            snapshots->scratch.size = 0;
            packing_write(explorer, *slot, &snapshots->scratch);
            *number = table_intern(&snapshots->processes, snapshots->scratch.bytes, snapshots->scratch.size);
        }
        pcode_put_unsigned(root, *number);
        if ((*slot)->state != PROCESS_ABSENT) size = root->size;
    }
    store_u16(scheduler->in_out_res, scheduler->running->in_out_res);
    return (Code){root->bytes, (uint32_t)size};
}

// The machine must be as the last snapshot or restoration left it.
void snapshot_restore(Explorer *explorer, Code state) {
    Snapshots *snapshots = &explorer->snapshots;
    Scheduler *scheduler = explorer->scheduler;
    uint32_t cursor = 0, memory, rest;
    pcode_read_unsigned(state, &cursor, &memory);
    pcode_read_unsigned(state, &cursor, &rest);
    if (memory != snapshots->memory && restore_memory(explorer, memory)) snapshots->of_slot.count = 0;
    ARRAY_EACH (slot, scheduler->slots) {
        uint32_t *number = number_at(snapshots, (*slot)->slot), wanted = NO_NUMBER;
        if (cursor < state.size) pcode_read_unsigned(state, &cursor, &wanted);
        if (wanted == NO_NUMBER ? (*slot)->state == PROCESS_ABSENT : wanted == *number) continue;
        packing_read(explorer, *slot, wanted == NO_NUMBER ? (Code){0} : table_string(&snapshots->processes, wanted));
        *number = wanted;
    }
    restore_rest(explorer, rest);
    passport_load(scheduler, scheduler_main(scheduler), &explorer->stack);
    Machine *machine = explorer->machine;
    machine->pace.has_others = true;
    machine->system->report.size = scheduler->request.depth = scheduler->ready.count = 0;
    machine->system->heap.known_top = ~far_at(machine->system->heap.top); // so its index is rebuilt
}

size_t snapshots_memory(const Snapshots *snapshots) {
    return table_memory(&snapshots->pieces) + table_memory(&snapshots->memories) + table_memory(&snapshots->processes) +
           table_memory(&snapshots->rests) + table_memory(&snapshots->texts);
}

void snapshots_free(Snapshots *snapshots) {
    Table *tables[] = {&snapshots->pieces, &snapshots->memories, &snapshots->processes, &snapshots->rests,
                       &snapshots->texts};
    for (size_t i = 0; i < COUNT_OF(tables); i++) table_free(tables[i]);
    ARRAY_FREE(snapshots->columns);
    ARRAY_FREE(snapshots->of_slot);
    free(snapshots->is_column);
    free(snapshots->shadow);
    buffer_free(&snapshots->scratch);
    buffer_free(&snapshots->root);
}
