// Cutting sources into lines.
#include "inspect/quotes.h"

#include <ctype.h>

// CR LF, LF and a lone CR each end a line.
static SourceLines split_lines(Buffer source) {
    SourceLines lines = {0};
    for (uint32_t start = 0, end = 0; start < source.size; start = ++end) {
        while (end < source.size && source.bytes[end] != '\n' && source.bytes[end] != '\r') end++;
        ARRAY_PUSH(lines, (Code){source.bytes + start, end - start});
        if (end + 1 < source.size && source.bytes[end] == '\r' && source.bytes[end + 1] == '\n') end++;
    }
    return lines;
}

Quotes quotes_new(const Image *image, const Buffer *sources) {
    Quotes quotes = {image, alloc_zeroed(image->file_count * sizeof(SourceLines))};
    for (uint32_t i = 0; sources && i < image->file_count; i++) quotes.files[i] = split_lines(sources[i]);
    return quotes;
}

void quotes_free(Quotes *quotes) {
    for (uint32_t i = 0; i < quotes->image->file_count; i++) ARRAY_FREE(quotes->files[i]);
    free(quotes->files);
}

SourceLines quotes_file(const Quotes *quotes, const char *file) {
    for (uint32_t i = 0; i < quotes->image->file_count; i++)
        if (quotes->image->files[i] == file) return quotes->files[i];
    return (SourceLines){0};
}

Code quotes_line(const Quotes *quotes, SourceLine source) {
    SourceLines lines = quotes_file(quotes, source.file);
    if (source.line - 1 >= lines.count) return (Code){0};
    Code text = lines.items[source.line - 1];
    while (text.size && isspace(*text.bytes)) text = (Code){text.bytes + 1, text.size - 1};
    while (text.size && isspace(text.bytes[text.size - 1])) text.size--;
    return text;
}
