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

enum {
    RANDOM_READ_SIZE = 4096 // after a seek, where a full buffer would mostly be wasted
};

// A signal handler has no other way to find the buffers.
static Streams *volatile streams_to_rescue;

static bool write_dirty(Stream *stream) {
    uint32_t start = stream->dirty_start, size = stream->dirty_end - start;
    if (size == 0) return true;
    bool written = (stream->is_sequential || lseek(stream->descriptor, stream->start + start, SEEK_SET) >= 0) &&
                   host_write_all(stream->descriptor, stream->buffer + start, size) == size;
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
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

bool stream_flush(Streams *streams, Stream *stream) {
    streams->flushing = true;
    bool written = write_dirty(stream);
    streams->flushing = false;
    if (streams->deferred_signal) end_by_signal(streams->deferred_signal);
    return written;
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
static Stream *share(Stream *stream, int descriptor, StreamMode mode) {
    if (mode == STREAM_CREATE) stream->size = stream->length = stream->dirty_end = stream->dirty_start = 0;
    if (mode != STREAM_READ && !stream->is_writable) {
        dup3(descriptor, stream->descriptor, O_CLOEXEC);
        stream->is_writable = true;
    }
    close(descriptor);
    stream->users++;
    return stream;
}

static int open_descriptor(const char *path, StreamMode mode, struct stat *status) {
    int flags = O_CLOEXEC | O_NOCTTY | (mode == STREAM_CREATE ? O_CREAT | O_TRUNC : 0);
    // Holding both ends of a pipe would hide the other side's going away.
    bool is_pipe = mode != STREAM_READ && stat(path, status) == 0 && S_ISFIFO(status->st_mode);
    if (mode == STREAM_READ || (is_pipe && mode == STREAM_UPDATE))
        flags |= O_RDONLY;
    else
        flags |= is_pipe ? O_WRONLY : O_RDWR;
    int descriptor = open(path, flags, 0666);
    if (descriptor < 0 || (fstat(descriptor, status) == 0 && !S_ISDIR(status->st_mode))) return descriptor;
    close(descriptor);
    errno = EISDIR;
    return -1;
}

Stream *stream_open(Streams *streams, const char *path, StreamMode mode) {
    struct stat status;
    int descriptor = open_descriptor(path, mode, &status);
    if (descriptor < 0) return NULL;
    bool is_regular = S_ISREG(status.st_mode);
    for (Stream *stream = streams->first; is_regular && stream; stream = stream->next)
        if (stream->inode == status.st_ino && stream->device == status.st_dev) return share(stream, descriptor, mode);
    return add_stream(streams, (Stream){.descriptor = descriptor,
                                        .is_sequential = !is_regular,
                                        .is_prompt = !is_regular && isatty(descriptor),
                                        .is_writable = mode != STREAM_READ,
                                        .device = status.st_dev,
                                        .inode = status.st_ino,
                                        .size = status.st_size});
}

bool stream_close(Streams *streams, Stream *stream) {
    bool succeeded = stream_flush(streams, stream);
    if (--stream->users) return succeeded;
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

bool stream_write(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size) {
    if (stream == streams->error && !stream_flush(streams, streams->output)) return false;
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

void stream_retract(Stream *stream, uint8_t byte) {
    if (stream->dirty_end && stream->buffer[stream->dirty_end - 1] == byte) stream->length = --stream->dirty_end;
}

static ssize_t read_next(Streams *streams, Stream *stream) {
    for (Stream *other = streams->first; other; other = other->next)
        if (other->is_sequential && other->dirty_end && !stream_flush(streams, other)) return -1;
    for (;;) {
        ssize_t got = read(stream->descriptor, stream->buffer, STREAM_BUFFER_SIZE);
        if (got >= 0 || (errno != EINTR && errno != EAGAIN)) return got;
        poll(&(struct pollfd){.fd = stream->descriptor, .events = POLLIN}, 1, -1);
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
