// Saying in words, with the values, why an operation failed.
#include <ctype.h>

#include "interp/handlers.h"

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

static void describe(Buffer *text, const Fused *ip, int error, long double a, long double b) {
    const OpcodeInfo *info = &opcodes[ip->detail];
    long long low = ip->low, high = ip->low + (int64_t)ip->span;
    switch (ip->detail) {
    case OP_CHECK_INDEX: buffer_printf(text, "index %.0Lf, bounds %lld..%lld", a, low, high); break;
    case OP_CHECK_OPEN: buffer_printf(text, "index %.0Lf, bounds 0..%.0Lf", a, b); break;
    case OP_CHECK_RANGE: buffer_printf(text, "value %.0Lf, range %lld..%lld", a, low, high); break;
    case OP_CHECK_OVERFLOW: buffer_printf(text, "result %.0Lf, range %lld..%lld", a, low, high); break;
    default:
        if (strncmp(info->meaning, "a ", 2) == 0 || strstr(info->meaning, "(a)")) {
            put_formula(text, info->meaning, a, b);
            buffer_printf(text, " %s", consequence(error, info->pushes));
        } else if (__builtin_isfinite(a)) {
            buffer_printf(text, "%.11Lg does not fit in the type that it is stored as", a);
        } else {
            buffer_puts(text, "a result is too large, or is not a number");
        }
    }
}

PauseReason interp_fault(Interp *vm, const Fused *ip) {
    const FailedOperation *failure = &vm->failure;
    Buffer text = {0};
    describe(&text, ip, failure->error, failure->a, failure->b);
    machine_error(vm->machine, failure->error, "%s", buffer_text(&text));
    os9_restate(vm->machine, failure);
    buffer_free(&text);
    vm->machine->error_operation = ip->detail == OP_CHECK_OVERFLOW ? ip->offset : ip->detail;
    vm->machine->error_operand = (double)failure->a;
    return interp_pause(vm, ip->position, PAUSE_ERROR);
}
