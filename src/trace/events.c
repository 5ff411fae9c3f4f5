// Packing and unpacking events by their table.
#include "trace/events.h"

const TraceKindInfo trace_kinds[TRACE_KIND_COUNT] = {
#define EVENT(NAME, name, fields) {name, fields},
#include "trace/events.def"
};

void events_put(Buffer *out, TraceKind kind, const TraceField *fields) {
    buffer_byte(out, kind);
    for (const char *letter = trace_kinds[kind].fields; *letter; letter++, fields++) {
        if (*letter == 's')
            pcode_put_signed(out, (int32_t)fields->number);
        else
            pcode_put_unsigned(out, fields->number);
        if (*letter == 'b' || *letter == 't') buffer_append(out, fields->items, fields->number);
        for (uint32_t i = 0; *letter == 'l' && i < fields->number; i++)
            pcode_put_unsigned(out, ((const uint32_t *)fields->items)[i]);
    }
}

bool events_next(Code events, uint32_t *cursor, TraceEvent *event) {
    if (*cursor >= events.size) return false;
    event->kind = events.bytes[(*cursor)++];
    TraceField *field = event->fields;
    for (const char *letter = trace_kinds[event->kind].fields; *letter; letter++, field++) {
        if (*letter == 's')
            pcode_read_signed(events, cursor, (int32_t *)&field->number);
        else
            pcode_read_unsigned(events, cursor, &field->number);
        field->items = events.bytes + *cursor;
        if (*letter == 'b' || *letter == 't') *cursor += field->number;
        for (uint32_t i = 0, item; *letter == 'l' && i < field->number; i++) pcode_read_unsigned(events, cursor, &item);
    }
    return true;
}
