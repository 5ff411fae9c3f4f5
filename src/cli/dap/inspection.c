// Threads and stacks, and passing other questions on to the worker.
#include "cli/dap/adapter.h"
#include "inspect/text.h"

bool answer_json(json_t *body, Buffer *answer) {
    if (!body) return false;
    char *text = alloc_present(json_dumps(body, JSON_COMPACT));
    buffer_puts(answer, text);
    free(text);
    json_decref(body);
    return true;
}

static json_t *answered(Adapter *adapter, bool is_done) {
    Buffer *answer = &adapter->debugger->answer;
    return is_done ? json_loads(buffer_text(answer), 0, NULL) : adapter_refuse_as_debugger(adapter);
}

bool inspection_ask(Adapter *adapter, Query *query, int variant, const json_t *arguments) {
    const json_t *frame = json_object_get(arguments, "frameId");
    Question question = json_is_integer(frame) ? question_for_frame(json_integer_value(frame))
                                               : (Question){.process = adapter->debugger->stop.process};
    char *text = alloc_present(json_dumps(arguments, JSON_COMPACT));
    question.numbers[0] = variant;
    bool is_done = debugger_ask(adapter->debugger, query, question, text);
    free(text);
    return is_done;
}

json_t *handle_view(Adapter *adapter, json_t *arguments, int view) {
    return answered(adapter, inspection_ask(adapter, query_view, view, arguments));
}

static bool query_threads(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)question, (void)text;
    json_t *threads = json_array();
    ProcessNumbers numbers = scene_processes(scene);
    ARRAY_EACH (number, numbers) {
        Buffer name = {0};
        scene_describe_process(scene, *number, &name);
        json_array_append_new(threads,
                              json_pack("{sIso}", "id", *number + 1LL, "name", json_text_or_null(buffer_text(&name))));
        buffer_free(&name);
    }
    ARRAY_FREE(numbers);
    return answer_json(json_pack("{so}", "threads", threads), answer);
}

json_t *handle_threads(Adapter *adapter, json_t *arguments, int variant) {
    if (!adapter->debugger) return json_pack("{s[]}", "threads");
    return answered(adapter, inspection_ask(adapter, query_threads, variant, arguments));
}

typedef struct {
    uint32_t routine;
    SourceLine line;
} StackRow;

// The answer is a StackRow for each frame.
static bool query_stack(Scene *scene, const Question *question, const char *text, Buffer *answer) {
    (void)text;
    Viewpoint viewpoint;
    if (!scene_viewpoint(scene, question, &viewpoint, answer)) return false;
    do {
        StackRow row = {activation_position(viewpoint.activation).routine,
                        activation_line(scene->machine->image, viewpoint.activation)};
        buffer_append(answer, &row, sizeof row);
    } while (scene_to_caller(scene, &viewpoint.activation));
    return true;
}

json_t *handle_stack_trace(Adapter *adapter, json_t *arguments, int variant) {
    (void)variant;
    const Buffer *answer = &adapter->debugger->answer;
    json_int_t thread, start = 0, levels = 0;
    if (!adapter_unpack(adapter, arguments, "{sIs?Is?I}", "threadId", &thread, "startFrame", &start, "levels", &levels))
        return NULL;
    if (thread < 1 || thread > INT32_MAX || start < 0 || levels < 0)
        return adapter_refuse(adapter, "there is no such thread or frame");
    if (!debugger_ask(adapter->debugger, query_stack, (Question){.process = (uint32_t)(thread - 1)}, ""))
        return adapter_refuse_as_debugger(adapter);
    json_int_t count = (json_int_t)(answer->size / sizeof(StackRow));
    json_t *frames = json_array();
    for (json_int_t i = start; i < count && (!levels || i - start < levels); i++) {
        const StackRow *row = (const StackRow *)answer->bytes + i;
        bool has_line = row->line.file;
        json_array_append_new(frames, json_pack("{sIsosIsiso*}", "id", thread * FRAMES_PER_THREAD + i, "name",
                                                json_text_or_null(adapter->target.image->routines[row->routine].name),
                                                "line", has_line ? (json_int_t)row->line.line + adapter->line_shift : 0,
                                                "column", has_line ? 1 + adapter->column_shift : 0, "source",
                                                has_line ? adapter_source(adapter, row->line.file) : NULL));
    }
    return json_pack("{sosI}", "stackFrames", frames, "totalFrames", count);
}
