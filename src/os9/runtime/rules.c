// What becomes of an operation that fails: OS-9's error numbers, and options M and A.
#include "ops/integer.h"

#include "os9/messages.h"
#include "os9/report.h"
#include "os9/runtime/run.h"

static int os9_number(const FailedOperation *failure) {
    switch (failure->op) {
    case OP_CHECK_INTEGER:
    case OP_CHECK_BYTE: return (uint8_t)(int32_t)failure->b;
    case OP_ISO_MOD: return failure->b < 0 ? OS9_NEGATIVE_MODULUS : OS9_DIVISION_BY_ZERO;
    default: return os9_nearest_error(failure->error, failure->op, failure->a == 0);
    }
}

// ISO_MOD leaves every negative operand to this, since the rule can change while the program runs.
static bool settle_remainder(const Machine *machine, FailedOperation *failure) {
    bool is_iso = !machine->os9_run || machine->os9_run->has_iso_mod;
    int64_t a = (int64_t)failure->a, b = (int64_t)failure->b;
    if (b == 0 || (b < 0 && is_iso)) return false;
    failure->result = (long double)(a % b + (is_iso && a % b < 0 ? b : 0));
    return true;
}

// An integer that has overflowed keeps its low bits. Every other result is 0.
static int32_t remains(const FailedOperation *failure) {
    if (opcodes[failure->op].pops[0] != 'i') return 0;
    int32_t a = (int32_t)failure->a, b = (int32_t)failure->b;
    switch (failure->op) {
    case OP_CHECK_INTEGER: return int_to_s16(a);
    case OP_CHECK_OVERFLOW: return b == INT8_MAX ? int_to_s8(a) : b == INT16_MAX ? int_to_s16(a) : int_and(a, b);
    case OP_ADD_CHECKED: return int_add(a, b);
    case OP_SUB_CHECKED: return int_sub(a, b);
    case OP_MUL_CHECKED: return int_mul(a, b);
    case OP_SQR_CHECKED: return int_sqr(a);
    case OP_ABS_CHECKED: return a;
    case OP_DIV:
    case OP_DIV16: return b ? a : 0;
    default: return 0;
    }
}

bool os9_forgive(Machine *machine, FailedOperation *failure) {
    if (failure->op == OP_ISO_MOD && settle_remainder(machine, failure)) return true;
    Os9Run *run = machine->os9_run;
    bool aborts = run ? run->aborts_on_arithmetic : machine->os9->aborts_on_arithmetic != OS9_OFF;
    if (aborts || failure->error == ERROR_RANGE || failure->error == ERROR_INVALID_POINTER) return false;
    if (run) run->last_math_error = os9_number(failure);
    failure->result = remains(failure);
    return true;
}

// Returns false if the interpreter's own words are right.
static bool describe(Buffer *text, const FailedOperation *failure) {
    switch (failure->op) {
    case OP_CHECK_INTEGER: buffer_printf(text, "result %.0Lf, range -32768..32767", failure->a); return true;
    case OP_CHECK_BYTE: buffer_printf(text, "value %.0Lf, range 0..255", failure->a); return true;
    case OP_ISO_MOD: buffer_printf(text, "%.0Lf mod %.0Lf has no result", failure->a, failure->b); return true;
    case OP_CHECK_ANGLE: buffer_printf(text, "the angle is %.11Lg", failure->a); return true;
    case OP_CHECK_POINTER:
        buffer_puts(text, failure->a == 0 ? "the pointer is nil" : "it points beyond the heap");
        return true;
    default: return false;
    }
}

void os9_restate(Machine *machine, const FailedOperation *failure) {
    Buffer text = {0};
    if (describe(&text, failure)) os9_error(machine, os9_number(failure), "%s", buffer_text(&text));
    buffer_free(&text);
}

void os9_prepare_error(Machine *machine) {
    if (!machine->os9_run || machine->os9->is_front_end) return;
    int number = os9_nearest_error(machine->error, machine->error_operation, machine->error_operand == 0);
    Buffer text = {0};
    if (os9_message(number, &text) && *machine->error_text) buffer_byte(&text, '\n');
    buffer_puts(&text, machine->error_text);
    os9_error(machine, number, "%s", buffer_text(&text));
    buffer_free(&text);
}

Step builtin_os9_iso_mod(Machine *machine) {
    os9_run(machine)->has_iso_mod = integer_argument(machine, 0);
    return STEP_DONE;
}

Step builtin_os9_math_abort(Machine *machine) {
    os9_run(machine)->aborts_on_arithmetic = integer_argument(machine, 0);
    return STEP_DONE;
}

Step builtin_os9_math_result(Machine *machine) {
    Os9Run *run = os9_run(machine);
    machine->result.i = run->last_math_error;
    run->last_math_error = 0;
    return STEP_DONE;
}
