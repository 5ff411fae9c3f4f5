// Decoded blocks: making them, finding them, and checking them against memory. And the loop that runs them.
#include "x86/core.h"

enum { LONGEST_BLOCK = 64, MOST_DECODED_BYTES = 16 << 20 };

// What a jump leads to before it has been taken. Its epoch is never the core's.
static const X86Block nowhere;

void x86_start(X86Core *core, uint8_t *memory, uint8_t *marks, unsigned shift, X86Bus bus) {
    *core = (X86Core){
        .memory = memory, .marks = marks, .page_marks = marks + block_size(shift), .shift = shift, .bus = bus};
    x86_set_flags(&core->cpu.registers, 0);
    x86_heed(core, 0);
    x87_reset(&core->cpu.fpu);
}

void x86_stop(X86Core *core) {
    arena_free(&core->arena);
}

static X86Op op_of(X86Instruction instruction) {
    return (X86Op){x86_handler_for(&instruction), (X86Block *)&nowhere, instruction};
}

static X86Block *decode_block(X86Core *core, Far address) {
    X86Op ops[LONGEST_BLOCK + 1];
    const uint8_t *bytes = core->memory + far_linear(address, core->shift);
    uint32_t count = 0, size = 0;
    for (bool goes_on = true; goes_on; count++) {
        uint32_t ip = far_offset(address) + size;
        X86Instruction instruction = {
            .constant = far_offset(ip), .ip = (uint16_t)ip, .operation = X86_JMP, .width = 2, .source = AT_CONSTANT};
        if (count < LONGEST_BLOCK && ip < SEGMENT_SIZE) instruction = x86_decode(bytes + size, (uint16_t)ip);
        ops[count] = op_of(instruction);
        size += instruction.length;
        goes_on = x86_goes_on(&instruction);
    }
    size_t taken = sizeof(X86Block) + count * sizeof(X86Op);
    X86Block *block = arena_alloc(&core->arena, taken + size + sizeof(uint64_t)), **bucket = x86_bucket(core, address);
    core->decoded_bytes += taken + size;
    *block = (X86Block){.clearings = UINT64_MAX,
                        .address = address,
                        .size = size,
                        .count = count,
                        .next = *bucket,
                        .bytes = memcpy((uint8_t *)block + taken, bytes, size)};
    memcpy(block->ops, ops, count * sizeof(X86Op));
    return *bucket = block;
}

// Code that patches its own constants keeps its shape, so only the instructions that differ are decoded again.
static bool mend_block(X86Block *block, const uint8_t *bytes) {
    uint32_t at = 0;
    for (X86Op *op = block->ops; op < block->ops + block->count; at += op++->instruction.length) {
        const X86Instruction *old = &op->instruction;
        if (memcmp(block->bytes + at, bytes + at, old->length) == 0) continue;
        X86Instruction new = x86_decode(bytes + at, old->ip);
        if (new.length != old->length || new.operation != old->operation) return false;
        *op = op_of(new);
        memcpy(block->bytes + at, bytes + at, new.length);
    }
    return true;
}

// Blocks are short, so this is quicker than memcmp. The last word is read in full.
OP bool holds_same_bytes(const X86Block *block, const uint8_t *bytes) {
    for (uint32_t at = 0;; at += sizeof(uint64_t)) {
        uint64_t old, new;
        memcpy(&old, block->bytes + at, sizeof old);
        memcpy(&new, bytes + at, sizeof new);
        if (at + sizeof old >= block->size) return !((old ^ new) << 8 * (at + sizeof old - block->size));
        if (old != new) return false;
    }
}

// `place` leads to the block that no longer matches, if there is one.
static __attribute__((noinline)) X86Block *renew_block(X86Core *core, X86Block **place, Far address) {
    X86Block *block = *place;
    const uint8_t *bytes = core->memory + far_linear(address, core->shift);
    if (core->bus.is_foreign(core->bus.context, address)) return NULL;
    if (block && mend_block(block, bytes)) return block;
    if (block) *place = block->next;
    if (core->decoded_bytes > MOST_DECODED_BYTES) {
        arena_reset(&core->arena);
        memset(core->buckets, 0, sizeof core->buckets);
        core->decoded_bytes = 0;
        core->unlinked = NULL;
    }
    return decode_block(core, address);
}

OP X86Block *block_for(X86Core *core, Far address, uint32_t linear) {
    X86Block **place = x86_bucket(core, address);
    while (*place && (*place)->address != address) place = &(*place)->next;
    X86Block *block = *place;
    if (LIKELY(block && (block->epoch == core->epoch || holds_same_bytes(block, core->memory + linear)))) return block;
    return renew_block(core, place, address);
}

// Code in a variable may be stale itself.
static bool is_stale(X86Core *core, uint32_t linear, uint32_t size) {
    return (core->heeded_in_loads & core->page_marks[linear >> X86_PAGE_SHIFT] & MARK_STALE) &&
           !x86_is_plain(core, linear, size, false);
}

X86Stop x86_run(X86Core *core) {
    core->epoch++;
    core->stop = X86_RUNNING;
    core->unlinked = NULL;
    for (;;) {
        Far address = x86_position(&core->cpu.registers);
        uint32_t linear = core->cpu.registers.base[CS] + core->cpu.registers.ip;
        X86Block *block = address == core->home ? NULL : block_for(core, address, linear);
        if (!block) return X86_AT_FOREIGN;
        if (core->fuel < 0) return X86_AT_POLL;
        if (UNLIKELY(is_stale(core, linear, block->size))) return X86_AT_STALE;
        if (UNLIKELY(core->cpu.registers.control & X86_TRAP)) {
            core->fuel--;
            if (x86_step(core)) return core->stop;
            continue;
        }
        if (block->clearings != core->clearings) x86_mark(core, linear, block->size, MARK_CODE);
        block->clearings = core->clearings;
        block->epoch = core->epoch;
        if (core->unlinked) core->unlinked->link = block;
        core->unlinked = NULL;
        X86Stop stop = block->ops->handler(block->ops, core);
        if (stop) return stop;
    }
}

X86Stop x86_step(X86Core *core) {
    Far address = x86_position(&core->cpu.registers);
    if (x86_is_at_foreign(core)) return X86_AT_FOREIGN;
    X86Instruction instruction = x86_decode(core->memory + far_linear(address, core->shift), (uint16_t)address);
    core->stop = X86_RUNNING;
    x86_execute(core, &instruction);
    return core->stop;
}
