// ops/string.h and ops/set.h against models that go a byte at a time.
#include <string.h>

#include "ops/set.h"
#include "ops/string.h"
#include "seeded.h"

enum { TRIALS = 200000, MEMORY_SIZE = 700 };

typedef struct {
    int length;
    uint8_t characters[512];
} Text;

// Appends Copy(string, index, count).
static void take(Text *text, const uint8_t *string, int index, int count) {
    for (int i = index < 1 ? 1 : index; i <= string[0] && count > 0; i++, count--)
        text->characters[text->length++] = string[i];
}

typedef enum { STORE, APPEND, APPEND_CHAR, COPY, DELETE, INSERT, EDIT_COUNT } Edit;

static void model_edit(Edit edit, uint8_t *target, const uint8_t *source, int index, int count, int max) {
    Text text = {0};
    int before = index < 1 ? 0 : index - 1;
    if (edit == APPEND || edit == APPEND_CHAR) take(&text, target, 1, 255);
    if (edit == DELETE || edit == INSERT) take(&text, target, 1, before);
    if (edit == STORE || edit == APPEND || edit == INSERT) take(&text, source, 1, 255);
    if (edit == APPEND_CHAR) text.characters[text.length++] = 'x';
    if (edit == COPY) take(&text, source, index, count);
    if (edit == DELETE) take(&text, target, before + 1 + (count > 0 ? count : 0), 255);
    if (edit == INSERT) take(&text, target, before + 1, 255);
    target[0] = (uint8_t)(text.length > max && edit != DELETE ? max : text.length);
    memcpy(target + 1, text.characters, target[0]);
}

static bool run_edit(Edit edit, Span target, Span source, int index, int count, int max) {
    switch (edit) {
    case STORE: return string_store(target, source, max);
    case APPEND: return string_append(target, source, max);
    case APPEND_CHAR: return string_append_char(target, 'x', max);
    case COPY: return string_copy(target, source, index, count, max);
    case DELETE: return string_delete(target, index, count);
    default: return string_insert(target, source, index, max);
    }
}

static int random_length(uint64_t *seed) {
    return random_below(seed, random_below(seed, 3) ? 40 : 256);
}

static void edits_write_only_what_they_should(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint8_t memory[MEMORY_SIZE], expected[MEMORY_SIZE];
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int i = 0; i < MEMORY_SIZE; i++) memory[i] = (uint8_t)(i * 7 + trial);
        int to = random_below(&seed, 300), from = random_below(&seed, 4) ? random_below(&seed, 300) : to;
        memory[to] = (uint8_t)random_length(&seed);
        memory[from] = (uint8_t)random_length(&seed);
        memcpy(expected, memory, sizeof memory);
        Edit edit = (Edit)random_below(&seed, EDIT_COUNT);
        int index = random_length(&seed) - 3, count = random_length(&seed) - 3, max = random_length(&seed);
        uint32_t room = random_below(&seed, 4) ? 256 : (uint32_t)random_length(&seed);
        if (run_edit(edit, (Span){memory + to, room}, (Span){memory + from, 256}, index, count, max)) {
            model_edit(edit, expected + to, expected + from, index, count, max);
            assert_true(memory[to] < room);
        } else {
            assert_true(room < 256);
        }
        assert_memory_equal(memory, expected, sizeof memory);
    }
}

static int model_pos(const uint8_t *part, const uint8_t *string) {
    const uint8_t *found = part[0] ? memmem(string + 1, string[0], part + 1, part[0]) : NULL;
    return found ? (int)(found - string) : 0;
}

static void searches_ignore_bytes_beyond_the_length(void **state) {
    (void)state;
    uint64_t seed = 2;
    uint8_t memory[MEMORY_SIZE], *a = memory, *b = memory + 300;
    for (int trial = 0; trial < TRIALS; trial++) {
        memset(memory, 'a', sizeof memory);
        for (int marks = random_length(&seed); marks > 0; marks--) memory[random_below(&seed, MEMORY_SIZE)] = 200;
        a[0] = (uint8_t)random_length(&seed);
        b[0] = random_below(&seed, 3) ? (uint8_t)random_length(&seed) : a[0];
        Span first = {a, a[0] + 1U}, second = {b, b[0] + 1U};
        int order = memcmp(a + 1, b + 1, a[0] < b[0] ? a[0] : b[0]), result = 0;
        if (!order) order = a[0] - b[0];
        assert_true(string_compare(first, second, &result) && (result < 0) == (order < 0) && !result == !order);
        assert_true(string_eq(first, second, &result) && result == !order);
        assert_true(string_pos(first, second, &result) && result == model_pos(a, b));
        assert_true(string_pos_char(second, 200, &result) && result == model_pos((uint8_t[]){1, 200}, b));
    }
}

static void sets_keep_only_their_bytes(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS / 20; trial++) {
        int low = random_below(&seed, 256), high = random_below(&seed, 256), extra = random_below(&seed, 256);
        int first = random_below(&seed, 32), bytes = 1 + random_below(&seed, 32 - first);
        uint8_t stored[33];
        memset(stored, 0x55, sizeof stored);
        Set whole = set_union(set_range(low, high), set_of(extra + 256));
        set_store(stored, whole, (unsigned)first, (unsigned)bytes);
        Set loaded = set_load(stored, (unsigned)first, (unsigned)bytes);
        assert_true(stored[bytes] == 0x55 && set_le(loaded, whole));
        for (int member = 0; member < 256; member++) {
            bool is_kept = member / 8 >= first && member / 8 < first + bytes;
            bool expected = is_kept && (member == extra || (member >= low && member <= high));
            assert_int_equal(set_in(member, loaded), expected);
            assert_int_equal(set_stored_has(stored, (unsigned)first, (unsigned)bytes, member), expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_write_only_what_they_should),
        cmocka_unit_test(searches_ignore_bytes_beyond_the_length),
        cmocka_unit_test(sets_keep_only_their_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
