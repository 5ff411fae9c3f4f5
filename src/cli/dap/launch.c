// The start and the end of a session.
#include <errno.h>

#include "cli/commands.h"
#include "cli/dap/adapter.h"
#include "cli/output.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/pipes.h"
#include "host/scratch.h"
#include "host/tree.h"

enum { TERMINAL_WAIT = 15000, TERMINAL_LOOK = 20, LONGEST_DEVICE_NAME = 256 }; // the first two in milliseconds

json_t *handle_initialize(Adapter *adapter, json_t *arguments, int variant) {
    (void)variant;
    static const char *const supported[] = {"supportsConfigurationDoneRequest",
                                            "supportsFunctionBreakpoints",
                                            "supportsConditionalBreakpoints",
                                            "supportsEvaluateForHovers",
                                            "supportsStepBack",
                                            "supportsSetVariable",
                                            "supportsSetExpression",
                                            "supportsTerminateRequest",
                                            "supportsDataBreakpoints",
                                            "supportsReadMemoryRequest",
                                            "supportsExceptionInfoRequest",
                                            "supportsValueFormattingOptions",
                                            "supportsDelayedStackTraceLoading"};
    int lines_from_1 = true, columns_from_1 = true, has_terminal = false;
    const char *path_format = "path";
    if (adapter->is_initialized) return adapter_refuse(adapter, "'initialize' has been sent already");
    if (!adapter_unpack(adapter, arguments, "{s?bs?bs?bs?s}", "linesStartAt1", &lines_from_1, "columnsStartAt1",
                        &columns_from_1, "supportsRunInTerminalRequest", &has_terminal, "pathFormat", &path_format))
        return NULL;
    if (strcmp(path_format, "path") != 0) return adapter_refuse(adapter, "the only pathFormat is 'path'");
    adapter->is_initialized = adapter->owes_initialized_event = true;
    adapter->line_shift = lines_from_1 - 1;
    adapter->column_shift = columns_from_1 - 1;
    adapter->can_run_in_terminal = has_terminal;
    json_t *body = json_pack("{s[{sssssb}]}", "exceptionBreakpointFilters", "filter", "runtime", "label",
                             "Run-time errors", "default", true);
    for (size_t i = 0; i < COUNT_OF(supported); i++) json_object_set_new(body, supported[i], json_true());
    return body;
}

static void add_word(Adapter *adapter, const char *word) {
    ARRAY_PUSH(adapter->words, alloc_string(word));
}

static void add_option(Adapter *adapter, const char *option, const char *value) {
    if (!value || !*value) return;
    add_word(adapter, option);
    add_word(adapter, value);
}

static bool add_words(Adapter *adapter, const char *attribute) {
    json_t *list = json_object_get(adapter->launch, attribute);
    size_t count = 0;
    for (; json_is_string(json_array_get(list, count)); count++)
        add_word(adapter, json_string_value(json_array_get(list, count)));
    if (!list || json_is_null(list) || (json_is_array(list) && count == json_array_size(list))) return true;
    return adapter_refuse(adapter, "'%s' must be an array of strings", attribute);
}

// The client runs a shell that tells its terminal's name, and then leaves the terminal alone for as long as we last.
static bool borrow_terminal(Adapter *adapter, bool is_external) {
    static const char script[] =
        "tty >\"$1.new\" && mv \"$1.new\" \"$1\"; trap '' INT QUIT; while [ -d \"$2\" ]; do sleep 1; done";
    if (!adapter->can_run_in_terminal) return adapter_refuse(adapter, "this editor cannot give the program a terminal");
    Buffer folder = {0}, file = {0}, device = {0};
    char *process = host_true_folder("/proc/self");
    bool is_made = process && host_make_temporary_folder(&folder), is_named = false;
    buffer_printf(&file, "%s/terminal", buffer_text(&folder));
    if (is_made)
        adapter_send(adapter, "request",
                     json_pack("{sss{sssssss[ssssss]}}", "command", "runInTerminal", "arguments", "kind",
                               is_external ? "external" : "integrated", "title", "mpa", "cwd", "/", "args", "/bin/sh",
                               "-c", script, "mpa", buffer_text(&file), process));
    for (int waited = 0; is_made && !is_named && waited < TERMINAL_WAIT; waited += TERMINAL_LOOK) {
        pipes_doze(TERMINAL_LOOK);
        is_named = host_read_file(buffer_text(&file), LONGEST_DEVICE_NAME, &device);
    }
    if (is_made) host_remove_tree(buffer_text(&folder));
    device.size = strcspn(buffer_text(&device), "\n");
    add_option(adapter, "--tty", buffer_text(&device));
    free(process);
    buffer_free(&folder);
    buffer_free(&file);
    buffer_free(&device);
    return is_named || adapter_refuse(adapter, "the editor has not opened a terminal");
}

// As the command line of `mpa debug`.
static bool make_words(Adapter *adapter) {
    const char *program, *folder = NULL, *input = NULL, *console = "internalConsole";
    int stops_on_entry = false, ignores_points = false;
    if (!adapter_unpack(adapter, adapter->launch, "{sss?ss?ss?ss?bs?b}", "program", &program, "cwd", &folder, "input",
                        &input, "console", &console, "stopOnEntry", &stops_on_entry, "noDebug", &ignores_points))
        return false;
    if (folder && *folder && !host_enter_folder(folder))
        return adapter_refuse(adapter, "cannot enter %s: %s", folder, strerror(errno));
    adapter->folder = host_true_folder("");
    if (!adapter->folder) return adapter_refuse(adapter, "the current folder has gone");
    adapter->ignores_points = ignores_points;
    adapter->stops_on_entry = stops_on_entry && !ignores_points;
    add_word(adapter, "debug");
    add_option(adapter, "--input", input);
    if (!add_words(adapter, "options")) return false;
    if (strcmp(console, "internalConsole") != 0 && !borrow_terminal(adapter, strcmp(console, "externalTerminal") == 0))
        return false;
    add_word(adapter, "--");
    add_word(adapter, program);
    return add_words(adapter, "args");
}

static bool open_outlets(Adapter *adapter) {
    static const char *const categories[] = {"stdout", "stderr"};
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        if (!pipe_open(adapter->outlets[i].ends))
            return adapter_refuse(adapter, "cannot make a pipe: %s", strerror(errno));
        adapter->outlets[i].category = categories[i];
    }
    return true;
}

static bool open_target(void *context) {
    Adapter *adapter = context;
    ARRAY_PUSH(adapter->words, NULL);
    if (options_parse(command_find("debug"), (int)adapter->words.count - 1, adapter->words.items, &adapter->request) !=
        STATUS_OK)
        return false;
    if (adapter->request.wants_help) return !output_failure("--help is not an option of a launch");
    DebugSetup setup = {
        .standard = {-1, adapter->outlets[0].ends[1], adapter->outlets[1].ends[1]}, running_attend, adapter};
    if (target_open(&adapter->target, &adapter->request, setup)) return true;
    target_close(&adapter->target);
    return false;
}

// What the compiler has to say goes to the client's console too, where it can be read at leisure.
static bool launch(Adapter *adapter) {
    if (!make_words(adapter) || !open_outlets(adapter)) return false;
    Buffer said = {0};
    bool is_open = host_with_errors_in(&said, open_target, adapter);
    adapter_say(adapter, "stderr", buffer_text(&said), said.size);
    if (!is_open) adapter_refuse(adapter, "%.*s", (int)strcspn(buffer_text(&said), "\n"), buffer_text(&said));
    buffer_free(&said);
    return is_open;
}

json_t *handle_launch(Adapter *adapter, json_t *arguments, int variant) {
    (void)variant;
    if (adapter->debugger || adapter->has_ended) return adapter_refuse(adapter, "a program has been launched already");
    adapter->launch = json_incref(arguments);
    if (!launch(adapter)) {
        launch_free(adapter);
        return NULL;
    }
    adapter->debugger = adapter->target.debugger;
    breakpoints_place_early_ones(adapter);
    if (adapter->is_configured) running_begin(adapter);
    return json_object();
}

json_t *handle_configuration_done(Adapter *adapter, json_t *arguments, int variant) {
    (void)arguments, (void)variant;
    if (!adapter->is_configured && adapter->debugger) running_begin(adapter);
    adapter->is_configured = true;
    return json_object();
}

json_t *handle_disconnect(Adapter *adapter, json_t *arguments, int is_last) {
    (void)arguments;
    running_end(adapter);
    adapter->is_over = is_last;
    return json_object();
}

void launch_free(Adapter *adapter) {
    if (adapter->debugger) target_close(&adapter->target);
    adapter->debugger = NULL;
    adapter_pass_on_output(adapter);
    for (Outlet *outlet = adapter->outlets; outlet < adapter->outlets + COUNT_OF(adapter->outlets); outlet++) {
        for (int i = 0; outlet->category && i < 2; i++) host_close(outlet->ends[i]);
        buffer_free(&outlet->held);
        outlet->category = NULL;
    }
    request_free(&adapter->request);
    adapter->request = (Request){0};
    ARRAY_EACH (word, adapter->words) free(*word);
    ARRAY_FREE(adapter->words);
    json_decref(adapter->launch);
    free(adapter->folder);
    adapter->launch = NULL;
    adapter->folder = NULL;
}
