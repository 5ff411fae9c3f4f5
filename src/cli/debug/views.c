// The commands that look at the stopped program. They run in its worker.
#include <errno.h>

#include "base/bounds.h"
#include "cli/debug/session.h"
#include "inspect/listing.h"
#include "pc/onlooker.h"

enum { ARGUMENT_ROOM = 40, LISTED_ROOM = 200, PRINTED_ROOM = 4000, ROW_BYTES = 16, USUAL_BYTES = 64 };

static void put_call(Scene *scene, Activation activation, Buffer *out) {
    SourceLine line = activation_line(scene->machine->image, activation);
    activation_text(scene->inspector, activation, ARGUMENT_ROOM, out);
    if (line.file) buffer_printf(out, " at %s:%u", line.file, line.line);
}

// The answer is a Whereabouts, and then the same as text.
bool view_place(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)text;
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, question, &viewpoint, answer)) return false;
    Activation activation = viewpoint.activation;
    Whereabouts place = {activation_position(activation).routine, activation.index, question->process,
                         activation_line(scene->machine->image, activation)};
    buffer_append(answer, &place, sizeof place);
    put_call(scene, activation, answer);
    if (scene_has_processes(scene)) buffer_printf(answer, ", in process %u", question->process);
    return true;
}

bool view_backtrace(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)text;
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, &(Question){.process = question->process}, &viewpoint, answer)) return false;
    uint32_t number = 0;
    do {
        buffer_printf(answer, "#%u ", number++);
        put_call(scene, viewpoint.activation, answer);
        buffer_byte(answer, '\n');
    } while (scene_to_caller(scene, &viewpoint.activation));
    return true;
}

static void put_type(Scene *scene, Datum value, Buffer *out) {
    value = datum_actual(scene->inspector, value);
    uint32_t size = datum_size(scene->inspector, value);
    buffer_printf(out, ": %s, %u byte%s", value.type->name, size, size == 1 ? "" : "s");
    if (!datum_is_variable(value)) return;
    buffer_puts(out, " at ");
    inspect_address_text(value.address, out);
}

bool view_value(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    Datum value;
    if (!scene_evaluate(scene, question, text, &value, answer)) return false;
    buffer_puts(answer, text);
    if (question->numbers[0] == SHOW_TYPE) {
        put_type(scene, value, answer);
        return true;
    }
    buffer_puts(answer, " = ");
    scene_value_text(scene, value, question->numbers[0] == SHOW_HEXADECIMAL, PRINTED_ROOM, answer);
    return true;
}

bool view_assignment(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    const char *name = text, *value = expression_split(&scene->arena, &name, ":=");
    if (!value) {
        buffer_puts(answer, "usage: set VAR := EXPR");
        return false;
    }
    Datum target;
    if (!scene_evaluate(scene, question, name, &target, answer) ||
        !scene_assign(scene, question, target, value, answer))
        return false;
    buffer_printf(answer, "%s = ", name);
    scene_value_text(scene, target, false, PRINTED_ROOM, answer);
    return true;
}

static void put_variables(Scene *scene, Activation activation, const ImageSymbol *symbol, Buffer *out) {
    for (; symbol; symbol = inspect_next_in_scope(scene->inspector, symbol)) {
        if (!symbol_is_shown(symbol)) continue;
        buffer_printf(out, "%s = ", symbol->name);
        scene_value_text(scene, inspect_symbol(scene->inspector, activation, symbol), false, LISTED_ROOM, out);
        buffer_byte(out, '\n');
    }
    if (!out->size)
        buffer_puts(out, inspector_has_symbols(scene->inspector) ? "There are none." : "The image has no symbols.");
}

bool view_globals(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)text;
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, question, &viewpoint, answer)) return false;
    uint32_t unit = activation_routine(scene->inspector, viewpoint.activation)->unit;
    put_variables(scene, viewpoint.activation, inspect_unit_scope(scene->inspector, unit), answer);
    return true;
}

// The main program's variables are the globals.
bool view_locals(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, question, &viewpoint, answer)) return false;
    uint32_t routine = activation_position(viewpoint.activation).routine;
    if (routine == scene->machine->image->main) return view_globals(scene, question, text, answer);
    put_variables(scene, viewpoint.activation, inspect_routine_scope(scene->inspector, routine), answer);
    return true;
}

static void put_part(Scene *scene, Activation activation, const FramePart *part, Buffer *out) {
    enum { NAME_COLUMN = 39 };
    static const char *const kinds[] = {"result",       "parameter", "static link", "return address",
                                        "control link", "local",     "temporaries"};
    Far address = far_add(activation_base(scene->inspector, activation), (uint32_t)part->offset);
    const uint8_t *bytes = machine_at(scene->machine, address);
    size_t start = out->size;
    inspect_address_text(address, out);
    buffer_printf(out, "  BP%-+6d  %s", part->offset, kinds[part->kind]);
    listing_pad(out, start, NAME_COLUMN);
    if (part->symbol) buffer_printf(out, "%s ", part->symbol->name);
    if (part->kind == PART_TEMPORARIES) {
        buffer_printf(out, "%u bytes", part->size);
    } else if (part->symbol && part->symbol->place == PLACE_FRAME) {
        buffer_puts(out, "= ");
        datum_text(scene->inspector, inspect_symbol(scene->inspector, activation, part->symbol), ARGUMENT_ROOM, out);
    } else if (part->size == sizeof(Far)) {
        buffer_puts(out, part->symbol ? "at " : "");
        inspect_address_text((Far)load_s32(bytes), out);
    } else {
        buffer_printf(out, "$%04X", load_u16(bytes));
    }
    buffer_byte(out, '\n');
}

bool view_record(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)text;
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, question, &viewpoint, answer)) return false;
    FrameParts parts = inspect_frame_parts(scene->inspector, activation_position(viewpoint.activation).routine);
    ARRAY_EACH (part, parts) put_part(scene, viewpoint.activation, part, answer);
    if (!parts.count) buffer_puts(answer, "It is empty.");
    ARRAY_FREE(parts);
    return true;
}

static void put_row(Scene *scene, Far address, uint32_t size, Buffer *out) {
    uint8_t bytes[ROW_BYTES];
    machine_read(scene->machine, address, bytes, size);
    inspect_address_text(address, out);
    buffer_byte(out, ' ');
    for (uint32_t i = 0; i < size; i++) buffer_printf(out, " %02X", bytes[i]);
    buffer_printf(out, "%*s", 3 * (int)(ROW_BYTES - size) + 2, "");
    for (uint32_t i = 0; i < size; i++) buffer_byte(out, bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '.');
    buffer_byte(out, '\n');
}

bool view_memory(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    const char *bytes = expression_split(&scene->arena, &text, ",");
    Datum place, count = {0};
    Far address;
    if (!scene_evaluate(scene, question, text, &place, answer) ||
        (bytes && !scene_evaluate(scene, question, bytes, &count, answer)))
        return false;
    bool has_address = scene_address_of(scene, place, &address);
    if (place.type->kind == TYPE_POINTER) place = datum_target(scene->inspector, place);
    uint32_t size = bytes ? (uint32_t)datum_integer(scene->inspector, count) : datum_size(scene->inspector, place);
    if (!has_address || size > SEGMENT_SIZE || (bytes && count.type->kind != TYPE_INTEGER)) {
        buffer_puts(answer, "expected a variable or a pointer, and perhaps a number of bytes up to 65536");
        return false;
    }
    if (!size) size = USUAL_BYTES;
    for (uint32_t done = 0; done < size; done += ROW_BYTES)
        put_row(scene, far_add(address, done), (uint32_t)least(size - done, ROW_BYTES), answer);
    return true;
}

bool view_processes(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)question, (void)text;
    ProcessNumbers numbers = scene_processes(scene);
    ARRAY_EACH (number, numbers) {
        buffer_printf(answer, "%c%3u  ", *number == scene_running_process(scene) ? '*' : ' ', *number);
        scene_describe_process(scene, *number, answer);
        Activation activation = scene_top(scene, *number);
        SourceLine line = activation_settle(scene->machine->image, &activation)
                              ? activation_line(scene->machine->image, activation)
                              : (SourceLine){0};
        if (line.file) buffer_printf(answer, ", at %s:%u", line.file, line.line);
        buffer_byte(answer, '\n');
    }
    ARRAY_FREE(numbers);
    return true;
}

bool view_screen(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)question;
    if (*text && pc_save_screen(scene->machine, text)) return true;
    if (*text) {
        buffer_printf(answer, "cannot write %s: %s", text, strerror(errno));
        return false;
    }
    pc_screen_text(scene->machine, answer);
    while (answer->size && answer->bytes[answer->size - 1] == '\n') answer->size--;
    if (!answer->size) buffer_puts(answer, "The screen is blank.");
    return true;
}
