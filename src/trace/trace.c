// From the tape to a trace: cutting out the window, and saying what is missing.
#include "trace/trace.h"

#include <inttypes.h>

#include "base/bounds.h"

enum {
    PAGE_BYTES_FOR_A_STEP = 19,
    STEPS_WITH_VALUES = 50000 // in a page that has no room for those of every step
};

// Steps are counted from 1 at the start of the events.
typedef struct {
    uint64_t before;        // steps of the run that precede the events
    uint32_t lead_in, last; // the window is the steps after the one, up to the other
    bool reaches_end, lacks_values, is_shrunk;
} Cut;

static uint32_t count_steps(Code events) {
    uint32_t steps = 0, cursor = 0;
    for (TraceEvent event; events_next(events, &cursor, &event);) steps += event.kind == TRACE_STEP;
    return steps;
}

static bool keeps_values(const Cut *cut, bool keeps_last, uint32_t step) {
    if (step <= cut->lead_in) return false;
    return !cut->lacks_values || (keeps_last ? cut->last - step : step - cut->lead_in - 1) < STEPS_WITH_VALUES;
}

static void cut_window(const RecordedRun *run, uint32_t steps, Cut *cut, Buffer *out) {
    const Tape *tape = run->tape;
    bool keeps_last = run->window.keeps_last;
    Buffer events = {0};
    cut->before = tape_read(tape, keeps_last && tape->steps > steps ? tape->steps - steps : 0, &events);
    uint32_t all = count_steps(events_in(&events));
    cut->last = keeps_last ? all : (uint32_t)least(all, steps);
    cut->lead_in = (uint32_t)most((int64_t)cut->last - steps, 0);
    cut->reaches_end = !tape->is_cut && cut->last == all;
    TraceEvent event;
    for (uint32_t start = 0, end = 0, step = 0; events_next(events_in(&events), &end, &event); start = end) {
        if (event.kind == TRACE_STEP && ++step > cut->last) break;
        bool is_value = event.kind == TRACE_INTEGER || event.kind == TRACE_VALUE;
        if (!is_value || keeps_values(cut, keeps_last, step)) buffer_append(out, events.bytes + start, end - start);
    }
    buffer_free(&events);
}

static void describe_cut(const RecordedRun *run, const Cut *cut, Buffer *notice) {
    uint64_t first = cut->before + cut->lead_in + 1, last = cut->before + cut->last;
    if (!cut->last) {
        buffer_printf(notice, "The window was never reached: the run had %" PRIu64 " steps.", run->tape->steps);
        return;
    }
    if (first > 1 || !cut->reaches_end)
        buffer_printf(notice,
                      "Only steps %" PRIu64 " to %" PRIu64
                      " of a longer run are kept%s; --from, --steps and --last choose others.",
                      first, last, cut->is_shrunk ? ", since no more fit" : "");
    if (!cut->reaches_end && run->tape->report_size)
        buffer_puts(notice, " The run failed later, which --last would show.");
    if (cut->lacks_values && cut->last - cut->lead_in > STEPS_WITH_VALUES)
        buffer_printf(notice, "%sOnly the %s %d steps have their expression stacks.", notice->size ? " " : "",
                      run->window.keeps_last ? "last" : "first", STEPS_WITH_VALUES);
}

static void write_window(const RecordedRun *run, uint32_t steps, Cut *cut, TraceForm form, Buffer *out,
                         Buffer *notice) {
    Trace trace = {0};
    out->size = notice->size = 0;
    cut_window(run, steps, cut, &trace.events);
    cut->is_shrunk |= run->tape->is_cut && cut->last < steps;
    describe_cut(run, cut, notice);
    trace.description = trace_describe(run, events_in(&trace.events));
    json_object_set_new(trace.description, "window",
                        json_pack("{sI sI sI sb ss}", "first", (json_int_t)cut->before + cut->lead_in + 1, "steps",
                                  (json_int_t)(cut->last - cut->lead_in), "leadIn", (json_int_t)cut->lead_in,
                                  "reachesEnd", cut->reaches_end, "notice", buffer_text(notice)));
    trace_write(&trace, form, out);
    trace_free(&trace);
}

void trace_write_run(const RecordedRun *run, TraceForm form, Buffer *out, Buffer *notice) {
    size_t room = (size_t)most(run->window.steps, DEFAULT_TRACE_STEPS) * PAGE_BYTES_FOR_A_STEP;
    Cut cut = {0};
    for (uint32_t steps = run->window.steps;;) {
        write_window(run, steps, &cut, form, out, notice);
        if (form != TRACE_AS_PAGE || out->size <= room || cut.last - cut.lead_in <= 1) return;
        cut.is_shrunk = cut.lacks_values;
        if (cut.lacks_values)
            steps = (uint32_t)most((int64_t)(0.95 * (cut.last - cut.lead_in) * (double)room / (double)out->size), 1);
        cut.lacks_values = true;
    }
}

void trace_write(const Trace *trace, TraceForm form, Buffer *out) {
    if (form == TRACE_AS_PAGE)
        trace_write_page(trace, out);
    else if (form == TRACE_AS_JSON)
        trace_write_json(trace, out);
    else
        trace_write_tree(trace, form, out);
}

void trace_free(Trace *trace) {
    json_decref(trace->description);
    buffer_free(&trace->events);
}
