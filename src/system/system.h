// Unit System as an engine sees it: start-up, the built-ins, and run-time errors.
#ifndef MPA_SYSTEM_SYSTEM_H
#define MPA_SYSTEM_SYSTEM_H

#include "dos/dos.h"
#include "machine/machine.h"
#include "pc/options.h"

// The error that ended a program, and where.
typedef struct {
    int code;
    uint32_t line;
    char file[256], text[320];
} Failure;

// Words the whole report of Machine.error, and returns the exit status.
typedef int (*ErrorReporter)(const Machine *machine, Buffer *report);

typedef struct {
    uint32_t peak_heap, peak_stack, free_heap;
} MemoryUsage;

typedef struct {
    const char *program; // the host's path
    char *const *arguments;
    int argument_count;
    DosOptions dos;
    PcOptions pc;
    Failure *failure;       // if not NULL, gets a run-time error that is reported
    ErrorReporter reporter; // NULL for TP7's manners
} CommandLine;

// Lays out what DOS and the BIOS would have, the heap and the standard files. On failure, says why in `problem`.
bool system_start(Machine *machine, const CommandLine *command, Buffer *problem);
// Releases what system_start acquired. The program may or may not have ended.
void system_stop(Machine *machine);

// Raises Machine.error at the running frame's position: notes the call chain for the report, sets ErrorAddr, and
// prepares Machine.call. The engine then runs BUILTIN_HALT, which prints the report unless an exit procedure clears it.
void system_raise(Machine *machine);

// Sets the heap's part of `usage`.
void system_measure_heap(const Machine *machine, MemoryUsage *usage);

// Raises the I/O error that InOutRes holds, as $I+ does. Returns STEP_ERROR.
Step system_io_error(Machine *machine);

// Why ForEach cannot call this routine now, or NULL if it can. It needs the frames.
const char *system_objection_to_local_call(const Machine *machine, const Routine *routine);
enum { STAGE_ANSWERED = 1 }; // of the built-in CALL_LOCAL, once the routine has been called

// Under native code a built-in sees only part of Machine.frames, so it does not look at them.
#define BUILTIN(NAME, name, ...) Step builtin_##name(Machine *machine);
#include "pcode/builtins.def"

typedef Step (*BuiltinFunction)(Machine *machine);
extern const BuiltinFunction builtin_functions[BUILTIN_COUNT];

#endif
