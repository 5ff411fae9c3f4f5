// Finding and reading source files, and turning positions into lines and columns.
#include "base/bounds.h"
#include "base/utf8.h"
#include "compiler/context.h"
#include "host/file.h"
#include "host/path.h"

enum { MAX_SOURCE_BYTES = 1 << 28, MAX_SOURCE_FILES = 10000, SNIFFED_BYTES = 512, MAX_QUOTED = 64 };

// DOS editors left rubbish after Ctrl-Z, so that is left out if what comes before looks like Pascal.
static bool is_binary(Code contents, const char *text, uint32_t text_size) {
    uint32_t size = (uint32_t)least(strpbrk(text, ";}") ? text_size : contents.size, SNIFFED_BYTES), controls = 0;
    for (uint32_t i = 0; i < size; i++) {
        uint8_t byte = contents.bytes[i];
        controls += byte < ' ' && (byte < '\t' || byte > '\r') && byte != END_OF_TEXT;
    }
    return controls > size / 16 && !strcasestr(text, "end.") && !strcasestr(text, "end;");
}

static uint32_t encoding_of(const uint8_t *text, uint32_t size) {
    uint32_t encoding = ENCODING_ASCII, character;
    for (uint32_t at = 0; at < size; at++) {
        if (text[at] < 0x80) continue;
        int length = utf8_decode(text + at, size - at, &character);
        if (length <= 0) return ENCODING_DOS;
        at += (uint32_t)length - 1;
        encoding = ENCODING_UTF8;
    }
    return encoding;
}

static _Noreturn void refuse_size(Compiler *c, const char *path) {
    report_file(c, E_TOO_MANY_FILES, path, "too much source: the limits are %d files and %d MB", MAX_SOURCE_FILES,
                MAX_SOURCE_BYTES >> 20);
    give_up(c);
}

static uint32_t append_source(Compiler *c, Source source) {
    if (!source.is_standard) source.encoding = encoding_of((const uint8_t *)source.text, source.size);
    source.position = 1;
    if (c->sources.count) {
        const Source *last = &c->sources.items[c->sources.count - 1];
        source.position = last->position + last->size + 1;
    }
    if (c->sources.count == MAX_SOURCE_FILES || source.size > MAX_SOURCE_BYTES - source.position)
        refuse_size(c, source.path);
    ARRAY_PUSH(c->sources, source);
    return c->sources.count - 1;
}

uint32_t source_add(Compiler *c, const char *path, Code contents) {
    uint32_t mark = utf8_mark_length(contents.bytes, contents.size);
    if (mark) contents = (Code){contents.bytes + mark, contents.size - mark};
    const uint8_t *end = contents.size ? memchr(contents.bytes, END_OF_TEXT, contents.size) : NULL;
    uint32_t size = end ? (uint32_t)(end - contents.bytes) : contents.size;
    const char *text = arena_string(&c->arena, (const char *)contents.bytes, size);
    if (utf8_is_wide(contents.bytes, contents.size)) {
        report_file(c, E_UNNUMBERED, path, "this file is UTF-16 text, which cannot be compiled");
        hint(c, "save it as UTF-8, or convert it: iconv -f UTF-16 -t UTF-8");
        give_up(c);
    }
    if (code_starts_with(contents, "{\\rtf1")) {
        report_file(c, E_UNNUMBERED, path, "this is a word processor's RTF document, not Pascal source");
        hint(c, "save it as plain text");
        give_up(c);
    }
    if (is_binary(contents, text, size)) {
        report_file(c, E_UNNUMBERED, path, "this is a binary file, not Pascal source");
        give_up(c);
    }
    return append_source(c, (Source){.path = arena_string(&c->program.arena, path, strlen(path)), text, size});
}

uint32_t source_add_standard(Compiler *c, const StandardSource *standard) {
    return append_source(
        c, (Source){standard->path, standard->text, (uint32_t)strlen(standard->text), .is_standard = true});
}

uint32_t source_read(Compiler *c, const char *path, Extent asker) {
    c->scratch.size = 0;
    const SourceSupply *supply = c->options->supply;
    if (supply ? !supply->read(supply->context, path, &c->scratch)
               : !host_read_file_within(c->options->unit_fence, path, MAX_SOURCE_BYTES, &c->scratch)) {
        if (errno == EFBIG) refuse_size(c, path);
        report_at(c, E_FILE_NOT_FOUND, asker, "cannot read '%s': %s", path, host_cause());
        give_up(c);
    }
    return source_add(c, path, (Code){c->scratch.bytes, (uint32_t)c->scratch.size});
}

void source_drop_last(Compiler *c) {
    c->sources.count--;
}

void sources_free(Compiler *c) {
    ARRAY_EACH (source, c->sources) ARRAY_FREE(source->line_starts);
    ARRAY_FREE(c->sources);
    known_folders_free(&c->known_folders);
}

const char *source_find(Compiler *c, const Fence *fence, const char *folder, const char *name) {
    c->scratch.size = 0;
    if (host_find_path(&(PathRules){.fence = fence, .known = &c->known_folders}, folder, name, &c->scratch) !=
        PATH_FOUND)
        return c->options->supply ? c->options->supply->find(c->options->supply->context, folder, name) : NULL;
    return arena_string(&c->arena, buffer_text(&c->scratch), c->scratch.size);
}

// The folder of the file being read comes last, so that a library's files find each other.
const char *source_search(Compiler *c, const Fence *fence, const StringList *folders, const char *name) {
    ARRAY_EACH (folder, *folders) {
        const char *path = source_find(c, fence, *folder, name);
        if (path) return path;
    }
    const char *here = source_folder(c, c->sources.items[c->lexer.input.file].path);
    return strcmp(here, folders->items[0]) != 0 ? source_find(c, fence, here, name) : NULL;
}

const char *source_folder(Compiler *c, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_string(&c->arena, path, slash == path ? 1 : (size_t)(slash - path)) : "";
}

uint32_t source_number_at(const Compiler *c, uint32_t position) {
    uint32_t file = 0;
    for (uint32_t count = c->sources.count; count > 1; count -= count / 2)
        if (c->sources.items[file + count / 2].position <= position) file += count / 2;
    return file;
}

Source *source_at(Compiler *c, uint32_t position) {
    return &c->sources.items[source_number_at(c, position)];
}

SourcePlace source_place(Compiler *c, uint32_t position) {
    Source *source = source_at(c, position);
    LineStarts *starts = &source->line_starts;
    if (!starts->count) lines_index(starts, source->text, source->size);
    uint32_t offset = position - source->position, line = lines_find(starts, offset);
    uint32_t start = starts->items[line], end = line + 1 < starts->count ? starts->items[line + 1] : source->size;
    while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r')) end--;
    return (SourcePlace){source->path, source->text + start, line + 1, offset - start + 1, end - start};
}

const char *extent_text(Compiler *c, Extent extent) {
    if (!extent.start) return "";
    const Source *source = source_at(c, extent.start);
    const char *text = source->text + (extent.start - source->position);
    uint32_t whole = extent.end - extent.start, length = 0;
    while (length < whole && length < MAX_QUOTED && (uint8_t)text[length] >= ' ') length++;
    return format_text(c, "%.*s%s", (int)length, text, length < whole ? "..." : "");
}
