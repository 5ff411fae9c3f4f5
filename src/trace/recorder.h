// Recording a run. A *step* is what one source line does, up to a call, a return, a jump back or a change of process;
// the routines of the standard units are part of the step that calls them.
#ifndef MPA_TRACE_RECORDER_H
#define MPA_TRACE_RECORDER_H

#include "engine/engine.h"
#include "trace/tape.h"

typedef struct {
    TraceWindow window;
    Tape *tape;
    bool hands_back;
    const Stream *error_stream;
} Recording;

// It uses the Recording until the run has ended.
Driver recording_driver(Recording *recording);

#endif
