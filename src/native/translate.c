// The parts of a generated C file, in order.
#include "native/translate.h"

#include "host/block.h"
#include "native/emit.h"
#include "native/link.h"

static bool select_routine(Emitter *emitter, uint32_t number) {
    arena_reset(&emitter->text);
    emitter->routine = number;
    emitter->body = emitter->plan->routines[number].body;
    return emitter->body != NULL;
}

// A short routine without a loop is over before entering it would pay, and cc then needs no separate copy of it.
static bool has_entry(const Emitter *emitter, uint32_t number) {
    const RoutinePlan *plan = &emitter->plan->routines[number];
    return plan->body && (!plan->is_small || plan->has_loops || emitter->options.counts_polls);
}

static void write_extents(Emitter *emitter, const Layout *layout, bool only_shared) {
    buffer_puts(emitter->out, "(const Extent[]){");
    ARRAY_EACH (slot, layout->slots) {
        if (slot->is_shared || !only_shared)
            buffer_printf(emitter->out, "{%d, %u}, ", slot->offset, data_types[slot->type].size);
    }
    buffer_puts(emitter->out, "{0}}");
}

static void write_globals(Emitter *emitter) {
    const Layout *globals = &emitter->plan->globals;
    ARRAY_EACH (slot, globals->slots)
        emit_line(emitter, "SHARED_VARIABLE %s %s;", emit_slot_type(slot), emit_slot_name(emitter, slot, 0));
}

static void write_global_transfers(Emitter *emitter) {
    const Layout *globals = &emitter->plan->globals;
    emit_line(emitter, "static bool load_globals(void) {");
    ARRAY_EACH (slot, globals->slots) {
        if (slot->type == DATA_REAL)
            emit_line(emitter, "if (!real_survives(M + %s + %d)) return false;", emit_base(emitter, 0), slot->offset);
        emit_slot_fetch(emitter, slot, 0);
    }
    emit_line(emitter, "return true;\n}\nstatic void store_globals(void) {");
    ARRAY_EACH (slot, globals->slots) emit_slot_flush(emitter, slot, 0);
    emit_line(emitter, "}");
}

static void write_declarations(Emitter *emitter) {
    const Image *image = emitter->image;
    for (uint32_t number = 0; number < image->routine_count; number++) {
        const RoutinePlan *plan = &emitter->plan->routines[number];
        if (!plan->is_planned || !(image->routines[number].flags & ROUTINE_HAS_NESTED)) continue;
        emit_line(emitter, "struct F%u {\nuintptr_t bp;", number);
        ARRAY_EACH (slot, plan->layout.slots) {
            if (slot->is_shared) emit_slot_declaration(emitter, slot, "");
        }
        emit_line(emitter, "};");
    }
    for (uint32_t number = 0; number < image->routine_count; number++) {
        if (!select_routine(emitter, number)) continue;
        emit_signature(emitter);
        emit_line(emitter, ";");
        if (has_entry(emitter, number)) emit_line(emitter, "SHARED bool e%u(uint32_t pc, uintptr_t bp);", number);
    }
}

static void write_module(Emitter *emitter) {
    uint32_t count = 0;
    emit_line(emitter, "static const NativeRoutine routines[] = {");
    for (uint32_t number = 0; number < emitter->image->routine_count; number++) {
        const RoutinePlan *plan = &emitter->plan->routines[number];
        if (!plan->is_planned) continue;
        count++;
        buffer_printf(emitter->out, "{%u, %d, %u, %s, (const uint32_t[]){", number, plan->body != NULL,
                      plan->stack_need, has_entry(emitter, number) ? emit_text(emitter, "e%u", number) : "0");
        for (uint32_t i = 0; plan->body && i < plan->body->count; i++)
            if (plan->body->statements[i].polls) buffer_printf(emitter->out, "%u, ", plan->body->statements[i].pc);
        buffer_puts(emitter->out, "0}, ");
        write_extents(emitter, &plan->layout, true);
        emit_line(emitter, "},");
    }
    emit_line(emitter, "};\n__attribute__((visibility(\"default\"))) const NativeModule " NATIVE_MODULE_SYMBOL " = {");
    emit_line(emitter, "&link, routines, %u, %d, %d,", count, emitter->plan->is_whole, STACK_MARGIN);
    write_extents(emitter, &emitter->plan->globals, false);
    emit_line(emitter, ", load_globals, store_globals};");
}

size_t native_code_size(const Image *image, const bool *chosen) {
    size_t size = 0;
    for (uint32_t i = 0; i < image->routine_count; i++)
        if (!chosen || chosen[i]) size += image->routines[i].code.size;
    return size;
}

// Each part has an equal share of the routines, and its own copies of those that are inlined.
static void write_routines(Emitter *emitter) {
    size_t size = native_code_size(emitter->image, emitter->options.chosen), written = 0, part = 0;
    for (uint32_t number = 0; number < emitter->image->routine_count; number++) {
        if (!select_routine(emitter, number)) continue;
        bool is_inlined = routine_is_inlined(&emitter->plan->routines[number]);
        if (is_inlined) emit_routine(emitter);
        emit_line(emitter, "#if FILE_PART == %zu", part);
        if (!is_inlined) emit_routine(emitter);
        if (has_entry(emitter, number)) emit_entry(emitter);
        emit_line(emitter, "#endif");
        written += emitter->body->routine->code.size;
        if (written * emitter->options.parts > (part + 1) * size) part++;
    }
}

void native_translate(const Image *image, TranslateOptions options, Buffer *out) {
    Plan plan = plan_new(image, options.chosen);
    Emitter emitter = {.plan = &plan, .image = image, .options = options, .out = out};
    emit_line(&emitter, "#define M ((uint8_t *)%#x)\n#define DATA_SEGMENT %uU", NATIVE_BLOCK_ADDRESS,
              image->data_segment);
    emit_line(&emitter, "#define HEAP_SEGMENT %uU\n#define HAS_POINTERS_TO_GLOBALS %d", image->heap_segment,
              plan.has_pointers_to_globals);
    emit_line(&emitter, "#define SHIFT %u\n#define HAS_PARTS %d", image_shift(image), options.parts > 1);
    emit_line(&emitter, "#define IN_OUT_RES %u", image_linear(image, image->anchors[ANCHOR_IN_OUT_RES]));
    emit_prelude(out);
    write_globals(&emitter);
    write_declarations(&emitter);

    // Writing the routines shows which dispatchers they need, and those must come first.
    Buffer routines = {0};
    emitter.out = &routines;
    write_routines(&emitter);
    emitter.out = out;
    if (emitter.uses_lanes) emit_lanes_header(out);
    emit_dispatchers(&emitter);
    buffer_append(out, routines.bytes, routines.size);
    emit_line(&emitter, "#if FILE_PART == 0");
    write_global_transfers(&emitter);
    write_module(&emitter);
    emit_line(&emitter, "#endif");

    buffer_free(&routines);
    ARRAY_FREE(emitter.guards);
    ARRAY_FREE(emitter.windows);
    ARRAY_FREE(emitter.dispatchers);
    arena_free(&emitter.dispatcher_text);
    arena_free(&emitter.text);
    plan_free(&plan);
}
