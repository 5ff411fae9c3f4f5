// Responses and events.
#include "base/utf8.h"
#include "cli/dap/adapter.h"
#include "host/path.h"
#include "host/pipes.h"
#include "inspect/text.h"

json_t *adapter_refuse(Adapter *adapter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    adapter->problem.size = 0;
    buffer_vprintf(&adapter->problem, format, arguments);
    va_end(arguments);
    return NULL;
}

json_t *adapter_refuse_as_debugger(Adapter *adapter) {
    return adapter_refuse(adapter, "%s", buffer_text(&adapter->debugger->answer));
}

bool adapter_unpack(Adapter *adapter, json_t *arguments, const char *format, ...) {
    va_list targets;
    json_error_t error;
    va_start(targets, format);
    bool is_valid = json_vunpack_ex(arguments, &error, 0, format, targets) == 0;
    va_end(targets);
    return is_valid || adapter_refuse(adapter, "wrong arguments: %s", error.text);
}

void adapter_send(Adapter *adapter, const char *type, json_t *fields) {
    json_t *message = json_pack("{sIss}", "seq", ++adapter->sequence, "type", type);
    json_object_update_new(message, fields);
    if (!channel_send(&adapter->channel, message)) adapter->is_over = true;
}

// The request may be anything, or NULL.
void adapter_respond(Adapter *adapter, const json_t *request, json_t *body) {
    const char *command = json_string_value(json_object_get(request, "command"));
    json_t *response = json_pack("{sIsssb}", "request_seq", json_integer_value(json_object_get(request, "seq")),
                                 "command", command ? command : "", "success", body != NULL);
    if (!body) {
        json_t *text = json_text_or_null(buffer_text(&adapter->problem));
        json_object_set(response, "message", text);
        body = json_pack("{s{sisss{so}}}", "error", "id", 1, "format", "{_text}", "variables", "_text", text);
    }
    json_object_set_new(response, "body", body);
    adapter_send(adapter, "response", response);
}

void adapter_announce(Adapter *adapter, const char *event, json_t *body) {
    json_array_append_new(adapter->events, json_pack("{ssso*}", "event", event, "body", body));
}

void adapter_send_events(Adapter *adapter) {
    for (size_t i = 0; i < json_array_size(adapter->events); i++)
        adapter_send(adapter, "event", json_incref(json_array_get(adapter->events, i)));
    json_array_clear(adapter->events);
}

void adapter_say(Adapter *adapter, const char *category, const char *text, size_t size) {
    if (!size) return;
    Buffer utf8 = {0};
    text_append_utf8(&utf8, text, size);
    json_t *body = json_pack("{ssss%}", "category", category, "output", buffer_text(&utf8), utf8.size);
    adapter_send(adapter, "event", json_pack("{ssso}", "event", "output", "body", body));
    buffer_free(&utf8);
}

static size_t unfinished_bytes(const Buffer *text) {
    uint32_t character;
    for (size_t size = 1; size < UTF8_LONGEST && size <= text->size; size++)
        if (utf8_decode(text->bytes + text->size - size, size, &character) == UTF8_INCOMPLETE) return size;
    return 0;
}

void adapter_pass_on_output(Adapter *adapter) {
    for (Outlet *outlet = adapter->outlets; outlet < adapter->outlets + COUNT_OF(adapter->outlets); outlet++) {
        Buffer *held = &outlet->held;
        if (!outlet->category) continue;
        pipe_take(outlet->ends[0], held);
        size_t kept = adapter->is_moving ? unfinished_bytes(held) : 0;
        adapter_say(adapter, outlet->category, (const char *)held->bytes, held->size - kept);
        memmove(held->bytes, held->bytes + held->size - kept, kept);
        held->size = kept;
    }
}

json_t *adapter_source(const Adapter *adapter, const char *file) {
    Buffer path = {0};
    while (strncmp(file, "./", 2) == 0) file += 2;
    if (*file != '/') buffer_puts(&path, adapter->folder);
    path_append(&path, file);
    json_t *source =
        json_pack("{soso}", "name", json_text_or_null(basename(file)), "path", json_text_or_null(buffer_text(&path)));
    buffer_free(&path);
    return source;
}
