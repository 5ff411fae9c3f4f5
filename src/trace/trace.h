// A trace: the description of a program and of its run, and the events of a window of that run.
// docs/trace-format.md is the specification.
#ifndef MPA_TRACE_TRACE_H
#define MPA_TRACE_TRACE_H

#include <jansson.h>

#include "pcode/image.h"
#include "trace/tape.h"

#define TRACE_FORMAT_NAME "mpa-trace"
enum { TRACE_VERSION = 1 };

typedef struct {
    json_t *description;
    Buffer events; // packed
} Trace;

typedef enum { TRACE_AS_PAGE, TRACE_AS_JSON, TRACE_AS_TEXT, TRACE_AS_DOT } TraceForm;

// A run that is over.
typedef struct {
    Image *image;          // an overlaid routine needs its code; a paged one is given it
    const Buffer *sources; // the text of each of its files, in UTF-8
    const Tape *tape;
    TraceWindow window;
    int status;
    bool was_interrupted;
} RecordedRun;

// Writes the trace of a run. For a page, the window shrinks until it fits. `notice` gets what the trace lacks.
void trace_write_run(const RecordedRun *run, TraceForm form, Buffer *out, Buffer *notice);
void trace_write(const Trace *trace, TraceForm form, Buffer *out);
void trace_free(Trace *trace);

// describe.c: everything but the window. Only the routines that the events call get their code.
json_t *trace_describe(const RecordedRun *run, Code events);
// describe_symbols.c
json_t *trace_describe_types(const Image *image);
json_t *trace_describe_variables(const Image *image);

// json.c
void trace_write_json(const Trace *trace, Buffer *out);
void trace_put_json(const json_t *value, Buffer *out);
// Returns false, with the reason in `problem`, unless the file is a trace in a version that is known.
bool trace_read_json(Code file, Trace *trace, Buffer *problem);

// page.c
void trace_write_page(const Trace *trace, Buffer *out);

// tree.c
void trace_write_tree(const Trace *trace, TraceForm form, Buffer *out);

#endif
