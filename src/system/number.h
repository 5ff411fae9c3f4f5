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
