// Cutting a stream into messages, and finding the next one after a fault.
#include "rpc/channel.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "host/file.h"
#include "host/stream.h"

#define LENGTH_FIELD "Content-Length:"

enum { FIELD_SIZE = sizeof LENGTH_FIELD - 1, READ_SIZE = 1 << 16, ESCAPE_SIZE = 6 };

static const char *find_length_field(const char *text, const char *end) {
    for (; end - text >= FIELD_SIZE; text++)
        if (strncasecmp(text, LENGTH_FIELD, FIELD_SIZE) == 0) return text;
    return NULL;
}

static void take_up_to(Channel *channel, const char *next) {
    channel->taken = (size_t)(next - (const char *)channel->pending.bytes);
}

static ChannelEvent refuse(Channel *channel, const char *next, const char *problem) {
    (void)snprintf(channel->problem, sizeof channel->problem, "%s", problem);
    take_up_to(channel, next);
    channel->is_lost = true;
    return CHANNEL_MALFORMED;
}

// The value of \uD800..\uDFFF at `at`, or 0.
static unsigned long surrogate_at(const char *at, const char *end) {
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u') return 0;
    char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    unsigned long unit = strtoul(digits, NULL, 16);
    return unit >= 0xD800 && unit <= 0xDFFF ? unit : 0;
}

// JSON allows half of a UTF-16 pair, and editors send one while it is being typed; Jansson does not.
static void replace_lone_surrogates(char *text, const char *end) {
    for (char *at = text; at < end && (at = memchr(at, '\\', (size_t)(end - at))); at += 2) {
        unsigned long unit = surrogate_at(at, end);
        if (unit && unit < 0xDC00 && surrogate_at(at + ESCAPE_SIZE, end) >= 0xDC00)
            at += ESCAPE_SIZE;
        else if (unit)
            memcpy(at + 2, (char[]){'F', 'F', 'F', 'D'}, 4);
    }
}

static ChannelEvent decode(Channel *channel, char *body, size_t size, json_t **message) {
    replace_lone_surrogates(body, body + size);
    json_error_t error;
    *message = json_loadb(body, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    take_up_to(channel, body + size);
    if (*message) return CHANNEL_MESSAGE;
    // The length may be at fault: then the next header starts within this body, or some way after it.
    refuse(channel, body, "");
    (void)snprintf(channel->problem, sizeof channel->problem, "the message is not JSON: %s", error.text);
    for (char *at = channel->problem; *at; at++)
        if (!isprint((unsigned char)*at)) *at = '?';
    return CHANNEL_MALFORMED;
}

// A number from 0 to the limit, or -1.
static long parse_length(const char *text, const char *line_end) {
    text += strspn(text, " \t");
    char *rest;
    long length = isdigit((unsigned char)*text) ? strtol(text, &rest, 10) : -1;
    return length >= 0 && length <= CHANNEL_MAX_MESSAGE && rest + strspn(rest, " \t\r") == line_end ? length : -1;
}

static bool is_field(const char *line) {
    const char *at = line;
    while (isalnum((unsigned char)*at) || *at == '-') at++;
    return at != line && *at == ':';
}

static ChannelEvent take_message(Channel *channel, json_t **message) {
    char *start = (char *)buffer_text(&channel->pending) + channel->taken;
    const char *end = start + (channel->pending.size - channel->taken);
    if (channel->is_lost) {
        const char *field = find_length_field(start, end);
        take_up_to(channel, field ? field : end - start > FIELD_SIZE ? end - FIELD_SIZE : start);
        if (!field) return CHANNEL_IDLE;
        start += field - start;
        channel->is_lost = false;
    }
    start += strspn(start, "\r\n");
    take_up_to(channel, start);

    long length = -1;
    for (char *line = start, *line_end; (line_end = memchr(line, '\n', (size_t)(end - line))); line = line_end + 1) {
        if (line + (*line == '\r') == line_end) {
            if (length < 0) return refuse(channel, line_end, "the header has no Content-Length");
            return end - (line_end + 1) < length ? CHANNEL_IDLE : decode(channel, line_end + 1, length, message);
        }
        if (line - start > CHANNEL_MAX_HEADER) return refuse(channel, line, "the header is too long");
        if (!is_field(line)) return refuse(channel, line, "a line of the header is not 'Name: value'");
        if (strncasecmp(line, LENGTH_FIELD, FIELD_SIZE) != 0) continue;
        length = parse_length(line + FIELD_SIZE, line_end);
        if (length < 0) return refuse(channel, line + 1, "Content-Length is not a number of bytes up to 64 MB");
    }
    return end - start > CHANNEL_MAX_HEADER ? refuse(channel, start + 1, "the header is too long") : CHANNEL_IDLE;
}

static void read_more(Channel *channel) {
    Buffer *pending = &channel->pending;
    if (channel->taken) memmove(pending->bytes, pending->bytes + channel->taken, pending->size - channel->taken);
    pending->size -= channel->taken;
    channel->taken = 0;
    ptrdiff_t size = stream_read_descriptor(channel->input, buffer_reserve(pending, READ_SIZE), READ_SIZE);
    if (size > 0) pending->size += (size_t)size;
    channel->has_ended = size <= 0;
}

ChannelEvent channel_receive(Channel *channel, int milliseconds, json_t **message) {
    for (;;) {
        ChannelEvent event = take_message(channel, message);
        if (event != CHANNEL_IDLE) return event;
        if (channel->has_ended) return CHANNEL_CLOSED;
        if (milliseconds != CHANNEL_FOREVER && !host_is_readable(channel->input, milliseconds)) return CHANNEL_IDLE;
        read_more(channel);
    }
}

bool channel_send(Channel *channel, json_t *message) {
    char *body = alloc_present(json_dumps(message, JSON_COMPACT));
    json_decref(message);
    Buffer frame = {0};
    buffer_printf(&frame, LENGTH_FIELD " %zu\r\n\r\n", strlen(body));
    buffer_puts(&frame, body);
    bool was_sent = host_write_all(channel->output, frame.bytes, frame.size) == frame.size;
    buffer_free(&frame);
    free(body);
    return was_sent;
}

void channel_free(Channel *channel) {
    buffer_free(&channel->pending);
}
