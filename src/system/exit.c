// The end of a program: exit procedures, the last of its output, and the printing of any error.
#include <stdio.h>

#include "pc/run.h"
#include "system/text.h"

enum { AFTER_EXIT_PROCEDURE = TEXT_STATEMENT_ENDED + 1 };
// Whether the variable that opened a text file still exists, and is still that file.
static bool still_holds(Machine *machine, uint32_t handle) {
    const Image *image = machine->image;
    const Frame *frame = &machine->frames[machine->depth - 1];
    uint32_t linear = machine_linear(machine, far_argument(machine, 0));
    if (linear >= machine_linear(machine, far_make(image->stack_segment, 0)) &&
        linear + image->routines[frame->at.routine].frame_size < frame->bp)
        return false;
    const FileRecord *record = file_record(machine);
    return record->handle == handle && record->mode == FM_OUTPUT && record->in_out == machine->system->standard_write &&
           text_buffer(machine, record);
}

// Adds a failure to `report`, unless the program has already been stopped by one of that kind.
static void note_failure(Machine *machine, const char *name, Buffer *report) {
    System *system = machine->system;
    if (system->raised != DOS_WRITE_FAULT) buffer_printf(report, "mpa: cannot write %s: %s\n", name, system->dos.cause);
    if (machine->exit_status == 0) machine->exit_status = DOS_WRITE_FAULT;
}

// TP7 loses what a text file still buffers if it is never closed.
static void save_output(Machine *machine, uint32_t handle, Buffer *report) {
    System *system = machine->system;
    const TextOutput *output = &system->outputs[handle];
    if (!system->dos.handles[handle]) return;
    machine->call.arguments[0].p = output->file;
    bool failed = false;
    if (output->file && still_holds(machine, handle)) {
        builtin_driver_write(machine);
        failed = machine->result.i;
    } else if (output->file && output->buffered) {
        buffer_printf(report, "mpa: warning: the last %u bytes written to '%s' are lost, because it was never closed\n",
                      output->buffered, output->name);
    }
    if (dos_commit(&system->dos, handle) || failed)
        note_failure(machine, output->file ? output->name : "a file that was never closed", report);
}

static void note_error(System *system, int code) {
    Failure *failure = system->command.failure;
    failure->code = code;
    if (code != system->raised) return;
    const char *report = buffer_text(&system->report), *file = system->raised_at.file;
    failure->line = system->raised_at.line;
    (void)snprintf(failure->file, sizeof failure->file, "%s", file ? file : "");
    (void)snprintf(failure->text, sizeof failure->text, "%.*s", *report == ' ' ? 0 : (int)strcspn(report, "\n"),
                   report);
}

void system_write_report(Machine *machine, const Buffer *report) {
    Streams *streams = &machine->system->dos.streams;
    if (report->size) stream_write(streams, streams->error, 0, report->bytes, report->size);
}

static Step finish(Machine *machine) {
    System *system = machine->system;
    int code = load_u16(machine_anchor(machine, ANCHOR_EXIT_CODE));
    Far address = far_at(machine_anchor(machine, ANCHOR_ERROR_ADDR));
    machine->exit_status = code & 0xFF;
    Buffer report = {0};
    pc_finish(machine, &report);
    if (address && system->command.reporter && code == system->raised) {
        buffer_puts(&report, buffer_text(&system->report));
        machine->exit_status = system->reported_status & 0xFF;
    } else if (address) {
        buffer_printf(&report, "Runtime error %d at %04X:%04X.\n", code, far_segment(address), far_offset(address));
        if (code == system->raised) buffer_puts(&report, buffer_text(&system->report));
        if (system->command.failure) note_error(system, code);
    } else {
        system->raised = 0;
    }
    if (!stream_flush(&system->dos.streams, system->dos.streams.output)) {
        system->dos.cause = host_cause();
        note_failure(machine, "standard output", &report);
    }
    for (uint32_t handle = 0; handle < DOS_HANDLE_COUNT; handle++) save_output(machine, handle, &report);
    system_write_report(machine, &report);
    buffer_free(&report);
    return STEP_EXIT;
}

Step system_end_program(Machine *machine, int status) {
    store_u16(machine_anchor(machine, ANCHOR_EXIT_CODE), status);
    store_s32(machine_anchor(machine, ANCHOR_ERROR_ADDR), 0);
    return finish(machine);
}

// Closes Input and then Output, which may have drivers. Each is tried only once, even if its driver fails or halts.
static Step close_standard_files(Machine *machine, int32_t stage) {
    static const Anchor files[] = {ANCHOR_INPUT, ANCHOR_OUTPUT};
    System *system = machine->system;
    for (; stage || system->standard_files_closed < COUNT_OF(files); stage = 0) {
        if (!stage) machine->call.arguments[0].p = machine->image->anchors[files[system->standard_files_closed++]];
        store_u16(system->in_out_res, 0);
        Step step = text_close(machine, stage);
        if (step != STEP_DONE) return step;
        if (load_u16(system->in_out_res) == DOS_WRITE_FAULT) return system_io_error(machine);
    }
    return finish(machine);
}

Step builtin_halt(Machine *machine) {
    System *system = machine->system;
    if (machine->cache.top) return STEP_DECLINED; // any variable may be a file that needs saving
    if (machine->pace.has_others) return STEP_HALT;
    int32_t stage = machine->call.stage;
    if (stage == 0) {
        store_u16(machine_anchor(machine, ANCHOR_EXIT_CODE), integer_argument(machine, 0));
        if (!system->is_raising) store_s32(machine_anchor(machine, ANCHOR_ERROR_ADDR), 0);
        system->is_raising = false;
    } else if (stage != AFTER_EXIT_PROCEDURE) {
        return close_standard_files(machine, stage);
    }
    Far procedure = far_at(machine_anchor(machine, ANCHOR_EXIT_PROC));
    if (!procedure) return close_standard_files(machine, 0);
    store_s32(machine_anchor(machine, ANCHOR_EXIT_PROC), 0);
    store_u16(system->in_out_res, 0);
    return machine_callback(machine, AFTER_EXIT_PROCEDURE, procedure, 0, 0);
}
