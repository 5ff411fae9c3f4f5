// A trace as a JSON file, with each event as an array on a line of its own.
#include "inspect/text.h"
#include "trace/trace.h"

#define HEX_DIGITS "0123456789abcdef"

static int append_json(const char *text, size_t size, void *out) {
    buffer_append(out, text, size);
    return 0;
}

void trace_put_json(const json_t *value, Buffer *out) {
    json_dump_callback(value, append_json, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

static void put_field(char letter, TraceField field, Code events, Buffer *out) {
    const uint8_t *bytes = field.items;
    if (letter == 'u' || letter == 's') return buffer_printf(out, letter == 'u' ? "%u" : "%d", field.number);
    if (letter == 't') {
        json_t *text = json_text(field.items, field.number);
        trace_put_json(text, out);
        return json_decref(text);
    }
    buffer_byte(out, letter == 'l' ? '[' : '"');
    for (uint32_t i = 0, cursor = (uint32_t)(bytes - events.bytes), item; i < field.number; i++) {
        if (letter == 'l' && pcode_read_unsigned(events, &cursor, &item)) buffer_printf(out, i ? ",%u" : "%u", item);
        for (int shift = 4; letter == 'b' && shift >= 0; shift -= 4)
            buffer_byte(out, (uint8_t)HEX_DIGITS[bytes[i] >> shift & 15]);
    }
    buffer_byte(out, letter == 'l' ? ']' : '"');
}

void trace_write_json(const Trace *trace, Buffer *out) {
    const char *key;
    json_t *value;
    buffer_byte(out, '{');
    json_object_foreach(trace->description, key, value) {
        json_t *name = json_string(key);
        trace_put_json(name, out);
        json_decref(name);
        buffer_byte(out, ':');
        trace_put_json(value, out);
        buffer_puts(out, ",\n");
    }
    buffer_puts(out, "\"events\":[");
    Code events = events_in(&trace->events);
    TraceEvent event;
    for (uint32_t cursor = 0, count = 0; events_next(events, &cursor, &event); count++) {
        const TraceKindInfo *kind = &trace_kinds[event.kind];
        buffer_printf(out, "%s\n[\"%s\"", count ? "," : "", kind->name);
        for (int i = 0; kind->fields[i]; i++) {
            buffer_byte(out, ',');
            put_field(kind->fields[i], event.fields[i], events, out);
        }
        buffer_byte(out, ']');
    }
    buffer_puts(out, "\n]}\n");
}

static bool is_number(const json_t *value, bool is_signed) {
    json_int_t number = json_integer_value(value), lowest = is_signed ? INT32_MIN : 0;
    return json_is_integer(value) && number >= lowest && number <= lowest + UINT32_MAX;
}

// The items of bytes or of a list go to `store`.
static bool read_field(char letter, const json_t *value, Buffer *store, TraceField *field) {
    if (letter == 'u' || letter == 's') {
        *field = field_number((uint32_t)json_integer_value(value));
        return is_number(value, letter == 's');
    }
    const char *text = json_string_value(value);
    size_t count = letter == 'l' ? json_array_size(value) : json_string_length(value);
    if (letter == 'l' ? !json_is_array(value) : !text) return false;
    if (letter == 'b' && (count % 2 || strspn(text, HEX_DIGITS) != count)) return false;
    store->size = 0;
    for (size_t i = 0; letter == 'b' && i < count; i += 2)
        buffer_byte(store, (uint8_t)strtol((char[]){text[i], text[i + 1], 0}, NULL, 16));
    for (size_t i = 0; letter == 'l' && i < count; i++) {
        if (!is_number(json_array_get(value, i), false)) return false;
        buffer_append(store, &(uint32_t){(uint32_t)json_integer_value(json_array_get(value, i))}, sizeof(uint32_t));
    }
    *field = letter == 't' ? field_bytes(text, count) : field_bytes(store->bytes, letter == 'b' ? count / 2 : count);
    return true;
}

// No event has more than one field that needs the store.
static bool read_event(const json_t *array, Buffer *store, Trace *trace) {
    const char *name = json_string_value(json_array_get(array, 0));
    TraceEvent event = {0};
    while (name && event.kind < TRACE_KIND_COUNT && strcmp(trace_kinds[event.kind].name, name) != 0) event.kind++;
    if (!name || event.kind == TRACE_KIND_COUNT) return false;
    const char *letters = trace_kinds[event.kind].fields;
    for (size_t i = 0; letters[i]; i++)
        if (!read_field(letters[i], json_array_get(array, i + 1), store, &event.fields[i])) return false;
    const json_t *routines = json_object_get(trace->description, "routines");
    if (event.kind == TRACE_CALL && event.fields[0].number >= json_array_size(routines)) return false;
    events_put(&trace->events, event.kind, event.fields);
    return true;
}

bool trace_read_json(Code file, Trace *trace, Buffer *problem) {
    json_error_t error;
    *trace = (Trace){json_loadb(file.size ? (const char *)file.bytes : "", file.size, JSON_ALLOW_NUL, &error), {0}};
    const char *format = "";
    int version = 0;
    json_t *events = NULL;
    json_unpack(trace->description, "{ss si so}", "format", &format, "version", &version, "events", &events);
    if (!trace->description)
        buffer_printf(problem, "line %d: %s", error.line, error.text);
    else if (strcmp(format, TRACE_FORMAT_NAME) == 0 && version > TRACE_VERSION)
        buffer_printf(problem, "it is in version %d of the trace format, which needs a later mpa", version);
    else if (strcmp(format, TRACE_FORMAT_NAME) != 0 || version < 1 || !json_is_array(events))
        buffer_puts(problem, "it is not a trace");
    Buffer store = {0};
    for (size_t i = 0; !problem->size && i < json_array_size(events); i++)
        if (!read_event(json_array_get(events, i), &store, trace))
            buffer_printf(problem, "event %zu is damaged", i + 1);
    buffer_free(&store);
    json_object_del(trace->description, "events");
    return !problem->size;
}
