// What a built-in has done, besides writing to memory: to the heap, and to standard input.
#include "system/file_record.h"
#include "trace/state.h"

BuiltinUse builtins_use(Builtin builtin, const ExpressionStack *stack) {
    BuiltinUse use = {.builtin = builtin, .count = stack->depth};
    for (uint32_t i = 0; i < use.count; i++)
        use.arguments[i] = stack->values[i].kind == 'i' ? (Far)stack->values[i].i : 0;
    return use;
}

// The mirror still has the file as it was. If its buffer has been filled again, the text lies in both.
static void note_input(Recorder *recorder, Far file) {
    const Machine *machine = recorder->machine;
    const FileRecord *now = (const FileRecord *)machine_at(machine, file);
    const FileRecord *was = (const FileRecord *)(recorder->mirror + machine_linear(machine, file));
    if (was->mode != FM_INPUT || was->buffer != now->buffer || was->position > was->end) return;
    const uint8_t *new_text = machine_at(machine, now->buffer);
    const uint8_t *old_text = recorder->mirror + machine_linear(machine, now->buffer);
    bool is_refilled =
        now->position < was->position || now->end != was->end || memcmp(new_text, old_text, now->end) != 0;
    Buffer *text = &recorder->text;
    text->size = 0;
    buffer_append(text, old_text + was->position, (size_t)((is_refilled ? was->end : now->position) - was->position));
    if (is_refilled) buffer_append(text, new_text, now->position);
    if (text->size) PUT_EVENT(&recorder->events, TRACE_INPUT, field_buffer(text));
}

static void note_heap(Recorder *recorder, const BuiltinUse *use) {
    const Far *arguments = use->arguments;
    switch (use->builtin) {
    case BUILTIN_GET_MEM: blocks_allocate(recorder, recorder->machine->result.p, (uint16_t)arguments[0]); break;
    case BUILTIN_FREE_MEM: blocks_free(recorder, arguments[0], (uint16_t)arguments[1]); break;
    case BUILTIN_RELEASE: blocks_free(recorder, arguments[0], UINT32_MAX); break;
    default: break;
    }
}

bool builtins_need_stepper(const Instruction *instruction) {
    if (instruction->op != OP_BUILTIN) return false;
    Builtin builtin = (Builtin)instruction->operands[0];
    return builtin == BUILTIN_GET_MEM || builtin == BUILTIN_FREE_MEM || builtin == BUILTIN_RELEASE ||
           builtin_is_within(builtin, BUILTIN_PROCESS_CREATE, BUILTIN_ATOMIC_END);
}

void builtins_note(Recorder *recorder, const BuiltinUse *use, bool has_finished) {
    const Machine *machine = recorder->machine;
    if (has_finished) note_heap(recorder, use);
    if (!recorder->is_recording) return;
    // Crt echoes what is typed, so that is output already.
    bool reads = builtin_is_within(use->builtin, BUILTIN_READ_CHAR, BUILTIN_READ_END) && !machine->system->crt_write;
    if (reads && use->arguments[0] == machine->image->anchors[ANCHOR_INPUT]) note_input(recorder, use->arguments[0]);
    if (has_finished && builtin_is_within(use->builtin, BUILTIN_SEMAPHORE_SET, BUILTIN_SEMAPHORE_SIGNAL))
        processes_note_object(recorder, use->arguments[0], AWAITS_SEMAPHORE);
    memory_compare_after(recorder, use->builtin, use->arguments, use->count);
}
