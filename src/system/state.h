// What unit System keeps outside the block, and the helpers that its built-ins share.
#ifndef MPA_SYSTEM_STATE_H
#define MPA_SYSTEM_STATE_H

#include "dos/dos.h"
#include "system/heap.h"
#include "system/system.h"

enum { STRING_SIZE = 256 };

// A name that is too long for its file variable, which holds the start of it.
typedef struct {
    Far file;
    char name[STRING_SIZE];
} LongName;

// A text file that is open for output, so that what it still buffers at exit is not lost.
typedef struct {
    Far file; // nil if there is none
    uint32_t buffered;
    char *name;
} TextOutput;

typedef struct System {
    uint8_t *in_out_res;
    Far standard_read, standard_write; // the anchors of the two drivers, at hand
    Far crt_write;                     // Crt's driver for output; nil without that unit
    Dos dos;
    Heap heap;
    CommandLine command;
    Buffer program_name; // ParamStr(0)
    Buffer tail;         // all of the arguments, of which the PSP may hold only the start
    ARRAY(LongName) long_names;
    TextOutput outputs[DOS_HANDLE_COUNT];
    bool has_met_wide_text; // and has said so

    int io_error; // the latest, which io_text describes
    char io_text[sizeof((Machine *)0)->error_text];

    bool is_raising; // the coming Halt is for a run-time error
    int raised;      // the latest, which `report` describes
    Buffer report;
    uint32_t errors_raised;
    int reported_status; // from CommandLine.reporter
    SourceLine raised_at;
    uint32_t standard_files_closed;
} System;

static inline int32_t integer_argument(const Machine *machine, int index) {
    return machine->call.arguments[index].i;
}
static inline Far far_argument(const Machine *machine, int index) {
    return machine->call.arguments[index].p;
}
static inline Step done_with(Machine *machine, int32_t result) {
    machine->result.i = result;
    return STEP_DONE;
}

static inline Far far_at(const uint8_t *at) {
    return (Far)load_s32(at);
}

// A string argument: in the block, or in `spare` if it wraps round. NULL if the built-in must decline.
static inline const uint8_t *string_argument(const Machine *machine, int index, uint8_t spare[STRING_SIZE]) {
    Far pointer = far_argument(machine, index);
    Span span = machine_span(machine, pointer);
    if (LIKELY(span.at[0] < span.room)) return span.at;
    if (machine->cache.top) return NULL;
    machine_read(machine, pointer, spare, STRING_SIZE);
    return spare;
}

// The same as a C string. Returns false if the built-in must decline.
bool name_argument(const Machine *machine, int index, char name[STRING_SIZE]);
// The length of a PChar, up to `most`. Returns false if the built-in must decline.
bool pchar_length(const Machine *machine, Far pchar, uint32_t most, uint32_t *length);
// Ends a built-in whose only effect is to set a string of at most `max` characters.
Step string_result(Machine *machine, Far target, uint32_t max, const void *characters, size_t length);
void word_result(Machine *machine, Far target, uint32_t value);
// Sets Machine.result to a number of this value kind, and returns as the functions of system/number.h do.
uint32_t parse_result(Machine *machine, char kind, const uint8_t *text, uint32_t length);

Step system_end_program(Machine *machine, int status);
// Writes a report to standard error.
void system_write_report(Machine *machine, const Buffer *report);
// Appends a line for each active routine, as an error's report has them. Returns the place of the innermost.
SourceLine system_describe_calls(const Machine *machine, Buffer *report);

bool parameters_start(Machine *machine, const CommandLine *command, Buffer *problem);

#endif
