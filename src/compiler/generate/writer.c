// Keeping one routine's P-code while it is written: labels, lines, constants and temporaries; then sizing its jumps.
#include "compiler/generate/writer.h"

#include "base/bounds.h"

enum { WIDEST_JUMP = 5, SHARING_WINDOW = 256 };

void writer_start(CodeWriter *writer, uint32_t locals_size) {
    writer->code.size = writer->constants.size = writer->shared_start = 0;
    writer->labels.count = writer->jumps.count = writer->lines.count = writer->fixups.count = 0;
    writer->slots.count = writer->taken_slots.count = 0;
    writer->frame_size = round_up_to_even(locals_size);
}

void writer_free(CodeWriter *writer) {
    buffer_free(&writer->code);
    buffer_free(&writer->constants);
    buffer_free(&writer->output);
    ARRAY_FREE(writer->labels);
    ARRAY_FREE(writer->jumps);
    ARRAY_FREE(writer->lines);
    ARRAY_FREE(writer->fixups);
    ARRAY_FREE(writer->slots);
    ARRAY_FREE(writer->taken_slots);
}

static void add_fixup(CodeWriter *writer, FixupKind kind, uint32_t target) {
    ARRAY_PUSH(writer->fixups, (FixupMark){writer_mark(writer), {.target = target, .kind = kind}});
}

static void put_relocated(CodeWriter *writer, FixupKind kind, uint32_t target, uint32_t offset) {
    add_fixup(writer, kind, target);
    buffer_byte(&writer->code, (uint8_t)offset);
    buffer_byte(&writer->code, (uint8_t)(offset >> 8));
}

void put_global(CodeWriter *writer, uint32_t section, int32_t offset) {
    put_relocated(writer, FIXUP_DATA_OFFSET, section, (uint32_t)offset);
}

void put_machine_offset(CodeWriter *writer, uint32_t block, uint32_t offset) {
    put_relocated(writer, FIXUP_MACHINE_OFFSET, block, offset);
}

void put_routine(CodeWriter *writer, uint32_t number) {
    add_fixup(writer, FIXUP_ROUTINE_NUMBER, number);
    pcode_put_unsigned(&writer->code, number);
}

void put_target(CodeWriter *writer, Label label) {
    ARRAY_PUSH(writer->jumps, (Jump){writer->instruction, (uint32_t)writer->code.size, label, .width = WIDEST_JUMP});
}

Label label_new(CodeWriter *writer) {
    ARRAY_PUSH(writer->labels, (Mark){0});
    return writer->labels.count - 1;
}

void label_place(CodeWriter *writer, Label label) {
    writer->labels.items[label] = writer_mark(writer);
}

void mark_line(CodeWriter *writer, uint32_t file, uint32_t line) {
    Mark mark = writer_mark(writer);
    if (writer->lines.count) {
        LineMark *last = &writer->lines.items[writer->lines.count - 1];
        if (last->mark.bytes == mark.bytes) writer->lines.count--; // that statement had no code
    }
    ARRAY_PUSH(writer->lines, (LineMark){mark, file, line});
}

uint32_t add_constant(CodeWriter *writer, const void *bytes, uint32_t size, bool may_share) {
    Buffer *constants = &writer->constants;
    size_t window = constants->size - writer->shared_start;
    if (window > SHARING_WINDOW) window = SHARING_WINDOW;
    const uint8_t *same =
        may_share && window ? memmem(constants->bytes + constants->size - window, window, bytes, size) : NULL;
    if (same) return (uint32_t)(same - constants->bytes);
    buffer_append(constants, bytes, size);
    if (!may_share) writer->shared_start = constants->size;
    return (uint32_t)constants->size - size;
}

int32_t take_slot(CodeWriter *writer, uint32_t size, bool is_scalar, DataType data) {
    uint32_t shape = is_scalar ? data : DATA_TYPE_COUNT + size, index = 0;
    while (index < writer->slots.count &&
           (writer->slots.items[index].is_taken || writer->slots.items[index].shape != shape))
        index++;
    if (index == writer->slots.count) {
        writer->frame_size += round_up_to_even(size);
        ARRAY_PUSH(writer->slots, (Slot){-(int32_t)writer->frame_size, shape, false});
    }
    writer->slots.items[index].is_taken = true;
    ARRAY_PUSH(writer->taken_slots, index);
    return writer->slots.items[index].offset;
}

void release_slots(CodeWriter *writer, uint32_t count) {
    while (writer->taken_slots.count > count)
        writer->slots.items[writer->taken_slots.items[--writer->taken_slots.count]].is_taken = false;
}

static uint32_t pc_of(const CodeWriter *writer, Mark mark) {
    if (!mark.jumps) return mark.bytes;
    const Jump *last = &writer->jumps.items[mark.jumps - 1];
    return mark.bytes + last->before + last->width;
}

static int32_t distance_of(const CodeWriter *writer, const Jump *jump) {
    return (int32_t)(pc_of(writer, writer->labels.items[jump->label]) - pc_of(writer, jump->instruction));
}

static void sum_widths(CodeWriter *writer) {
    uint32_t total = 0;
    ARRAY_EACH (jump, writer->jumps) {
        jump->before = total;
        total += jump->width;
    }
}

// Jumps start at their widest. Shrinking one never lengthens another, so each may shrink to what it needs now.
static void shrink_jumps(CodeWriter *writer) {
    sum_widths(writer);
    ARRAY_EACH (jump, writer->jumps) {
        int32_t distance = distance_of(writer, jump);
        jump->needed = 1;
        for (; distance < -64 || distance >= 64; distance >>= 7) jump->needed++;
    }
    ARRAY_EACH (jump, writer->jumps) jump->width = jump->needed;
    sum_widths(writer);
}

static Code join_code(const CodeWriter *writer, Arena *arena) {
    uint32_t size = pc_of(writer, writer_mark(writer)), done = 0;
    uint8_t *bytes = arena_alloc(arena, size);
    ARRAY_EACH (jump, writer->jumps) {
        memcpy(bytes + done + jump->before, writer->code.bytes + done, jump->at - done);
        done = jump->at;
        pcode_patch(bytes + done + jump->before, distance_of(writer, jump), jump->width);
    }
    size_t rest = writer->code.size - done;
    memcpy(bytes + size - rest, writer->code.bytes + done, rest);
    return (Code){bytes, size};
}

static Code encode_lines(CodeWriter *writer, Arena *arena) {
    Buffer *out = &writer->output;
    LineEntry previous = {0};
    out->size = 0;
    ARRAY_EACH (entry, writer->lines)
        put_line_entry(out, &previous, (LineEntry){pc_of(writer, entry->mark), entry->line, .file = entry->file});
    return code_copy(arena, out->bytes, out->size);
}

void writer_finish(CodeWriter *writer, Arena *arena, LinkRoutine *routine) {
    shrink_jumps(writer);
    routine->routine.code = join_code(writer, arena);
    routine->routine.constants = code_copy(arena, writer->constants.bytes, writer->constants.size);
    routine->routine.lines = encode_lines(writer, arena);
    routine->routine.frame_size = writer->frame_size;

    Fixup *fixups = ARENA_ARRAY(arena, Fixup, writer->fixups.count);
    routine->fixups = fixups;
    routine->fixup_count = writer->fixups.count;
    ARRAY_EACH (entry, writer->fixups)
        *fixups++ = (Fixup){pc_of(writer, entry->mark), entry->fixup.target, entry->fixup.kind};
}
