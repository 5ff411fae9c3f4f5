// Active routines, and the layout of their frames.
#include "inspect/inspector.h"
#include "inspect/sources.h"

Activation inspect_activation(const Inspector *inspector, uint32_t index) {
    return (Activation){inspector->machine->frames, index, inspector->machine->stack_segment, NULL};
}

const Routine *activation_routine(const Inspector *inspector, Activation activation) {
    return &inspector->image->routines[activation_position(activation).routine];
}

Far activation_base(const Inspector *inspector, Activation activation) {
    uint32_t base = image_segment_base(inspector->image, activation.stack_segment);
    return far_make(activation.stack_segment, activation.frames[activation.index].bp - base);
}

SourceLine activation_line(const Image *image, Activation activation) {
    return sources_line_at(image, activation_position(activation));
}

bool activation_settle(const Image *image, Activation *activation) {
    if (!activation->frames) return false;
    for (; inspect_is_standard(image, activation_position(*activation).routine); activation->index--)
        if (!activation->index) return false;
    return true;
}

bool activation_find_owner(const Image *image, Activation *activation, uint32_t linear) {
    for (;; activation->index--) {
        const Frame *frame = &activation->frames[activation->index];
        if (linear < frame->bp + inspect_bytes_above_bp(&image->routines[frame->at.routine])) return true;
        if (!activation->index) return false;
    }
}

// A nested routine cannot be called through a pointer, so its parent's newest activation is the one.
bool activation_enclosing(const Inspector *inspector, Activation *activation, uint32_t level) {
    if (!activation->frames || !level) return false;
    uint32_t wanted = routine_ancestor(inspector->image, activation_position(*activation).routine, level);
    for (uint32_t index = activation->index + 1; index--;) {
        if (activation->frames[index].at.routine != wanted) continue;
        activation->index = index;
        return true;
    }
    if (!activation->static_parent) return false;
    *activation = *activation->static_parent;
    return activation_enclosing(inspector, activation, level);
}

static bool is_declared_parameter(const ImageSymbol *symbol) {
    return symbol_is_shown(symbol) && (symbol->flags & (NAME_IS_PARAMETER | NAME_IS_RESULT)) == NAME_IS_PARAMETER &&
           symbol->line;
}

void activation_text(Inspector *inspector, Activation activation, size_t room, Buffer *out) {
    Position at = activation_position(activation);
    const char *separator = "(";
    buffer_puts(out, activation_routine(inspector, activation)->name);
    for (const ImageSymbol *symbol = inspect_routine_scope(inspector, at.routine); symbol;
         symbol = inspect_next_in_scope(inspector, symbol)) {
        if (!is_declared_parameter(symbol)) continue;
        buffer_puts(out, separator);
        buffer_puts(out, symbol->name);
        buffer_puts(out, " = ");
        datum_text(inspector, inspect_symbol(inspector, activation, symbol), room, out);
        separator = ", ";
    }
    if (*separator == ',') buffer_byte(out, ')');
}

static int compare_parts(const void *a, const void *b) {
    return ((const FramePart *)b)->offset - ((const FramePart *)a)->offset;
}

static void add_linkage(const Routine *routine, FrameParts *parts) {
    if (routine->flags & ROUTINE_INTERRUPT) return; // its parameters are the saved registers, these among them
    ARRAY_PUSH(*parts, (FramePart){PART_CONTROL_LINK, 0, 2, NULL});
    ARRAY_PUSH(*parts, (FramePart){PART_RETURN_ADDRESS, 2, routine->flags & ROUTINE_FAR ? 4 : 2, NULL});
    if (routine->level > 1)
        ARRAY_PUSH(*parts, (FramePart){PART_STATIC_LINK, (int32_t)routine_linkage_bytes(routine) - 2, 2, NULL});
}

FrameParts inspect_frame_parts(const Inspector *inspector, uint32_t routine) {
    FrameParts parts = {0};
    const Routine *described = &inspector->image->routines[routine];
    int32_t lowest = 0, bottom = -(int32_t)described->frame_size;
    if (routine != inspector->image->main) add_linkage(described, &parts);
    for (const ImageSymbol *symbol = inspect_routine_scope(inspector, routine); symbol;
         symbol = inspect_next_in_scope(inspector, symbol)) {
        bool is_in_frame = symbol->place == PLACE_FRAME || symbol->place == PLACE_REFERENCE;
        if (symbol->kind != NAME_VARIABLE || !is_in_frame || (symbol->flags & NAME_IS_ABSOLUTE)) continue;
        FramePartKind kind = symbol->offset < 0 ? PART_LOCAL : PART_PARAMETER;
        uint32_t size = symbol->place == PLACE_FRAME ? inspect_type(inspector, symbol->type)->size : sizeof(Far);
        ARRAY_PUSH(parts,
                   (FramePart){symbol->flags & NAME_IS_RESULT ? PART_RESULT : kind, symbol->offset, size, symbol});
        if (symbol->offset < lowest) lowest = symbol->offset;
    }
    lowest &= ~1;
    if (bottom < lowest) ARRAY_PUSH(parts, (FramePart){PART_TEMPORARIES, bottom, (uint32_t)(lowest - bottom), NULL});
    if (parts.count) qsort(parts.items, parts.count, sizeof(FramePart), compare_parts);
    return parts;
}

const ImageSymbol *activation_result_text(Inspector *inspector, Activation activation, int32_t bits, size_t room,
                                          Buffer *out) {
    const ImageSymbol *result = inspect_routine_scope(inspector, activation_position(activation).routine);
    if (!result || !(result->flags & NAME_IS_RESULT)) return NULL;
    Datum datum = activation_routine(inspector, activation)->result == 'i'
                      ? (Datum){inspect_type(inspector, result->type), .bytes = {(const uint8_t *)&bits, sizeof bits}}
                      : inspect_symbol(inspector, activation, result);
    if (!datum.type) return NULL;
    datum_text(inspector, datum, room, out);
    return result;
}
