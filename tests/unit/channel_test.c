// The framing of editors' messages: every fault gives one error, and the message after it arrives.
#include "rpc/channel.h"

#include <unistd.h>

#include "host/file.h"
#include "testing.h"

#define SEVEN "Content-Length: 1\r\n\r\n7"

// Feeds the text in pieces of a size, and spells out what arrives: each message, or ! for a malformed one.
static void check_in_pieces(const char *text, size_t piece, const char *expected) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Channel channel = {.input = ends[0]};
    Buffer seen = {0};
    json_t *message;
    for (size_t at = 0, size = strlen(text); at < size; at += piece) {
        host_write_all(ends[1], text + at, size - at < piece ? size - at : piece);
        for (ChannelEvent event; (event = channel_receive(&channel, 0, &message)) != CHANNEL_IDLE;) {
            char *spelling = event == CHANNEL_MESSAGE ? json_dumps(message, JSON_ENCODE_ANY) : alloc_string("!");
            buffer_puts(&seen, spelling);
            free(spelling);
            if (event == CHANNEL_MESSAGE) json_decref(message);
        }
    }
    close(ends[1]);
    assert_int_equal(channel_receive(&channel, CHANNEL_FOREVER, &message), CHANNEL_CLOSED);
    assert_string_equal(buffer_text(&seen), expected);
    close(ends[0]);
    buffer_free(&seen);
    channel_free(&channel);
}

static void check(const char *text, const char *expected) {
    check_in_pieces(text, 1, expected);
    check_in_pieces(text, 4096, expected);
}

static void whole_messages_arrive(void **state) {
    (void)state;
    check(SEVEN SEVEN, "77");
    check("Content-Type: application/vscode-jsonrpc; charset=utf-8\r\ncontent-length:2\r\n\r\n{}\r\n" SEVEN, "{}7");
    check("Content-Length: 4\n\n\"\xC3\xA9\"", "\"\xC3\xA9\"");
    check("Content-Length: 20\r\n\r\n\"\\ud83d\\ude00\\ud83d\"", "\"\xF0\x9F\x98\x80\xEF\xBF\xBD\"");
}

static void a_fault_costs_one_message(void **state) {
    (void)state;
    check("Content-Length: 3\r\n\r\n{x}" SEVEN, "!7");
    check("Content-Length: 0\r\n\r\n" SEVEN, "!7");
    check("Content-Length: 3\r\n\r\n{\"a\":1}" SEVEN, "!7");
    check("Content-Length: 12\r\n\r\n{}" SEVEN, "!7");
    check("Content-Length: -1\r\n\r\n{}" SEVEN, "!7");
    check("Content-Length: 99999999999999999999\r\n\r\n{}" SEVEN, "!7");
    check("Content-Type: text\r\n\r\n{}" SEVEN, "!7");
    check("{\"no\":\"header\"}" SEVEN, "!7");
    check("hello\r\nthere\r\n\r\n" SEVEN, "!7");
}

static void a_header_without_end_is_dropped(void **state) {
    (void)state;
    Buffer text = {0};
    for (int i = 0; i < 3 * CHANNEL_MAX_HEADER; i++) buffer_byte(&text, 'x');
    buffer_puts(&text, SEVEN);
    check_in_pieces(buffer_text(&text), 4096, "!7");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whole_messages_arrive),
                                       cmocka_unit_test(a_fault_costs_one_message),
                                       cmocka_unit_test(a_header_without_end_is_dropped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
