// Calls and returns, found by comparing the machine's frames with those that have been noted.
#include "machine/frames.h"
#include "trace/state.h"

enum { VALUE_ROOM = 24 };

void calls_prepare_return(Recorder *recorder, const ExpressionStack *stack) {
    Inspector *inspector = recorder->inspector;
    Activation top = inspect_activation(inspector, recorder->machine->depth - 1);
    uint32_t routine = activation_position(top).routine;
    bool has_bits = stack->depth && stack->values[0].kind == 'i';
    recorder->result_bits = has_bits ? (uint32_t)stack->values[0].i : 0;
    recorder->result.size = 0;
    if (!inspect_is_standard(recorder->machine->image, routine))
        activation_result_text(inspector, top, (int32_t)recorder->result_bits, VALUE_ROOM, &recorder->result);
}

static void put_call(Recorder *recorder, Activation activation) {
    const Frame *frame = &activation.frames[activation.index];
    const Routine *routine = activation_routine(recorder->inspector, activation);
    Buffer *text = &recorder->text;
    text->size = 0;
    if (!inspect_is_standard(recorder->machine->image, frame->at.routine))
        activation_text(recorder->inspector, activation, VALUE_ROOM, text);
    size_t opening = strlen(routine->name) + 1;
    TraceField arguments =
        text->size > opening ? field_bytes(text->bytes + opening, text->size - opening - 1) : field_number(0);
    // An interrupt procedure's registers lie there too.
    memory_compare(recorder, frame->bp, INTERRUPT_FRAME + routine_parameter_bytes(routine));
    PUT_EVENT(&recorder->events, TRACE_CALL, field_number(frame->at.routine), field_number(frame->bp), arguments);
    if (frame->at.pc)
        PUT_EVENT(&recorder->events, TRACE_AT, field_number(frame->at.pc), field_number(routine->frame_size));
}

static bool is_same(NotedCall call, const Frame *frame) {
    return call.routine == frame->at.routine && call.bp == frame->bp;
}

void calls_update(Recorder *recorder, NotedCalls *calls, Activation top, uint32_t depth, bool has_returned) {
    // One exit procedure may follow another, or itself, in the same place.
    has_returned = has_returned && (calls->count > depth || !top.frames[calls->count - 1].at.pc);
    while (calls->count && (has_returned || calls->count > depth ||
                            !is_same(calls->items[calls->count - 1], &top.frames[calls->count - 1]))) {
        calls->count--;
        if (!has_returned) recorder->result.size = recorder->result_bits = 0;
        has_returned = false;
        if (recorder->is_recording)
            PUT_EVENT(&recorder->events, TRACE_RETURN, field_number(recorder->result_bits),
                      field_buffer(&recorder->result));
    }
    for (top.index = calls->count; top.index < depth; top.index++) {
        const Frame *frame = &top.frames[top.index];
        ARRAY_PUSH(*calls, (NotedCall){frame->at.routine, frame->bp});
        if (recorder->is_recording) put_call(recorder, top);
    }
}
