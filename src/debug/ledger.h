// What the debugger and the processes that run its program have in common.
//
// The program runs in a *worker*, a copy of the debugger's process. The first worker is the only one to reach the
// outside, and is always furthest on: it is the *present*. Now and then a worker leaves a copy of itself asleep, a
// *checkpoint*. To show the past, a copy of a checkpoint runs forward with the host's answers from the journal
// (host/journal.h). The image and the code lie at the same addresses in all of them, so pointers to those may be passed
// around.
#ifndef MPA_DEBUG_LEDGER_H
#define MPA_DEBUG_LEDGER_H

#include "inspect/inspector.h"

// How many sites the run has reached (machine/probe.h). An error, the end and a pause in a wait count too.
typedef uint64_t Moment;

enum { FIRST_MOMENT = 1, MOST_POINTS = 1024, MOST_EDITS = 1 << 16, TEXT_SIZE = 256, NOT_LOCAL = -1 };

// A variable, or part of one, by its place in memory.
typedef struct {
    char name[TEXT_SIZE];
    Datum datum;
    uint32_t size;
    uint32_t process; // in whose stack it lies, if it is local
    int32_t owner;    // the index of the frame that holds it, or NOT_LOCAL
    Frame frame;      // that frame, by which to tell whether it is still there
} Watched;

typedef enum { POINT_LINE, POINT_ROUTINE, POINT_WATCH } PointKind;

// A breakpoint or a watchpoint.
typedef struct {
    uint32_t id;
    PointKind kind;
    bool is_disabled;
    uint32_t file, line; // where it stops, unless it is a watchpoint
    Position at;         // one such place
    Watched watched;
    char condition[TEXT_SIZE]; // or empty
} Point;

// Bytes that the user has stored. Every replay stores them again at that moment.
typedef struct {
    Moment moment;
    Far address;
    uint32_t size;
    uint8_t bytes[TEXT_SIZE];
} Edit;

// In shared memory. Only the first two members change while a worker runs.
typedef struct {
    volatile bool wants_pause;
    bool is_within_line; // of the program's output
    bool passes_errors;  // a run-time error is no reason to stop
    uint32_t point_count, edit_count;
    Point points[MOST_POINTS];
    Edit edits[MOST_EDITS];
} Ledger;

// Where a run is to stop, apart from breakpoints, watchpoints, errors and the end.
typedef enum {
    AIM_NOTHING,
    AIM_MOMENT, // only at `until`, and for none of those
    AIM_LINE,   // at the start of a line
    AIM_NEXT,   // the same, but not in a callee; or in a caller
    AIM_CALLER,
    AIM_WRITE // only before a write to `watched`
} Aim;

typedef struct {
    Aim aim;
    // The worker does not stop before `until`, but reports the last place where it would have.
    bool is_backward;
    bool includes_now; // a breakpoint where it starts counts
    Moment until;
    uint32_t process, depth; // where it started
    Frame frame;             // at that depth
    Watched watched;
} Goal;

typedef enum {
    STOP_LIMIT, // at `until`, having found nothing
    STOP_START, // of the program, or of what is remembered of it
    STOP_STEP,
    STOP_BREAKPOINT,
    STOP_WATCHPOINT,
    STOP_PAUSE,
    STOP_ERROR,
    STOP_END
} StopReason;

typedef struct {
    Moment moment;
    StopReason reason;
    uint32_t point;           // its id
    uint32_t process;         // that is running
    int status;               // the exit status, or the error's number
    char text[4 * TEXT_SIZE]; // what has happened, or empty
} Stop;

typedef struct Scene Scene;

typedef struct {
    uint32_t process, frame; // the frame is counted from the innermost that the user sees
    int64_t numbers[2];
} Question;

// Runs in the worker that shows the current moment. If it returns false, the answer says why.
typedef bool Query(Scene *scene, const Question *question, const char *text, Buffer *answer);

typedef enum { ORDER_RUN, ORDER_COPY, ORDER_ASK } OrderKind;

// The query's text is the body of the message.
typedef struct {
    OrderKind kind;
    Goal goal;
    Query *query;
    Question question;
} Order;

typedef enum { REPORT_STOP, REPORT_CHECKPOINT, REPORT_ANSWER, REPORT_REFUSAL } ReportKind;

// A checkpoint's link comes with the message, and an answer is its body.
typedef struct {
    ReportKind kind;
    Moment moment;
    uint64_t journal_position;
    Stop stop;
} Report;

#endif
