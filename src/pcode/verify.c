// Verifies an image's segments and tables. verify_code.c does the instructions.
#include "pcode/verify.h"

#include "pcode/machine_code.h"

enum {
    KNOWN_FLAGS = ROUTINE_FAR | ROUTINE_CHECKS_STACK | ROUTINE_ALLOCATES | ROUTINE_HAS_NESTED | ROUTINE_INTERRUPT |
                  ROUTINE_STANDARD | ROUTINE_MACHINE | ROUTINE_OVERLAID
};

// Each `_fault` function returns what is wrong, or NULL.

// In 64 bits, so that no field of a damaged image can make a sum wrap.
static uint64_t linear_of(const Image *image, uint32_t segment) {
    return (uint64_t)segment << image_shift(image);
}

static const char *segments_fault(const Image *image) {
    uint64_t end = linear_of(image, FIRST_CODE_SEGMENT);
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (linear_of(image, unit->segment) < end) return "the code segments are out of order";
        end = linear_of(image, unit->segment) + unit->size;
    }
    if (linear_of(image, image->data_segment) < end) return "the data segment starts inside the code";
    if (image->data_size > SEGMENT_SIZE || image->data.size > image->data_size) return "the data is too large";
    if (linear_of(image, image->stack_segment) < linear_of(image, image->data_segment) + image->data_size)
        return "the stack starts inside the data";
    if (image->stack_size % 2 || image->stack_size < MIN_STACK_SIZE || image->stack_size > MAX_STACK_SIZE)
        return "the stack size is odd or out of range";
    if (linear_of(image, image->heap_segment) < linear_of(image, image->stack_segment) + image->stack_size)
        return "the heap starts inside the stack";
    if (image->heap_end_segment < image->heap_segment || image->heap_end_segment > VIDEO_SEGMENT)
        return "the heap ends before it starts, or beyond conventional memory";
    return NULL;
}

static const char *overlays_fault(const Image *image) {
    if (image->memory_kilobytes > VIDEO_SEGMENT / paragraphs_for(1 << 10)) return "the memory is larger than 640K";
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++)
        if (unit->is_overlaid &&
            (unit->size < sizeof(OverlayStub) || unit->code_size < OVERLAY_UNIT_HEAD ||
             unit->code_size > OVERLAY_LARGEST_UNIT || paragraphs_for(unit->code_size) > image->overlay_size))
            return "an overlay has no stub, or does not fit its buffer";
    if (!image->overlay_size) return NULL;
    if (image->is_protected || strchr(image->overlay_name, '/') || strchr(image->overlay_name, '\\'))
        return "it has overlays in protected mode, or in another folder";
    uint32_t stack_end = image->stack_segment + paragraphs_for(image->stack_size);
    return (uint64_t)stack_end + image->overlay_size > image->heap_segment ? "the overlay buffer is in the stack"
                                                                           : NULL;
}

static const char *machine_code_fault(const Image *image) {
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        uint32_t room = unit->is_overlaid ? unit->code_size - OVERLAY_UNIT_HEAD : unit->size;
        if (unit->machine_size > room || unit->machine_size >= SEGMENT_SIZE ||
            unit->machine_code.size != (unit->is_overlaid ? 0 : unit->machine_size))
            return "a unit's machine code is missing, or does not fit in it";
    }
    return NULL;
}

static const char *anchors_fault(const Image *image) {
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++) {
        uint32_t linear = image_linear(image, image->anchors[anchor]);
        if (linear < linear_of(image, FIRST_CODE_SEGMENT) ||
            linear >= linear_of(image, image->data_segment) + image->data_size)
            return "one of System's variables or routines lies outside the program";
    }
    // An error sets these. If it set ExitProc too, a failing exit procedure would be tried for ever.
    static const struct {
        Anchor anchor;
        uint32_t size;
    } written[] = {{ANCHOR_EXIT_CODE, 2}, {ANCHOR_ERROR_ADDR, 4}, {ANCHOR_IN_OUT_RES, 2}};
    uint32_t exit_proc = image_linear(image, image->anchors[ANCHOR_EXIT_PROC]);
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        uint32_t linear = image_linear(image, image->anchors[written[i].anchor]);
        if (linear < exit_proc + sizeof(Far) && exit_proc < linear + written[i].size)
            return "System's variables overlap";
    }
    return NULL;
}

static const char *variables_fault(const Image *image) {
    for (const Variable *variable = image->variables; variable < image->variables + image->variable_count; variable++) {
        bool has_owner = variable->routine == NO_ROUTINE || (uint32_t)variable->routine < image->routine_count;
        if (!has_owner || variable->unit >= image->unit_count) return "a variable has no routine or unit";
    }
    return NULL;
}

static const char *main_fault(const Image *image) {
    if (image->main >= image->routine_count) return "there is no main program";
    const Routine *program = &image->routines[image->main];
    if (program->level != 1 || program->parameters.size || program->result != '-')
        return "the main program is nested, or has parameters or a result";
    return NULL;
}

static const char *addresses_fault(const Image *image) {
    uint32_t *addresses = alloc_zeroed(image->routine_count * sizeof *addresses);
    uint32_t count = 0;
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++)
        if (!(routine->flags & ROUTINE_MACHINE)) addresses[count++] = image_linear(image, routine->address);
    qsort(addresses, count, sizeof *addresses, pcode_compare_pcs);
    const char *fault = NULL;
    for (uint32_t i = 1; i < count; i++)
        if (addresses[i] == addresses[i - 1]) fault = "two routines have the same address";
    free(addresses);
    return fault;
}

static bool lies_in_code(const Image *image, Far address, uint32_t size) {
    return size <= SEGMENT_SIZE - far_offset(address) &&
           image_linear(image, address) >= linear_of(image, FIRST_CODE_SEGMENT) &&
           image_linear(image, address) + size <= linear_of(image, image->data_segment);
}

// Levels rise by one from parent to child, so the parents cannot form a cycle.
static const char *nesting_fault(const Image *image, const Routine *routine) {
    if (routine->parent == NO_ROUTINE) return routine->level == 1 ? NULL : "it has no parent, but its level is not 1";
    if ((uint32_t)routine->parent >= image->routine_count) return "its parent does not exist";
    const Routine *parent = &image->routines[routine->parent];
    if (routine->level < 2 || routine->level >= MAX_LEVEL || routine->level != parent->level + 1)
        return "its level is out of range, or does not follow its parent's";
    return parent->flags & ROUTINE_HAS_NESTED ? NULL : "its parent does not keep the display";
}

static const char *overlaid_fault(const Image *image, const Routine *routine) {
    const Unit *unit = &image->units[routine->unit];
    if (!unit->is_overlaid || !(routine->flags & ROUTINE_OVERLAID) || routine == &image->routines[image->main])
        return "it is the main program, or only one of it and its unit is overlaid";
    if (!unit->is_supplied && (routine->code.size || routine->constants.size)) return "it is overlaid, but has code";
    if (far_segment(routine->address) != unit->segment ||
        far_offset(routine->address) + OVERLAY_ENTRY_SIZE > unit->size)
        return "it lies outside its stub";
    return nesting_fault(image, routine);
}

static const char *descriptor_fault(const Image *image, const Routine *routine) {
    if (routine->unit >= image->unit_count) return "its unit does not exist";
    if (routine->flags & ~KNOWN_FLAGS) return "it has an unknown flag";
    if ((routine->flags & ROUTINE_MACHINE) &&
        ((routine->flags & (ROUTINE_INTERRUPT | ROUTINE_ALLOCATES)) || routine == &image->routines[image->main]))
        return "it is machine code, but has the frame of a Pascal routine";
    if (routine->frame_size % 2 || routine->frame_size >= SEGMENT_SIZE) return "its frame size is odd or too large";
    if (!routine->result || !strchr("-ifx", routine->result)) return "its result is of an unknown kind";
    if (routine->parameters.size > MAX_PENDING_ARGUMENTS) return "it has too many parameters";
    for (uint32_t i = 0; i < routine->parameters.size; i++)
        if (routine->parameters.bytes[i] > PARAMETER_REF) return "a parameter is of an unknown type";
    if (image->units[routine->unit].is_overlaid || (routine->flags & ROUTINE_OVERLAID))
        return overlaid_fault(image, routine);
    bool has_stub = image->units[routine->unit].code_is_absent || (routine->flags & ROUTINE_MACHINE);
    uint32_t resident_bytes = has_stub ? 1 : routine->code.size;
    if (!lies_in_code(image, routine->address, resident_bytes)) return "it lies outside the code segments";
    if (routine->constants.size && !lies_in_code(image, routine->constants_address, routine->constants.size))
        return "its constants lie outside the code segments";
    return nesting_fault(image, routine);
}

bool verify_layout(const Image *image, Buffer *problem) {
    static const char *(*const checks[])(const Image *) = {segments_fault,  overlays_fault,      machine_code_fault,
                                                           anchors_fault,   variables_fault,     main_fault,
                                                           addresses_fault, verify_symbols_fault};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const char *fault = checks[i](image);
        if (!fault) continue;
        buffer_puts(problem, fault);
        return false;
    }
    for (uint32_t i = 0; i < image->routine_count; i++) {
        const char *fault = descriptor_fault(image, &image->routines[i]);
        if (!fault) continue;
        buffer_printf(problem, "routine %s: %s", image->routines[i].name, fault);
        return false;
    }
    return true;
}

bool verify_image(const Image *image, Buffer *problem) {
    if (!verify_layout(image, problem)) return false;
    for (uint32_t i = 0; i < image->routine_count; i++)
        if (!(image->routines[i].flags & ROUTINE_OVERLAID) && !verify_routine(image, &image->routines[i], problem))
            return false;
    return true;
}
