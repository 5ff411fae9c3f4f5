// The loop that runs a program one instruction at a time, divides it into steps, and keeps the window.
#include <strings.h>

#include "engine/pauses.h"
#include "engine/stepping.h"
#include "inspect/text.h"
#include "machine/frames.h"
#include "pc/state.h"
#include "system/state.h"
#include "trace/state.h"

// A line of a file, as one number.
typedef uint64_t LineKey;

// The step that is under way.
typedef struct {
    LineKey line;
    uint32_t pc;  // of its latest statement
    bool is_over; // whatever line comes next
} CurrentStep;

typedef struct {
    Recorder recorder;
    Interp *interp;
    Stepper *stepper;
    ExpressionStack stack;
    LineKey **lines; // by routine, then by pc; NULL until needed
    LineKey first_line;
    uint64_t last_step; // of the window, once it has begun
    CurrentStep step;
    uint32_t errors, loans; // as many as System and the screen had when they were last noted
} Watch;

static LineKey line_key(uint32_t file, uint32_t line) {
    return (LineKey)file << 32 | line;
}

static LineKey line_at(Watch *watch, Position at) {
    const Image *image = watch->recorder.machine->image;
    const Routine *routine = &image->routines[at.routine];
    LineKey *lines = watch->lines[at.routine];
    if (lines) return lines[at.pc];
    lines = watch->lines[at.routine] = alloc_zeroed(routine->code.size * sizeof *lines);
    for (LineEntry entry = {0}; image_next_line(image, routine, &entry) && entry.pc < routine->code.size;)
        lines[entry.pc] = line_key(entry.file, entry.line);
    for (uint32_t pc = 1; pc < routine->code.size; pc++)
        if (!lines[pc]) lines[pc] = lines[pc - 1];
    return lines[at.pc];
}

int32_t recording_find_line(const Image *image, const TraceWindow *window) {
    for (uint32_t i = 0; i < image->routine_count; i++) {
        const Routine *routine = &image->routines[i];
        if (routine->flags & ROUTINE_STANDARD || (!window->file && routine->unit)) continue;
        for (LineEntry entry = {0}; image_next_line(image, routine, &entry);) {
            const char *path = image->files[entry.file];
            const char *wanted =
                window->file ? window->file : image_source_line(image, &image->routines[image->main], 0).file;
            if (entry.line == window->line && wanted &&
                (strcmp(path, wanted) == 0 || strcasecmp(basename(path), wanted) == 0))
                return (int32_t)entry.file;
        }
    }
    return -1;
}

static void on_access(void *context, const Instruction *instruction, MemoryAccess access) {
    Recorder *recorder = context;
    (void)instruction;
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

static bool is_in_own_code(const Machine *machine) {
    return !(machine->image->routines[frames_top(machine)->at.routine].flags & ROUTINE_STANDARD);
}

static void put_position(Watch *watch) {
    const Machine *machine = watch->recorder.machine;
    if (!stepper_next(watch->stepper, &watch->stack)) return;
    PUT_EVENT(&watch->recorder.events, TRACE_AT, field_number(frames_top(machine)->at.pc),
              field_number(stepper_stack_in_use(watch->stepper, &watch->stack)));
}

static bool update_calls(Recorder *recorder, bool has_returned) {
    uint32_t depth = recorder->machine->depth;
    return calls_update(recorder, inspect_activation(recorder->inspector, depth - 1), depth, has_returned);
}

static bool put_keyframe(Watch *watch) {
    Recorder *recorder = &watch->recorder;
    recorder->is_recording = true;
    memory_put_keyframe(recorder);
    blocks_put_keyframe(recorder);
    managers_put_keyframe(recorder);
    recorder->calls.count = 0;
    update_calls(recorder, false);
    put_position(watch);
    return tape_append_keyframe(recorder->recording->tape, &recorder->events);
}

// The timer and the keyboard change the BIOS's variables between instructions.
static void finish_step(Watch *watch) {
    Recorder *recorder = &watch->recorder;
    Pc *pc = recorder->machine->pc;
    memory_compare(recorder, (uint32_t)(pc->bios - recorder->machine->memory), BIOS_CHARACTER_HEIGHT);
    if (pc->glyphs.loans != watch->loans) recorder->recording->tape->characters = glyphs_loaded(pc)->shown;
    watch->loans = pc->glyphs.loans;
}

// Returns false if the window is full.
static bool begin_step(Watch *watch, LineKey line) {
    Recorder *recorder = &watch->recorder;
    const TraceWindow *window = &recorder->recording->window;
    Tape *tape = recorder->recording->tape;
    if (recorder->is_recording) {
        finish_step(watch);
        if (!tape_append(tape, &recorder->events) || tape->steps == watch->last_step) return false;
        if (window->keeps_last && tape_wants_keyframe(tape, window) && !put_keyframe(watch)) return false;
    } else if (window->line ? line == watch->first_line : tape->steps + 1 >= window->first) {
        watch->last_step = window->keeps_last ? UINT64_MAX : tape->steps + window->steps;
        if (!put_keyframe(watch)) return false;
    }
    tape->steps++;
    watch->step = (CurrentStep){.line = line};
    if (recorder->is_recording) events_put(&recorder->events, TRACE_STEP, NULL);
    return true;
}

static bool begin_statement(Watch *watch) {
    Position at = frames_top(watch->recorder.machine)->at;
    LineKey line = line_at(watch, at);
    bool goes_on = !watch->step.is_over && line == watch->step.line && at.pc > watch->step.pc;
    if (!goes_on && !begin_step(watch, line)) return false;
    watch->step.pc = at.pc;
    return true;
}

static void note_index(Recorder *recorder, const Instruction *instruction, const StackValue *operands) {
    const int32_t *bounds = instruction->operands;
    if (!bounds[1] || (uint32_t)operands[1].i - (uint32_t)bounds[0] < (uint32_t)bounds[1]) return;
    PUT_EVENT(&recorder->events, TRACE_OVERRUN, field_number((uint32_t)operands[1].i),
              field_number((uint32_t)bounds[0]), field_number((uint32_t)bounds[1]),
              field_number((uint32_t)operands[0].i), field_number((uint32_t)bounds[2]));
}

static void put_value(Recorder *recorder, const StackValue *value) {
    enum { SET_ROOM = 24 };
    if (value->kind == 'i') return PUT_EVENT(&recorder->events, TRACE_INTEGER, field_number((uint32_t)value->i));
    static const ImageType any_set = {.kind = TYPE_SET, .size = sizeof(Set), .high = UINT8_MAX, .base = NO_TYPE};
    Buffer *text = &recorder->text;
    text->size = 0;
    if (value->kind != 's')
        buffer_printf(text, "%.11Lg", value->kind == 'f' ? value->f : value->x);
    else if (inspector_has_symbols(recorder->inspector))
        datum_text(recorder->inspector, (Datum){&any_set, .bytes = {(const uint8_t *)&value->s, sizeof(Set)}}, SET_ROOM,
                   text);
    PUT_EVENT(&recorder->events, TRACE_VALUE, field_buffer(text));
}

// Returns whether the latest instruction has raised one.
static bool note_error(Watch *watch) {
    Recorder *recorder = &watch->recorder;
    System *system = recorder->machine->system;
    if (!system->report.size || system->errors_raised == watch->errors) return false;
    watch->errors = system->errors_raised;
    Buffer *text = &recorder->text;
    text->size = 0;
    const char *report = buffer_text(&system->report);
    if (!system->command.reporter)
        buffer_printf(text, "Runtime error %d%s", system->raised, *report == ' ' ? "\n" : ": ");
    text_append_utf8(text, report, system->report.size);
    if (recorder->is_recording) PUT_EVENT(&recorder->events, TRACE_ERROR, field_buffer(text));
    return true;
}

// A built-in that has waited for a callback goes on when that returns.
static BuiltinUse resumed_use(const Machine *machine) {
    const Suspended *waiting = &machine->suspended.items[machine->suspended.count - 1];
    return (BuiltinUse){waiting->builtin, {waiting->call.arguments[0].p, waiting->call.arguments[1].p}, 2};
}

// Runs an instruction that ends a statement. Returns false once the program has ended.
static bool end_statement(Watch *watch, const Instruction *instruction, bool can_run) {
    Recorder *recorder = &watch->recorder;
    Machine *machine = recorder->machine;
    Opcode op = can_run ? instruction->op : OP_CONST;
    uint32_t waiting = machine->suspended.count;
    bool returns = op == OP_RETURN || op == OP_RETURN_VALUE;
    bool resumes = returns && waiting && machine->suspended.items[waiting - 1].depth + 1 == machine->depth;
    bool uses_builtin = resumes || op == OP_BUILTIN || op == OP_BUILTIN_IO;
    BuiltinUse use = resumes        ? resumed_use(machine)
                     : uses_builtin ? builtins_use(instruction, &watch->stack)
                                    : (BuiltinUse){0};
    if (returns && recorder->is_recording) calls_prepare_return(recorder, &watch->stack);

    bool goes_on = can_run ? engine_step(machine, watch->interp, watch->stepper, &watch->stack, &(int64_t){1})
                           : pause_settle(machine, watch->interp, (Pause){.reason = PAUSE_ERROR});
    bool has_failed = note_error(watch);
    if (uses_builtin) builtins_note(recorder, &use, !has_failed && machine->suspended.count == waiting - resumes);
    if (has_failed || op == OP_ASM || op == OP_ASM_FUNCTION) memory_compare_all(recorder);
    watch->step.is_over |= update_calls(recorder, returns);
    return goes_on;
}

// Runs the rest of a statement. Returns false once the program has ended.
static bool run_statement(Watch *watch, bool is_shown) {
    Recorder *recorder = &watch->recorder;
    Machine *machine = recorder->machine;
    ExpressionStack *stack = &watch->stack;
    for (;;) {
        const Instruction *instruction = stepper_next(watch->stepper, stack);
        bool can_run =
            instruction && (!machine->image->supply || managers_page_in(machine, instruction, !stack->depth));
        if (!can_run) stack->depth = 0;
        if (!can_run || pcode_pushes(instruction) == '-') return end_statement(watch, instruction, can_run);
        if (is_shown && instruction->op == OP_INDEX)
            note_index(recorder, instruction, &stack->values[stack->depth - 2]);
        bool goes_on = engine_step(machine, watch->interp, watch->stepper, stack, &(int64_t){1});
        if (!stack->depth) {
            note_error(watch);
            memory_compare_all(recorder);
            watch->step.is_over |= update_calls(recorder, false);
            return goes_on;
        }
        if (is_shown) put_value(recorder, &stack->values[stack->depth - 1]);
    }
}

// Returns false if the window was full before the program ended.
static bool watch_run(Watch *watch) {
    Recorder *recorder = &watch->recorder;
    const Machine *machine = recorder->machine;
    Tape *tape = recorder->recording->tape;
    for (bool goes_on = true; goes_on;) {
        bool is_own = is_in_own_code(machine);
        if (is_own && stepper_next(watch->stepper, &watch->stack) && !begin_statement(watch)) return false;
        // The statement may wait for a key for ever.
        if (recorder->is_recording && !tape_append(tape, &recorder->events)) return false;
        goes_on = run_statement(watch, is_own && recorder->is_recording);
        if (!recorder->is_recording) continue;
        managers_update(recorder);
        if (!goes_on) memory_compare_all(recorder);
        if (is_in_own_code(machine)) put_position(watch);
    }
    finish_step(watch);
    tape_append(tape, &recorder->events);
    return true;
}

static void stop(Watch *watch) {
    Recorder *recorder = &watch->recorder;
    for (uint32_t i = 0; i < recorder->machine->image->routine_count; i++) free(watch->lines[i]);
    free(watch->lines);
    stepper_free(watch->stepper);
    memory_stop(recorder);
    blocks_stop(recorder);
    inspector_free(recorder->inspector);
    buffer_free(&recorder->events);
    buffer_free(&recorder->text);
    buffer_free(&recorder->result);
    ARRAY_FREE(recorder->calls);
    ARRAY_FREE(recorder->buffers);
    free(watch);
}

static void record(void *context, Machine *machine, Interp *interp) {
    Recording *recording = context;
    const Image *image = machine->image;
    Watch *watch = alloc_zeroed(sizeof *watch);
    watch->recorder = (Recorder){recording, machine, inspector_new(image, machine), .is_recording = false};
    watch->interp = interp;
    watch->stepper = stepper_new(machine, (StepObserver){.context = &watch->recorder, .on_access = on_access});
    watch->lines = alloc_zeroed(image->routine_count * sizeof *watch->lines);
    watch->step.is_over = true;
    if (recording->window.line)
        watch->first_line = line_key((uint32_t)recording_find_line(image, &recording->window), recording->window.line);
    memory_start(&watch->recorder);
    recording->tape->characters = glyphs_loaded(machine->pc)->shown;
    Streams *streams = &machine->dos->streams;
    recording->error_stream = streams->error;
    streams->overhear = overhear;
    streams->listener = &watch->recorder;

    recording->hands_back = recording->tape->is_cut = !watch_run(watch);
    streams->overhear = overhear_report;
    streams->listener = recording;
    stop(watch);
}

Driver recording_driver(Recording *recording) {
    return (Driver){record, recording, &recording->hands_back};
}
