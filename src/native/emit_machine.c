// Machine code under native code. The frame that runs it is true in every byte, with its linkage and its pending
// arguments. The core stops before it touches any other byte that is cached, and native code then leaves.
#include "gate/gate.h"
#include "machine/frames.h"
#include "native/emit.h"
#include "pcode/overlay_file.h"

void emit_machine_code(Emitter *emitter, const Statement *statement) {
    GateEntry entry = gate_entry(emitter->image, emitter->body, statement);
    const char *words = "";
    for (size_t i = 0; i < sizeof entry; i += sizeof(uint32_t))
        words = emit_text(emitter, "%s%u, ", words, (uint32_t)load_s32((const uint8_t *)&entry + i));
    emit_flush_arguments(emitter, statement->pushed);
    emit_line(emitter, "static const uint32_t entry[] = {%s};", words);
    emit_line(emitter, "int32_t step = link.enter_machine_code(link.machine, entry, bp, allocated);");
    emit_line(emitter, "if (UNLIKELY(step != %d)) {\nlink.reason = step;\ngoto U%u;\n}", STEP_DONE, emitter->statement);
    emitter->exits[emitter->statement] |= EXIT_IN_CALL;
    char result = data_types[statement->root->type].kind;
    emit_line(emitter, "r%c = load_%s(link.machine + %zu);", result, emit_value_accessor(result),
              offsetof(Machine, result));
}

void emit_linkage(Emitter *emitter, const Statement *statement, const Routine *callee, uint32_t depth) {
    const Routine *caller = emitter->body->routine;
    Far back = routine_code_address(caller, statement[1].pc);
    uint32_t base = frames_stack_base(emitter->image);
    emit_line(emitter, "uint8_t *linkage = M + bp - allocated - %u;", depth);
    emit_line(emitter, "store_s32(linkage, %uU + bp);", (far_offset(back) << 16) - base);
    const char *segment = emit_text(emitter, "%u", far_segment(back));
    if (caller->flags & ROUTINE_OVERLAID)
        segment =
            emit_text(emitter, "load_u16(M + %u)", image_linear(emitter->image, overlay_load_segment_address(caller)));
    if (!callee || (callee->flags & ROUTINE_FAR)) emit_line(emitter, "store_u16(linkage + 4, %s);", segment);
    if (callee && callee->level > 1)
        emit_line(emitter, "store_u16(linkage + %u, %s - %u);", routine_linkage_bytes(callee) - 2,
                  emit_base(emitter, callee->level - 1), base);
}
