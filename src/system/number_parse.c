// Text as numbers. Where a fault is reported, and how a Real is built up, are as in TP7 (system/val-*).
#include <stdlib.h>

#include "ops/extended.h"
#include "system/number.h"

typedef struct {
    const uint8_t *text;
    uint32_t length, at;
} Scanner;

static inline uint8_t current(const Scanner *scanner) {
    return scanner->at < scanner->length ? scanner->text[scanner->at] : 0;
}

static inline bool accept(Scanner *scanner, uint8_t character) {
    if (current(scanner) != character) return false;
    scanner->at++;
    return true;
}

static inline Scanner start_scanning(const uint8_t *text, uint32_t length) {
    Scanner scanner = {text, length, 0};
    while (accept(&scanner, ' ')) continue;
    return scanner;
}

static inline uint32_t fault_position(const Scanner *scanner, bool is_number) {
    return is_number && scanner->at == scanner->length ? 0 : scanner->at + 1;
}

// Whether there is a minus.
static inline bool scan_sign(Scanner *scanner) {
    return !accept(scanner, '+') && accept(scanner, '-');
}

// 16 if it is not a digit in any base.
static inline uint32_t digit_value(uint8_t character) {
    if ((uint8_t)(character - '0') < 10) return character - (uint32_t)'0';
    return (uint8_t)((character | 0x20) - 'a') < 6 ? (character | 0x20U) - 'a' + 10 : 16;
}

static inline bool scan_integer(Scanner *scanner, int32_t *value) {
    bool is_negative = scan_sign(scanner);
    uint32_t base = accept(scanner, '$') ? 16 : 10, start = scanner->at;
    uint64_t magnitude = 0;
    for (uint32_t digit; (digit = digit_value(current(scanner))) < base; scanner->at++) {
        magnitude = magnitude * base + digit;
        if (magnitude >= (base == 16 ? 1ULL << 32 : 10ULL << 28)) return false; // TP7 tests four bits before each digit
    }
    *value = (int32_t)(is_negative ? 0 - magnitude : magnitude);
    return scanner->at > start && (base == 16 || magnitude <= (uint64_t)INT32_MAX + is_negative);
}

uint32_t number_parse_integer(const uint8_t *text, uint32_t length, int32_t *value) {
    Scanner scanner = start_scanning(text, length);
    uint32_t fault = fault_position(&scanner, scan_integer(&scanner, value));
    if (fault) *value = 0;
    return fault;
}

// The digits of a number, without its point, in the arithmetic that is wanted.
typedef struct {
    bool is_real, is_negative;
    long double digits;
    int32_t power;
} Mantissa;

// Returns false if a Real overflows.
static bool scan_digits(Scanner *scanner, Mantissa *mantissa) {
    uint64_t exact_limit = mantissa->is_real ? (1ULL << 40) / 10 : INT64_MAX / 10, whole = 0;
    bool is_exact = true, after_point = false;
    for (;; scanner->at++) {
        uint32_t digit = digit_value(current(scanner));
        if (digit >= 10) {
            if (after_point || current(scanner) != '.') break;
            after_point = true;
            continue;
        }
        mantissa->power -= after_point;
        if (is_exact && whole < exact_limit) {
            whole = whole * 10 + digit;
            continue;
        }
        if (is_exact) mantissa->digits = (int64_t)whole;
        is_exact = false;
        double real = (double)mantissa->digits;
        if (mantissa->is_real && (real_mul(real, 10, &real) || real_add(real, digit, &real))) {
            scanner->at++;
            return false;
        }
        mantissa->digits = mantissa->is_real ? real : mantissa->digits * 10 + digit;
    }
    if (is_exact) mantissa->digits = (int64_t)whole;
    return true;
}

static bool scan_float(Scanner *scanner, Mantissa *mantissa) {
    mantissa->is_negative = scan_sign(scanner);
    uint32_t start = scanner->at;
    if (!scan_digits(scanner, mantissa) || scanner->at == start) return false;
    if (!accept(scanner, 'e') && !accept(scanner, 'E')) return true;
    int32_t exponent, largest = mantissa->is_real ? 63 : 4998;
    if (!scan_integer(scanner, &exponent) || exponent < -largest || exponent > largest) return false;
    mantissa->power += exponent;
    return true;
}

static bool make_real(Mantissa mantissa, double *value) {
    *value = (double)mantissa.digits;
    if (mantissa.power < -36) {
        scale_real(value, -36);
        mantissa.power += 36;
    }
    if (mantissa.is_negative) *value = float_neg(*value);
    return scale_real(value, mantissa.power);
}

static bool make_extended(Mantissa mantissa, long double *value) {
    enum { LARGE_POWER = 4096 }; // 10^power itself may be out of range
    *value = mantissa.digits;
    for (int32_t left = abs(mantissa.power); left > 0; left -= LARGE_POWER) {
        long double factor = power_of_ten(left < LARGE_POWER ? left : LARGE_POWER);
        *value = mantissa.power < 0 ? *value / factor : *value * factor;
    }
    if (*value < __LDBL_MIN__) *value = 0;
    if (mantissa.is_negative) *value = -*value;
    return !ext_check(*value, value);
}

uint32_t number_parse_extended(const uint8_t *text, uint32_t length, long double *value) {
    Scanner scanner = start_scanning(text, length);
    Mantissa mantissa = {0};
    uint32_t fault = fault_position(&scanner, scan_float(&scanner, &mantissa) && make_extended(mantissa, value));
    if (fault) *value = 0;
    return fault;
}

uint32_t number_parse_real(const uint8_t *text, uint32_t length, double *value) {
    Scanner scanner = start_scanning(text, length);
    Mantissa mantissa = {.is_real = true};
    uint32_t fault = fault_position(&scanner, scan_float(&scanner, &mantissa) && make_real(mantissa, value));
    if (fault) *value = 0;
    return fault;
}
