// Dispatchers: a call through a pointer or a VMT becomes a choice among direct calls, which cc can inline.
// A routine that is left out here can still be called, by the interpreter.
#include "native/emit.h"

// A dispatcher with up to this many routines is inlined.
enum { MOST_INLINED_CHOICES = 6 };

static bool fits(const Emitter *emitter, const Dispatcher *dispatcher, uint32_t number) {
    const Routine *routine = &emitter->image->routines[number];
    const RoutinePlan *plan = &emitter->plan->routines[number];
    return plan->body && plan->is_addressed && routine_is_callable_by_address(emitter->image, routine) &&
           code_equal(routine->parameters, dispatcher->parameters) &&
           (dispatcher->result == '-' || dispatcher->result == routine->result);
}

// A virtual method is chosen by the object's link, which is known sooner than what the VMT holds. Returns whether there
// is a label.
static bool write_labels(Emitter *emitter, const Dispatcher *dispatcher, uint32_t number) {
    const Image *image = emitter->image;
    Far address = image->routines[number].address;
    if (dispatcher->vmt_slot < 0) {
        emit_line(emitter, "case %uU:", address);
        return true;
    }
    bool has_label = false;
    ARRAY_EACH (stored, emitter->plan->stored_addresses) {
        if (stored->routine != number || stored->offset < (uint32_t)dispatcher->vmt_slot) continue;
        uint32_t vmt = stored->offset - (uint32_t)dispatcher->vmt_slot;
        // A VMT starts with the object's size and its negative.
        if ((uint16_t)(load_u16(image->data.bytes + vmt) + load_u16(image->data.bytes + vmt + 2))) continue;
        emit_line(emitter, "case %u:", vmt);
        has_label = true;
    }
    if (has_label)
        emit_line(emitter, "if (UNLIKELY((Far)load_s32(M + %s + %d + choice) != %uU)) break;", emit_base(emitter, 0),
                  dispatcher->vmt_slot, address);
    return has_label;
}

static void write_call(Emitter *emitter, const Dispatcher *dispatcher, uint32_t number) {
    const Routine *callee = &emitter->image->routines[number];
    const char *arguments = "";
    for (uint32_t i = 0; i < dispatcher->parameters.size; i++)
        arguments =
            emit_text(emitter, "%s, %s(a%u)", arguments, emit_is_packed(emitter, number, i) ? "ref_pack" : "", i);
    const char *call = emit_direct_call(emitter, number, "bp", arguments);
    if (callee->flags & ROUTINE_OVERLAID)
        emit_line(emitter, "if (UNLIKELY(link.closed_stubs[%u])) break;", far_segment(callee->address));
    emit_line(emitter, "return %s;",
              dispatcher->result == '-' ? emit_text(emitter, "(Result_none){%s.left}", call) : call);
}

void emit_dispatchers(Emitter *emitter) {
    ARRAY_EACH (dispatcher, emitter->dispatchers) {
        Buffer cases = {0}, *out = emitter->out;
        emitter->out = &cases;
        uint32_t choices = 0;
        for (uint32_t number = 0; number < emitter->image->routine_count; number++) {
            if (!fits(emitter, dispatcher, number) || !write_labels(emitter, dispatcher, number)) continue;
            write_call(emitter, dispatcher, number);
            choices++;
        }
        emitter->out = out;
        const char *type = emit_result_type(dispatcher->result), *declared = "";
        for (uint32_t i = 0; i < dispatcher->parameters.size; i++)
            declared =
                emit_text(emitter, "%s, %s a%u", declared, emit_parameter_type(dispatcher->parameters.bytes[i]), i);
        emit_line(emitter, "%s %s d%td(uint32_t choice, uintptr_t bp%s) {",
                  choices <= MOST_INLINED_CHOICES ? "OP" : "static", type, dispatcher - emitter->dispatchers.items,
                  declared);
        emit_line(emitter, "switch (choice) {\n%s}\nreturn (%s){NOT_CALLED};\n}", buffer_text(&cases), type);
        buffer_free(&cases);
    }
}
