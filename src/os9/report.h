// How pascaln and pascals report errors and the use of memory.
#ifndef MPA_OS9_REPORT_H
#define MPA_OS9_REPORT_H

#include "system/system.h"

// Errors of starting a program.
enum {
    OS9_BAD_OPTION = 200,
    OS9_VALUE_TOO_LARGE = 201,
    OS9_STACK_TOO_LARGE = 202,
    OS9_NO_ACCESS = 203,
    OS9_COMPILE_ERRORS = 205,
    OS9_NO_MEMORY = 206,
    OS9_NOT_PCODE = 227
};

// The number, and then the message and `cause` if PASCALERRS has the message. `cause` may be empty.
void os9_report_number(int number, const char *cause, Buffer *report);

// OS-9's number for an error. `operation` is the one that failed, if any did.
int os9_nearest_error(int error, Opcode operation, bool operand_is_zero);

// An ErrorReporter.
int os9_report_error(const Machine *machine, Buffer *report);

// What option I+ asks for.
void os9_report_usage(const Image *image, const MemoryUsage *usage, Buffer *report);

#endif
