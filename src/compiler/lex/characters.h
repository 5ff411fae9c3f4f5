// The kinds of characters in Pascal source. None depends on the locale.
#ifndef MPA_COMPILER_LEX_CHARACTERS_H
#define MPA_COMPILER_LEX_CHARACTERS_H

#include <stdbool.h>
#include <stdint.h>

// A line ends at LF, CR LF or a lone CR. This is true of the last byte of each.
static inline bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline uint32_t digit_value(char hex_digit) {
    return (uint32_t)(is_digit(hex_digit) ? hex_digit - '0' : (hex_digit | 0x20) - 'a' + 10);
}

static inline bool is_name_start(char byte) {
    return (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_';
}

static inline bool is_name_part(char byte) {
    return is_name_start(byte) || is_digit(byte);
}

static inline const char *past_name(const char *at) {
    while (is_name_part(*at)) at++;
    return at;
}

static inline bool starts_comment(const char *at) {
    return *at == '{' || (*at == '(' && at[1] == '*');
}

#endif
