// Diagnostics as JSON, for `mpa check --json`. docs/commands.md describes the members.
#include "cli/diagnostics.h"
#include "cli/json.h"

static json_t *place_or_null(const Diagnostic *diagnostic, uint32_t number) {
    return diagnostic->file && diagnostic->line ? json_integer(number) : json_null();
}

static json_t *source_or_null(const char *line, uint32_t code_page) {
    if (!line) return json_null();
    Buffer decoded = {0};
    text_append_decoded(&decoded, line, strlen(line), code_page);
    json_t *source = json_string(buffer_text(&decoded));
    buffer_free(&decoded);
    return source;
}

static json_t *describe(const Diagnostic *diagnostic, uint32_t code_page) {
    Severity severity = diagnostic->severity;
    json_t *code = diagnostic->code ? json_sprintf("%c%d", diagnostics_code_letter(severity), diagnostic->code) : NULL;
    // clang-format off
    return json_pack("{ss so? so so so so so so so s[]}",
                     "severity", diagnostics_severity_name(severity),
                     "code", code,
                     "message", json_text_or_null(diagnostic->message),
                     "hint", json_text_or_null(diagnostic->hint),
                     "file", json_text_or_null(diagnostic->file),
                     "line", place_or_null(diagnostic, diagnostic->line),
                     "column", place_or_null(diagnostic, diagnostic->column),
                     "length", place_or_null(diagnostic, diagnostic->length),
                     "source", source_or_null(diagnostic->line_text, code_page),
                     "notes");
    // clang-format on
}

void diagnostics_to_json(const CompileResult *result, uint32_t code_page, Buffer *out) {
    json_t *all = json_array(), *notes = all;
    ARRAY_EACH (diagnostic, result->diagnostics) {
        json_t *object = describe(diagnostic, code_page);
        bool is_note = diagnostic->severity == SEVERITY_NOTE;
        json_array_append_new(is_note ? notes : all, object);
        if (!is_note) notes = json_object_get(object, "notes");
    }
    json_print(all, out);
}
