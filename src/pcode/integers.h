// Integers in memory, by DataType.
#ifndef MPA_PCODE_INTEGERS_H
#define MPA_PCODE_INTEGERS_H

#include "ops/integer.h"
#include "pcode/pcode.h"

OP int32_t data_load_integer(DataType type, const uint8_t *at) {
    switch (type) {
    case DATA_U8: return load_u8(at);
    case DATA_S8: return load_s8(at);
    case DATA_U16: return load_u16(at);
    case DATA_S16: return load_s16(at);
    default: return load_s32(at);
    }
}

OP void data_store_integer(DataType type, uint8_t *at, int32_t value) {
    if (type == DATA_U8 || type == DATA_S8) store_u8(at, value);
    if (type == DATA_U16 || type == DATA_S16) store_u16(at, value);
    if (type == DATA_S32) store_s32(at, value);
}

typedef struct {
    int64_t low, high;
} Range;

static inline Range data_range(DataType data) {
    switch (data) {
    case DATA_U8: return (Range){0, UINT8_MAX};
    case DATA_S8: return (Range){INT8_MIN, INT8_MAX};
    case DATA_U16: return (Range){0, UINT16_MAX};
    case DATA_S16: return (Range){INT16_MIN, INT16_MAX};
    default: return (Range){INT32_MIN, INT32_MAX};
    }
}

// What a variable of the type holds once the value is stored in it.
OP int32_t data_narrow(DataType type, int32_t value) {
    switch (type) {
    case DATA_U8: return int_to_u8(value);
    case DATA_S8: return int_to_s8(value);
    case DATA_U16: return int_to_u16(value);
    case DATA_S16: return int_to_s16(value);
    default: return value;
    }
}

#endif
