// Moving bytes and text through handles.

#include "dos/dos.h"
#include "ops/string.h"

static int write_fault(Dos *dos, const Stream *sink) {
    if (sink == dos->streams.output) dos->output_is_broken = true;
    return dos_fail_as_host(dos, DOS_WRITE_FAULT);
}

int dos_commit(Dos *dos, uint32_t number) {
    const Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    Stream *sink = handle->kind == HANDLE_PRINTER ? dos->paper : handle->sink;
    return !sink || stream_flush(&dos->streams, sink) ? 0 : write_fault(dos, sink);
}

// A transfer through a handle that has no stream in that direction.
static int use_no_stream(Dos *dos, const Handle *handle, const char *refusal) {
    if (handle->kind == HANDLE_ABSENT_DEVICE) return dos_fail(dos, DOS_DEVICE_FAULT, "no such device is attached");
    return handle->kind != HANDLE_FILE ? 0 : dos_fail(dos, DOS_ACCESS_DENIED, refusal);
}

// The bytes that come next from a handle.
typedef struct {
    Handle *handle;
    const uint8_t *bytes;
    uint32_t size;
    int error;
} Ahead;

static Ahead look_ahead(Dos *dos, uint32_t number) {
    Ahead ahead = {.handle = dos_handle(dos, number)};
    if (!ahead.handle) return (Ahead){.error = DOS_INVALID_HANDLE};
    if (!ahead.handle->source) return (Ahead){.error = use_no_stream(dos, ahead.handle, "it is open only for writing")};
    if (ahead.handle->kind == HANDLE_CONSOLE) ahead.handle = &dos->keyboard;
    ptrdiff_t size = stream_peek(&dos->streams, ahead.handle->source, ahead.handle->position, &ahead.bytes);
    if (size >= 0)
        ahead.size = (uint32_t)size;
    else if (errno == EPIPE || errno == ENOSPC)
        ahead.error = write_fault(dos, ahead.handle->sink); // in flushing
    else
        ahead.error = dos_fail_as_host(dos, DOS_READ_FAULT);
    return ahead;
}

int dos_read(Dos *dos, uint32_t number, uint8_t *bytes, uint32_t size, uint32_t *done) {
    *done = 0;
    Handle *handle = dos_handle(dos, number);
    if (UNLIKELY(size >= STREAM_DIRECT_SIZE) && handle && handle->source) {
        ptrdiff_t got = stream_read_directly(&dos->streams, handle->source, handle->position, bytes, size);
        if (got < 0) return dos_fail_as_host(dos, DOS_READ_FAULT);
        handle->position += got;
        *done = (uint32_t)got;
    }
    while (*done < size) {
        Ahead ahead = look_ahead(dos, number);
        if (ahead.size == 0) return ahead.error;
        uint32_t run = bytes_least(ahead.size, size - *done);
        bytes_move(bytes + *done, ahead.bytes, run);
        ahead.handle->position += run;
        *done += run;
    }
    return 0;
}

// Copies text until either side is used up, and returns how many bytes it made.
static uint32_t expand_line_ends(Ahead ahead, uint8_t *bytes, uint32_t size) {
    uint32_t taken = 0, made = 0;
    bool after_return = ahead.handle->after_return;
    while (taken < ahead.size && made < size) {
        const uint8_t *next = ahead.bytes + taken;
        if (*next == '\n' && !after_return) {
            bytes[made++] = '\r';
            after_return = true;
            continue;
        }
        uint32_t run = bytes_least(ahead.size - taken, size - made);
        const uint8_t *feed = next;
        while ((feed = memchr(feed + 1, '\n', (size_t)(next + run - feed - 1))) && feed[-1] == '\r') continue;
        if (feed) run = (uint32_t)(feed - next);
        bytes_move(bytes + made, next, run);
        after_return = next[run - 1] == '\r';
        taken += run;
        made += run;
    }
    ahead.handle->position += taken;
    ahead.handle->after_return = after_return;
    return made;
}

int dos_read_text(Dos *dos, uint32_t number, uint8_t *bytes, uint32_t size, uint32_t *done) {
    for (*done = 0; *done < size;) {
        Ahead ahead = look_ahead(dos, number);
        if (ahead.size == 0) return ahead.error;
        *done += expand_line_ends(ahead, bytes + *done, size - *done);
        if (ahead.handle->source->is_sequential) break;
    }
    return 0;
}

int dos_write(Dos *dos, uint32_t number, const uint8_t *bytes, uint32_t size) {
    Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    if (size == 0) return 0;
    if (UNLIKELY(!handle->sink))
        return handle->kind == HANDLE_PRINTER ? dos_print(dos, bytes, size)
                                              : use_no_stream(dos, handle, "it is open only for reading");
    if (!stream_write(&dos->streams, handle->sink, handle->position, bytes, size))
        return write_fault(dos, handle->sink);
    handle->position += size;
    return 0;
}

// Copies `size` bytes but for each CR that has an LF after it within `reach`. Returns how many it made.
static inline uint32_t join_line_ends(uint8_t *target, const uint8_t *bytes, uint32_t size, uint32_t reach) {
    uint32_t made = 0;
    for (uint32_t taken = 0; taken < size; taken++) {
        target[made] = bytes[taken];
        made += LIKELY(bytes[taken] != '\r') || taken + 1 == reach || bytes[taken + 1] != '\n';
    }
    return made;
}

static __attribute__((noinline)) int write_console_text(Dos *dos, uint32_t number, const uint8_t *bytes,
                                                        uint32_t size) {
    Handle *handle = dos->handles[number];
    if (handle->after_return && bytes[0] == '\n') stream_retract(handle->sink, '\r');
    handle->after_return = bytes[size - 1] == '\r';
    uint8_t joined[256];
    int error = 0;
    for (uint32_t run; size && !error; bytes += run, size -= run) {
        run = bytes_least(size, sizeof joined);
        error = dos_write(dos, number, joined, join_line_ends(joined, bytes, run, size));
    }
    return error;
}

int dos_write_text(Dos *dos, uint32_t number, const uint8_t *bytes, uint32_t size) {
    Handle *handle = dos_handle(dos, number);
    if (!handle || handle->kind != HANDLE_CONSOLE || size == 0) return dos_write(dos, number, bytes, size);
    uint8_t *tail = handle->after_return ? NULL : stream_tail(&dos->streams, handle->sink, size);
    if (UNLIKELY(!tail)) return write_console_text(dos, number, bytes, size);
    handle->after_return = bytes[size - 1] == '\r';
    uint32_t made = join_line_ends(tail, bytes, size, size);
    stream_extend(handle->sink, made);
    handle->position += made;
    return 0;
}

int dos_seek(Dos *dos, uint32_t number, int64_t position) {
    Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    if (handle->kind != HANDLE_FILE || handle_stream(handle)->is_sequential) return 0;
    handle->position = position;
    handle->after_return = false;
    return 0;
}

int dos_measure(Dos *dos, uint32_t number, int64_t *position, int64_t *size) {
    const Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    *position = number == DOS_INPUT && handle->kind == HANDLE_CONSOLE ? dos->keyboard.position : handle->position;
    *size = handle_stream(handle) ? handle_stream(handle)->size : 0;
    return 0;
}

int dos_at_end(Dos *dos, uint32_t number, bool *at_end) {
    const Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    const Stream *stream = handle_stream(handle);
    // A pipe has no size: only trying to read it can tell.
    if (handle->source && stream->is_sequential)
        *at_end = look_ahead(dos, number).size == 0;
    else
        *at_end = !stream || handle->position >= stream->size;
    return 0;
}

int dos_truncate(Dos *dos, uint32_t number) {
    const Handle *handle = dos_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    if (!handle->sink) return use_no_stream(dos, handle, "it is open only for reading");
    return stream_truncate(&dos->streams, handle->sink, handle->position) ? 0 : write_fault(dos, handle->sink);
}
