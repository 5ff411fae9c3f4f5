// Moving through a run: forward in the worker that is shown, and backward by searching one stretch after another.
#include "debug/debugger.h"

#include <errno.h>

#include "debug/worker.h"
#include "host/block.h"
#include "host/journal.h"
#include "host/scratch.h"

enum {
    MOST_CHECKPOINTS = 96,
    MOST_PROTECTED_CHECKPOINTS = 12, // each may come to hold its own heap of 256 MB
    FIRST_STRETCH = 1000             // moments. A step back is nearly always found in these, with little to search
};

static const Copy no_copy = {NO_LINK_TO_COPY, 0, 0};

bool debugger_refuse(Debugger *debugger, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    debugger->answer.size = 0;
    buffer_vprintf(&debugger->answer, format, arguments);
    va_end(arguments);
    return false;
}

static bool fail_lost(Debugger *debugger, const Copy *copy) {
    return debugger_refuse(debugger, copy->link == debugger->present.link
                                         ? "the program's process has gone; start it again"
                                         : "this part of the run cannot be replayed");
}

// Gives an order, if there is one, and waits for the outcome. Checkpoints that are made on the way are kept.
static bool converse(Debugger *debugger, Copy *copy, const Order *order, const Buffer *body, Report *report,
                     int *link) {
    if (order && !link_send(copy->link, order, sizeof *order, body, NO_LINK_TO_COPY)) return fail_lost(debugger, copy);
    for (;;) {
        const DebugSetup *setup = &debugger->setup;
        if (setup->attend && !setup->attend(setup->context, copy->link)) return debugger_refuse(debugger, "cancelled");
        if (!link_receive(copy->link, report, sizeof *report, &debugger->answer, link))
            return fail_lost(debugger, copy);
        copy->moment = report->moment;
        copy->journal_position = report->journal_position;
        if (report->kind != REPORT_CHECKPOINT || (order && order->kind == ORDER_COPY))
            return report->kind != REPORT_REFUSAL;
        if (*link != NO_LINK_TO_COPY)
            checkpoints_add(&debugger->checkpoints, (Copy){*link, copy->moment, copy->journal_position}, copy->moment);
        copies_bury();
    }
}

static bool run(Debugger *debugger, Copy *copy, const Goal *goal, Stop *stop) {
    Report report = {0};
    if (!converse(debugger, copy, &(Order){ORDER_RUN, .goal = *goal}, NULL, &report, &(int){0})) return false;
    *stop = report.stop;
    return true;
}

static bool duplicate(Debugger *debugger, Copy original, Copy *copy) {
    *copy = original;
    if (!converse(debugger, &original, &(Order){.kind = ORDER_COPY}, NULL, &(Report){0}, &copy->link)) return false;
    return copy->link != NO_LINK_TO_COPY || debugger_refuse(debugger, "no more processes can be made");
}

static bool leave_checkpoint(Debugger *debugger, Copy original) {
    Copy copy;
    if (!duplicate(debugger, original, &copy)) return false;
    checkpoints_add(&debugger->checkpoints, copy, copy.moment);
    return true;
}

// Takes the copy over. At the present's moment, the present stands in for it.
static void show(Debugger *debugger, Copy copy) {
    bool is_present = copy.moment == debugger->present.moment;
    if (debugger_is_in_past(debugger) && debugger->shown.link != copy.link) host_close(debugger->shown.link);
    if (is_present && copy.link != debugger->present.link) host_close(copy.link);
    debugger->shown = is_present ? debugger->present : copy;
    copies_bury();
}

static Moment earliest(const Debugger *debugger) {
    return debugger->checkpoints.copies.count ? debugger->checkpoints.copies.items[0].moment : debugger->present.moment;
}

// A new copy at a moment between the earliest and the present.
static bool copy_at(Debugger *debugger, Moment moment, Copy *copy, Stop *stop) {
    const Copy *checkpoint = checkpoints_before(&debugger->checkpoints, moment);
    if (!duplicate(debugger, checkpoint ? *checkpoint : debugger->present, copy)) return false;
    if (run(debugger, copy, &(Goal){AIM_MOMENT, .includes_now = true, .until = moment}, stop)) return true;
    host_close(copy->link);
    return false;
}

// The reason for being there is given.
static bool go_to(Debugger *debugger, Stop stop) {
    Copy copy;
    Stop arrival;
    if (!copy_at(debugger, stop.moment, &copy, &arrival)) return false;
    show(debugger, copy);
    debugger->stop = stop;
    debugger->stop.process = arrival.process;
    if (arrival.reason == STOP_END) debugger->stop = arrival;
    return true;
}

static bool search(Debugger *debugger, Moment start, const Goal *goal, Stop *found) {
    Copy copy;
    if (!copy_at(debugger, start, &copy, found)) return false;
    const Copy *nearest = checkpoints_before(&debugger->checkpoints, start);
    bool is_done = ((nearest && nearest->moment == start) || leave_checkpoint(debugger, copy)) &&
                   run(debugger, &copy, goal, found);
    host_close(copy.link);
    return is_done;
}

static bool pursue_backward(Debugger *debugger, Goal goal) {
    Stop found = {.reason = STOP_LIMIT};
    Moment now = goal.until = debugger->shown.moment;
    while (goal.until > earliest(debugger)) {
        Moment start = checkpoints_before(&debugger->checkpoints, goal.until - 1)->moment;
        if (goal.until == now && now - start > 2 * (Moment)FIRST_STRETCH) start = now - FIRST_STRETCH;
        if (!search(debugger, start, &goal, &found)) return false;
        if (found.reason == STOP_PAUSE) found.moment = goal.until;
        if (found.reason != STOP_LIMIT) return go_to(debugger, found);
        goal.until = start;
    }
    if (goal.aim == AIM_WRITE)
        return debugger_refuse(debugger, "nothing has written to it, as far back as the run is remembered");
    return go_to(debugger, (Stop){.moment = earliest(debugger), .reason = STOP_START});
}

static bool advance_present(Debugger *debugger, const Goal *goal) {
    if (debugger->has_ended) return debugger_refuse(debugger, "the program has ended");
    debugger->shown = debugger->present;
    if (!run(debugger, &debugger->present, goal, &debugger->stop)) return false;
    debugger->shown = debugger->present;
    debugger->has_ended = debugger->stop.reason == STOP_END;
    checkpoints_forget(&debugger->checkpoints, debugger->present.journal_position);
    return true;
}

static bool pursue_forward(Debugger *debugger, Goal goal) {
    if (debugger_is_in_past(debugger)) {
        Goal replay = goal;
        if (replay.until > debugger->present.moment) replay.until = debugger->present.moment;
        bool is_done = run(debugger, &debugger->shown, &replay, &debugger->stop);
        show(debugger, is_done ? debugger->shown : debugger->present);
        if (!is_done || debugger->stop.reason != STOP_LIMIT || goal.until == replay.until) return is_done;
        goal.includes_now = false;
    }
    return advance_present(debugger, &goal);
}

static bool pursue_moment(Debugger *debugger, Goal goal) {
    if (goal.until < earliest(debugger))
        return go_to(debugger, (Stop){.moment = earliest(debugger), .reason = STOP_START});
    if (goal.until < debugger->present.moment)
        return go_to(debugger, (Stop){.moment = goal.until, .reason = STOP_STEP});
    if (!go_to(debugger, (Stop){.moment = debugger->present.moment, .reason = STOP_STEP})) return false;
    if (goal.until == debugger->present.moment || debugger->has_ended) return true;
    return advance_present(debugger, &goal);
}

bool debugger_pursue(Debugger *debugger, Goal goal) {
    if (goal.aim != AIM_MOMENT) goal.until = INT64_MAX;
    bool is_done = goal.aim == AIM_MOMENT ? pursue_moment(debugger, goal)
                   : goal.is_backward     ? pursue_backward(debugger, goal)
                                          : pursue_forward(debugger, goal);
    debugger->ledger->wants_pause = false;
    return is_done;
}

bool debugger_ask(Debugger *debugger, Query *query, Question question, const char *text) {
    Order order = {ORDER_ASK, .query = query, .question = question};
    return converse(debugger, &debugger->shown, &order, &(Buffer){(uint8_t *)text, strlen(text), 0}, &(Report){0},
                    &(int){0});
}

bool debugger_plan(Debugger *debugger, int move, Question question, const char *variable, Goal *goal) {
    question.numbers[0] = move % BACKWARD;
    if (!debugger_ask(debugger, scene_plan, question, variable)) return false;
    memcpy(goal, debugger->answer.bytes, sizeof *goal);
    goal->is_backward = move >= BACKWARD;
    return true;
}

static void end_run(Debugger *debugger) {
    if (debugger_is_in_past(debugger)) host_close(debugger->shown.link);
    checkpoints_free(&debugger->checkpoints);
    host_close(debugger->present.link);
    copies_end(&debugger->made);
    debugger->shown = debugger->present = no_copy;
}

bool debugger_start(Debugger *debugger) {
    const DebugSetup *setup = &debugger->setup;
    end_run(debugger);
    debugger->ledger->edit_count = 0;
    debugger->ledger->wants_pause = debugger->has_ended = false;
    int link;
    CopyOutcome outcome = copies_make(&debugger->made, &link);
    if (outcome == COPY_FAILED) return debugger_refuse(debugger, "cannot make a process: %s", strerror(errno));
    if (outcome == COPY_IS_THIS) {
        copies_serve_master(setup->standard, link);
        worker_run(setup->image, setup->options, debugger->ledger, debugger->ring, link);
    }
    debugger->shown.link = debugger->present.link = link;
    Report report = {0};
    if (!converse(debugger, &debugger->present, NULL, NULL, &report, &link)) return false;
    debugger->shown = debugger->present;
    debugger->stop =
        report.stop.reason == STOP_LIMIT ? (Stop){.moment = FIRST_MOMENT, .reason = STOP_START} : report.stop;
    return leave_checkpoint(debugger, debugger->present);
}

Debugger *debugger_new(DebugSetup setup) {
    Debugger *debugger = alloc_zeroed(sizeof *debugger);
    *debugger = (Debugger){setup, host_shared_new(sizeof(Ledger)), host_shared_new(JOURNAL_CAPACITY),
                           .present = no_copy, .shown = no_copy};
    debugger->checkpoints.limit = setup.image->is_protected ? MOST_PROTECTED_CHECKPOINTS : MOST_CHECKPOINTS;
    copies_adopt_orphans();
    return debugger;
}

void debugger_free(Debugger *debugger) {
    if (!debugger) return;
    end_run(debugger);
    host_shared_free(debugger->ledger, sizeof(Ledger));
    host_shared_free(debugger->ring, JOURNAL_CAPACITY);
    buffer_free(&debugger->answer);
    free(debugger);
}
