// The loop that runs a program, divides it into steps, and keeps the window.
#include "pc/state.h"
#include "system/state.h"
#include "trace/state.h"

static void on_access(void *context, const Stepped *stepped, MemoryAccess access) {
    Recorder *recorder = context;
    (void)stepped;
    if (access.is_store && recorder->is_recording) memory_note_store(recorder, access.address, access.size);
}

static void overhear_report(void *listener, const Stream *stream, const uint8_t *bytes, size_t size) {
    Tape *tape = ((Recording *)listener)->tape;
    if (stream != ((Recording *)listener)->error_stream) return;
    size_t kept = (size_t)least((int64_t)size, TAPE_REPORT_SIZE - tape->report_size);
    memcpy(tape->report + tape->report_size, bytes, kept);
    tape->report_size += kept;
}

static void overhear(void *listener, const Stream *stream, const uint8_t *bytes, size_t size) {
    Recorder *recorder = listener;
    if (stream == recorder->machine->dos->streams.output && recorder->is_recording)
        PUT_EVENT(&recorder->events, TRACE_OUTPUT, field_bytes(bytes, size));
    overhear_report(recorder->recording, stream, bytes, size);
}

static bool put_keyframe(Recorder *recorder) {
    recorder->is_recording = true;
    memory_put_keyframe(recorder);
    blocks_put_keyframe(recorder);
    managers_put_keyframe(recorder);
    screen_put_keyframe(recorder);
    processes_put_keyframe(recorder);
    return tape_append_keyframe(recorder->recording->tape, &recorder->events);
}

// The timer and the keyboard change the BIOS's variables between instructions.
static bool finish_step(Recorder *recorder, bool wants_picture) {
    const Machine *machine = recorder->machine;
    memory_compare(recorder, (uint32_t)(machine->pc->bios - machine->memory), BIOS_CHARACTER_HEIGHT);
    screen_update(recorder, wants_picture);
    return tape_append(recorder->recording->tape, &recorder->events);
}

static bool is_on_line(const LineNote *note, LineNote line) {
    return note->line == line.line && note->file == line.file;
}

void recorder_count_step(Recorder *recorder) {
    recorder->recording->tape->steps++;
    if (recorder->is_recording) events_put(&recorder->events, TRACE_STEP, NULL);
}

static bool opens_window(const Recorder *recorder, const LineNote *line) {
    const TraceWindow *window = &recorder->recording->window;
    return window->line ? is_on_line(line, (LineNote){window->file, .line = window->line})
                        : recorder->recording->tape->steps + 1 >= window->first;
}

// Returns false if the window is full. A line that is new may be the one that clears what a loop has drawn.
static bool begin_step(Recorder *recorder, LineNote *line) {
    const TraceWindow *window = &recorder->recording->window;
    Tape *tape = recorder->recording->tape;
    if (recorder->is_recording) {
        bool is_last = tape->steps >= recorder->last_step;
        if (!finish_step(recorder, is_last || !line->has_begun_step) || is_last) return false;
        if (window->keeps_last && tape_wants_keyframe(tape, window) && !put_keyframe(recorder)) return false;
    } else if (opens_window(recorder, line)) {
        recorder->last_step = window->keeps_last ? UINT64_MAX : tape->steps + window->steps;
        if (!put_keyframe(recorder)) return false;
    }
    recorder_count_step(recorder);
    line->has_begun_step = true;
    recorder->step_line = *line;
    recorder->step_is_over = false;
    return true;
}

static bool continues_step(const Recorder *recorder, const LineNote *line) {
    const Machine *machine = recorder->machine;
    return !recorder->step_is_over && is_on_line(line, recorder->step_line) && machine->depth == recorder->step_depth &&
           frames_top(machine)->at.pc > recorder->step_pc;
}

// Returns false if the window is full.
static bool pass_own_statement(Recorder *recorder, LineNote *line) {
    if (!continues_step(recorder, line) && !begin_step(recorder, line)) return false;
    recorder->step_pc = frames_top(recorder->machine)->at.pc;
    recorder->step_depth = recorder->machine->depth;
    return true;
}

bool recorder_skip_statement(Recorder *recorder, LineNote *line) {
    return (!opens_window(recorder, line) || continues_step(recorder, line)) && pass_own_statement(recorder, line);
}

// Returns false if the window is full.
static bool begin_statement(Recorder *recorder) {
    if (is_in_own_code(recorder->machine) && stepper_upcoming(recorder->stepper, &recorder->stack) &&
        !pass_own_statement(recorder, lines_at(recorder, frames_top(recorder->machine)->at)))
        return false;
    // The statement may wait for a key for ever.
    return !recorder->is_recording || tape_append(recorder->recording->tape, &recorder->events);
}

// Returns false if the window was full before the program ended.
static bool watch(Recorder *recorder, Scout *scout) {
    do {
        if (!recorder->stack.depth && !scout_run_ahead(scout)) break;
        if ((!recorder->stack.depth || recorder->step_is_over) && !begin_statement(recorder)) return false;
    } while (instructions_run(recorder));
    if (recorder->is_recording) finish_step(recorder, true);
    return true;
}

static Recorder *recorder_new(Recording *recording, Machine *machine, Interp *interp) {
    const Image *image = machine->image;
    Recorder *recorder = alloc_zeroed(sizeof *recorder);
    StepObserver observer = {recorder, instructions_foresee, .on_access = on_access};
    *recorder = (Recorder){.probe = instructions_probe(),
                           .recording = recording,
                           .machine = machine,
                           .interp = interp,
                           .stepper = stepper_new(machine, observer),
                           .inspector = inspector_new(image, machine),
                           .lines = alloc_zeroed(image->routine_count * sizeof(LineNote *)),
                           .step_is_over = true};
    ARRAY_PUSH(recorder->lanes, (NotedProcess){0});
    memory_start(recorder);
    processes_update_stack(recorder, false);
    return recorder;
}

static void recorder_free(Recorder *recorder) {
    for (uint32_t i = 0; i < recorder->machine->image->routine_count; i++) free(recorder->lines[i]);
    free(recorder->lines);
    stepper_free(recorder->stepper);
    memory_stop(recorder);
    blocks_stop(recorder);
    screen_stop(recorder);
    inspector_free(recorder->inspector);
    buffer_free(&recorder->events);
    buffer_free(&recorder->text);
    buffer_free(&recorder->result);
    processes_stop(recorder);
    ARRAY_FREE(recorder->buffers);
    free(recorder);
}

static void record(void *context, Machine *machine, Interp *interp) {
    Recording *recording = context;
    Recorder *recorder = recorder_new(recording, machine, interp);
    recording->tape->characters = glyphs_loaded(machine->pc)->shown;
    Streams *streams = &machine->dos->streams;
    recording->error_stream = streams->error;
    streams->overhear = overhear;
    streams->listener = recorder;
    machine->probe = &recorder->probe;
    Scout *scout = scout_new(recorder);
    recording->hands_back = recording->tape->is_cut = !watch(recorder, scout);
    scout_free(scout);
    recorder->is_recording = false;
    // The engine can take over only between statements, and a process may have been resumed within one.
    while (recording->hands_back && recorder->stack.depth) recording->hands_back = instructions_run(recorder);
    machine->probe = NULL;
    streams->overhear = overhear_report;
    streams->listener = recording;
    recorder_free(recorder);
}

Driver recording_driver(Recording *recording) {
    return (Driver){record, recording, &recording->hands_back};
}
