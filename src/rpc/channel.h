// JSON messages behind a Content-Length header, as the Language Server and Debug Adapter protocols frame them.
#ifndef MPA_RPC_CHANNEL_H
#define MPA_RPC_CHANNEL_H

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"

enum { CHANNEL_MAX_MESSAGE = 64 << 20, CHANNEL_MAX_HEADER = 8192 };

// Set the two descriptors, and leave the rest zeroed.
typedef struct {
    int input, output;
    Buffer pending; // read, and from `taken` on not yet delivered
    size_t taken;
    bool is_lost; // after a faulty header: everything is dropped up to the next Content-Length
    bool has_ended;
    char problem[JSON_ERROR_TEXT_LENGTH + 32]; // what was wrong with the last malformed message, in ASCII
} Channel;

typedef enum {
    CHANNEL_MESSAGE,   // *message is any JSON value, which the caller releases
    CHANNEL_MALFORMED, // answer with Channel.problem, and go on
    CHANNEL_IDLE,      // no whole message came in time
    CHANNEL_CLOSED
} ChannelEvent;

enum { CHANNEL_FOREVER = -1 };

// Waits at most so many milliseconds for each piece of the next message; 0 only looks.
ChannelEvent channel_receive(Channel *channel, int milliseconds, json_t **message);
// Releases the message. Returns false if the other side has gone.
bool channel_send(Channel *channel, json_t *message);
void channel_free(Channel *channel);

#endif
