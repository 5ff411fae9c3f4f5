// The state of a running program: the block, the call stack, and the built-in that is under way.
// No engine keeps any of it on the C stack between steps, and C never calls Pascal.
#ifndef MPA_MACHINE_MACHINE_H
#define MPA_MACHINE_MACHINE_H

#include "machine/registers.h"
#include "ops/cache_map.h"
#include "pcode/image.h"

typedef union {
    int32_t i;
    Far p;
    double f;
    long double x;
} Value;

// A place in the program.
typedef struct {
    uint32_t routine, pc;
} Position;

// An active routine. Its TP7 frame is in the block; this is the part that a program cannot damage.
typedef struct {
    Position at;        // the statement that is running; in an outer frame, the one that made the call
    const void *resume; // the interpreter's decoded form of where that call returns to, or NULL
    uint32_t bp;        // linear
    uint32_t shadowed;  // the display entry that it replaced, if it has nested routines
    uint32_t allocated; // bytes that ALLOCATE has taken, if it has that instruction
} Frame;

// The smallest frame has four bytes, and SP never wraps round; exit procedures get a few frames more.
enum { SMALLEST_FRAME = 4, MAX_FRAMES = SEGMENT_SIZE / SMALLEST_FRAME + 16 };

// Added to the number of an error that TP7 cannot have, so that it is not described as TP7's error of that number.
enum { MACHINE_ERROR = 0x20000 };

// How a built-in ended.
typedef enum {
    STEP_DONE,     // Machine.result holds its result, if it has one
    STEP_DECLINED, // it has changed nothing, because machine_owns refused. The interpreter will run it again
    STEP_CALLBACK, // from machine_callback
    STEP_ERROR,    // from machine_error
    STEP_EXIT,     // the program is over, and Machine.exit_status is set
    STEP_WAIT,     // from a pc_wait function: it is called again once time has passed and interrupts have been taken
    STEP_SWITCH,   // as STEP_DONE, but the scheduler must be asked which process goes on
    STEP_HALT,     // from Halt, which is called again once the other processes have been ended
    STEP_REMAPPED, // from machine_done: as STEP_DONE, but the engine must pause
    STEP_BREAK     // the user has pressed Ctrl-Break, which halts the program
} Step;

// Machine.depth is set only at a pause. A built-in that needs it declines until it is called with this stage.
enum { STAGE_PAUSED = 99 };

// A built-in's arguments, and all that it remembers across a callback.
typedef struct {
    Value arguments[MAX_POPS];
    int32_t stage;    // 0 on the first call; after a callback, what machine_callback was given
    int32_t answer;   // after a callback, the Pascal function's result
    int32_t saved[4]; // the built-in's own; undefined on the first call, like `text`
    uint8_t text[256];
} BuiltinCall;

typedef struct {
    Far routine;
    int32_t argument;
    uint32_t argument_size; // 0, 2 or 4
    bool is_interrupt;      // it is an interrupt procedure, which gets and returns Machine.registers
    bool is_local;          // it may be nested, and has been checked
} Callback;

// A built-in that waits for its callback to return.
typedef struct {
    BuiltinCall call;
    Builtin builtin;
    bool checks_io; // it was called by BUILTIN_IO
    uint32_t depth; // of the frame that called it
    // If a device's interrupt came between, its line and the registers to go on with.
    uint8_t line;
    Registers registers;
} Suspended;

typedef struct {
    Far address;
    uint32_t routine;
} Callee;

// How the stepper shares the processor among processes. A step begins at a boundary (step/boundaries.c).
typedef struct {
    uint64_t steps, limit; // the stepper stops at a boundary once the first has reached the second
    bool is_scheduled;     // no other engine may run
    bool has_others;       // the main program is not alone, or does not run
} Pace;

typedef struct Machine {
    uint8_t *memory; // the block
    unsigned shift;  // image_shift, at hand
    CacheMap cache;
    BuiltinCall call;
    Value result; // of the last function or built-in
    const Image *image;
    Registers registers;

    // What later stages keep outside the block. Each starts and stops its own.
    struct System *system;
    struct Pc *pc;
    struct Planes *planes; // NULL until a program uses them
    struct Dos *dos;
    struct Gate *gate;         // NULL until machine code runs
    struct Ems *ems;           // NULL if there is no expanded memory
    struct Overlays *overlays; // NULL in a program that has none
    struct Os9Run *os9_run;    // NULL unless the program is in the OS-9 dialect
    const struct Os9Settings *os9;
    struct Probe *probe; // NULL unless a debugger follows the run

    const struct ScheduleOptions *scheduling;
    struct Scheduler *scheduler; // NULL until the program needs one
    Pace pace;

    // The running process's.
    uint32_t stack_segment, stack_size;
    Frame *frames; // frames[depth - 1] is running
    uint32_t depth;
    Far display[MAX_LEVEL]; // for each level, SS:BP of the newest routine there that has nested ones
    ARRAY(Suspended) suspended;
    Callback callback;
    Far refused_callee;       // the latest address that frames_find_callee could not call
    uint32_t unfuelled_jumps; // that the interpreter has made, for want of a poll, after its fuel ran out
    int32_t machine_jumps;    // that the latest machine code made
    Callee *callees;          // every routine, by address; NULL until needed

    bool *closed_stubs;     // by segment: a call there must let the overlay manager in. NULL without overlays
    bool is_at_closed_stub; // the top frame has just been called through one

    bool is_remapped; // CacheMap.has_planes has changed, and the engines have yet to pause

    int error;              // the run-time error being raised
    char error_text[256];   // what happened, with the values; may be empty
    Opcode error_operation; // the one that failed, and its first operand; or OP_CONST
    double error_operand;
    SourceLine machine_code_line; // if machine code of the top frame raised it
    int exit_status;
} Machine;

// Loads the image's code and data into a zeroed block, with the main program's frame on the stack.
Machine *machine_new(const Image *image);
void machine_free(Machine *machine);

// A built-in returns one of these. `argument_size` bytes of `argument` are passed to the far Pascal routine, and then
// the built-in is called again with the same BuiltinCall and this `stage`, which is not 0.
Step machine_callback(Machine *machine, int32_t stage, Far routine, int32_t argument, uint32_t argument_size);
Step machine_error(Machine *machine, int code, const char *format, ...) __attribute__((format(printf, 3, 4)));

// How a built-in ends if it may have set a video mode or written to a port.
static inline Step machine_done(Machine *machine) {
    if (LIKELY(!machine->is_remapped)) return STEP_DONE;
    machine->is_remapped = false;
    return STEP_REMAPPED;
}

static inline bool machine_is_planar(const Machine *machine, Far pointer) {
    return machine->cache.has_planes && far_is_in_planes(pointer);
}

// Where a pointer leads in the block, in real or protected mode.
static inline uint32_t machine_linear(const Machine *machine, Far pointer) {
    return far_linear(pointer, machine->shift);
}
static inline uint8_t *machine_at(const Machine *machine, Far pointer) {
    return machine->memory + machine_linear(machine, pointer);
}
static inline uint8_t *machine_segment(const Machine *machine, uint32_t segment) {
    return machine_at(machine, far_make(segment, 0));
}

// Before its first effect, a built-in asks this about all the bytes that it will reach through the program's pointers,
// and returns STEP_DECLINED on a no. It is always yes under the interpreter, and so after a callback. The heap,
// System's variables and everything below the data segment need no asking.
static inline bool machine_owns(const Machine *machine, Far pointer, uint32_t size) {
    if (!machine->cache.top) return true;
    return size <= cache_map_plain_room(&machine->cache, pointer, machine->shift);
}

// The bytes from `pointer` on that can be used directly. Under the interpreter they end only at ROM or the segment's
// end, and the VGA's planes have none. machine_read and machine_write reach those, wrap round, and drop stores to ROM.
OP Span machine_span(const Machine *machine, Far pointer) {
    if (!machine->cache.top && LIKELY(far_segment(pointer) < VIDEO_SEGMENT)) // the interpreter's usual case, quickly
        return (Span){machine_at(machine, pointer), SEGMENT_SIZE - far_offset(pointer)};
    return (Span){machine_at(machine, pointer), cache_map_plain_room(&machine->cache, pointer, machine->shift)};
}
void machine_read(const Machine *machine, Far source, void *target, uint32_t size);
void machine_write(Machine *machine, Far target, const void *source, uint32_t size);

// Whether an address may lead to x86 code: it does not if P-code lies there, or nothing at all.
bool machine_may_have_code_at(const Machine *machine, Far address);

static inline uint8_t *machine_vector(const Machine *machine, uint8_t number) {
    return machine->memory + number * sizeof(Far);
}

static inline uint8_t *machine_anchor(const Machine *machine, Anchor anchor) {
    return machine_at(machine, machine->image->anchors[anchor]);
}

#endif
