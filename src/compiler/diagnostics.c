// Recording errors and warnings, and leaving a construct that has an error.
#include <stdio.h>

#include "base/bounds.h"
#include "compiler/context.h"

enum { MAX_MESSAGE = 512 };

PRINTF_LIKE(2) static const char *format_in(Arena *arena, const char *format, ...);

__attribute__((format(printf, 2, 0))) static const char *format_list(Arena *arena, const char *format, va_list list) {
    char text[MAX_MESSAGE];
    (void)vsnprintf(text, sizeof text, format, list);
    return arena_string(arena, text, strlen(text));
}

// Declares `text`, formatted from the arguments after `format`.
#define FORMAT_ARGUMENTS(text, arena)                         \
    va_list arguments;                                        \
    va_start(arguments, format);                              \
    const char *text = format_list(arena, format, arguments); \
    va_end(arguments)

static const char *format_in(Arena *arena, const char *format, ...) {
    FORMAT_ARGUMENTS(text, arena);
    return text;
}

const char *format_text(Compiler *c, const char *format, ...) {
    FORMAT_ARGUMENTS(text, &c->program.arena);
    return text;
}

static void record(Compiler *c, Severity severity, int code, Extent extent, const char *message) {
    Diagnostic diagnostic = {.severity = severity, .code = code, .message = message};
    if (extent.start) {
        SourcePlace place = source_place(c, extent.start);
        uint32_t rest = place.line_length >= place.column ? place.line_length - place.column + 1 : 0;
        diagnostic.file = arena_string(&c->result->arena, place.path, strlen(place.path));
        diagnostic.line = place.line;
        diagnostic.column = place.column;
        diagnostic.length = (uint32_t)least(extent.end - extent.start, rest);
        // Diagnostics on one line share its text, however long it is.
        if (c->quoted_line != place.line_text)
            c->quoted_copy = arena_string(&c->result->arena, place.line_text, place.line_length);
        c->quoted_line = place.line_text;
        diagnostic.line_text = c->quoted_copy;
    }
    if (severity != SEVERITY_NOTE) c->last_diagnostic = c->result->diagnostics.count + 1;
    ARRAY_PUSH(c->result->diagnostics, diagnostic);
}

// A second error at one token is a consequence of the first, and is left out.
static void record_error(Compiler *c, ErrorCode code, Extent extent, const char *message) {
    c->last_diagnostic = 0;
    if (c->nesting.is_muted) return;
    if (extent.start && c->last_error_token == c->lexer.token.extent.start) return;
    if (c->result->error_count == MAX_ERRORS && !c->concordance) {
        record(c, SEVERITY_NOTE, 0, NOWHERE, format_in(&c->result->arena, "stopped after %d errors", MAX_ERRORS));
        give_up(c);
    }
    c->last_error_token = c->lexer.token.extent.start;
    c->result->error_count++;
    record(c, SEVERITY_ERROR, (int)code, extent, message);
}

static void record_error_near(Compiler *c, ErrorCode code, Extent extent, const char *message) {
    Extent token = c->lexer.token.extent;
    if (c->lexer.token.kind == TOKEN_END_OF_FILE) {
        if (!c->result->error_count) record_error(c, E_END_OF_FILE, token, "unexpected end of file");
        if (c->last_error_token == token.start) hint(c, "a program or unit ends with 'end.'");
        give_up(c);
    }
    if (!extent.start) extent = token;
    uint32_t line_start = token.start - (source_place(c, token.start).column - 1);
    if (extent.start >= line_start && extent.start <= token.start) {
        record_error(c, code, extent, message);
        return;
    }
    record_error(c, code, token, message);
    note(c, extent, "this is the part in question");
}

void report(Compiler *c, ErrorCode code, Extent extent, const char *format, ...) {
    FORMAT_ARGUMENTS(message, &c->result->arena);
    record_error_near(c, code, extent, message);
}

void fail(Compiler *c, ErrorCode code, Extent extent, const char *format, ...) {
    FORMAT_ARGUMENTS(message, &c->result->arena);
    record_error_near(c, code, extent, message);
    abandon(c);
}

void report_at(Compiler *c, ErrorCode code, Extent extent, const char *format, ...) {
    FORMAT_ARGUMENTS(message, &c->result->arena);
    record_error(c, code, extent, message);
}

void report_file(Compiler *c, ErrorCode code, const char *path, const char *format, ...) {
    FORMAT_ARGUMENTS(message, &c->result->arena);
    c->nesting.is_muted = false;
    record_error(c, code, NOWHERE, message);
    c->result->diagnostics.items[c->last_diagnostic - 1].file = arena_string(&c->result->arena, path, strlen(path));
}

void warn(Compiler *c, WarningCode code, Extent extent, const char *format, ...) {
    c->last_diagnostic = 0;
    if (!c->options->wants_warnings || c->result->error_count || c->warning_count == MAX_WARNINGS) return;
    if (c->module && c->module->is_standard) return;
    FORMAT_ARGUMENTS(message, &c->result->arena);
    c->warning_count++;
    record(c, SEVERITY_WARNING, (int)code, extent, message);
}

void hint(Compiler *c, const char *format, ...) {
    if (!c->last_diagnostic) return;
    FORMAT_ARGUMENTS(text, &c->result->arena);
    c->result->diagnostics.items[c->last_diagnostic - 1].hint = text;
}

void note(Compiler *c, Extent extent, const char *format, ...) {
    if (!c->last_diagnostic || !extent.start || source_at(c, extent.start)->is_standard) return;
    FORMAT_ARGUMENTS(message, &c->result->arena);
    record(c, SEVERITY_NOTE, 0, extent, message);
}

bool attempt(Compiler *c, Action *action, void *data) {
    jmp_buf here;
    jmp_buf *const outer = c->recovery;
    const Nesting nesting = c->nesting;
    c->recovery = &here;
    if (setjmp(here)) {
        c->recovery = outer;
        c->nesting = nesting;
        return false;
    }
    if (!outer) c->outermost_recovery = &here;
    action(c, data);
    c->recovery = outer;
    return true;
}

void abandon(Compiler *c) {
    longjmp(*c->recovery, 1);
}

void give_up(Compiler *c) {
    longjmp(*c->outermost_recovery, 1);
}

void lose_track(Compiler *c) {
    if (!c->concordance) give_up(c);
}
