// The recorder's state: what the events so far have said of the machine. Each file here keeps one part of it true.
#ifndef MPA_TRACE_STATE_H
#define MPA_TRACE_STATE_H

#include "inspect/inspector.h"
#include "paging/pager.h"
#include "step/stepper.h"
#include "trace/recorder.h"

typedef struct {
    uint32_t routine, bp;
} NotedCall;

typedef ARRAY(NotedCall) NotedCalls;

// While these stay the same, so does the overlay ring.
typedef struct {
    uint32_t changes;
    int32_t newest;
    uint32_t origin, end, retry;
} OverlayMarks;

typedef struct {
    Recording *recording;
    Machine *machine;
    Inspector *inspector;
    bool is_recording; // before the window, steps are only counted
    Buffer events;     // that are not on the tape yet
    Buffer text;       // for any function's own use

    uint8_t *mirror;     // the block, as the events have it
    uint32_t heap_reach; // the end of the highest block that there has been
    void *blocks;        // the heap's, as a tree for tsearch
    NotedCalls calls;    // the running process's
    uint32_t result_bits;
    Buffer result;
    OverlayMarks overlay_marks;
    ARRAY(SwapBuffer) buffers;
    uint64_t page_uses;
    uint32_t lock_count;
} Recorder;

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
// Notes the returns and calls that lead to these frames. Returns whether any was not of a standard unit.
bool calls_update(Recorder *recorder, Activation top, uint32_t depth, bool has_returned);

// blocks.c
void blocks_allocate(Recorder *recorder, Far pointer, uint32_t size);
void blocks_free(Recorder *recorder, Far pointer, uint32_t size); // UINT32_MAX for all from there on
void blocks_put_keyframe(Recorder *recorder);
void blocks_stop(Recorder *recorder);

// builtins.c
typedef struct {
    Builtin builtin;
    Far arguments[MAX_POPS];
    uint32_t count;
} BuiltinUse;

BuiltinUse builtins_use(const Instruction *instruction, const ExpressionStack *stack);
// Notes what a built-in has done. It may have failed, or be waiting for a callback.
void builtins_note(Recorder *recorder, const BuiltinUse *use, bool has_finished);

// managers.c
// Enters and locks pages for the next instruction, as the interpreter would. Returns false with the machine's error
// set.
bool managers_page_in(Machine *machine, const Instruction *instruction, bool starts_statement);
void managers_update(Recorder *recorder);
void managers_put_keyframe(Recorder *recorder);

#endif
