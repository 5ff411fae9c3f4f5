// File handles: opening, closing, and moving bytes and text through them.
#include "dos/dos.h"

#include <errno.h>
#include <string.h>

#include "ops/string.h"

void dos_start(Dos *dos) {
    Streams *streams = &dos->streams;
    streams_start(streams);
    dos->keyboard = (Handle){.kind = HANDLE_CONSOLE, .source = streams->input, .sink = streams->output};
    dos->handles[DOS_INPUT] = dos->handles[DOS_OUTPUT] = dos->handles[DOS_ERROR] = dos->keyboard;
    dos->handles[DOS_ERROR].sink = streams->error;
    dos->handles[DOS_AUXILIARY].kind = dos->handles[DOS_PRINTER].kind = HANDLE_ABSENT_DEVICE;
}

void dos_stop(Dos *dos) {
    streams_stop(&dos->streams);
    buffer_free(&dos->folder);
}

int dos_fail(Dos *dos, int error, const char *cause) {
    dos->cause = cause;
    return error;
}

int dos_fail_as_host(Dos *dos, int error) {
    return dos_fail(dos, error, strerror(errno));
}

static int open_file(Dos *dos, const char *name, StreamMode mode, Handle *handle) {
    Buffer path = {0};
    int error = dos_find(dos, name, &path);
    if (error == DOS_FILE_NOT_FOUND && mode == STREAM_CREATE)
        error = strpbrk(name, "*?") ? dos_fail(dos, DOS_PATH_NOT_FOUND, "a file's name cannot hold * or ?") : 0;
    Stream *stream = error ? NULL : stream_open(&dos->streams, buffer_text(&path), mode);
    if (stream)
        *handle = (Handle){HANDLE_FILE, mode == STREAM_WRITE ? NULL : stream, mode ? stream : NULL, 0, false};
    else if (!error)
        error = dos_fail_as_host(dos, errno == ENOTDIR ? DOS_PATH_NOT_FOUND : DOS_ACCESS_DENIED);
    buffer_free(&path);
    return error;
}

static int open_handle(Dos *dos, const char *name, StreamMode mode, uint32_t *number) {
    uint32_t unused = 0;
    while (unused < DOS_HANDLE_COUNT && dos->handles[unused].kind != HANDLE_FREE) unused++;
    if (unused == DOS_HANDLE_COUNT) return dos_fail(dos, DOS_TOO_MANY_FILES, "15 files are open already");
    Handle handle = {.kind = dos_kind_of_name(name)};
    if (handle.kind == HANDLE_CONSOLE) handle = dos->keyboard;
    int error = handle.kind == HANDLE_FILE ? open_file(dos, name, mode, &handle) : 0;
    if (error) return error;
    dos->handles[unused] = handle;
    *number = unused;
    return 0;
}

int dos_open(Dos *dos, const char *name, uint32_t access, uint32_t *number) {
    if ((access & 7) >= STREAM_CREATE) return dos_fail(dos, DOS_INVALID_ACCESS, "the mode is not 0, 1 or 2");
    return open_handle(dos, name, (StreamMode)(access & 7), number);
}

int dos_create(Dos *dos, const char *name, uint32_t *number) {
    return open_handle(dos, name, STREAM_CREATE, number);
}

// NULL, with the cause set for DOS_INVALID_HANDLE, unless the handle is open.
static Handle *find_handle(Dos *dos, uint32_t number) {
    if (number < DOS_HANDLE_COUNT && dos->handles[number].kind != HANDLE_FREE) return &dos->handles[number];
    dos->cause = "its handle is not open";
    return NULL;
}

static Stream *stream_of(const Handle *handle) {
    return handle->source ? handle->source : handle->sink;
}

static int write_fault(Dos *dos, const Stream *sink) {
    if (sink == dos->streams.output) dos->output_is_broken = true;
    return dos_fail_as_host(dos, DOS_WRITE_FAULT);
}

int dos_close(Dos *dos, uint32_t number) {
    Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    bool closed = handle->kind != HANDLE_FILE || stream_close(&dos->streams, stream_of(handle));
    *handle = (Handle){0};
    return closed ? 0 : dos_fail_as_host(dos, DOS_WRITE_FAULT);
}

int dos_commit(Dos *dos, uint32_t number) {
    const Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    return !handle->sink || stream_flush(&dos->streams, handle->sink) ? 0 : write_fault(dos, handle->sink);
}

bool dos_is_device(const Dos *dos, uint32_t number) {
    return number < DOS_HANDLE_COUNT && dos->handles[number].kind > HANDLE_FILE;
}

// A transfer through a handle that has no stream in that direction.
static int use_no_stream(Dos *dos, const Handle *handle, const char *refusal) {
    if (handle->kind == HANDLE_ABSENT_DEVICE) return dos_fail(dos, DOS_DEVICE_FAULT, "no such device is attached");
    return handle->kind == HANDLE_NULL ? 0 : dos_fail(dos, DOS_ACCESS_DENIED, refusal);
}

// The bytes that come next from a handle.
typedef struct {
    Handle *handle;
    const uint8_t *bytes;
    uint32_t size;
    int error;
} Ahead;

static Ahead look_ahead(Dos *dos, uint32_t number) {
    Ahead ahead = {.handle = find_handle(dos, number)};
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
    for (*done = 0; *done < size;) {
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
    Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    if (size == 0) return 0;
    if (!handle->sink) return use_no_stream(dos, handle, "it is open only for reading");
    if (!stream_write(&dos->streams, handle->sink, handle->position, bytes, size))
        return write_fault(dos, handle->sink);
    handle->position += size;
    return 0;
}

int dos_write_text(Dos *dos, uint32_t number, const uint8_t *bytes, uint32_t size) {
    Handle *handle = find_handle(dos, number);
    if (!handle || handle->kind != HANDLE_CONSOLE || size == 0) return dos_write(dos, number, bytes, size);
    if (handle->after_return && bytes[0] == '\n') stream_retract(handle->sink, '\r');
    handle->after_return = bytes[size - 1] == '\r';
    uint8_t converted[256];
    for (uint32_t taken = 0; taken < size;) {
        uint32_t made = 0;
        for (; taken < size && made < sizeof converted; taken++) {
            converted[made] = bytes[taken];
            made += bytes[taken] != '\r' || taken + 1 == size || bytes[taken + 1] != '\n';
        }
        int error = dos_write(dos, number, converted, made);
        if (error) return error;
    }
    return 0;
}

int dos_seek(Dos *dos, uint32_t number, int64_t position) {
    Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    if (handle->kind != HANDLE_FILE || stream_of(handle)->is_sequential) return 0;
    handle->position = position;
    handle->after_return = false;
    return 0;
}

int dos_measure(Dos *dos, uint32_t number, int64_t *position, int64_t *size) {
    const Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    *position = number == DOS_INPUT ? dos->keyboard.position : handle->position;
    *size = stream_of(handle) ? stream_of(handle)->size : 0;
    return 0;
}

int dos_at_end(Dos *dos, uint32_t number, bool *at_end) {
    const Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    const Stream *stream = stream_of(handle);
    // A pipe has no size: only trying to read it can tell.
    if (handle->source && stream->is_sequential)
        *at_end = look_ahead(dos, number).size == 0;
    else
        *at_end = !stream || handle->position >= stream->size;
    return 0;
}

int dos_truncate(Dos *dos, uint32_t number) {
    const Handle *handle = find_handle(dos, number);
    if (!handle) return DOS_INVALID_HANDLE;
    if (!handle->sink) return use_no_stream(dos, handle, "it is open only for reading");
    return stream_truncate(&dos->streams, handle->sink, handle->position) ? 0 : write_fault(dos, handle->sink);
}
