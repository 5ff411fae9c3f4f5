// `mpa dap`: the debugger behind the Debug Adapter Protocol. This is what its files share.
#ifndef MPA_CLI_DAP_ADAPTER_H
#define MPA_CLI_DAP_ADAPTER_H

#include "cli/debug/target.h"
#include "rpc/channel.h"

// One of the program's two streams of output.
typedef struct {
    const char *category;
    int ends[2];
    Buffer held; // the start of a character whose end has not come
} Outlet;

typedef struct {
    Channel channel;
    json_t *queue;  // messages that came while the program ran
    json_t *events; // to follow the response that is being made
    json_int_t sequence;
    Buffer problem; // why a handler has failed

    bool is_initialized, owes_initialized_event, is_configured, is_over;
    bool can_run_in_terminal;
    int line_shift, column_shift; // added to ours, which start at 1

    json_t *launch;      // its arguments
    ARRAY(char *) words; // which own the request's text
    Request request;
    Target target;
    Debugger *debugger; // NULL until a launch has succeeded
    char *folder;       // in which the program started
    Outlet outlets[2];
    bool stops_on_entry, ignores_points, passes_errors, has_ended;

    Goal goal;
    bool is_running; // towards the goal
    bool is_moving;  // it is inside debugger_pursue

    json_t *wishes; // the client's breakpoints: a list for each source, one for routines, and one for data
    uint32_t last_id;
    ARRAY(Watched) watchable; // by dataId
} Adapter;

// Returns the response's body, or NULL after adapter_refuse. `variant` is from the request's row.
typedef json_t *Handler(Adapter *adapter, json_t *arguments, int variant);

// dap.c. Queues the messages that have come, waiting so long for the first.
void adapter_listen(Adapter *adapter, int milliseconds);

// messages.c
json_t *adapter_refuse(Adapter *adapter, const char *format, ...) __attribute__((format(printf, 2, 3)));
json_t *adapter_refuse_as_debugger(Adapter *adapter);
bool adapter_unpack(Adapter *adapter, json_t *arguments, const char *format, ...);
void adapter_send(Adapter *adapter, const char *type, json_t *fields);
void adapter_respond(Adapter *adapter, const json_t *request, json_t *body);
void adapter_announce(Adapter *adapter, const char *event, json_t *body); // the body may be NULL
void adapter_send_events(Adapter *adapter);
void adapter_say(Adapter *adapter, const char *category, const char *text, size_t size);
void adapter_pass_on_output(Adapter *adapter);
json_t *adapter_source(const Adapter *adapter, const char *file);

// launch.c
Handler handle_initialize, handle_launch, handle_configuration_done, handle_disconnect;
void launch_free(Adapter *adapter);

// running.c
Handler handle_move, handle_pause, handle_exception_info;
void running_begin(Adapter *adapter);
void running_advance(Adapter *adapter);
void running_end(Adapter *adapter);
bool running_attend(void *context, int link);

// breakpoints.c
Handler handle_breakpoints, handle_exception_breakpoints, handle_data_breakpoint_info;
void breakpoints_place_early_ones(Adapter *adapter);

// inspection.c
Handler handle_threads, handle_stack_trace, handle_view;
// Asks about the frame that the arguments name, or else the innermost of the process that is running.
bool inspection_ask(Adapter *adapter, Query *query, int variant, const json_t *arguments);
typedef enum { VIEW_SCOPES, VIEW_VARIABLES, VIEW_EVALUATE, VIEW_SET_VARIABLE, VIEW_SET_EXPRESSION, VIEW_MEMORY } View;

// A thread is a process, and its id is 1 more. A frame's id has that in its high part.
enum { FRAMES_PER_THREAD = 1 << 15 };

static inline Question question_for_frame(json_int_t id) {
    return (Question){(uint32_t)(id / FRAMES_PER_THREAD - 1), (uint32_t)(id % FRAMES_PER_THREAD), {0}};
}

// variables.c. These run in the worker. The text is the request's arguments, and the answer the response's body.
Query query_view, query_watchable;
bool answer_json(json_t *body, Buffer *answer); // takes the body over; NULL is a failure

#endif
