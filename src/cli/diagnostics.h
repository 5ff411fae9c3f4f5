// Diagnostics as people and as programs read them.
#ifndef MPA_CLI_DIAGNOSTICS_H
#define MPA_CLI_DIAGNOSTICS_H

#include "compiler/compiler.h"

// `code_page` is that of source lines that are not UTF-8, or 0.

// Prints to standard error, in colour if that is a terminal.
void diagnostics_print(const CompileResult *result, bool with_warnings, uint32_t code_page);

// Appends one JSON array.
void diagnostics_to_json(const CompileResult *result, uint32_t code_page, Buffer *out);

// The letter before a code's number.
static inline char diagnostics_code_letter(Severity severity) {
    return severity == SEVERITY_WARNING ? 'W' : 'E';
}

static inline const char *diagnostics_severity_name(Severity severity) {
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    return names[severity];
}

#endif
