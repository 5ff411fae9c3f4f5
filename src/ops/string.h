// Strings and blocks of bytes. A string is a length byte and its characters; bytes beyond the length are never written.
//
// Each function returns false, having changed nothing, if a Span has less room than the bytes that it really needs.
#ifndef MPA_OPS_STRING_H
#define MPA_OPS_STRING_H

#include "ops/memory.h"

typedef char Bytes16 __attribute__((vector_size(16)));

OP uint32_t bytes_least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Moves the first and the last `width` bytes, which covers any size from `width` to twice that.
#define MOVE_BOTH_ENDS(Piece)                                              \
    do {                                                                   \
        Piece head, tail;                                                  \
        __builtin_memcpy(&head, source, sizeof head);                      \
        __builtin_memcpy(&tail, source + size - sizeof tail, sizeof tail); \
        __builtin_memcpy(target, &head, sizeof head);                      \
        __builtin_memcpy(target + size - sizeof tail, &tail, sizeof tail); \
    } while (0)

// Moves a constant size below 64 in pieces that do not overlap, so that the processor can forward them to the next
// move, as in a swap of records. Each piece is read before any is written.
OP void bytes_move_in_pieces(uint8_t *target, const uint8_t *source, size_t size) {
// clang-format off
#define EACH_PIECE(X) \
    X(Bytes16, first, 0, 32) X(Bytes16, second, 16, 32) X(Bytes16, third, size & 32, 16) \
    X(uint64_t, quad, size & 48, 8) X(uint32_t, pair, size & 56, 4) X(uint16_t, word, size & 60, 2) \
    X(uint8_t, byte, size & 62, 1)
// clang-format on
#define READ(Piece, name, at, bit) \
    Piece name = {0};              \
    if (size & (bit)) __builtin_memcpy(&name, source + (at), sizeof name);
#define WRITE(Piece, name, at, bit) \
    if (size & (bit)) __builtin_memcpy(target + (at), &name, sizeof name);
    EACH_PIECE(READ)
    EACH_PIECE(WRITE)
#undef EACH_PIECE
#undef READ
#undef WRITE
}

// memmove, without the call for up to 32 bytes.
OP void bytes_move(uint8_t *target, const uint8_t *source, size_t size) {

    if (size < 4) {
        if (size == 0) return;
        uint8_t first = source[0], middle = source[size / 2], last = source[size - 1];
        target[0] = first;
        target[size / 2] = middle;
        target[size - 1] = last;
    } else if (size <= 8) {
        MOVE_BOTH_ENDS(uint32_t);
    } else if (size <= 16) {
        MOVE_BOTH_ENDS(uint64_t);
    } else if (size <= 32) {
        MOVE_BOTH_ENDS(Bytes16);
    } else {
        __builtin_memmove(target, source, size);
    }
}

OP Bytes16 bytes_load(const uint8_t *at) {
    Bytes16 bytes;
    __builtin_memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// One bit for each of the 16 places where the two are equal.
OP uint32_t bytes_equal_mask(Bytes16 a, Bytes16 b) {
    return (uint32_t)__builtin_ia32_pmovmskb128((Bytes16)(a == b));
}
OP uint32_t bytes_match_mask(const uint8_t *at, uint8_t byte) {
    return bytes_equal_mask(bytes_load(at), (Bytes16){0} + (char)byte);
}

OP uint32_t bytes_range_mask(const uint8_t *at, uint8_t low, uint8_t high) {
    typedef uint8_t Unsigned16 __attribute__((vector_size(16)));
    return (uint32_t)__builtin_ia32_pmovmskb128((Bytes16)((Unsigned16)bytes_load(at) - low <= (uint8_t)(high - low)));
}

// Where two runs first differ: `size` or more if they do not. Reads up to 16 bytes beyond them.
OP uint32_t bytes_mismatch(const uint8_t *a, const uint8_t *b, uint32_t size) {
    for (uint32_t done = 0;; done += 16) {
        uint32_t same = (uint32_t)__builtin_ctz(~bytes_equal_mask(bytes_load(a + done), bytes_load(b + done)));
        if (LIKELY(same < 16 || done + 16 >= size)) return done + same;
    }
}

OP bool string_fits(Span string) {
    return LIKELY(string.at[0] < string.room);
}

// Makes `target` the string of these characters.
OP bool string_set(Span target, const uint8_t *characters, uint32_t length) {
    if (UNLIKELY(length >= target.room)) return false;
    bytes_move(target.at + 1, characters, length);
    target.at[0] = (uint8_t)length;
    return true;
}

// Moves 1 to 16 bytes without a branch on their number. The rest of the 16 are rewritten as they were.
OP void bytes_blend(uint8_t *target, const uint8_t *source, uint32_t size) {
    const Bytes16 places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Bytes16 is_kept = places > (Bytes16){0} + (char)(size - 1);
    Bytes16 bytes = (bytes_load(target) & is_kept) | (bytes_load(source) & ~is_kept);
    __builtin_memcpy(target, &bytes, sizeof bytes);
}

OP bool string_store(Span target, Span source, int32_t max) {
    uint32_t length = bytes_least(source.at[0], (uint32_t)max);
    // Longer strings are often built piece by piece, and a wide load would wait for those stores.
    if (max >= 15 && max < 64 && source.at[0] < 16 && LIKELY(length < source.room && length < target.room)) {
        bytes_blend(target.at, source.at, length + 1);
        return true;
    }

    return LIKELY(length < source.room) && string_set(target, source.at + 1, length);
}

OP bool string_from_chars(Span target, Span characters, int32_t count) {
    uint32_t length = bytes_least((uint32_t)count, 255);
    return LIKELY(length <= characters.room) && string_set(target, characters.at, length);
}

OP bool string_append(Span target, Span source, int32_t max) {
    uint32_t kept = bytes_least(target.at[0], (uint32_t)max);
    uint32_t added = bytes_least(source.at[0], (uint32_t)max - kept);
    if (UNLIKELY(kept + added >= target.room || added >= source.room)) return false;
    bytes_move(target.at + 1 + kept, source.at + 1, added);
    target.at[0] = (uint8_t)(kept + added);
    return true;
}

OP bool string_append_char(Span target, int32_t character, int32_t max) {
    uint32_t length = target.at[0] + 1U;
    if (UNLIKELY(bytes_least(length, (uint32_t)max) >= target.room)) return false;
    if (UNLIKELY(length > (uint32_t)max)) {
        target.at[0] = (uint8_t)max;
        return true;
    }
    target.at[length] = (uint8_t)character;
    target.at[0] = (uint8_t)length;
    return true;
}

// How many characters lie before an index. TP7 takes one below 1 as 1, and leaves the count as it is.
OP uint32_t string_before(int32_t index, uint32_t length) {
    return (int16_t)index < 1 ? 0 : bytes_least((uint32_t)(int16_t)index - 1, length);
}
OP uint32_t string_count(int32_t count, uint32_t available) {
    return (int16_t)count < 0 ? 0 : bytes_least((uint32_t)(int16_t)count, available);
}

OP bool string_copy(Span target, Span source, int32_t index, int32_t count, int32_t max) {
    uint32_t skipped = string_before(index, source.at[0]);
    uint32_t length = bytes_least(string_count(count, source.at[0] - skipped), (uint32_t)max);
    return string_fits(source) && string_set(target, source.at + 1 + skipped, length);
}

OP bool string_delete(Span target, int32_t index, int32_t count) {
    if (!string_fits(target)) return false;
    uint32_t length = target.at[0];
    uint32_t kept = string_before(index, length);
    uint32_t removed = string_count(count, length - kept);
    bytes_move(target.at + 1 + kept, target.at + 1 + kept + removed, length - kept - removed);
    target.at[0] = (uint8_t)(length - removed);
    return true;
}

// Inserts what has been set aside, for a source that the insertion itself would move.
OP_COLD void string_insert_aliased(uint8_t *gap, const uint8_t *characters, uint32_t added, uint32_t moved) {
    uint8_t aside[255];
    __builtin_memcpy(aside, characters, added);
    __builtin_memmove(gap + added, gap, moved);
    __builtin_memcpy(gap, aside, added);
}

OP bool string_insert(Span target, Span source, int32_t index, int32_t max) {
    uint32_t length = bytes_least(target.at[0] + (uint32_t)source.at[0], (uint32_t)max);
    if (UNLIKELY(length >= target.room || !string_fits(source))) return false;
    uint32_t kept = bytes_least(string_before(index, target.at[0]), length);
    uint32_t added = bytes_least(source.at[0], length - kept);
    uint8_t *gap = target.at + 1 + kept;
    if (UNLIKELY((uintptr_t)source.at + added - (uintptr_t)target.at <= added + length)) {
        string_insert_aliased(gap, source.at + 1, added, length - kept - added);
    } else {
        bytes_move(gap + added, gap, length - kept - added);
        bytes_move(gap, source.at + 1, added);
    }
    target.at[0] = (uint8_t)length;
    return true;
}

// Most comparisons are decided by the first seven characters and the length, which fit a number that has their order.
// Strings with equal keys are equal, unless they are longer than that.
enum { KEY_CHARACTERS = 7 };

OP uint64_t string_key(const uint8_t *string) {
    static const uint64_t kept[KEY_CHARACTERS + 2] = {0,           ~0ULL << 56, ~0ULL << 48, ~0ULL << 40, ~0ULL << 32,
                                                      ~0ULL << 24, ~0ULL << 16, ~0ULL << 8,  ~0ULL << 8};
    uint64_t characters, length = bytes_least(string[0], KEY_CHARACTERS + 1);
    __builtin_memcpy(&characters, string + 1, sizeof characters);
    return (__builtin_bswap64(characters) & kept[length]) | length;
}

OP bool string_compare(Span a, Span b, int32_t *result) {
    if (!string_fits(a) || !string_fits(b)) return false;
    uint64_t a_key = string_key(a.at), b_key = string_key(b.at);
    *result = a_key < b_key ? -1 : 1;
    if (LIKELY(a_key != b_key)) return true;
    uint32_t shared = bytes_least(a.at[0], b.at[0]);
    uint32_t same = bytes_mismatch(a.at + 1, b.at + 1, shared);
    uint32_t deciding = same < shared ? same + 1 : 0; // a character, or else the length byte
    *result = a.at[deciding] - b.at[deciding];
    return true;
}

OP bool string_eq(Span a, Span b, int32_t *result) {
    if (!string_fits(a) || !string_fits(b)) return false;
    // The length and the first character together seldom agree, so this branch is well predicted.
    bool starts_alike = !((a.at[0] ^ b.at[0]) | ((a.at[1] ^ b.at[1]) & -(b.at[0] != 0)));
    *result = starts_alike && bytes_mismatch(a.at + 1, b.at + 1, a.at[0]) >= a.at[0];
    return true;
}

OP bool string_pos_char(Span string, int32_t character, int32_t *result) {
    if (!string_fits(string)) return false;
    uint32_t length = string.at[0], position = 1, matches;
    while (!(matches = bytes_match_mask(string.at + position, (uint8_t)character)) && position + 16 <= length)
        position += 16;
    position += (uint32_t)__builtin_ctz(matches | 1U << 16);
    *result = position <= length ? (int32_t)position : 0;
    return true;
}

// Tries only the places where both the first and the last character match, sixteen places at a time.
OP bool string_pos(Span part, Span string, int32_t *result) {
    if (!string_fits(part) || !string_fits(string)) return false;
    uint32_t length = part.at[0];
    *result = 0;
    if (length == 0) return true;
    for (uint32_t base = 1; base + length - 1 <= string.at[0]; base += 16) {
        uint32_t candidates = bytes_match_mask(string.at + base, part.at[1]) &
                              bytes_match_mask(string.at + base + length - 1, part.at[length]);
        for (; candidates; candidates &= candidates - 1) {
            uint32_t position = base + (uint32_t)__builtin_ctz(candidates);
            if (position + length - 1 > string.at[0]) return true;
            if (bytes_mismatch(string.at + position, part.at + 1, length) < length) continue;
            *result = (int32_t)position;
            return true;
        }
    }
    return true;
}

OP bool block_copy(Span target, Span source, int32_t count) {
    uint32_t size = (uint16_t)count;
    if (UNLIKELY(size > target.room || size > source.room)) return false;
    if (__builtin_constant_p(size) && size < 64)
        bytes_move_in_pieces(target.at, source.at, size);
    else
        bytes_move(target.at, source.at, size);
    return true;
}

// For a size such as a string's, cc would use `rep stos`, which is slow to start.
OP void bytes_fill_in_pieces(uint8_t *target, uint8_t byte, uint32_t size) {
    Bytes16 piece = (Bytes16){0} + (char)byte;
    __asm__("" : "+x"(piece));
#pragma GCC unroll 32
    for (uint32_t done = 0; done < size; done += sizeof piece)
        __builtin_memcpy(target + bytes_least(done, size - sizeof piece), &piece, sizeof piece);
}

OP bool block_fill(Span target, int32_t count, int32_t value) {
    uint32_t size = (uint16_t)count;
    if (UNLIKELY(size > target.room)) return false;
    if (__builtin_constant_p(size) && size >= sizeof(Bytes16) && size <= 2 * 256)
        bytes_fill_in_pieces(target.at, (uint8_t)value, size);
    else
        __builtin_memset(target.at, (uint8_t)value, size);
    return true;
}

#endif
