// Each stream buffers one window of its file, for reading and writing alike.
#include "host/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/process.h"

enum { RANDOM_READ_SIZE = 4096 }; // after a seek, where a full buffer would mostly be wasted

// A signal handler has no other way to find the buffers.
static Streams *volatile streams_to_rescue;

static bool write_at(const Stream *stream, int64_t position, const uint8_t *bytes, size_t size) {
    if (stream->is_sequential) return host_write_all(stream->descriptor, bytes, size) == size;
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(stream->descriptor, bytes + done, size - done, position + (int64_t)done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

static bool write_dirty(Stream *stream) {
    uint32_t start = stream->dirty_start, size = stream->dirty_end - start;
    if (size == 0) return true;
    bool written = write_at(stream, stream->start + start, stream->buffer + start, size);
    stream->dirty_end = stream->dirty_start = 0;
    if (stream->is_sequential || !written) stream->length = 0;
    return written;
}

static void end_by_signal(int number) {
    Streams *streams = streams_to_rescue;
    alarm(2); // a reader that has stalled must not keep the process alive
    if (streams && streams->flushing) {
        streams->deferred_signal = number;
        return;
    }
    for (Stream *stream = streams ? streams->first : NULL; stream; stream = stream->next) write_dirty(stream);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void catch_signals(Streams *streams) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};
    streams_to_rescue = streams;
    struct sigaction action = {.sa_handler = end_by_signal}, before;
    for (size_t i = 0; i < COUNT_OF(fatal); i++) sigaddset(&action.sa_mask, fatal[i]);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], &action, &before) == 0 && before.sa_handler == SIG_IGN)
            sigaction(fatal[i], &before, NULL);
    host_survive_failed_writes();
}

bool stream_flush(Streams *streams, Stream *stream) {
    streams->flushing = true;
    bool written = write_dirty(stream);
    streams->flushing = false;
    if (streams->deferred_signal) end_by_signal(streams->deferred_signal);
    return written;
}

bool streams_flush(Streams *streams) {
    for (Stream *stream = streams->first; stream; stream = stream->next)
        if (!stream_flush(streams, stream)) return false;
    return true;
}

static Stream *add_stream(Streams *streams, Stream fields) {
    Stream *stream = alloc_resize(NULL, sizeof *stream);
    *stream = fields;
    stream->users = 1;
    stream->next = streams->first;
    atomic_signal_fence(memory_order_seq_cst);
    streams->first = stream;
    return stream;
}

static Stream *add_standard(Streams *streams, int descriptor, bool is_prompt) {
    return add_stream(streams, (Stream){.descriptor = descriptor, .is_sequential = true, .is_prompt = is_prompt});
}

void streams_start(Streams *streams) {
    *streams = (Streams){0};
    streams->input = add_standard(streams, STDIN_FILENO, false);
    streams->error = add_standard(streams, STDERR_FILENO, true);
    streams->output = add_standard(streams, STDOUT_FILENO, isatty(STDOUT_FILENO));
    struct stat status;
    if (fstat(STDIN_FILENO, &status) == 0) streams->input->size = status.st_size;
    catch_signals(streams);
}

void streams_stop(Streams *streams) {
    while (streams->first) stream_close(streams, streams->first);
    streams_to_rescue = NULL;
}

// Another use of a file that is open already. Takes over the descriptor.
static void share(Stream *stream, int descriptor, StreamMode mode) {
    if (mode != STREAM_READ && !stream->is_writable) {
        dup3(descriptor, stream->descriptor, O_CLOEXEC);
        stream->is_writable = true;
    }
    close(descriptor);
    stream->users++;
}

static int open_descriptor(const Fence *fence, const char *path, StreamMode mode, FileFacts *file) {
    int flags = O_NOCTTY | (mode >= STREAM_CREATE ? O_CREAT : 0);
    bool exists = host_examine(fence, path, file);
    if (exists && (file->is_folder || (file->is_read_only && mode != STREAM_READ))) {
        errno = file->is_folder ? EISDIR : EACCES;
        return -1;
    }
    // Holding both ends of a pipe would hide the other side's going away.
    bool is_pipe = exists && file->is_pipe;
    if (mode == STREAM_READ || (is_pipe && mode == STREAM_UPDATE))
        flags |= O_RDONLY;
    else
        flags |= is_pipe ? O_WRONLY : O_RDWR;
    int descriptor = fence_open(fence, path, flags);
    if (descriptor < 0 || host_examine_descriptor(descriptor, false, file)) return descriptor;
    host_close_after(descriptor, false);
    return -1;
}

Stream *streams_find(const Streams *streams, const FileFacts *file) {
    Stream *stream = file->is_regular ? streams->first : NULL;
    while (stream && (stream->inode != file->inode || stream->device != file->device)) stream = stream->next;
    return stream;
}

Stream *stream_open(Streams *streams, const Fence *fence, const char *path, StreamMode mode) {
    FileFacts file;
    int descriptor = open_descriptor(fence, path, mode, &file);
    if (descriptor < 0) return NULL;
    Stream *stream = streams_find(streams, &file);
    if (stream)
        share(stream, descriptor, mode);
    else
        stream = add_stream(streams, (Stream){.descriptor = descriptor,
                                              .is_sequential = !file.is_regular,
                                              .is_prompt = !file.is_regular && isatty(descriptor),
                                              .is_writable = mode != STREAM_READ,
                                              .device = file.device,
                                              .inode = file.inode,
                                              .size = file.size});
    if (mode != STREAM_CREATE || stream->size == 0 || stream_truncate(streams, stream, 0)) return stream;
    stream_close(streams, stream);
    return NULL;
}

bool stream_close(Streams *streams, Stream *stream) {
    bool succeeded = stream_flush(streams, stream);
    if (--stream->users) return succeeded;
    if (succeeded && stream->stamp) host_set_changed(stream->descriptor, stream->stamp);
    int cause = errno;
    Stream *volatile *link = &streams->first;
    while (*link != stream) link = &(*link)->next;
    *link = stream->next;
    bool is_standard = stream == streams->input || stream == streams->output || stream == streams->error;
    if (!is_standard && close(stream->descriptor) != 0)
        succeeded = false;
    else
        errno = cause;
    free(stream->buffer);
    free(stream);
    return succeeded;
}

bool stream_truncate(Streams *streams, Stream *stream, int64_t size) {
    if (stream->is_sequential) return true;
    allowance_spend(streams->allowance, LIMIT_DISK, size - stream->size);
    if (!stream_flush(streams, stream) || ftruncate(stream->descriptor, size) != 0) return false;
    stream->length = 0;
    stream->size = size;
    return true;
}

// Empties the buffer and puts it at `position`.
static bool move_window(Streams *streams, Stream *stream, int64_t position) {
    if (!stream->buffer) stream->buffer = alloc_resize(NULL, STREAM_BUFFER_SIZE);
    bool flushed = stream_flush(streams, stream);
    stream->start = position;
    stream->length = 0;
    return flushed;
}

static bool write_directly(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size) {
    if (!move_window(streams, stream, position) || !write_at(stream, position, bytes, size)) return false;
    if (!stream->is_sequential && position + (int64_t)size > stream->size) stream->size = position + (int64_t)size;
    return true;
}

static __attribute__((cold)) void charge(Allowance *allowance, const Stream *stream, int64_t position, int64_t size) {
    if (stream->is_sequential)
        allowance_spend(allowance, LIMIT_OUTPUT, size);
    else if (position + size > stream->size)
        allowance_spend(allowance, LIMIT_DISK, position + size - stream->size);
}

bool stream_put(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size) {
    if (streams->allowance) charge(streams->allowance, stream, position, (int64_t)size);
    if (stream == streams->error && !stream_flush(streams, streams->output)) return false;
    if (size >= STREAM_DIRECT_SIZE && (!stream->is_sequential || size > STREAM_BUFFER_SIZE))
        return write_directly(streams, stream, position, bytes, size);
    uint64_t offset = stream->is_sequential ? stream->length : (uint64_t)(position - stream->start);
    if (!stream->buffer || offset > stream->length || offset + size > STREAM_BUFFER_SIZE) {
        if (!move_window(streams, stream, position)) return false;
        offset = 0;
    }
    uint32_t end = (uint32_t)(offset + size);
    memcpy(stream->buffer + offset, bytes, size);
    atomic_signal_fence(memory_order_seq_cst);
    if (stream->dirty_end == 0) stream->dirty_start = stream->dirty_end = (uint32_t)offset;
    if (offset < stream->dirty_start) stream->dirty_start = (uint32_t)offset;
    if (end > stream->dirty_end) stream->dirty_end = end;
    if (end > stream->length) stream->length = end;
    if (!stream->is_sequential && stream->start + end > stream->size) stream->size = stream->start + end;
    return !stream->is_prompt || stream_flush(streams, stream);
}

bool stream_write(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size) {
    if (streams->overhear) streams->overhear(streams->listener, stream, bytes, size);
    if (stream->divert) return stream->divert(streams->context, bytes, size);
    return stream_put(streams, stream, position, bytes, size);
}

void stream_retract(Stream *stream, uint8_t byte) {
    if (stream->dirty_end && stream->buffer[stream->dirty_end - 1] == byte) stream->length = --stream->dirty_end;
}

// A closing CR is held back, since the LF that retracts it may be in the input that is awaited.
static bool flush_prompt(Streams *streams, Stream *stream) {
    uint32_t end = stream->dirty_end;
    stream_retract(stream, '\r');
    bool holds_return = stream->dirty_end != end, written = stream_flush(streams, stream);
    if (holds_return) stream->buffer[0] = '\r', stream->length = stream->dirty_end = 1;
    return written;
}

static ssize_t read_next(Streams *streams, Stream *stream) {
    for (Stream *other = streams->first; other; other = other->next)
        if (other->is_sequential && other->dirty_end && !flush_prompt(streams, other)) return -1;
    if (stream->supply) return stream->supply(streams->context, stream->buffer, STREAM_BUFFER_SIZE);
    return stream_read_descriptor(stream->descriptor, stream->buffer, STREAM_BUFFER_SIZE);
}

ptrdiff_t stream_read_descriptor(int descriptor, uint8_t *bytes, size_t size) {
    for (;;) {
        ssize_t got = read(descriptor, bytes, size);
        if (got >= 0 || (errno != EINTR && errno != EAGAIN)) return got;
        poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
    }
}

static ssize_t read_at(Streams *streams, Stream *stream, int64_t position) {
    size_t wanted = position == stream->start + stream->length ? STREAM_BUFFER_SIZE : RANDOM_READ_SIZE;
    if (!move_window(streams, stream, position)) return -1;
    if (stream->is_sequential) return read_next(streams, stream);
    return pread(stream->descriptor, stream->buffer, wanted, position);
}

ptrdiff_t stream_peek(Streams *streams, Stream *stream, int64_t position, const uint8_t **bytes) {
    if ((uint64_t)(position - stream->start) >= stream->length) {
        ssize_t got = read_at(streams, stream, position);
        if (got <= 0) return got;
        stream->length = (uint32_t)got;
    }
    *bytes = stream->buffer + (position - stream->start);
    return stream->start + stream->length - position;
}

ptrdiff_t stream_read_directly(Streams *streams, Stream *stream, int64_t position, uint8_t *bytes, size_t size) {
    if (stream->is_sequential || (uint64_t)(position - stream->start) < stream->length) return 0;
    return stream_flush(streams, stream) ? pread(stream->descriptor, bytes, size, position) : -1;
}

bool stream_set_time(Streams *streams, Stream *stream, int64_t changed) {
    if (stream->is_sequential) return true;
    stream->stamp = changed;
    return stream_flush(streams, stream) && host_set_changed(stream->descriptor, changed);
}

// What was read ahead of a sequential stream is given back, where it turns out to be a file.
int stream_lend(Stream *stream, int64_t position) {
    int64_t ahead = stream->start + stream->length - position;
    if (!stream->is_sequential)
        lseek(stream->descriptor, position, SEEK_SET);
    else if (stream->length && lseek(stream->descriptor, -ahead, SEEK_CUR) >= 0)
        stream->length = 0;
    return stream->descriptor;
}

int64_t stream_take_back(Stream *stream, int64_t position) {
    return stream->is_sequential ? position : lseek(stream->descriptor, 0, SEEK_CUR);
}

void streams_forget(Streams *streams) {
    FileFacts file;
    for (Stream *stream = streams->first; stream; stream = stream->next) {
        if (stream->is_sequential) continue;
        stream->length = 0;
        if (host_examine_descriptor(stream->descriptor, false, &file)) stream->size = file.size;
    }
}
