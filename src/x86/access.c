// The marks, and the slow way to memory and ports that heeds them.
#include "x86/core.h"

enum { PAGE = 1 << X86_PAGE_SHIFT };

static void change_marks(uint8_t *at, uint32_t size, uint8_t cleared, uint8_t set) {
    const uint64_t each = 0x0101010101010101;
    for (; size >= sizeof each; size -= sizeof each, at += sizeof each) {
        uint64_t marks;
        memcpy(&marks, at, sizeof marks);
        marks = (marks & ~(cleared * each)) | set * each;
        memcpy(at, &marks, sizeof marks);
    }
    for (; size; size--, at++) *at = (*at & ~cleared) | set;
}

void x86_mark(X86Core *core, uint32_t linear, uint32_t size, uint8_t mark) {
    change_marks(core->marks + linear, size, 0, mark);
    for (uint32_t page = linear / PAGE; page * PAGE < linear + size; page++) core->page_marks[page] |= mark;
}

void x86_unmark(X86Core *core, uint32_t linear, uint32_t size, uint8_t mark) {
    change_marks(core->marks + linear, size, mark, 0);
}

// Those of `wanted` that any of the bytes has.
static uint8_t marks_in(const X86Core *core, uint32_t linear, uint32_t size, uint8_t wanted) {
    uint8_t found = 0;
    for (uint32_t end = linear + size, stop; linear < end; linear = stop) {
        stop = (linear | (PAGE - 1)) + 1;
        if (!(core->page_marks[linear / PAGE] & wanted & ~found)) continue;
        for (; linear < stop && linear < end; linear++) found |= core->marks[linear];
    }
    return found & wanted;
}

static uint8_t heeded_for(const X86Core *core, bool is_written) {
    return (uint8_t)(is_written ? core->heeded_in_stores : core->heeded_in_loads);
}

bool x86_is_plain(X86Core *core, uint32_t linear, uint32_t size, bool is_written) {
    uint8_t found = marks_in(core, linear, size, heeded_for(core, is_written));
    return !found || (found == MARK_STALE && core->bus.is_true(core->bus.context, linear, size));
}

static bool may_use(X86Core *core, uint32_t linear, unsigned size) {
    if ((core->heeded_in_loads & MARK_STALE) && !core->stop && marks_in(core, linear, size, MARK_STALE) &&
        !core->bus.is_true(core->bus.context, linear, size))
        core->stop = X86_AT_STALE;
    return !core->stop;
}

void x86_read(X86Core *core, uint32_t linear, void *target, unsigned size) {
    bool is_allowed = may_use(core, linear, size);
    for (uint8_t *byte = target; size; size--, linear++, byte++) {
        bool is_device = is_allowed && (core->marks[linear] & core->heeded_in_loads & MARK_DEVICE);
        *byte = is_device ? core->bus.read_device(core->bus.context, linear) : core->memory[linear];
    }
}

// A change to decoded code has every block checked again. Those that still run put the mark back.
void x86_write(X86Core *core, uint32_t linear, const void *source, unsigned size) {
    if (!may_use(core, linear, size)) return;
    for (const uint8_t *byte = source; size; size--, linear++, byte++) {
        uint8_t marks = core->marks[linear] & heeded_for(core, true);
        if (marks & MARK_DEVICE) {
            core->bus.write_device(core->bus.context, linear, *byte);
            core->alterations++;
        } else if (!(marks & MARK_ROM) && core->memory[linear] != *byte) {
            core->memory[linear] = *byte;
            core->alterations += linear - far_linear(x86_stack_top(&core->cpu.registers), core->shift) >= sizeof(Far);
        }
        if (!(marks & MARK_CODE)) continue;
        core->marks[linear] &= ~MARK_CODE;
        core->epoch++;
        core->clearings++;
    }
}

uint32_t x86_load(X86Core *core, uint32_t linear, unsigned size) {
    if (!x86_is_marked(core, linear, size, false)) return x86_load_plain(core->memory + linear, size);
    uint32_t value = 0;
    x86_read(core, linear, &value, size);
    return value;
}

uint32_t x86_input(X86Core *core, uint32_t port, unsigned size) {
    uint32_t value = 0;
    for (unsigned i = 0; i < size && !core->stop; i++) {
        uint8_t byte = 0;
        if (!core->bus.read_port(core->bus.context, (uint16_t)(port + i), &byte)) core->stop = X86_PORT_FAILED;
        value |= (uint32_t)byte << 8 * i;
    }
    return value;
}

void x86_output(X86Core *core, uint32_t port, unsigned size, uint32_t value) {
    core->alterations++;
    for (unsigned i = 0; i < size && !core->stop; i++)
        if (!core->bus.write_port(core->bus.context, (uint16_t)(port + i), (uint8_t)(value >> 8 * i)))
            core->stop = X86_PORT_FAILED;
}
