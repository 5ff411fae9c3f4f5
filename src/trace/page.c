// The page: its own files as they are, and the trace. All that comes from the program is compressed and in Base64, so
// nothing in it can be taken for markup.
#include <zlib.h>

#include "base/embed.h"
#include "inspect/text.h"
#include "trace/trace.h"

EMBED_TEXT(trace_page_template, "trace/page/page.html");

// page.cmake lists the style sheets and the modules.
#define PAGE_FILE(symbol, path) EMBED_TEXT(symbol, "trace/page/" path);
#include "trace_page_files.def"
#undef PAGE_FILE

static const struct {
    const char *path, *text;
} page_files[] = {
#define PAGE_FILE(symbol, path) {path, symbol},
#include "trace_page_files.def"
};

static void put_data(const char *id, const Buffer *data, Buffer *out) {
    enum { QUICK_LEVEL = 4 };
    uLongf size = compressBound(data->size);
    uint8_t *packed = alloc_resize(NULL, size);
    // With that much room, it fails only for want of memory.
    alloc_present(compress2(packed, &size, data->bytes, data->size, QUICK_LEVEL) == Z_OK ? packed : NULL);
    buffer_printf(out, "<script type=\"application/octet-stream\" id=\"%s\">", id);
    text_append_base64(out, packed, size);
    buffer_puts(out, "</script>\n");
    free(packed);
}

static bool is_style(const char *path) {
    return strcmp(strrchr(path, '.'), ".css") == 0;
}

// An import map lets the modules find one another, with no bundler and no other file.
static void put_modules(Buffer *out) {
    const char *separator = "";
    buffer_puts(out, "<script type=\"importmap\">{\"imports\": {");
    for (size_t i = 0; i < COUNT_OF(page_files); i++) {
        if (is_style(page_files[i].path)) continue;
        buffer_printf(out, "%s\n\"page/%s\": \"data:text/javascript;base64,", separator, page_files[i].path);
        text_append_base64(out, (const uint8_t *)page_files[i].text, strlen(page_files[i].text));
        buffer_byte(out, '"');
        separator = ",";
    }
    buffer_puts(out, "\n}}</script>\n");
}

// Copies the template up to a mark, and returns what follows the mark's line.
static const char *put_up_to(const char *rest, const char *mark, Buffer *out) {
    const char *found = strstr(rest, mark);
    buffer_append(out, rest, (size_t)(found - rest));
    return found + strlen(mark) + 1;
}

void trace_write_page(const Trace *trace, Buffer *out) {
    const char *rest = put_up_to(trace_page_template, "<!--STYLES-->", out);
    for (size_t i = 0; i < COUNT_OF(page_files); i++)
        if (is_style(page_files[i].path)) buffer_printf(out, "<style>\n%s</style>\n", page_files[i].text);
    rest = put_up_to(rest, "<!--TRACE-->", out);
    Buffer description = {0};
    trace_put_json(trace->description, &description);
    put_data("trace", &description, out);
    buffer_free(&description);
    put_data("events", &trace->events, out);
    put_modules(out);
    buffer_puts(out, rest);
}
