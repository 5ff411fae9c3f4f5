// Saying in words, with the values, why an operation failed.
#include "interp/fault.h"

#include <ctype.h>

// An opcode's meaning is a formula in a and b, perhaps with a remark after it: "a div b, of Integers".
static void put_formula(Buffer *text, const char *meaning, long double a, long double b) {
    const char *remark = strstr(meaning, " in ");
    size_t length = remark ? (size_t)(remark - meaning) : strcspn(meaning, ",");
    for (size_t i = 0; i < length; i++) {
        bool stands_alone = (i == 0 || !isalpha(meaning[i - 1])) && !isalpha(meaning[i + 1]);
        if (stands_alone && (meaning[i] == 'a' || meaning[i] == 'b'))
            buffer_printf(text, "%.11Lg", meaning[i] == 'a' ? a : b);
        else
            buffer_byte(text, (uint8_t)meaning[i]);
    }
}

static const char *consequence(int error, char kind) {
    if (error == ERROR_DIVISION_BY_ZERO) return "has no result";
    if (error == ERROR_INVALID_FLOAT && kind != 'i') return "is not defined";
    return kind == 'i' ? "does not fit in a LongInt" : "is out of range";
}

static void describe(Buffer *text, const FailedOperation *failure, long long low) {
    const OpcodeInfo *info = &opcodes[failure->op];
    long double a = failure->a, b = failure->b;
    switch (failure->op) {
    case OP_CHECK_INDEX: buffer_printf(text, "index %.0Lf, bounds %lld..%.0Lf", a, low, b); break;
    case OP_CHECK_OPEN: buffer_printf(text, "index %.0Lf, bounds 0..%.0Lf", a, b); break;
    case OP_CHECK_RANGE: buffer_printf(text, "value %.0Lf, range %lld..%.0Lf", a, low, b); break;
    case OP_CHECK_OVERFLOW: buffer_printf(text, "result %.0Lf, range %lld..%.0Lf", a, low, b); break;
    default:
        if (strncmp(info->meaning, "a ", 2) == 0 || strstr(info->meaning, "(a)")) {
            put_formula(text, info->meaning, a, b);
            buffer_printf(text, " %s", consequence(failure->error, info->pushes));
        } else if (__builtin_isfinite(a)) {
            buffer_printf(text, "%.11Lg does not fit in the type that it is stored as", a);
        } else {
            buffer_puts(text, "a result is too large, or is not a number");
        }
    }
}

void fault_raise(Machine *machine, const FailedOperation *failure, int64_t low, Opcode checked) {
    Buffer text = {0};
    describe(&text, failure, low);
    machine_error(machine, failure->error, "%s", buffer_text(&text));
    os9_restate(machine, failure);
    buffer_free(&text);
    machine->error_operation = failure->op == OP_CHECK_OVERFLOW ? checked : failure->op;
    machine->error_operand = (double)failure->a;
}
