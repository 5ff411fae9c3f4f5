// Turns one routine's instructions and labels into bytes, with the shortest jumps that are sure to reach.
#include "compiler/generate/assembler.h"

enum { WIDEST_JUMP = 5, SHARING_WINDOW = 256 };

void assembler_start(Assembler *assembler, uint32_t locals_size) {
    assembler->code.size = assembler->constants.size = assembler->shared_start = 0;
    assembler->labels.count = assembler->jumps.count = assembler->lines.count = assembler->fixups.count = 0;
    assembler->slots.count = assembler->taken_slots.count = 0;
    assembler->frame_size = (locals_size + 1) & ~1U;
}

void assembler_free(Assembler *assembler) {
    buffer_free(&assembler->code);
    buffer_free(&assembler->constants);
    buffer_free(&assembler->output);
    ARRAY_FREE(assembler->labels);
    ARRAY_FREE(assembler->jumps);
    ARRAY_FREE(assembler->lines);
    ARRAY_FREE(assembler->fixups);
    ARRAY_FREE(assembler->slots);
    ARRAY_FREE(assembler->taken_slots);
}

static void add_fixup(Assembler *assembler, FixupKind kind, uint32_t target) {
    ARRAY_PUSH(assembler->fixups, (FixupMark){assembler_mark(assembler), {.target = target, .kind = kind}});
}

static void put_relocated(Assembler *assembler, FixupKind kind, uint32_t target, uint32_t offset) {
    add_fixup(assembler, kind, target);
    buffer_byte(&assembler->code, (uint8_t)offset);
    buffer_byte(&assembler->code, (uint8_t)(offset >> 8));
}

void put_global(Assembler *assembler, uint32_t section, int32_t offset) {
    put_relocated(assembler, FIXUP_DATA_OFFSET, section, (uint32_t)offset);
}

void put_machine_offset(Assembler *assembler, uint32_t block, uint32_t offset) {
    put_relocated(assembler, FIXUP_MACHINE_OFFSET, block, offset);
}

void put_routine(Assembler *assembler, uint32_t number) {
    add_fixup(assembler, FIXUP_ROUTINE_NUMBER, number);
    pcode_put_unsigned(&assembler->code, number);
}

void put_target(Assembler *assembler, Label label) {
    ARRAY_PUSH(assembler->jumps,
               (Jump){assembler->instruction, (uint32_t)assembler->code.size, label, .width = WIDEST_JUMP});
}

Label label_new(Assembler *assembler) {
    ARRAY_PUSH(assembler->labels, (Mark){0});
    return assembler->labels.count - 1;
}

void label_place(Assembler *assembler, Label label) {
    assembler->labels.items[label] = assembler_mark(assembler);
}

void mark_line(Assembler *assembler, uint32_t file, uint32_t line) {
    Mark mark = assembler_mark(assembler);
    if (assembler->lines.count) {
        LineMark *last = &assembler->lines.items[assembler->lines.count - 1];
        if (last->mark.bytes == mark.bytes) assembler->lines.count--; // that statement had no code
    }
    ARRAY_PUSH(assembler->lines, (LineMark){mark, file, line});
}

uint32_t add_constant(Assembler *assembler, const void *bytes, uint32_t size, bool may_share) {
    Buffer *constants = &assembler->constants;
    size_t window = constants->size - assembler->shared_start;
    if (window > SHARING_WINDOW) window = SHARING_WINDOW;
    const uint8_t *same =
        may_share && window ? memmem(constants->bytes + constants->size - window, window, bytes, size) : NULL;
    if (same) return (uint32_t)(same - constants->bytes);
    buffer_append(constants, bytes, size);
    if (!may_share) assembler->shared_start = constants->size;
    return (uint32_t)constants->size - size;
}

int32_t take_slot(Assembler *assembler, uint32_t size, bool is_scalar, DataType data) {
    uint32_t shape = is_scalar ? data : DATA_TYPE_COUNT + size, index = 0;
    while (index < assembler->slots.count &&
           (assembler->slots.items[index].is_taken || assembler->slots.items[index].shape != shape))
        index++;
    if (index == assembler->slots.count) {
        assembler->frame_size += (size + 1) & ~1U;
        ARRAY_PUSH(assembler->slots, (Slot){-(int32_t)assembler->frame_size, shape, false});
    }
    assembler->slots.items[index].is_taken = true;
    ARRAY_PUSH(assembler->taken_slots, index);
    return assembler->slots.items[index].offset;
}

void release_slots(Assembler *assembler, uint32_t count) {
    while (assembler->taken_slots.count > count)
        assembler->slots.items[assembler->taken_slots.items[--assembler->taken_slots.count]].is_taken = false;
}

static uint32_t pc_of(const Assembler *assembler, Mark mark) {
    if (!mark.jumps) return mark.bytes;
    const Jump *last = &assembler->jumps.items[mark.jumps - 1];
    return mark.bytes + last->before + last->width;
}

static int32_t distance_of(const Assembler *assembler, const Jump *jump) {
    return (int32_t)(pc_of(assembler, assembler->labels.items[jump->label]) - pc_of(assembler, jump->instruction));
}

static void sum_widths(Assembler *assembler) {
    uint32_t total = 0;
    ARRAY_EACH (jump, assembler->jumps) {
        jump->before = total;
        total += jump->width;
    }
}

// Jumps start at their widest. Shrinking one never lengthens another, so each may shrink to what it needs now.
static void shrink_jumps(Assembler *assembler) {
    sum_widths(assembler);
    ARRAY_EACH (jump, assembler->jumps) {
        int32_t distance = distance_of(assembler, jump);
        jump->needed = 1;
        for (; distance < -64 || distance >= 64; distance >>= 7) jump->needed++;
    }
    ARRAY_EACH (jump, assembler->jumps) jump->width = jump->needed;
    sum_widths(assembler);
}

static Code join_code(const Assembler *assembler, Arena *arena) {
    uint32_t size = pc_of(assembler, assembler_mark(assembler)), done = 0;
    uint8_t *bytes = arena_alloc(arena, size);
    ARRAY_EACH (jump, assembler->jumps) {
        memcpy(bytes + done + jump->before, assembler->code.bytes + done, jump->at - done);
        done = jump->at;
        pcode_patch(bytes + done + jump->before, distance_of(assembler, jump), jump->width);
    }
    size_t rest = assembler->code.size - done;
    memcpy(bytes + size - rest, assembler->code.bytes + done, rest);
    return (Code){bytes, size};
}

static Code kept_code(Arena *arena, const Buffer *buffer) {
    return (Code){arena_copy(arena, buffer->bytes, buffer->size), (uint32_t)buffer->size};
}

static Code encode_lines(Assembler *assembler, Arena *arena) {
    Buffer *out = &assembler->output;
    LineEntry previous = {0};
    out->size = 0;
    ARRAY_EACH (entry, assembler->lines)
        put_line_entry(out, &previous, (LineEntry){pc_of(assembler, entry->mark), entry->line, .file = entry->file});
    return kept_code(arena, out);
}

void assembler_finish(Assembler *assembler, Arena *arena, LinkRoutine *routine) {
    shrink_jumps(assembler);
    routine->routine.code = join_code(assembler, arena);
    routine->routine.constants = kept_code(arena, &assembler->constants);
    routine->routine.lines = encode_lines(assembler, arena);
    routine->routine.frame_size = assembler->frame_size;

    Fixup *fixups = ARENA_ARRAY(arena, Fixup, assembler->fixups.count);
    routine->fixups = fixups;
    routine->fixup_count = assembler->fixups.count;
    ARRAY_EACH (entry, assembler->fixups)
        *fixups++ = (Fixup){pc_of(assembler, entry->mark), entry->fixup.target, entry->fixup.kind};
}
