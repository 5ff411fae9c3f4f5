// The linker: finds what is live, numbers it, and patches every reference once the layout is known.
#include "link/link.h"

#include "link/layout.h"
#include "link/machine_code.h"
#include "link/overlays.h"
#include "pcode/overlay_file.h"

typedef ARRAY(Fixup) Worklist;

static bool refers_to_routine(Fixup fixup) {
    return fixup.kind >= FIXUP_ROUTINE_DISTANCE;
}

static bool refers_to_block(Fixup fixup) {
    return fixup.kind >= FIXUP_MACHINE_OFFSET && fixup.kind <= FIXUP_MACHINE_DISTANCE;
}

static void mark(LinkProgram *program, Worklist *work, Fixup fixup) {
    bool *is_live = refers_to_routine(fixup) ? &program->routines.items[fixup.target].is_live
                    : refers_to_block(fixup) ? &program->machine_blocks.items[fixup.target].is_live
                                             : &program->sections.items[fixup.target].is_live;
    if (!*is_live) ARRAY_PUSH(*work, fixup);
    *is_live = true;
}

static void mark_live(LinkProgram *program) {
    Worklist work = {0};
    mark(program, &work, (Fixup){.target = program->main, .kind = FIXUP_ROUTINE_NUMBER});
    for (const LinkAnchor *anchor = program->anchors; anchor < program->anchors + ANCHOR_COUNT; anchor++)
        mark(program, &work, (Fixup){0, anchor->target, anchor->is_routine ? FIXUP_ROUTINE_NUMBER : FIXUP_DATA_OFFSET});
    while (work.count) {
        Fixup item = work.items[--work.count];
        if (refers_to_routine(item)) {
            const LinkRoutine *routine = &program->routines.items[item.target];
            for (uint32_t i = 0; i < routine->fixup_count; i++) mark(program, &work, routine->fixups[i]);
            if (routine->routine.parent != NO_ROUTINE)
                mark(program, &work, (Fixup){0, (uint32_t)routine->routine.parent, FIXUP_ROUTINE_NUMBER});
        } else if (refers_to_block(item)) {
            ARRAY_EACH (fixup, program->machine_blocks.items[item.target].fixups) mark(program, &work, *fixup);
        } else {
            ARRAY_EACH (fixup, program->sections.items[item.target].fixups) mark(program, &work, *fixup);
        }
    }
    ARRAY_FREE(work);
}

// Units lie in the reverse of their order of initialisation. Returns each one's place in the image.
static const uint32_t *collect_units(LinkProgram *program, Image *image) {
    uint32_t *places = ARENA_ARRAY(&program->arena, uint32_t, program->unit_names.count);
    image->unit_count = program->unit_order.count;
    image->units = ARENA_ARRAY(&program->arena, Unit, image->unit_count);
    for (uint32_t place = 0; place < image->unit_count; place++) {
        uint32_t unit = program->unit_order.items[image->unit_count - 1 - place];
        places[unit] = place;
        image->units[place].name = program->unit_names.items[unit];
    }
    return places;
}

static void collect_routines(LinkProgram *program, const uint32_t *places, Image *image) {
    ARRAY_EACH (linked, program->routines) {
        if (linked->is_live) linked->final_number = image->routine_count++;
    }
    image->routines = ARENA_ARRAY(&program->arena, Routine, image->routine_count);
    ARRAY_EACH (linked, program->routines) {
        if (!linked->is_live) continue;
        Routine *routine = &image->routines[linked->final_number];
        *routine = linked->routine;
        routine->unit = places[routine->unit];
        if (routine->parent == NO_ROUTINE) continue;
        routine->parent = (int32_t)program->routines.items[routine->parent].final_number;
        image->routines[routine->parent].flags |= ROUTINE_HAS_NESTED;
    }
    image->main = program->routines.items[program->main].final_number;
}

static void collect_variables(LinkProgram *program, const uint32_t *places, Image *image) {
    image->variables = ARENA_ARRAY(&program->arena, Variable, program->variables.count);
    ARRAY_EACH (linked, program->variables) {
        Variable variable = linked->variable;
        variable.unit = places[variable.unit];
        if (variable.routine == NO_ROUTINE) {
            const Section *section = &program->sections.items[linked->section];
            if (!section->is_live) continue;
            variable.offset += (int32_t)section->offset;
        } else {
            const LinkRoutine *owner = &program->routines.items[variable.routine];
            if (!owner->is_live) continue;
            variable.routine = (int32_t)owner->final_number;
        }
        image->variables[image->variable_count++] = variable;
    }
}

static Far address_of(const LinkProgram *program, const Image *image, bool is_routine, uint32_t target) {
    if (is_routine) return image->routines[program->routines.items[target].final_number].address;
    return far_make(image->data_segment, program->sections.items[target].offset);
}

// Inside an overlay, a near call goes past the stub.
static Far target_of(const LinkProgram *program, const uint32_t *places, const Image *image, Fixup fixup) {
    if (refers_to_block(fixup)) {
        const MachineBlock *block = &program->machine_blocks.items[fixup.target];
        return far_make(image->units[places[block->unit]].segment, block->offset);
    }
    if (fixup.kind != FIXUP_ROUTINE_DISTANCE) return address_of(program, image, refers_to_routine(fixup), fixup.target);
    const LinkRoutine *linked = &program->routines.items[fixup.target];
    if (linked->routine.flags & ROUTINE_MACHINE) return machine_entry_offset(program, linked);
    return routine_code_address(&image->routines[linked->final_number], 0);
}

static void patch(const LinkProgram *program, const uint32_t *places, const Image *image, uint8_t *bytes, Fixup fixup) {
    uint8_t *at = bytes + fixup.at;
    if (fixup.kind == FIXUP_ROUTINE_NUMBER) {
        unsigned width = 1;
        while (at[width - 1] & 0x80) width++;
        pcode_patch(at, (int32_t)program->routines.items[fixup.target].final_number, width);
        return;
    }
    Far address = target_of(program, places, image, fixup);
    bool is_segment =
        fixup.kind == FIXUP_DATA_SEGMENT || fixup.kind == FIXUP_MACHINE_SEGMENT || fixup.kind == FIXUP_ROUTINE_SEGMENT;
    store_u16(at, load_u16(at) + (int32_t)(is_segment ? far_segment(address) : far_offset(address)));
}

static void patch_machine_code(const LinkProgram *program, const uint32_t *places, const Image *image,
                               MachineBlock *block) {
    ARRAY_EACH (fixup, block->fixups) {
        uint8_t *at = block->bytes + fixup->at;
        patch(program, places, image, block->bytes, *fixup);
        if (fixup->kind == FIXUP_MACHINE_DISTANCE || fixup->kind == FIXUP_ROUTINE_DISTANCE)
            store_u16(at, load_u16(at) - (int32_t)(block->offset + fixup->at + 2));
    }
}

static void patch_all(LinkProgram *program, const uint32_t *places, Image *image) {
    ARRAY_EACH (block, program->machine_blocks) {
        if (block->is_live) patch_machine_code(program, places, image, block);
    }
    ARRAY_EACH (linked, program->routines) {
        for (uint32_t i = 0; linked->is_live && i < linked->fixup_count; i++)
            patch(program, places, image, (uint8_t *)linked->routine.code.bytes, linked->fixups[i]);
    }
    uint8_t *data = arena_alloc(&program->arena, image->data.size);
    image->data.bytes = data;
    ARRAY_EACH (section, program->sections) {
        if (!section->is_live || !section->bytes.size) continue;
        memcpy(data + section->offset, section->bytes.bytes, section->bytes.size);
        ARRAY_EACH (fixup, section->fixups) patch(program, places, image, data + section->offset, *fixup);
    }
    for (int i = 0; i < ANCHOR_COUNT; i++) {
        LinkAnchor anchor = program->anchors[i];
        image->anchors[i] = far_add(address_of(program, image, anchor.is_routine, anchor.target), anchor.offset);
    }
}

LinkResult link_program(LinkProgram *program) {
    Image image = {.real_is_double = program->real_is_double,
                   .is_protected = program->is_protected,
                   .memory_kilobytes = program->memory_kilobytes,
                   .file_count = program->files.count};
    image.requests = program->requests;
    mark_live(program);
    const uint32_t *places = collect_units(program, &image);
    collect_routines(program, places, &image);

    layout_data(program, places, &image);
    if (image.data_size > MAX_DATA_SIZE) return (LinkResult){NULL, LINK_DATA_TOO_LARGE, image.data_size, NULL};
    overlays_choose(program, places, &image);
    const Unit *too_large = machine_code_place(program, places, &image);
    if (too_large) return (LinkResult){NULL, LINK_CODE_TOO_LARGE, too_large->machine_size, too_large->name};
    too_large = overlays_measure(&image);
    if (too_large) return (LinkResult){NULL, LINK_OVERLAY_TOO_LARGE, too_large->code_size, too_large->name};
    uint32_t lacking = layout_segments(program, &image);
    if (lacking) return (LinkResult){NULL, LINK_OUT_OF_MEMORY, lacking, NULL};

    patch_all(program, places, &image);
    machine_code_collect(program, places, &image);
    collect_variables(program, places, &image);
    image.files = arena_copy(&program->arena, program->files.items, image.file_count * sizeof *image.files);
    image.arena = program->arena;
    program->arena = (Arena){0};
    if (image.overlay_size) overlay_file_make(&image);
    return (LinkResult){.image = memcpy(alloc_zeroed(sizeof image), &image, sizeof image)};
}

void link_program_free(LinkProgram *program) {
    ARRAY_EACH (section, program->sections) {
        buffer_free(&section->bytes);
        ARRAY_FREE(section->fixups);
    }
    ARRAY_EACH (block, program->machine_blocks) {
        ARRAY_FREE(block->fixups);
        ARRAY_FREE(block->lines);
    }
    ARRAY_FREE(program->machine_blocks);
    ARRAY_FREE(program->routines);
    ARRAY_FREE(program->sections);
    ARRAY_FREE(program->variables);
    ARRAY_FREE(program->unit_names);
    ARRAY_FREE(program->unit_order);
    ARRAY_FREE(program->overlaid_units);
    ARRAY_FREE(program->files);
    arena_free(&program->arena);
}
