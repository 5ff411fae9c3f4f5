// The block: addresses, and typed access to its bytes.
//
// Every header in this folder is shared by the constant folder, the interpreter and generated C, so each operation has
// one definition. They are pasted into generated C: they include only freestanding headers and each other.
// A checked operation returns 0 and sets its last parameter, or returns TP7's run-time error number.
#ifndef MPA_OPS_MEMORY_H
#define MPA_OPS_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OP static inline __attribute__((always_inline, unused))
#define OP_COLD static __attribute__((noinline, cold, unused))
// cc's own odds are nine to one, at which a loop with several tests would seem to be over soon.
#define LIKELY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.999)
#define UNLIKELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.999)

// An address is (segment << shift) + offset. In protected mode a segment is a selector, and those of neighbouring 64K
// are 8 apart. The BIOS, DOS and the screen keep their segment numbers there, so reach them by those: never by a
// constant linear address.
enum { REAL_MODE_SHIFT = 4, PROTECTED_MODE_SHIFT = 13 };

enum {
    SEGMENT_SIZE = 0x10000,
    VIDEO_SEGMENT = 0xA000,
    PLANES_END_SEGMENT = 0xB000,
    ROM_SEGMENT = 0xF000 // stores from here up take the cold side, which drops them
};

enum {
    ERROR_DIVISION_BY_ZERO = 200,
    ERROR_RANGE = 201,
    ERROR_STACK_OVERFLOW = 202,
    ERROR_HEAP_OVERFLOW = 203,
    ERROR_INVALID_POINTER = 204,
    ERROR_FLOAT_OVERFLOW = 205,
    ERROR_INVALID_FLOAT = 207,
    ERROR_OBJECT_NOT_INITIALIZED = 210,
    ERROR_ABSTRACT_CALL = 211,
    ERROR_ARITHMETIC_OVERFLOW = 215,
    ERROR_PROTECTION = 216 // Borland's number under DPMI; ours for a jump to where there is no code
};

// A pointer as a program holds it: the segment in the high word, the offset in the low one.
typedef uint32_t Far;

OP Far far_make(uint32_t segment, uint32_t offset) {
    return segment << 16 | (offset & 0xFFFF);
}
OP uint32_t far_segment(Far pointer) {
    return pointer >> 16;
}
OP uint32_t far_offset(Far pointer) {
    return pointer & 0xFFFF;
}
OP uint32_t far_linear(Far pointer, unsigned shift) {
    return (far_segment(pointer) << shift) + far_offset(pointer);
}
OP bool far_is_in_planes(Far pointer) {
    return far_segment(pointer) - VIDEO_SEGMENT < PLANES_END_SEGMENT - VIDEO_SEGMENT;
}
// Every segment:offset, and slack so that a wide read at the last one stays inside.
OP size_t block_size(unsigned shift) {
    return far_linear(UINT32_MAX, shift) + 0x1001;
}
// The offset wraps at 64K and never carries into the segment (memory/offset-wraps-at-64k).
OP Far far_add(Far pointer, uint32_t bytes) {
    return (pointer & 0xFFFF0000U) | ((pointer + bytes) & 0xFFFF);
}

// What ALLOCATE takes for a request: whole words.
OP uint32_t stack_allocation_size(int32_t bytes) {
    return (far_offset((uint32_t)bytes) + 1) & ~1U;
}

// Bytes of the block that an operation may use: `room` of them from `at`. It may read up to 64 bytes further, provided
// that they do not affect its result. An operation that needs more room returns false before it changes anything.
typedef struct {
    uint8_t *at;
    uint32_t room;
} Span;

#define DEFINE_ACCESS(name, Stored, Value)            \
    OP Value load_##name(const uint8_t *at) {         \
        Stored stored;                                \
        __builtin_memcpy(&stored, at, sizeof stored); \
        return (Value)stored;                         \
    }                                                 \
    OP void store_##name(uint8_t *at, Value value) {  \
        Stored stored = (Stored)value;                \
        __builtin_memcpy(at, &stored, sizeof stored); \
    }

// Macros, like the commonest operations of integer.h.
#define UNALIGNED(Stored) typedef Stored __attribute__((aligned(1), may_alias)) unaligned_##Stored
UNALIGNED(int8_t);
UNALIGNED(uint16_t);
UNALIGNED(int16_t);
UNALIGNED(int32_t);
#define load_u8(at) ((int32_t) * (const uint8_t *)(at))
#define load_s8(at) ((int32_t) * (const unaligned_int8_t *)(at))
#define load_u16(at) ((int32_t) * (const unaligned_uint16_t *)(at))
#define load_s16(at) ((int32_t) * (const unaligned_int16_t *)(at))
#define load_s32(at) ((int32_t) * (const unaligned_int32_t *)(at))
#define store_u8(at, value) ((void)(*(uint8_t *)(at) = (uint8_t)(value)))
#define store_s8 store_u8
#define store_u16(at, value) ((void)(*(unaligned_uint16_t *)(at) = (uint16_t)(value)))
#define store_s16 store_u16
#define store_s32(at, value) ((void)(*(unaligned_int32_t *)(at) = (int32_t)(value)))

DEFINE_ACCESS(plain_single, float, double)
DEFINE_ACCESS(double, double, double)
DEFINE_ACCESS(whole_comp, int64_t, long double)

#define load_comp load_whole_comp

// The compiler checks a value first, but a stored image need not. What does not fit is stored as the 8087 would.
OP void store_comp(uint8_t *at, long double value) {
    store_whole_comp(at, __builtin_fabsl(value) < 0x1p63L ? value : -0x1p63L);
}

// The 8087 reads and writes exactly ten bytes, so these touch no padding.

// The processor's conversions change a bit of a signalling NaN, which a Single that is only copied must keep.
OP double load_single(const uint8_t *at) {
    double value = load_plain_single(at);
    if (LIKELY(!__builtin_isnan(value))) return value;
    uint64_t bits = (uint64_t)(int64_t)load_s32(at) << 29 | UINT64_C(0x7FF) << 52;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}
OP void store_single(uint8_t *at, double value) {
    uint64_t bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    if (LIKELY(!__builtin_isnan(value)))
        store_plain_single(at, value);
    else
        store_s32(at, (int32_t)((bits >> 29 & INT32_MAX) | (bits >> 63) << 31));
}

OP long double load_extended(const uint8_t *at) {
    long double value;
    __asm__("fldt %1" : "=t"(value) : "m"(*(const uint8_t(*)[10])at));
    return value;
}
OP void store_extended(uint8_t *at, long double value) {
    __asm__("fstpt %0" : "=m"(*(uint8_t(*)[10])at) : "t"(value) : "st");
}

#endif
