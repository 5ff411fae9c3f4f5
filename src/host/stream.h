// The files that a running program has open, buffered so that its small transfers are not system calls.
//
// Opening a file twice gives the same Stream, so every handle sees the same bytes. Failures leave their cause in errno.
#ifndef MPA_HOST_STREAM_H
#define MPA_HOST_STREAM_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/folder.h"
#include "host/sandbox.h"

enum {
    STREAM_BUFFER_SIZE = 0x10000,
    STREAM_DIRECT_SIZE = 0x4000 // from here up, copying through the buffer costs more than the system calls it saves
};

typedef struct Stream {
    struct Stream *next;
    int descriptor;
    uint32_t users;
    bool is_sequential; // a pipe, a terminal or a standard stream: positions are ignored
    bool is_prompt;     // someone is watching, so output is not held back
    bool is_writable;
    uint64_t device, inode;
    int64_t size;
    int64_t stamp; // if not 0, the time of its last change, whatever is written later

    // If set, these stand between the program and a standard stream. They get Streams.context.
    bool (*divert)(void *context, const uint8_t *bytes, size_t size);
    ptrdiff_t (*supply)(void *context, uint8_t *bytes, size_t size);

    uint8_t *buffer; // holds `length` bytes of the file from `start` on
    int64_t start;
    uint32_t length;
    volatile uint32_t dirty_start, dirty_end; // the part of it that the file does not have yet
} Stream;

// While this exists, a signal that ends the process first writes what is buffered, and a closed pipe is an error.
typedef struct {
    Stream *volatile first;
    Stream *input, *output, *error;
    Allowance *allowance;                  // NULL unless there are limits
    void (*before_lending)(void *context); // if set, to be called before another process gets the standard streams
    void *context;
    // If set, it is told of what is written to any stream, before that is diverted.
    void (*overhear)(void *listener, const Stream *stream, const uint8_t *bytes, size_t size);
    void *listener;
    volatile bool flushing;
    volatile int deferred_signal; // arrived during a flush
} Streams;

typedef enum { STREAM_READ, STREAM_WRITE, STREAM_UPDATE, STREAM_CREATE, STREAM_APPEND } StreamMode;

void streams_start(Streams *streams);
void streams_stop(Streams *streams);

// A read-only file cannot be opened for writing, even by root. STREAM_APPEND creates, but keeps what is there.
Stream *stream_open(Streams *streams, const Fence *fence, const char *path, StreamMode mode);
Stream *streams_find(const Streams *streams, const FileFacts *file); // NULL unless it is open
bool streams_flush(Streams *streams);
bool stream_close(Streams *streams, Stream *stream);
bool stream_flush(Streams *streams, Stream *stream);
bool stream_truncate(Streams *streams, Stream *stream, int64_t size);
// stream_put goes past Stream.divert.
bool stream_put(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size);
bool stream_write(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size);

// Where more bytes for a sequential stream can simply be put, after those that wait in its buffer; or NULL, if they
// need stream_write. stream_extend then adds those that have been put there.
static inline uint8_t *stream_tail(const Streams *streams, const Stream *stream, size_t size) {
    bool is_plain = stream == streams->output && !streams->allowance && !streams->overhear && !stream->divert;
    bool has_room = stream->is_sequential && stream->dirty_end && stream->length + size <= STREAM_BUFFER_SIZE;
    return is_plain && has_room && !stream->is_prompt ? stream->buffer + stream->length : NULL;
}
static inline void stream_extend(Stream *stream, uint32_t size) {
    atomic_signal_fence(memory_order_seq_cst);
    stream->dirty_end = stream->length += size;
}

// Points *bytes at what follows `position`, and returns how much that is: 0 at the end, -1 on a failure.
// Sequential output is flushed before waiting for input, so that a prompt is seen.
ptrdiff_t stream_peek(Streams *streams, Stream *stream, int64_t position, const uint8_t **bytes);

// Reads from a file past the buffer. Returns 0 where the buffer must be used, and -1 on a failure.
ptrdiff_t stream_read_directly(Streams *streams, Stream *stream, int64_t position, uint8_t *bytes, size_t size);

bool stream_set_time(Streams *streams, Stream *stream, int64_t changed);

// Gives another process a descriptor that stands at `position`; and afterwards tells where that left it.
int stream_lend(Stream *stream, int64_t position);
int64_t stream_take_back(Stream *stream, int64_t position);
// Drops what is known of the files' contents, which another process may have changed. Nothing may be unwritten.
void streams_forget(Streams *streams);

// Waits for some bytes, past any buffer. Returns as stream_peek does.
ptrdiff_t stream_read_descriptor(int descriptor, uint8_t *bytes, size_t size);

// Takes back the last byte written to a sequential stream, if it is `byte` and is still in the buffer.
void stream_retract(Stream *stream, uint8_t byte);

#endif
