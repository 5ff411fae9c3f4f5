// Text files: the calls to a file's driver, on which reading, writing, opening and closing rest.
//
// A driver written in Pascal is reached by a callback, after which the built-in starts again from its beginning. So
// each keeps its progress in Machine.call, and takes the driver's answer first.
#ifndef MPA_SYSTEM_TEXT_H
#define MPA_SYSTEM_TEXT_H

#include "system/file_record.h"

// The stages at which a built-in resumes after a driver's function.
enum { TEXT_EMPTIED = 1, TEXT_CLOSED, TEXT_OPENED, TEXT_FILLED, TEXT_STATEMENT_ENDED };

// Opens Input and Output.
void text_start(Machine *machine);

// Calls one of the functions of the built-in's file, and puts a failure in InOutRes. A standard one has run when this
// returns STEP_DONE; otherwise the built-in ends with the Step, and after STEP_CALLBACK resumes at `stage`.
Step text_call(Machine *machine, Far function, int32_t stage);

// Returns the stage at which the built-in resumes, or 0, and puts a driver's failure in InOutRes.
static inline int32_t text_resume(Machine *machine) {
    int32_t stage = machine->call.stage;
    if (UNLIKELY(stage)) file_fail(machine, (uint16_t)machine->call.answer, "reported by its device driver");
    return stage;
}

// The buffer of the built-in's file, which must be reachable; NULL if not all of the buffer is.
OP uint8_t *text_buffer(const Machine *machine, const FileRecord *record) {
    Span span = machine_span(machine, record->buffer);
    return text_fits(record, span) ? span.at : NULL;
}

// The buffer of the built-in's file, if the built-in can just use it: the file is reachable and in this mode, no error
// is pending, and this is not a resumption. Otherwise NULL. A file's own buffer needs no separate asking.
OP uint8_t *text_ready(const Machine *machine, uint16_t mode) {
    Far file = far_argument(machine, 0);
    if (!machine->memory) __builtin_unreachable(); // or clang-tidy blames the block for a NULL result
    const FileRecord *record = (const FileRecord *)machine_at(machine, file);
    if (UNLIKELY(!is_plain_global(machine, file) && machine_span(machine, file).room < TEXT_VARIABLE_SIZE)) return NULL;
    if (UNLIKELY(record->mode != mode || machine->call.stage) || io_error_is_pending(machine)) return NULL;
    return text_has_own_buffer(record, file) ? (uint8_t *)(record + 1) : text_buffer(machine, record);
}

// The same for a global with its own buffer, as most files are. It is so short that its callers save no registers.
OP OpenText text_usual(const Machine *machine, uint16_t mode) {
    Far file = far_argument(machine, 0);
    FileRecord *record = file_record(machine);
    bool is_usual = is_plain_global(machine, file) && record->mode == mode && !machine->call.stage &&
                    !io_error_is_pending(machine) && text_has_own_buffer(record, file);
    return (OpenText){record, LIKELY(is_usual) ? (uint8_t *)(record + 1) : NULL};
}

// Gives what is in the buffer to DOS, as the standard driver does. Returns DOS's error.
OP int text_write_buffer(Machine *machine, FileRecord *record, const uint8_t *buffer) {
    uint32_t count = record->position < record->size ? record->position : record->size;
    record->position = 0;
    if (record->handle < DOS_HANDLE_COUNT) machine->system->outputs[record->handle].buffered = 0;
    return dos_write_text(&machine->system->dos, record->handle, buffer, count);
}

// Ends a Read or Write statement.
static inline Step text_end_statement(Machine *machine, const FileRecord *record) {
    // For the report of text that is lost with its variable.
    if (record->mode == FM_OUTPUT && record->handle < DOS_HANDLE_COUNT)
        machine->system->outputs[record->handle].buffered = record->position;
    if (!record->flush || io_error_is_pending(machine)) return STEP_DONE;
    return text_call(machine, record->flush, TEXT_STATEMENT_ENDED);
}

// The same as a whole built-in, for any file.
Step text_finish_statement(Machine *machine);

// Closes the built-in's file if it is open. It uses the stages up to TEXT_CLOSED, and has ended on STEP_DONE.
Step text_close(Machine *machine, int32_t stage);

#endif
