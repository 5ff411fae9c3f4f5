// The tape: memory that the process which runs the program shares with the one that writes the trace. It is whole after
// each P-code statement, so a run that is interrupted or killed has lost nothing.
//
// The events go round a ring. A *keyframe* among them gives the whole state, so that what precedes it is not needed.
#ifndef MPA_TRACE_TAPE_H
#define MPA_TRACE_TAPE_H

#include <stdatomic.h>

#include "host/codepage.h"
#include "trace/events.h"

enum { DEFAULT_TRACE_STEPS = 1000000 };

// The steps that a trace is to keep.
typedef struct {
    uint32_t steps;
    bool keeps_last;     // those at the end of the run; otherwise from a step, or from a line
    uint64_t first;      // 0 or 1 for the start
    uint32_t file, line; // the line may be 0
} TraceWindow;

typedef struct {
    uint64_t start, end; // of its events
    uint64_t steps;      // before it
} Keyframe;

enum { TAPE_KEYFRAMES = 256, TAPE_REPORT_SIZE = 0x4000 };

typedef struct {
    size_t capacity;
    _Atomic uint64_t claimed, written; // bytes; they differ only while some are being copied
    _Atomic uint64_t keyframe_count;
    Keyframe keyframes[TAPE_KEYFRAMES]; // the latest
    uint64_t steps;                     // that the run has begun while it was watched
    bool is_cut;                        // the run went on after the last event
    CodePage characters;                // as the screen shows them
    uint32_t report_size;
    char report[TAPE_REPORT_SIZE]; // the start of what went to standard error
    uint8_t ring[];
} Tape;

Tape *tape_new(const TraceWindow *window);
void tape_free(Tape *tape);

// Moves the events to the tape. Returns false, having dropped them, if they would overwrite the latest keyframe.
bool tape_append(Tape *tape, Buffer *events);
bool tape_append_keyframe(Tape *tape, Buffer *events);
// Whether a run whose end is wanted should have another.
bool tape_wants_keyframe(const Tape *tape, const TraceWindow *window);

// Gets the events from the latest keyframe with at most this many steps before it, or else from the oldest that is
// left. Returns the steps that precede them.
uint64_t tape_read(const Tape *tape, uint64_t steps, Buffer *events);

#endif
