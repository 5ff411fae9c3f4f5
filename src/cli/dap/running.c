// Letting the program run. A request that comes meanwhile pauses it, unseen by the client, and it then goes on.
#include "cli/dap/adapter.h"
#include "host/pipes.h"
#include "inspect/text.h"

static bool is_request(const json_t *message, const char *command) {
    const char *its = json_string_value(json_object_get(message, "command"));
    return its && strcmp(its, command) == 0;
}

// The program may be where it cannot pause, such as in another program that it runs.
static bool is_told_to_end(const Adapter *adapter) {
    for (size_t i = 0; i < json_array_size(adapter->queue); i++) {
        const json_t *message = json_array_get(adapter->queue, i);
        if (is_request(message, "disconnect") || is_request(message, "terminate")) return true;
    }
    return adapter->channel.has_ended || adapter->is_over;
}

bool running_attend(void *context, int link) {
    Adapter *adapter = context;
    const Outlet *outlets = adapter->outlets;
    while (!pipes_await(
        (int[]){link, outlets[0].ends[0], outlets[1].ends[0], adapter->is_moving ? adapter->channel.input : -1}, 4)) {
        adapter_pass_on_output(adapter);
        if (!adapter->is_moving) continue;
        adapter_listen(adapter, 0);
        if (is_told_to_end(adapter)) return false;
        if (json_array_size(adapter->queue)) adapter->debugger->ledger->wants_pause = true;
    }
    return true;
}

void running_end(Adapter *adapter) {
    if (adapter->debugger) adapter_announce(adapter, "terminated", NULL);
    adapter->has_ended |= adapter->debugger != NULL;
    adapter->is_running = false;
    launch_free(adapter);
}

static const char *reason_name(const Debugger *debugger) {
    const Point *point = points_find(debugger, debugger->stop.point);
    switch (debugger->stop.reason) {
    case STOP_START: return "entry";
    case STOP_BREAKPOINT: return point && point->kind == POINT_ROUTINE ? "function breakpoint" : "breakpoint";
    case STOP_WATCHPOINT: return "data breakpoint";
    case STOP_PAUSE: return "pause";
    case STOP_ERROR: return "exception";
    default: return "step";
    }
}

static void announce_stop(Adapter *adapter) {
    const Stop *stop = &adapter->debugger->stop;
    adapter->is_running = false;
    if (stop->reason == STOP_END) {
        adapter_announce(adapter, "exited", json_pack("{si}", "exitCode", stop->status));
        running_end(adapter);
        return;
    }
    json_t *body = json_pack("{sssIsb}", "reason", reason_name(adapter->debugger), "threadId", stop->process + 1LL,
                             "allThreadsStopped", true);
    if (stop->point) json_object_set_new(body, "hitBreakpointIds", json_pack("[i]", stop->point));
    if (*stop->text) json_object_set_new(body, "text", json_text_or_null(stop->text));
    if (*stop->text && stop->reason != STOP_ERROR) {
        adapter_refuse(adapter, "%s\n", stop->text);
        adapter_say(adapter, "console", buffer_text(&adapter->problem), adapter->problem.size);
    }
    adapter_announce(adapter, "stopped", body);
}

void running_begin(Adapter *adapter) {
    adapter->goal = (Goal){AIM_NOTHING, .includes_now = true};
    adapter->is_running = true;
    if (adapter->stops_on_entry) announce_stop(adapter);
}

void running_advance(Adapter *adapter) {
    Debugger *debugger = adapter->debugger;
    debugger->ledger->passes_errors = adapter->passes_errors || adapter->ignores_points;
    adapter->is_moving = true;
    bool is_done = debugger_pursue(debugger, adapter->goal);
    adapter->is_moving = adapter->goal.includes_now = false;
    adapter_pass_on_output(adapter);
    if (is_done) {
        if (debugger->stop.reason != STOP_PAUSE || !json_array_size(adapter->queue)) announce_stop(adapter);
        return;
    }
    if (!is_told_to_end(adapter)) {
        adapter_refuse(adapter, "mpa: %s\n", buffer_text(&debugger->answer));
        adapter_say(adapter, "important", buffer_text(&adapter->problem), adapter->problem.size);
    }
    running_end(adapter);
}

// Stepping out of the main program lets it run on.
json_t *handle_move(Adapter *adapter, json_t *arguments, int variant) {
    Debugger *debugger = adapter->debugger;
    json_int_t thread = debugger->stop.process + 1;
    Aim aim = (Aim)(variant % BACKWARD);
    if (!adapter_unpack(adapter, arguments, "{s?I}", "threadId", &thread)) return NULL;
    Question question = {.process = aim == AIM_NOTHING ? debugger->stop.process : (uint32_t)(thread - 1)};
    if (!debugger_plan(debugger, variant, question, "", &adapter->goal) &&
        (aim != AIM_CALLER || !debugger_plan(debugger, AIM_NOTHING, question, "", &adapter->goal)))
        return adapter_refuse_as_debugger(adapter);
    adapter->is_running = true;
    return variant == AIM_NOTHING ? json_pack("{sb}", "allThreadsContinued", true) : json_object();
}

// It has paused already, to have this answered; or it has yet to set off.
json_t *handle_pause(Adapter *adapter, json_t *arguments, int variant) {
    (void)arguments, (void)variant;
    Stop *stop = &adapter->debugger->stop;
    if (!adapter->is_running) return json_object();
    *stop = (Stop){stop->moment, STOP_PAUSE, .process = stop->process};
    announce_stop(adapter);
    return json_object();
}

json_t *handle_exception_info(Adapter *adapter, json_t *arguments, int variant) {
    (void)arguments, (void)variant;
    const Stop *stop = &adapter->debugger->stop;
    if (stop->reason != STOP_ERROR) return adapter_refuse(adapter, "the program has not stopped at an error");
    return json_pack("{sososs}", "exceptionId", json_sprintf("Runtime error %d", stop->status), "description",
                     json_text_or_null(stop->text), "breakMode", "always");
}
