// Recording errors and warnings, and leaving a construct that has an error.
//
// An error abandons the innermost attempt(): a statement or a declaration. So no code after a check has to cope with a
// faulty operand, and one mistake gives one message. Everything that is abandoned lives in an arena.
#ifndef MPA_COMPILER_DIAGNOSTICS_H
#define MPA_COMPILER_DIAGNOSTICS_H

#include "compiler/errors.h"
#include "compiler/lex/source.h"

enum { MAX_ERRORS = 20, MAX_WARNINGS = 1000 };

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

// TP7 blames the line of the token that the parser stands on. These mark `extent` if it reaches that line; otherwise
// they mark the token, and a note shows the extent.
void report(Compiler *c, ErrorCode code, Extent extent, const char *format, ...) PRINTF_LIKE(4);
_Noreturn void fail(Compiler *c, ErrorCode code, Extent extent, const char *format, ...) PRINTF_LIKE(4);

// These mark exactly `extent`, which may be NOWHERE.
void report_at(Compiler *c, ErrorCode code, Extent extent, const char *format, ...) PRINTF_LIKE(4);
void warn(Compiler *c, WarningCode code, Extent extent, const char *format, ...) PRINTF_LIKE(4);
void report_file(Compiler *c, ErrorCode code, const char *path, const char *format, ...) PRINTF_LIKE(4);

// These add to the last error or warning, unless it was left out.
void hint(Compiler *c, const char *format, ...) PRINTF_LIKE(2);
void note(Compiler *c, Extent extent, const char *format, ...) PRINTF_LIKE(3);

// Returns false if the action was abandoned.
typedef void Action(Compiler *c, void *data);
bool attempt(Compiler *c, Action *action, void *data);
_Noreturn void abandon(Compiler *c);
_Noreturn void give_up(Compiler *c); // abandons the whole compilation
void lose_track(Compiler *c);        // the same, unless it is for an editor

// Text that lasts as long as the compilation's output.
const char *format_text(Compiler *c, const char *format, ...) PRINTF_LIKE(2);

#endif
