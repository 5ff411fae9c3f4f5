// Floating-point numbers as text: first a fixed number of decimal digits, then rounding and layout.
#include <stdio.h>

#include "base/alloc.h"
#include "base/bounds.h"
#include "ops/extended.h"
#include "pcode/pcode.h"
#include "system/number.h"

enum { REAL_DIGITS = 11, EXTENDED_DIGITS = 18, LARGEST_EXACT_POWER = 27 };

// d.ddd * 10^exponent. The digits that follow those that are set are all '0'.
typedef struct {
    bool is_negative;
    int exponent;
    uint8_t digits[24];
} Decimal;

typedef struct {
    int digits;         // significant ones, and also the most decimals of the fixed form
    int float_decimals; // at most
    int exponent_digits;
    int default_width;
    int fixed_limit; // the least exponent that the fixed form cannot show
} Style;

static const Style real_style = {REAL_DIGITS, 10, 2, 17, 39};
static const Style extended_style = {EXTENDED_DIGITS, 17, 4, 23, 36};

long double power_of_ten(int power) {
    static const long double small[] = {1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
                                        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
                                        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    return power <= LARGEST_EXACT_POWER ? small[power] : __builtin_powl(10, power);
}

bool scale_real(double *value, int power) {
    static const double fourth_powers[] = {1e0, 1e4, 1e8, 1e12, 1e16, 1e20, 1e24, 1e28, 1e32, 1e36};
    size_t steps = (size_t)abs(power);
    if (steps / 4 >= COUNT_OF(fourth_powers)) return false;
    double factor = real_nearest(fourth_powers[steps / 4]);
    for (size_t i = 0; i < steps % 4; i++)
        if (real_mul(factor, 10, &factor)) return false;
    return !(power < 0 ? real_div(*value, factor, value) : real_mul(*value, factor, value));
}

static Decimal zero_decimal(bool is_negative) {
    Decimal decimal = {.is_negative = is_negative};
    memset(decimal.digits, '0', sizeof decimal.digits);
    return decimal;
}

static void set_digits(Decimal *decimal, uint64_t value, size_t count) {
    uint8_t room[24];
    memcpy(decimal->digits, format_digits(room + sizeof room, value), count);
}

// TP7 scales to 1..10 in Real arithmetic, and then takes exact digits (system/real-checksum-str).
static Decimal decimal_of_real(double value) {
    Decimal decimal = zero_decimal(value < 0);
    if (real_is_zero(value)) return decimal;
    decimal.exponent = ((real_exponent(value) - REAL_BIAS - 128) * 77 + 5) >> 8;
    if (decimal.exponent < -38) decimal.exponent = -38;
    value = float_abs(value);
    scale_real(&value, -decimal.exponent);
    for (; value < 1; decimal.exponent--) real_mul(value, 10, &value);
    uint64_t digits = (uint64_t)((unsigned __int128)(uint64_t)(value * 0x1p39) * 100000000000 >> 39);
    decimal.exponent += value >= 10;
    set_digits(&decimal, digits, REAL_DIGITS + 1);
    return decimal;
}

// `value` is finite.
static Decimal decimal_of_extended(long double value) {
    Decimal decimal = zero_decimal(__builtin_signbit(value));
    value = ext_abs(value);
    if (value == 0) return decimal;
    int estimate = (real_exponent((double)value) - 1023) * 1233 >> 12; // 1233 / 4096 is just under log10(2)
    for (decimal.exponent = estimate; decimal.exponent <= estimate + 1; decimal.exponent++) {
        int power = EXTENDED_DIGITS - 1 - decimal.exponent;
        if (abs(power) > LARGEST_EXACT_POWER) break;
        int64_t digits = ext_nearest(power < 0 ? value / power_of_ten(-power) : value * power_of_ten(power));
        if (digits < 100000000000000000 || digits >= 1000000000000000000) continue;
        set_digits(&decimal, (uint64_t)digits, EXTENDED_DIGITS);
        return decimal;
    }
    char text[32];
    (void)snprintf(text, sizeof text, "%.*Le", EXTENDED_DIGITS - 1, value);
    text[1] = text[0];
    memcpy(decimal.digits, text + 1, EXTENDED_DIGITS);
    decimal.exponent = (int)strtol(text + EXTENDED_DIGITS + 2, NULL, 10);
    return decimal;
}

// Halves go up.
static void round_to(Decimal *decimal, int kept) {
    bool carries = kept >= 0 && decimal->digits[kept] >= '5';
    if (kept < 0) kept = 0;
    memset(decimal->digits + kept, '0', sizeof decimal->digits - (size_t)kept);
    if (!carries) return;
    while (kept > 0 && decimal->digits[kept - 1] == '9') decimal->digits[--kept] = '0';
    decimal->digits[kept ? kept - 1 : 0]++;
    decimal->exponent += kept == 0;
}

static uint8_t *put_fixed(uint8_t *out, Decimal *decimal, const Style *style, int decimals) {
    round_to(decimal, (int)least(decimal->exponent + 1 + decimals, style->digits));
    if (decimal->is_negative) *out++ = '-';
    for (int place = decimal->exponent > 0 ? decimal->exponent : 0; place >= -decimals; place--) {
        size_t index = (size_t)(decimal->exponent - place);
        if (place == -1) *out++ = '.';
        *out++ = index < sizeof decimal->digits ? decimal->digits[index] : '0';
    }
    return out;
}

static uint8_t *put_floating(uint8_t *out, Decimal *decimal, const Style *style, int decimals) {
    round_to(decimal, decimals + 1);
    *out++ = decimal->is_negative ? '-' : ' ';
    *out++ = decimal->digits[0];
    *out++ = '.';
    out = mempcpy(out, decimal->digits + 1, (size_t)decimals);
    *out++ = 'E';
    *out++ = decimal->exponent < 0 ? '-' : '+';
    uint8_t exponent[8] = "00000000";
    format_digits(exponent + sizeof exponent, (uint64_t)abs(decimal->exponent));
    size_t count = (size_t)style->exponent_digits;
    return mempcpy(out, exponent + sizeof exponent - count, count);
}

static int32_t width_in(const Style *style, int32_t width) {
    return width == DEFAULT_WIDTH ? style->default_width : (int16_t)width;
}

static Field lay_out(uint8_t *room, Decimal decimal, const Style *style, int32_t width, int32_t decimals) {
    width = width_in(style, width);
    decimals = (int16_t)decimals;
    const uint8_t *end;
    if (decimals >= 0 && decimal.exponent < style->fixed_limit) {
        end = put_fixed(room, &decimal, style, (int)least(decimals, style->digits));
    } else {
        int fitting = decimals >= 0 ? style->float_decimals : width - style->exponent_digits - 5;
        end = put_floating(room, &decimal, style, clamp(fitting, 1, style->float_decimals));
    }
    return (Field){room, (uint32_t)(end - room), width};
}

static Field format_wide(uint8_t *room, long double value, const Style *style, int32_t width, int32_t decimals) {
    if (__builtin_isfinite(value)) return lay_out(room, decimal_of_extended(value), style, width, decimals);
    const char *name = value < 0 ? "-INF" : value > 0 ? "INF" : "NAN";
    return (Field){(const uint8_t *)name, (uint32_t)strlen(name), width_in(style, width)};
}

Field format_real(uint8_t room[NUMBER_SIZE], double value, int32_t width, int32_t decimals) {
    // Only a damaged image can pass a double that is not a Real.
    if (real_limit(real_nearest(value), &(double){0})) return format_wide(room, value, &real_style, width, decimals);
    return lay_out(room, decimal_of_real(value), &real_style, width, decimals);
}

Field format_extended(uint8_t room[NUMBER_SIZE], long double value, int32_t width, int32_t decimals) {
    return format_wide(room, value, &extended_style, width, decimals);
}
