// Between byte offsets and the protocol's positions.
#include "lsp/text.h"

#include "base/bounds.h"
#include "base/utf8.h"

void text_index(Text *text, bool is_utf8) {
    text->is_utf8 = is_utf8;
    lines_index(&text->line_starts, buffer_text(&text->bytes), (uint32_t)text->bytes.size);
}

void text_free(Text *text) {
    buffer_free(&text->bytes);
    ARRAY_FREE(text->line_starts);
}

// A character's units are counted at its first byte.
static uint32_t units_at(const Text *text, uint32_t offset) {
    uint8_t byte = text->bytes.bytes[offset];
    return !text->is_utf8 ? 1 : utf8_is_continuation(byte) ? 0 : byte >= 0xF0 ? 2 : 1;
}

uint32_t text_line_start(const Text *text, uint32_t line) {
    return line < text->line_starts.count ? text->line_starts.items[line] : (uint32_t)text->bytes.size;
}

bool text_offset(const Text *text, json_t *position, uint32_t *offset) {
    json_int_t line, units;
    if (json_unpack(position, "{sI sI}", "line", &line, "character", &units) != 0 || line < 0 || units < 0)
        return false;
    uint32_t at = text_line_start(text, (uint32_t)least(line, UINT32_MAX));
    for (; at < text->bytes.size && text->bytes.bytes[at] != '\n' && text->bytes.bytes[at] != '\r'; at++) {
        units -= units_at(text, at);
        if (units < 0) break;
    }
    *offset = at;
    return true;
}

static json_t *position_of(const Text *text, uint32_t offset) {
    offset = (uint32_t)least(offset, (int64_t)text->bytes.size);
    uint32_t line = lines_find(&text->line_starts, offset);
    int units = 0;
    for (uint32_t at = text_line_start(text, line); at < offset; at++) units += (int)units_at(text, at);
    return json_pack("{si si}", "line", (int)line, "character", units);
}

json_t *text_range(const Text *text, uint32_t start, uint32_t end) {
    return json_pack("{so so}", "start", position_of(text, start), "end", position_of(text, end));
}

void text_splice(const Text *text, uint32_t start, uint32_t end, const char *bytes, size_t size, Buffer *out) {
    buffer_append(out, text->bytes.bytes, start);
    buffer_append(out, bytes, size);
    buffer_append(out, text->bytes.bytes + end, text->bytes.size - end);
}
