// The dialect's routines on numbers: bit fields, addresses, and reals from text.
#include "ops/extended.h"
#include "os9/runtime/run.h"

enum { WORD_BITS = 16 };

static uint16_t rotated_left(uint16_t value, uint32_t count) {
    count %= WORD_BITS;
    return (uint16_t)((uint32_t)value << count | (uint32_t)value >> (WORD_BITS - count));
}

// The field that the second and third arguments describe: it runs down from its start, and wraps round.
typedef struct {
    uint16_t mask;       // once it has been moved to the low bits
    uint32_t lowest_bit; // below WORD_BITS
} BitField;

static Step find_field(Machine *machine, BitField *field) {
    int32_t start = integer_argument(machine, 1), length = integer_argument(machine, 2);
    if (start < 0 || start >= WORD_BITS || length < 1 || length > WORD_BITS)
        return os9_error(machine, OS9_OUT_OF_RANGE, "a field of %d bits cannot start at bit %d", length, start);
    *field = (BitField){(uint16_t)((1U << length) - 1), (uint32_t)(start - length + 1 + WORD_BITS) % WORD_BITS};
    return STEP_DONE;
}

Step builtin_os9_field_get(Machine *machine) {
    BitField field = {0};
    if (find_field(machine, &field) != STEP_DONE) return STEP_ERROR;
    uint16_t moved = rotated_left((uint16_t)integer_argument(machine, 0), WORD_BITS - field.lowest_bit);
    return done_with(machine, (int16_t)(moved & field.mask));
}

Step builtin_os9_field_put(Machine *machine) {
    BitField field = {0};
    if (find_field(machine, &field) != STEP_DONE) return STEP_ERROR;
    uint16_t kept = (uint16_t)integer_argument(machine, 0) & ~rotated_left(field.mask, field.lowest_bit);
    uint16_t added = rotated_left((uint16_t)integer_argument(machine, 3) & field.mask, field.lowest_bit);
    return done_with(machine, (int16_t)(kept | added));
}

Step builtin_os9_address(Machine *machine) {
    return done_with(machine, (int16_t)machine_linear(machine, far_argument(machine, 0)));
}

// real = [sign] (digits ['.' [digits]] | '.' digits) ['e' [sign] digits]
RealScan os9_scan_real(const char *text, size_t *length, double *value) {
    size_t end = sign_length(text), digits = count_digits(text + end);
    end += digits;
    if (text[end] == '.') {
        size_t decimals = count_digits(text + end + 1);
        digits += decimals;
        end += 1 + decimals;
    }
    *length = end;
    *value = 0;
    if (text[end] == '.') return REAL_HAS_TWO_POINTS;
    if (!digits) return REAL_LACKS_DIGIT;
    if (text[end] == 'e' || text[end] == 'E') {
        end += 1 + sign_length(text + end + 1);
        *length = end + count_digits(text + end);
        if (*length == end) return REAL_LACKS_DIGIT;
    }
    char *copy = alloc_present(strndup(text, *length)); // or "0x1" would be read as C's
    long double exact = strtold(copy, NULL);
    free(copy);
    if (exact == 0 || !ext_to_real(exact, value)) return REAL_READ;
    *value = 0;
    return REAL_OVERFLOWS;
}

Step builtin_os9_convert_real(Machine *machine) {
    Buffer text = {0};
    if (!os9_characters(machine, 0, "\r", &text)) return STEP_DECLINED;
    const char *start = buffer_text(&text);
    size_t length;
    RealScan scan = os9_scan_real(start + strspn(start, " "), &length, &machine->result.f);
    int error = OS9_CNVTREAL_TWO_POINTS + (int)scan - REAL_HAS_TWO_POINTS;
    Step step = STEP_DONE;
    if (scan != REAL_READ && os9_run(machine)->aborts_on_arithmetic)
        step = os9_error(machine, error, "'%s'", start);
    else if (scan != REAL_READ)
        os9_run(machine)->last_math_error = error;
    buffer_free(&text);
    return step;
}
