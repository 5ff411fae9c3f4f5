// The files that a running program has open, buffered so that its small transfers are not system calls.
//
// Opening a file twice gives the same Stream, so every handle sees the same bytes. Failures leave their cause in errno.
#ifndef MPA_HOST_STREAM_H
#define MPA_HOST_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STREAM_BUFFER_SIZE = 0x10000 };

typedef struct Stream {
    struct Stream *next;
    int descriptor;
    uint32_t users;
    bool is_sequential; // a pipe, a terminal or a standard stream: positions are ignored
    bool is_prompt;     // someone is watching, so output is not held back
    bool is_writable;
    uint64_t device, inode;
    int64_t size;

    uint8_t *buffer; // holds `length` bytes of the file from `start` on
    int64_t start;
    uint32_t length;
    volatile uint32_t dirty_start, dirty_end; // the part of it that the file does not have yet
} Stream;

// While this exists, a signal that ends the process first writes what is buffered, and a closed pipe is an error.
typedef struct {
    Stream *volatile first;
    Stream *input, *output, *error;
    volatile bool flushing;
    volatile int deferred_signal; // arrived during a flush
} Streams;

typedef enum { STREAM_READ, STREAM_WRITE, STREAM_UPDATE, STREAM_CREATE } StreamMode;

void streams_start(Streams *streams);
void streams_stop(Streams *streams);

Stream *stream_open(Streams *streams, const char *path, StreamMode mode);
bool stream_close(Streams *streams, Stream *stream);
bool stream_flush(Streams *streams, Stream *stream);
bool stream_truncate(Streams *streams, Stream *stream, int64_t size);
// `size` is at most STREAM_BUFFER_SIZE.
bool stream_write(Streams *streams, Stream *stream, int64_t position, const uint8_t *bytes, size_t size);

// Points *bytes at what follows `position`, and returns how much that is: 0 at the end, -1 on a failure.
// Sequential output is flushed before waiting for input, so that a prompt is seen.
ptrdiff_t stream_peek(Streams *streams, Stream *stream, int64_t position, const uint8_t **bytes);

// Takes back the last byte written to a sequential stream, if it is `byte` and is still in the buffer.
void stream_retract(Stream *stream, uint8_t byte);

#endif
