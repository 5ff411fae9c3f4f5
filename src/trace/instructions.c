// Running the instructions of a statement, and noting all that they do.
#include "engine/pauses.h"
#include "engine/stepping.h"
#include "inspect/text.h"
#include "machine/frames.h"
#include "system/state.h"
#include "trace/state.h"

// An array of one element is how programs declare one of any length.
static void note_index(Recorder *recorder, const Instruction *instruction, const StackValue *operands) {
    const int32_t *bounds = instruction->operands;
    if (bounds[1] <= 1 || (uint32_t)operands[1].i - (uint32_t)bounds[0] < (uint32_t)bounds[1]) return;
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
static bool note_error(Recorder *recorder) {
    System *system = recorder->machine->system;
    if (system->errors_raised == recorder->errors) return false;
    recorder->errors = system->errors_raised;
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
static Intent intent_of(const Recorder *recorder, const Stepped *stepped) {
    const Machine *machine = recorder->machine;
    Opcode op = stepped->instruction.op;
    Intent intent = {.returns = stepped_returns(stepped),
                     .uses_builtin = stepped_builtin(stepped) != BUILTIN_COUNT,
                     .waiting = machine->suspended.count};
    if (intent.uses_builtin) intent.use = builtins_use(stepped_builtin(stepped), &recorder->stack);
    // Machine code goes on when what it called returns, and a pointer may lead to some.
    if (intent.returns && machine->gate && machine->depth > 1)
        op = frames_statement_end(machine->image, frames_top(machine)[-1].at).op;
    intent.runs_machine_code = runs_machine_code(op) || (op == OP_CALL_INDIRECT && machine->gate);
    const Suspended *latest = intent.waiting ? &machine->suspended.items[intent.waiting - 1] : NULL;
    if (!intent.returns || !latest || latest->depth + 1 != machine->depth) return intent;
    intent.use = (BuiltinUse){latest->builtin, {latest->call.arguments[0].p, latest->call.arguments[1].p}, 2};
    intent.uses_builtin = true;
    intent.waiting--;
    return intent;
}

// An error ends every process before the engine returns, so they are noted when it occurs.
static void on_probe(Probe *probe, Machine *machine, ProbeEvent event) {
    Recorder *recorder = (Recorder *)probe;
    if (event != PROBE_ERROR || !machine->pace.is_scheduled) return;
    memory_compare_all(recorder);
    processes_update_stack(recorder, false);
    processes_update(recorder, true);
    recorder->has_noted_failure = true;
}

static const bool *no_site(Probe *probe, Position at) {
    (void)probe, (void)at;
    return NULL;
}

Probe instructions_probe(void) {
    return (Probe){.countdown = INT64_MAX, .site = no_site, .reached = on_probe};
}

static void note_statement(Recorder *recorder, const Intent *intent, bool goes_on) {
    const Machine *machine = recorder->machine;
    bool has_failed = note_error(recorder);
    if (intent->uses_builtin)
        builtins_note(recorder, &intent->use, !has_failed && machine->suspended.count == intent->waiting);
    if (has_failed || intent->runs_machine_code || !goes_on) memory_compare_all(recorder);
    if (recorder->is_recording) managers_update(recorder);
    // The trace ends with the processes as they were. If an exit procedure follows, their end is a step of its own.
    if (!goes_on && machine->scheduler) return;
    if (recorder->has_noted_failure) recorder_count_step(recorder);
    recorder->has_noted_failure = false;
    processes_update_stack(recorder, intent->returns);
    processes_update(recorder, true);
}

void instructions_catch_up(Recorder *recorder, bool goes_on) {
    note_statement(recorder, &(Intent){0}, goes_on);
}

// The stepper goes on through an expression, and the value of each instruction is noted before the next. It pauses
// after the statement; or after each instruction if the code is paged, since any may need a page.
void instructions_foresee(void *context, const Stepped *stepped, const ExpressionStack *stack) {
    Recorder *recorder = context;
    bool is_shown = recorder->is_recording && is_in_own_code(recorder->machine);
    if (is_shown && recorder->is_pushing) put_value(recorder, &stack->values[stack->depth - 1]);
    if (is_shown && stepped->instruction.op == OP_INDEX)
        note_index(recorder, &stepped->instruction, &stack->values[stack->depth - 2]);
    recorder->is_pushing = !stepped_ends_statement(stepped);
    recorder->budget = recorder->is_pushing && !recorder->machine->image->supply ? INT64_MAX : 1;
    if (recorder->is_pushing) return;
    recorder->intent = intent_of(recorder, stepped);
    if (recorder->intent.returns && recorder->is_recording) calls_prepare_return(recorder, stack);
}

bool instructions_run(Recorder *recorder) {
    Machine *machine = recorder->machine;
    ExpressionStack *stack = &recorder->stack;
    const Stepped *next = stepper_upcoming(recorder->stepper, stack);
    if (!next || (machine->image->supply && !managers_page_in(machine, &next->instruction, !stack->depth))) {
        stack->depth = 0;
        bool goes_on = pause_settle(machine, recorder->interp, (Pause){.reason = PAUSE_ERROR});
        instructions_catch_up(recorder, goes_on);
        return goes_on;
    }
    bool is_shown = recorder->is_recording && is_in_own_code(machine);
    recorder->is_pushing = false;
    bool goes_on = engine_step(machine, recorder->interp, recorder->stepper, stack, &recorder->budget);
    // Within an expression, an operation has failed, or the process's turn or the budget is over.
    const StackValue *values;
    uint32_t depth = recorder->is_pushing && !recorder->has_noted_failure ? processes_values(recorder, &values) : 0;
    if (!depth) {
        note_statement(recorder, recorder->is_pushing ? &(Intent){0} : &recorder->intent, goes_on);
        return goes_on;
    }
    if (is_shown) put_value(recorder, &values[depth - 1]);
    processes_update(recorder, false);
    return goes_on;
}
