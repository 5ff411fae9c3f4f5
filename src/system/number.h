// Numbers as text, and back, with TP7's digits: for Write and Str, Read and Val.
#ifndef MPA_SYSTEM_NUMBER_H
#define MPA_SYSTEM_NUMBER_H

#include "ops/memory.h"

enum { NUMBER_SIZE = 64 }; // holds any number's text

// A number's text, and the width of the field that it is to be put in.
typedef struct {
    const uint8_t *characters;
    uint32_t length;
    int32_t width;
} Field;

// Writes digits so that they end at `end`, and returns where they start.
static inline uint8_t *format_digits(uint8_t *end, uint64_t value) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    for (; value >= 100; value /= 100) __builtin_memcpy(end -= 2, pairs + value % 100 * 2, 2);
    __builtin_memcpy(end - 2, pairs + value * 2, 2);
    return end - 1 - (value >= 10);
}

static inline Field format_integer(uint8_t room[NUMBER_SIZE], int32_t value, int32_t width) {
    uint8_t *start = format_digits(room + NUMBER_SIZE, value < 0 ? 0U - (uint32_t)value : (uint32_t)value);
    start[-1] = '-';
    start -= value < 0;
    return (Field){start, (uint32_t)(room + NUMBER_SIZE - start), (int16_t)width};
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

// Like format_integer, but a short number gets its blanks too, and takes no branch on its length. The digits of each
// half, quarter and eighth are split at once, in the parts of one register.
static inline Field format_padded_integer(uint8_t room[NUMBER_SIZE], int32_t value, int32_t width) {
    enum { PLACES = sizeof(uint64_t) };
    uint32_t magnitude = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    if (magnitude > 9999999) return format_integer(room, value, width);
    uint64_t halves = magnitude / 10000 | (uint64_t)(magnitude % 10000) << 32;
    uint64_t hundreds = halves * 10486 >> 20 & 0x7F0000007F, quarters = hundreds | (halves - hundreds * 100) << 16;
    uint64_t tens = quarters * 103 >> 10 & 0xF000F000F000F, digits = tens | (quarters - tens * 10) << 8;
    // Not counted from the digits, for which the caller's next store would then wait.
    uint32_t zeros = 1 + (magnitude < 10) + (magnitude < 100) + (magnitude < 1000) + (magnitude < 10000) +
                     (magnitude < 100000) + (magnitude < 1000000);
    uint32_t length = PLACES - zeros + (value < 0);
    uint64_t text = digits + EACH_BYTE(' ') + (EACH_BYTE('0' - ' ') << 8 * zeros) +
                    ((uint64_t)(value < 0 ? '-' - ' ' : 0) << 8 * (zeros - 1));
    __builtin_memcpy(room, &text, sizeof text);
    if ((int16_t)width > (int32_t)length) length = (int16_t)width < PLACES ? (uint32_t)(int16_t)width : PLACES;
    return (Field){room + PLACES - length, length, (int16_t)width};
}

enum { MOST_PLAIN_DIGITS = 9 }; // that cannot overflow

// The other way. It reads up to eight bytes beyond the digits.
static inline int32_t plain_digits_value(const uint8_t *text, uint32_t length) {
    bool has_ninth = length == MOST_PLAIN_DIGITS;
    uint64_t digits;
    __builtin_memcpy(&digits, text + has_ninth, sizeof digits);
    digits = (digits & EACH_BYTE(15)) << 8 * (sizeof digits + has_ninth - length);
    uint64_t quarters = (digits * 10 + (digits >> 8)) & 0xFF00FF00FF00FF;
    uint64_t halves = (quarters * 100 + (quarters >> 16)) & 0xFFFF0000FFFF;
    return (int32_t)((uint32_t)(halves * 10000 + (halves >> 32)) + has_ninth * (text[0] - '0') * 100000000U);
}

// `width` may be DEFAULT_WIDTH; negative `decimals` ask for the floating form.
Field format_real(uint8_t room[NUMBER_SIZE], double value, int32_t width, int32_t decimals);
Field format_extended(uint8_t room[NUMBER_SIZE], long double value, int32_t width, int32_t decimals);

// These return 0, or else give the value 0 and return the position, from 1, where the text stopped being a number.
uint32_t number_parse_integer(const uint8_t *text, uint32_t length, int32_t *value);
uint32_t number_parse_real(const uint8_t *text, uint32_t length, double *value);
uint32_t number_parse_extended(const uint8_t *text, uint32_t length, long double *value);

// value * 10^power in Real arithmetic, by TP7's steps. Returns false on overflow.
bool scale_real(double *value, int power);
// Exact up to 10^27.
long double power_of_ten(int power);

#endif
