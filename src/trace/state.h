// The recorder's state: what the events so far have said of the machine. Each file here keeps one part of it true.
#ifndef MPA_TRACE_STATE_H
#define MPA_TRACE_STATE_H

#include "host/bitmap.h"
#include "inspect/inspector.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "paging/pager.h"
#include "process/process.h"
#include "step/code.h"
#include "trace/recorder.h"

typedef struct {
    uint32_t routine, bp;
} NotedCall;

typedef ARRAY(NotedCall) NotedCalls;

// While these stay the same, so does a passport.
typedef struct {
    ProcessState state;
    Awaits awaits;
    Far object;
    uint32_t number;
    int32_t priority, parent;
} PassportMarks;

typedef struct {
    NotedCalls calls;
    PassportMarks marks;
    Buffer name;
} NotedProcess;

// While these stay the same, so does the overlay ring.
typedef struct {
    uint32_t changes;
    int32_t newest;
    uint32_t origin, end, retry;
} OverlayMarks;

typedef struct {
    Bitmap picture; // without pixels in a text mode
    bool may_have_changed;
    int64_t steps, due; // in graphics modes: so far, and at the next picture
    uint32_t loans;     // of codes to characters
} NotedScreen;

typedef struct {
    uint32_t file, line;
    bool has_begun_step;
    bool needs_stepper; // the statement there has an effect that is noted even before the window
} LineNote;

typedef struct {
    Builtin builtin;
    Far arguments[MAX_POPS];
    uint32_t count;
} BuiltinUse;

// What the last instruction of a statement is about to do.
typedef struct {
    bool returns, runs_machine_code, uses_builtin;
    BuiltinUse use;
    uint32_t waiting; // the built-ins that wait for a callback, once that one has finished
} Intent;

typedef struct {
    Probe probe; // first, so that it leads here
    Recording *recording;
    Machine *machine;
    Interp *interp;
    Stepper *stepper;
    Inspector *inspector;
    ExpressionStack stack;
    Buffer events; // that are not on the tape yet
    Buffer text;   // for any function's own use

    bool is_recording;  // before the window, steps are only counted
    uint64_t last_step; // of the window, once it has begun
    LineNote **lines;   // by routine, then by pc; NULL until needed
    LineNote step_line;
    uint32_t step_pc, step_depth; // of the step's latest statement
    bool step_is_over;            // another process has run since

    int64_t budget;  // the stepper's
    bool is_pushing; // the latest instruction is part of an expression
    Intent intent;   // or else its own

    uint32_t errors;
    bool has_noted_failure;    // of the instruction that is running
    uint8_t *mirror;           // the block, as the events have it
    uint32_t heap_reach;       // the end of the highest block that there has been
    void *blocks;              // the heap's, as a tree for tsearch
    bool has_freed;            // one of them, within the window
    ARRAY(NotedProcess) lanes; // by slot; a program without processes has one
    uint32_t slot;             // of the process that the events are about
    uint32_t result_bits;
    Buffer result;
    OverlayMarks overlay_marks;
    ARRAY(SwapBuffer) buffers;
    uint64_t page_uses;
    uint32_t lock_count;
    NotedScreen screen;
} Recorder;

static inline bool is_in_own_code(const Machine *machine) {
    return !inspect_is_standard(machine->image, frames_top(machine)->at.routine);
}

// recorder.c
void recorder_count_step(Recorder *recorder);
// Before the window, counts the step that the running statement begins, if any. If it would begin the window, this
// returns false, having done nothing.
bool recorder_skip_statement(Recorder *recorder, LineNote *line);

// scout.c
typedef struct Scout Scout;
Scout *scout_new(Recorder *recorder);
void scout_free(Scout *scout);
// Between statements, lets the interpreter run for a while if it may. Returns false once the program has ended.
bool scout_run_ahead(Scout *scout);

// lines.c
LineNote *lines_at(Recorder *recorder, Position at);

// instructions.c
// Runs to the end of the statement at most. Returns false once the program has ended.
bool instructions_run(Recorder *recorder);
void instructions_foresee(void *context, const Stepped *stepped, const ExpressionStack *stack); // for the stepper
// After another engine has run some.
void instructions_catch_up(Recorder *recorder, bool goes_on);
Probe instructions_probe(void);

// memory.c
void memory_start(Recorder *recorder);
void memory_stop(Recorder *recorder);
// Notes a store of P-code, even if it changed nothing.
void memory_note_store(Recorder *recorder, Far address, uint32_t size);
// These note whatever has changed: in a range, where a built-in may have written, or anywhere.
void memory_compare(Recorder *recorder, uint32_t linear, uint32_t size);
void memory_compare_after(Recorder *recorder, Builtin builtin, const Far *arguments, uint32_t count);
void memory_compare_all(Recorder *recorder);
void memory_put_keyframe(Recorder *recorder);

// calls.c
// Before a return, while the frame is there.
void calls_prepare_return(Recorder *recorder, const ExpressionStack *stack);
// Notes the returns and calls that lead to these frames.
void calls_update(Recorder *recorder, NotedCalls *calls, Activation top, uint32_t depth, bool has_returned);

// processes.c
// These two are about Recorder.slot, which need not be running any more. The first gives its expression stack.
uint32_t processes_values(const Recorder *recorder, const StackValue **values);
void processes_update_stack(Recorder *recorder, bool has_returned);
// Notes the passports that have changed, and the process that runs next.
void processes_update(Recorder *recorder, bool has_ended_statement);
void processes_note_object(Recorder *recorder, Far object, Awaits kind);
void processes_put_keyframe(Recorder *recorder);
void processes_stop(Recorder *recorder);

// blocks.c
void blocks_allocate(Recorder *recorder, Far pointer, uint32_t size);
void blocks_free(Recorder *recorder, Far pointer, uint32_t size); // UINT32_MAX for all from there on
bool blocks_start_at(const Recorder *recorder, Far pointer);
void blocks_put_keyframe(Recorder *recorder);
void blocks_stop(Recorder *recorder);

// builtins.c
// Whether it matters even before the window.
bool builtins_need_stepper(const Instruction *instruction);
BuiltinUse builtins_use(Builtin builtin, const ExpressionStack *stack);
// Notes what a built-in has done. It may have failed, or be waiting for a callback.
void builtins_note(Recorder *recorder, const BuiltinUse *use, bool has_finished);

// screen.c
// At the end of a step. An urgent picture is taken even if it is not due.
void screen_update(Recorder *recorder, bool is_urgent);
void screen_put_keyframe(Recorder *recorder);
void screen_stop(Recorder *recorder);

// managers.c
// Enters and locks pages for the next instruction, as the interpreter would. Returns false with the machine's error
// set.
bool managers_page_in(Machine *machine, const Instruction *instruction, bool starts_statement);
void managers_update(Recorder *recorder);
void managers_put_keyframe(Recorder *recorder);

#endif
