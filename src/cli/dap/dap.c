// `mpa dap`: takes each request to its handler, and lets the program run while there is none.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/dap/adapter.h"
#include "cli/output.h"

// Most clients launch at once, and their breakpoints can then be verified. Others first wait for the event.
enum { LAUNCH_WAIT = 250 }; // milliseconds

typedef struct {
    const char *command;
    Handler *handler;
    int variant;
    bool needs_program;
} Row;

static const Row rows[] = {
    {"initialize", handle_initialize, 0, false},
    {"launch", handle_launch, 0, false},
    {"configurationDone", handle_configuration_done, 0, false},
    {"terminate", handle_disconnect, false, false},
    {"disconnect", handle_disconnect, true, false},
    {"setBreakpoints", handle_breakpoints, POINT_LINE, false},
    {"setFunctionBreakpoints", handle_breakpoints, POINT_ROUTINE, false},
    {"setDataBreakpoints", handle_breakpoints, POINT_WATCH, false},
    {"setExceptionBreakpoints", handle_exception_breakpoints, 0, false},
    {"dataBreakpointInfo", handle_data_breakpoint_info, 0, true},
    {"continue", handle_move, AIM_NOTHING, true},
    {"next", handle_move, AIM_NEXT, true},
    {"stepIn", handle_move, AIM_LINE, true},
    {"stepOut", handle_move, AIM_CALLER, true},
    {"stepBack", handle_move, BACKWARD + AIM_NEXT, true},
    {"reverseContinue", handle_move, BACKWARD + AIM_NOTHING, true},
    {"pause", handle_pause, 0, true},
    {"exceptionInfo", handle_exception_info, 0, true},
    {"threads", handle_threads, 0, false},
    {"stackTrace", handle_stack_trace, 0, true},
    {"scopes", handle_view, VIEW_SCOPES, true},
    {"variables", handle_view, VIEW_VARIABLES, true},
    {"evaluate", handle_view, VIEW_EVALUATE, true},
    {"setVariable", handle_view, VIEW_SET_VARIABLE, true},
    {"setExpression", handle_view, VIEW_SET_EXPRESSION, true},
    {"readMemory", handle_view, VIEW_MEMORY, true},
};

static json_t *handle(Adapter *adapter, const char *command, json_t *arguments) {
    const Row *row = rows;
    while (row < rows + COUNT_OF(rows) && strcmp(row->command, command) != 0) row++;
    if (row == rows + COUNT_OF(rows)) return adapter_refuse(adapter, "the request '%s' is not supported", command);
    if (!json_is_object(arguments)) return adapter_refuse(adapter, "the arguments must be an object");
    if (!adapter->is_initialized && row->handler != handle_initialize && row->handler != handle_disconnect)
        return adapter_refuse(adapter, "the first request must be 'initialize'");
    if (row->needs_program && !adapter->debugger) return adapter_refuse(adapter, "no program is running");
    return row->handler(adapter, arguments, row->variant);
}

// A string stands for what was not JSON, and says why.
static void dispatch(Adapter *adapter, json_t *message) {
    const char *type = json_string_value(json_object_get(message, "type"));
    const char *command = json_string_value(json_object_get(message, "command"));
    json_t *arguments = json_object_get(message, "arguments"), *none = json_object(), *body = NULL;
    if (type && strcmp(type, "request") == 0 && command && json_is_integer(json_object_get(message, "seq")))
        body = handle(adapter, command, arguments && !json_is_null(arguments) ? arguments : none);
    else
        adapter_refuse(adapter, "malformed message: %s",
                       json_is_string(message) ? json_string_value(message)
                                               : "a request has a seq, a type and a command");
    if (!type || strcmp(type, "response") != 0) adapter_respond(adapter, message, body);
    json_decref(none);
}

void adapter_listen(Adapter *adapter, int milliseconds) {
    json_t *message;
    for (ChannelEvent event; (event = channel_receive(&adapter->channel, milliseconds, &message)) != CHANNEL_IDLE;
         milliseconds = 0) {
        if (event == CHANNEL_CLOSED) return;
        json_array_append_new(adapter->queue,
                              event == CHANNEL_MESSAGE ? message : json_string(adapter->channel.problem));
    }
}

static void take_turn(Adapter *adapter) {
    bool is_idle = !adapter->is_running && !json_array_size(adapter->queue);
    adapter_listen(adapter, !is_idle ? 0 : adapter->owes_initialized_event ? LAUNCH_WAIT : CHANNEL_FOREVER);
    json_t *message = json_incref(json_array_get(adapter->queue, 0));
    json_array_remove(adapter->queue, 0);
    bool was_initialized = adapter->is_initialized;
    if (message)
        dispatch(adapter, message);
    else if (adapter->channel.has_ended)
        adapter->is_over = true;
    else if (adapter->is_running)
        running_advance(adapter);
    json_decref(message);
    if (was_initialized && adapter->owes_initialized_event) {
        json_array_insert_new(adapter->events, 0, json_pack("{ss}", "event", "initialized"));
        adapter->owes_initialized_event = false;
    }
    adapter_send_events(adapter);
}

int command_dap(Request *request) {
    (void)request;
    Adapter *adapter = alloc_zeroed(sizeof *adapter);
    adapter->channel = (Channel){.input = fileno(stdin), .output = fileno(stdout)};
    adapter->queue = json_array();
    adapter->events = json_array();
    adapter->wishes = json_object();
    while (!adapter->is_over) take_turn(adapter);
    launch_free(adapter);
    json_decref(adapter->queue);
    json_decref(adapter->events);
    json_decref(adapter->wishes);
    channel_free(&adapter->channel);
    buffer_free(&adapter->problem);
    ARRAY_FREE(adapter->watchable);
    free(adapter);
    return STATUS_OK;
}
