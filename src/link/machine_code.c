// The machine code of each unit: its live blocks, in the order of their making.
#include "link/machine_code.h"

#include "pcode/machine_code.h"

uint32_t machine_block_new(LinkProgram *program, uint32_t unit, uint32_t size) {
    ARRAY_PUSH(program->machine_blocks, (MachineBlock){unit, size, .bytes = arena_alloc(&program->arena, size)});
    return program->machine_blocks.count - 1;
}

const Unit *machine_code_place(LinkProgram *program, const uint32_t *places, Image *image) {
    ARRAY_EACH (block, program->machine_blocks) {
        if (!block->is_live) continue;
        Unit *unit = &image->units[places[block->unit]];
        block->offset = unit_machine_start(unit) + unit->machine_size;
        unit->machine_size += block->size;
    }
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (unit->machine_size > MAX_DATA_SIZE) return unit;
    return NULL;
}

void machine_code_collect(LinkProgram *program, const uint32_t *places, Image *image) {
    Buffer lines = {0}, globals = {0};
    for (Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (!unit->machine_size) continue;
        uint8_t *bytes = arena_alloc(&program->arena, unit->machine_size);
        LineEntry previous = {0};
        lines.size = 0;
        ARRAY_EACH (block, program->machine_blocks) {
            if (!block->is_live || unit != &image->units[places[block->unit]]) continue;
            memcpy(bytes + block->offset - unit_machine_start(unit), block->bytes, block->size);
            ARRAY_EACH (fixup, block->fixups) {
                if (fixup->kind == FIXUP_DATA_OFFSET) buffer_append(&globals, block->bytes + fixup->at, 2);
            }
            ARRAY_EACH (entry, block->lines)
                put_line_entry(&lines, &previous,
                               (LineEntry){block->offset + entry->pc, entry->line, .file = entry->file});
        }
        unit->machine_code = (Code){bytes, unit->machine_size};
        unit->machine_lines = code_copy(&program->arena, lines.bytes, lines.size);
    }
    image->machine_globals = code_copy(&program->arena, globals.bytes, globals.size);
    buffer_free(&globals);
    buffer_free(&lines);
}
