// Comparing a program's output with what is expected, and showing where they part.
#include "base/utf8.h"
#include "cli/grade/grade.h"
#include "inspect/text.h"

enum { CONTEXT_LINES = 2, SHOWN_LINES = 5, SHOWN_WIDTH = 120 };

typedef struct {
    const char *text;
    size_t length;
} Line;

typedef ARRAY(Line) Lines;

// When exact, a closing line end leaves an empty last line, so that its absence is a difference.
static Lines split_lines(const Buffer *text, bool is_exact) {
    Lines lines = {0};
    const char *at = text->size ? (const char *)text->bytes : "", *end = at + text->size;
    if (!is_exact) at += utf8_mark_length(at, text->size);
    while (!is_exact && end > at && end[-1] && strchr(" \t\r\n\x1A", end[-1])) end--;
    for (const char *feed = at; feed && (is_exact || at < end); at = feed ? feed + 1 : end) {
        feed = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((feed ? feed : end) - at);
        if (feed && length && at[length - 1] == '\r') length--;
        while (!is_exact && length && (at[length - 1] == ' ' || at[length - 1] == '\t')) length--;
        ARRAY_PUSH(lines, (Line){at, length});
    }
    return lines;
}

static bool are_equal(Line a, Line b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

// A long line is shown from `column` on.
static void show_line(Buffer *out, char mark, Line line, size_t column) {
    size_t start = line.length > SHOWN_WIDTH && column < line.length ? column : 0, end = start + SHOWN_WIDTH;
    if (end > line.length) end = line.length;
    while (start && utf8_is_continuation((uint8_t)line.text[start]) && column - start < 3) start--;
    while (end < line.length && utf8_is_continuation((uint8_t)line.text[end]) && end < start + SHOWN_WIDTH + 6) end++;
    buffer_printf(out, "%c%s", mark, start ? "..." : "");
    text_append_printable(out, line.text + start, end - start);
    buffer_puts(out, end < line.length ? "...\n" : "\n");
}

static void show_lines(Buffer *out, char mark, const Lines *lines, uint32_t first, uint32_t end, size_t column) {
    for (uint32_t i = first; i < end && i < first + SHOWN_LINES; i++) show_line(out, mark, lines->items[i], column);
    if (end - first > SHOWN_LINES) buffer_printf(out, "\\ and %u more lines\n", end - first - SHOWN_LINES);
}

static void show_difference(const Lines *expected, const Lines *actual, uint32_t same, Buffer *out) {
    uint32_t expected_end = expected->count, actual_end = actual->count;
    while (expected_end > same && actual_end > same &&
           are_equal(expected->items[expected_end - 1], actual->items[actual_end - 1]))
        expected_end--, actual_end--;
    size_t column = 0;
    if (same < expected_end && same < actual_end)
        for (Line a = expected->items[same], b = actual->items[same];
             column < a.length && column < b.length && a.text[column] == b.text[column];)
            column++;
    column = column > SHOWN_WIDTH / 2 ? column - SHOWN_WIDTH / 2 : 0;
    uint32_t first = same > CONTEXT_LINES ? same - CONTEXT_LINES : 0;
    buffer_printf(out, "--- expected\n+++ actual\n@@ -%u,%u +%u,%u @@\n", first + 1, expected_end - first, first + 1,
                  actual_end - first);
    show_lines(out, ' ', expected, first, same, 0);
    show_lines(out, '-', expected, same, expected_end, column);
    show_lines(out, '+', actual, same, actual_end, column);
}

uint32_t compare_outputs(const Buffer *expected_text, const Buffer *actual_text, bool is_exact, Buffer *difference) {
    Lines expected = split_lines(expected_text, is_exact), actual = split_lines(actual_text, is_exact);
    uint32_t same = 0;
    while (same < expected.count && same < actual.count && are_equal(expected.items[same], actual.items[same])) same++;
    bool agree = same == expected.count && same == actual.count;
    if (!agree) show_difference(&expected, &actual, same, difference);
    ARRAY_FREE(expected);
    ARRAY_FREE(actual);
    return agree ? 0 : same + 1;
}
