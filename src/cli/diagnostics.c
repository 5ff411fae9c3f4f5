// Prints diagnostics: the place and the message, then the source line with the span marked, then the hint.
#include "cli/diagnostics.h"

#include <locale.h>
#include <stdio.h>
#include <wchar.h>

#include "base/utf8.h"
#include "host/terminal.h"
#include "inspect/text.h"

enum { TAB_WIDTH = 8, EXCERPT_WIDTH = 110, CONTEXT_WIDTH = 40, GUTTER_WIDTH = 5 };

#define ELLIPSIS "..."
#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

// A character of a source line, as it is shown.
typedef struct {
    const char *bytes; // UTF-8
    uint32_t size;
    uint32_t column, width; // on the screen
    uint32_t offset;        // in the source line
} Cell;

typedef struct {
    Buffer text;
    bool has_colour;
    uint32_t code_page;
    // The line that was quoted last, since a long one may have many diagnostics.
    const char *line;
    Buffer shown;
    ARRAY(Cell) cells; // they point into `shown`; a last, empty one stands for the end of the line
} Printer;

static void put_style(Printer *printer, const char *style) {
    if (printer->has_colour) buffer_puts(&printer->text, style);
}

static void put_text(Printer *printer, const char *text) {
    text_append_printable(&printer->text, text, strlen(text));
}

static void put_heading(Printer *printer, const Diagnostic *diagnostic) {
    static const char *const colours[] = {
        [SEVERITY_ERROR] = "\033[1;31m", [SEVERITY_WARNING] = "\033[1;35m", [SEVERITY_NOTE] = "\033[1;36m"};
    Buffer *out = &printer->text;
    put_style(printer, BOLD);
    put_text(printer, diagnostic->file ? diagnostic->file : "mpa");
    if (diagnostic->file && diagnostic->line) buffer_printf(out, ":%u:%u", diagnostic->line, diagnostic->column);
    buffer_puts(out, ": ");
    put_style(printer, colours[diagnostic->severity]);
    buffer_printf(out, "%s: ", diagnostics_severity_name(diagnostic->severity));
    put_style(printer, diagnostic->severity == SEVERITY_NOTE ? PLAIN : PLAIN BOLD);
    put_text(printer, diagnostic->message);
    if (diagnostic->code)
        buffer_printf(out, " [%c%d]", diagnostics_code_letter(diagnostic->severity), diagnostic->code);
    put_style(printer, PLAIN);
    buffer_byte(out, '\n');
}

static uint32_t character_size(const char *utf8) {
    uint32_t size = 1;
    while (utf8_is_continuation((uint8_t)utf8[size])) size++;
    return size;
}

static uint32_t cell_width(const Cell *cell) {
    if (*cell->bytes == '\t') return TAB_WIDTH - cell->column % TAB_WIDTH;
    wchar_t character;
    bool is_known = mbrtowc(&character, cell->bytes, cell->size, &(mbstate_t){0}) == cell->size;
    return is_known && wcwidth(character) >= 0 ? (uint32_t)wcwidth(character) : 1;
}

static void lay_out(Printer *printer, const char *line) {
    printer->line = line;
    printer->shown.size = printer->cells.count = 0;
    Buffer decoded = {0};
    bool is_utf8 = text_append_decoded(&decoded, line, strlen(line), printer->code_page);
    text_append_printable(&printer->shown, buffer_text(&decoded), decoded.size);
    buffer_free(&decoded);
    Cell cell = {.bytes = buffer_text(&printer->shown)};
    while (*cell.bytes) {
        cell.size = character_size(cell.bytes);
        cell.width = cell_width(&cell);
        ARRAY_PUSH(printer->cells, cell);
        cell = (Cell){.bytes = cell.bytes + cell.size,
                      .column = cell.column + cell.width,
                      .offset = cell.offset + (is_utf8 ? character_size(line + cell.offset) : 1)};
    }
    ARRAY_PUSH(printer->cells, cell);
}

static void put_repeated(Buffer *out, char character, uint32_t count) {
    while (count--) buffer_byte(out, (uint8_t)character);
}

static void put_excerpt(Printer *printer, const Diagnostic *diagnostic) {
    Buffer *out = &printer->text;
    if (printer->line != diagnostic->line_text) lay_out(printer, diagnostic->line_text);
    const Cell *line_start = printer->cells.items, *line_end = line_start + printer->cells.count - 1,
               *mark = line_start;
    for (uint32_t count = printer->cells.count; count > 1; count -= count / 2)
        if (mark[count / 2].offset < diagnostic->column) mark += count / 2;

    // A long line is clipped to the cells from `first` up to `end`.
    const Cell *first = mark, *end = mark;
    while (first > line_start &&
           (line_end->column - first[-1].column <= EXCERPT_WIDTH || mark->column - first[-1].column <= CONTEXT_WIDTH))
        first--;
    while (end < line_end && end->column - first->column < EXCERPT_WIDTH) end++;
    const Cell *mark_end = mark;
    while (mark_end < end && mark_end->offset + 1 < diagnostic->column + diagnostic->length) mark_end++;

    size_t start = out->size;
    buffer_printf(out, "%*u", GUTTER_WIDTH, diagnostic->line);
    int gutter = (int)(out->size - start);
    const char *lead = first == line_start ? "" : ELLIPSIS;
    buffer_printf(out, " | %s", lead);
    for (const Cell *cell = first; cell < end; cell++) {
        if (*cell->bytes == '\t')
            put_repeated(out, ' ', cell->width);
        else
            buffer_append(out, cell->bytes, cell->size);
    }
    buffer_printf(out, "%s\n%*s | ", end == line_end ? "" : ELLIPSIS, gutter, "");
    put_repeated(out, ' ', (uint32_t)strlen(lead) + mark->column - first->column);
    put_style(printer, GREEN);
    buffer_byte(out, '^');
    if (mark_end->column > mark->column) put_repeated(out, '~', mark_end->column - mark->column - 1);
    put_style(printer, PLAIN);
    buffer_byte(out, '\n');
}

static void put_diagnostic(Printer *printer, const Diagnostic *diagnostic) {
    put_heading(printer, diagnostic);
    if (diagnostic->line && diagnostic->line_text) put_excerpt(printer, diagnostic);
    if (!diagnostic->hint) return;
    put_style(printer, GREEN);
    buffer_puts(&printer->text, "  hint: ");
    put_style(printer, PLAIN);
    put_text(printer, diagnostic->hint);
    buffer_byte(&printer->text, '\n');
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_styles_errors() && !(refusal && *refusal);
}

void diagnostics_print(const CompileResult *result, bool with_warnings, uint32_t code_page) {
    if (!result->diagnostics.count || (!with_warnings && !result->error_count)) return;
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL); // for the widths of characters
    locale_t previous = uselocale(utf8);
    Printer printer = {.has_colour = wants_colour(), .code_page = code_page};
    bool is_shown = true;
    ARRAY_EACH (diagnostic, result->diagnostics) {
        if (diagnostic->severity != SEVERITY_NOTE) is_shown = with_warnings || diagnostic->severity == SEVERITY_ERROR;
        if (is_shown) put_diagnostic(&printer, diagnostic);
    }
    (void)fputs(buffer_text(&printer.text), stderr);
    buffer_free(&printer.text);
    buffer_free(&printer.shown);
    ARRAY_FREE(printer.cells);
    uselocale(previous);
    if (utf8) freelocale(utf8);
}
