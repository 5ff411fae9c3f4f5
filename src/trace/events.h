// Packed events: writing and reading them. events.def lists them.
#ifndef MPA_TRACE_EVENTS_H
#define MPA_TRACE_EVENTS_H

#include <string.h>

#include "pcode/pcode.h"

typedef enum {
#define EVENT(NAME, ...) TRACE_##NAME,
#include "trace/events.def"
    TRACE_KIND_COUNT
} TraceKind;

typedef struct {
    const char *name, *fields;
} TraceKindInfo;

extern const TraceKindInfo trace_kinds[TRACE_KIND_COUNT];

enum { MAX_TRACE_FIELDS = 9 };

// A number; or bytes, text or a list of `number` items, which for a list are 32-bit words when it is written, and
// LEB128s when it has been read.
typedef struct {
    uint32_t number;
    const void *items;
} TraceField;

typedef struct {
    TraceKind kind;
    TraceField fields[MAX_TRACE_FIELDS];
} TraceEvent;

static inline TraceField field_number(uint32_t number) {
    return (TraceField){number, NULL};
}
static inline TraceField field_bytes(const void *bytes, size_t size) {
    return (TraceField){(uint32_t)size, bytes};
}
static inline TraceField field_string(const char *text) {
    return field_bytes(text, strlen(text));
}
static inline TraceField field_buffer(const Buffer *buffer) {
    return field_bytes(buffer->bytes, buffer->size);
}

void events_put(Buffer *out, TraceKind kind, const TraceField *fields);
#define PUT_EVENT(out, kind, ...) events_put(out, kind, (const TraceField[]){__VA_ARGS__})

// Reads the event at *cursor, and moves that on. Returns false at the end.
bool events_next(Code events, uint32_t *cursor, TraceEvent *event);

static inline Code events_in(const Buffer *buffer) {
    return (Code){buffer->bytes, (uint32_t)buffer->size};
}

#endif
