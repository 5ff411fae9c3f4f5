// A worker stops inside the probe's call, deep in the engine, and takes its orders there. So does a copy that is made
// of it.
#include "debug/worker.h"

#include <errno.h>

#include "base/bounds.h"
#include "debug/pursuit.h"
#include "dos/dos.h"
#include "host/copies.h"
#include "host/file.h"
#include "host/journal.h"
#include "host/processor.h"
#include "host/surroundings.h"
#include "host/terminal.h"
#include "pc/onlooker.h"

enum {
    LOOK_INTERVAL = 2048,                  // moments between looks at the clock and for a pause
    WINDOW_INTERVAL = 50,                  // milliseconds between pictures, while it is stopped
    CHECKPOINT_INTERVAL = 8 * MILLISECOND, // of running, which bounds the replay for a step back
    CHECKPOINT_SHARE = 10                  // and at least so many times what a checkpoint takes
};

typedef struct {
    Probe probe; // first, so that the engine's pointer is one to the worker
    Scene scene;
    Sites sites;
    Pursuit pursuit;
    Journal journal;
    int link;
    Copies copies;
    Buffer body;
    Picture shown; // on the terminal at the last stop

    Moment due; // at which the probe's countdown ends
    Moment next_look;
    int64_t next_checkpoint; // by the steady clock
    uint32_t edits_made;
    bool is_waiting; // the journal has interrupted the run
} Worker;

static void report(Worker *worker, ReportKind kind, const Buffer *body, int other_link) {
    Report message = {kind, worker->scene.now, worker->journal.position, worker->pursuit.found};
    if (!link_send(worker->link, &message, sizeof message, body, other_link)) copies_end_this();
}

// Returns true in the copy. Without one, the debugger only has further to replay.
static bool make_checkpoint(Worker *worker) {
    int link;
    CopyOutcome outcome = copies_make(&worker->copies, &link);
    if (outcome != COPY_IS_THIS) {
        report(worker, REPORT_CHECKPOINT, NULL, outcome == COPY_MADE ? link : NO_LINK_TO_COPY);
        return false;
    }
    copies_isolate(worker->link = link);
    worker->journal.is_replaying = true;
    worker->scene.is_present = false;
    return true;
}

static void answer(Worker *worker, const Order *order) {
    Buffer text = {0};
    bool is_done = order->query(&worker->scene, &order->question, buffer_text(&worker->body), &text);
    report(worker, is_done ? REPORT_ANSWER : REPORT_REFUSAL, &text, NO_LINK_TO_COPY);
    buffer_free(&text);
}

static void make_edits(Worker *worker) {
    const Ledger *ledger = worker->scene.ledger;
    while (worker->edits_made < ledger->edit_count && ledger->edits[worker->edits_made].moment <= worker->scene.now) {
        const Edit *edit = &ledger->edits[worker->edits_made++];
        if (!worker->scene.is_present) machine_write(worker->scene.machine, edit->address, edit->bytes, edit->size);
        watches_accept_changes(&worker->pursuit);
    }
}

static bool receive(Worker *worker, Order *order) {
    while (worker->scene.is_present && !host_is_readable(worker->link, WINDOW_INTERVAL) &&
           pc_tend_window(worker->scene.machine))
        continue;
    return link_receive(worker->link, order, sizeof *order, &worker->body, &(int){0});
}

// Until the order is to run.
static void serve(Worker *worker) {
    for (Order order; receive(worker, &order);) {
        make_edits(worker);
        if (order.kind == ORDER_ASK) answer(worker, &order);
        if (order.kind == ORDER_COPY) make_checkpoint(worker);
        if (order.kind != ORDER_RUN) continue;
        arena_reset(&worker->scene.arena);
        worker->scene.notes.size = 0;
        pursuit_start(&worker->pursuit, &order.goal);
        return;
    }
    copies_end_this();
}

// A goal that lies backward is a search, which only its limit or a pause ends.
static bool should_stop(Worker *worker, Event event, bool is_start) {
    Pursuit *pursuit = &worker->pursuit;
    const Goal *goal = &pursuit->goal;
    Stop *found = &pursuit->found;
    bool is_at_limit = worker->scene.now >= goal->until;
    if (!is_start) watches_look_back(pursuit, event);
    make_edits(worker);
    bool is_new = goal->is_backward ? !is_at_limit : (!is_start || goal->includes_now);
    if (is_new && (goal->is_backward || found->reason == STOP_LIMIT || event == EVENT_END || event == EVENT_ERROR))
        pursuit_look_here(pursuit, event);
    if (is_at_limit || (!goal->is_backward && found->reason != STOP_LIMIT)) return true;
    if (is_start || (goal->aim == AIM_MOMENT && !worker->scene.is_present) || !worker->scene.ledger->wants_pause)
        return false;
    *found = (Stop){.moment = worker->scene.now, .reason = STOP_PAUSE};
    return true;
}

// The program's clock stands still meanwhile.
static void stop(Worker *worker) {
    Machine *machine = worker->scene.machine;
    int64_t began = host_steady_nanoseconds();
    if (worker->scene.is_present) {
        pc_show_output(machine, &worker->shown);
        terminal_lend();
    }
    worker->pursuit.found.process = scene_running_process(&worker->scene);
    report(worker, REPORT_STOP, NULL, NO_LINK_TO_COPY);
    serve(worker);
    if (worker->scene.is_present) terminal_reclaim();
    int64_t span = host_steady_nanoseconds() - began;
    worker->journal.lost += span;
    worker->next_checkpoint += span;
}

// Returns true in a new checkpoint, once that has been told to run.
static bool look_around(Worker *worker) {
    worker->next_look = worker->scene.now + LOOK_INTERVAL;
    if (host_steady_nanoseconds() < worker->next_checkpoint) return false;
    if (worker->scene.is_present) pc_flush_output(worker->scene.machine);
    uint64_t began = host_processor_microseconds();
    bool is_copy = make_checkpoint(worker);
    int64_t cost = is_copy ? 0 : (int64_t)(host_processor_microseconds() - began) * MICROSECOND;
    if (is_copy) serve(worker);
    worker->next_checkpoint = host_steady_nanoseconds() + most(CHECKPOINT_INTERVAL, CHECKPOINT_SHARE * cost);
    return is_copy;
}

static void set_countdown(Worker *worker) {
    const Ledger *ledger = worker->scene.ledger;
    Moment now = worker->scene.now;
    int64_t due = least((int64_t)worker->next_look, (int64_t)worker->pursuit.goal.until);
    if (worker->edits_made < ledger->edit_count) due = least(due, (int64_t)ledger->edits[worker->edits_made].moment);
    worker->due = pursuit_needs_every_site(&worker->pursuit) ? now + 1 : (Moment)due;
    worker->probe.countdown = (int64_t)(worker->due - now);
    worker->probe.floor = pursuit_floor(&worker->pursuit);
}

static void overhear(void *listener, const Stream *stream, const uint8_t *bytes, size_t size) {
    const Scene *scene = listener;
    if (scene->is_present && size && stream == scene->machine->dos->streams.output)
        scene->ledger->is_within_line = bytes[size - 1] != '\n';
}

// Nothing before the first moment is ever replayed, so the journal starts there.
static void begin(Worker *worker, Machine *machine) {
    worker->scene.machine = machine;
    worker->scene.inspector = inspector_new(machine->image, machine);
    machine->dos->streams.overhear = overhear;
    machine->dos->streams.listener = &worker->scene;
    worker->pursuit.goal = (Goal){AIM_MOMENT, .until = FIRST_MOMENT};
    worker->next_checkpoint = host_steady_nanoseconds() + CHECKPOINT_INTERVAL;
    journal_attach(&worker->journal);
}

static void reached(Probe *probe, Machine *machine, ProbeEvent cause) {
    Worker *worker = (Worker *)probe;
    Event event = worker->is_waiting ? EVENT_WAIT : (Event)cause;
    int error = errno;
    worker->is_waiting = false;
    worker->journal.holds++;
    worker->scene.now = worker->due - (Moment)probe->countdown + !event_is_counted(event);
    if (!worker->scene.machine) begin(worker, machine);
    // After a stop, and in a checkpoint that has been woken, a new goal starts from this same moment.
    for (bool is_start = false;; is_start = true) {
        if (should_stop(worker, event, is_start))
            stop(worker);
        else if (is_start || worker->scene.now < worker->next_look || !look_around(worker))
            break;
    }
    if (worker->next_look <= worker->scene.now) worker->next_look = worker->scene.now + 1;
    set_countdown(worker);
    worker->journal.holds--;
    errno = error;
}

static void interrupt_wait(void *context) {
    Worker *worker = context;
    Machine *machine = worker->scene.machine;
    worker->is_waiting = true;
    // Only the interpreter leaves the stack untrue, and it runs only the main program.
    if (machine->pace.is_scheduled ||
        (uintptr_t)worker->probe.latest.frame - (uintptr_t)machine->frames >= MAX_FRAMES * sizeof(Frame))
        probe_report(machine, PROBE_SITE);
    else
        probe_report_site(&worker->probe, machine);
}

static const bool *site_flag(Probe *probe, Position at) {
    const Site *site = sites_at(&((Worker *)probe)->sites, at);
    return site->is_site ? &site->is_armed : NULL;
}

void worker_run(const Image *image, const RunOptions *options, Ledger *ledger, uint8_t *ring, int link) {
    Worker *worker = alloc_zeroed(sizeof *worker);
    worker->probe = (Probe){
        .countdown = FIRST_MOMENT, .stack_segment = image->stack_segment, .site = site_flag, .reached = reached};
    worker->due = FIRST_MOMENT;
    worker->scene = (Scene){.ledger = ledger, .is_present = true};
    worker->sites = (Sites){image, ledger, .by_routine = alloc_zeroed(image->routine_count * sizeof(Site *))};
    worker->pursuit.scene = &worker->scene;
    worker->pursuit.sites = &worker->sites;
    worker->pursuit.probe = &worker->probe;
    worker->journal = (Journal){.wants_pause = &ledger->wants_pause, .interrupt = interrupt_wait, .context = worker};
    worker->journal.ring = ring;
    worker->link = link;

    RunOptions probed = *options;
    probed.engine = ENGINE_INTERP;
    probed.switch_every = 0;
    probed.probe = &worker->probe;
    Buffer problem = {0};
    engine_run(image, &probed, &(int){0}, &problem);
    report(worker, REPORT_REFUSAL, &problem, NO_LINK_TO_COPY); // a run that has started never gets past its end
    copies_end_this();
}
