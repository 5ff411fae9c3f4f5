// Raising a run-time error: its address, and the report that is printed unless an exit procedure clears it.
#include "system/error_texts.h"
#include "system/state.h"

enum { LONGEST_CHAIN = 24 }; // lines; a longer one loses its middle

static bool is_standard(const Machine *machine, uint32_t depth) {
    return machine->image->routines[machine->frames[depth].at.routine].flags & ROUTINE_STANDARD;
}

typedef struct {
    const char *routine;
    SourceLine source;
    uint32_t times;
} Call;

SourceLine system_describe_calls(const Machine *machine, Buffer *report) {
    ARRAY(Call) calls = {0};
    for (uint32_t depth = machine->depth; depth-- > 0;) {
        if (is_standard(machine, depth)) continue;
        Position at = machine->frames[depth].at;
        const Routine *routine = &machine->image->routines[at.routine];
        Call call = {at.routine == machine->image->main ? "the main program" : routine->name,
                     image_source_line(machine->image, routine, at.pc), 1};
        if (depth == machine->depth - 1 && machine->machine_code_line.file) call.source = machine->machine_code_line;
        Call *last = calls.count ? &calls.items[calls.count - 1] : NULL;
        if (last && last->routine == call.routine && last->source.line == call.source.line)
            last->times++;
        else
            ARRAY_PUSH(calls, call);
    }
    SourceLine innermost = calls.count ? calls.items[0].source : (SourceLine){0};
    for (uint32_t i = 0; i < calls.count; i++) {
        if (calls.count > LONGEST_CHAIN + 1 && i == LONGEST_CHAIN / 2) {
            buffer_printf(report, "  ... %u more ...\n", calls.count - LONGEST_CHAIN);
            i = calls.count - LONGEST_CHAIN / 2;
        }
        const Call *call = &calls.items[i];
        buffer_printf(report, "  %s %s", i ? "called from" : "in", call->routine);
        if (call->source.file) buffer_printf(report, " at %s:%u", call->source.file, call->source.line);
        if (call->times > 1) buffer_printf(report, " (%u times)", call->times);
        buffer_byte(report, '\n');
    }
    ARRAY_FREE(calls);
    return innermost;
}

// As in TP7, the segment counts from the start of the program's code. It is never nil, which means no error.
static Far error_address(const Machine *machine) {
    uint32_t depth = machine->depth - 1;
    while (depth > 0 && is_standard(machine, depth)) depth--;
    Position at = machine->frames[depth].at;
    Far address = routine_code_address(&machine->image->routines[at.routine], at.pc) - far_make(FIRST_CODE_SEGMENT, 0);
    return address ? address : 1;
}

static void describe_error(const Machine *machine, Buffer *report) {
    const RunErrorText *known = run_error_text(machine->error);
    const char *detail = machine->error_text;
    if (known || *detail)
        buffer_printf(report, "%s%s%s\n", known ? known->title : "", known && *detail ? ": " : "", detail);
}

void system_raise(Machine *machine) {
    System *system = machine->system;
    system->report.size = 0;
    if (system->command.reporter) {
        system->reported_status = system->command.reporter(machine, &system->report);
    } else {
        describe_error(machine, &system->report);
        system->raised_at = system_describe_calls(machine, &system->report);
    }
    machine->error_text[0] = 0;
    system->raised = (uint16_t)machine->error;
    system->is_raising = true;
    system->errors_raised++;
    store_s32(machine_anchor(machine, ANCHOR_ERROR_ADDR), (int32_t)error_address(machine));
    machine->call.arguments[0].i = machine->error;
    machine->call.stage = 0;
}

Step builtin_run_error(Machine *machine) {
    return machine_error(machine, (uint16_t)integer_argument(machine, 0), "%s", "");
}
