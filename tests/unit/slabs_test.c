// The heap of protected mode against a map of the bytes in use.
#include "system/slabs.h"

#include "base/alloc.h"
#include "seeded.h"

enum { FIRST = 0x300, PAGES = 200, HEAP_BYTES = PAGES << PROTECTED_MODE_SHIFT, BLOCKS = 600, TRIALS = 60000 };

typedef struct {
    Far pointer;
    uint32_t size;
} Block;

static void mark(uint8_t *used, Block block, bool is_used) {
    uint32_t start = far_linear(block.pointer, PROTECTED_MODE_SHIFT) - (FIRST << PROTECTED_MODE_SHIFT);
    assert_true(start <= HEAP_BYTES - block.size);
    assert_true(far_offset(block.pointer) + block.size <= SEGMENT_SIZE);
    assert_null(memchr(used + start, is_used, block.size));
    memset(used + start, is_used, block.size);
}

static void blocks_never_overlap_and_all_room_comes_back(void **state) {
    (void)state;
    Slabs *slabs = slabs_new(FIRST, FIRST + PAGES);
    uint8_t *used = alloc_zeroed(HEAP_BYTES);
    Block blocks[BLOCKS] = {0};
    uint64_t seed = 1;
    int refusals = 0;
    for (int trial = 0; trial < TRIALS + BLOCKS; trial++) {
        Block *block = &blocks[trial < TRIALS ? random_below(&seed, BLOCKS) : trial - TRIALS];
        if (block->pointer) {
            assert_false(slabs_give_back(slabs, block->pointer + 1));
            assert_true(slabs_give_back(slabs, block->pointer));
            assert_false(slabs_give_back(slabs, block->pointer));
            mark(used, *block, false);
            block->pointer = 0;
        } else if (trial < TRIALS) {
            block->size = 1 + (uint32_t)random_below(&seed, (2 << random_below(&seed, 16)) - 1);
            uint32_t largest = slabs_largest_free(slabs);
            assert_true(largest <= slabs_free_bytes(slabs));
            block->pointer = slabs_take(slabs, block->size);
            if (block->pointer) mark(used, *block, true);
            if (!block->pointer) assert_true(block->size > largest);
            refusals += !block->pointer;
        }
    }
    assert_true(refusals > 0);
    assert_int_equal(slabs_free_bytes(slabs), HEAP_BYTES);
    assert_int_equal(slabs_largest_free(slabs), HEAP_BYTES);
    free(used);
    slabs_free(slabs);
}

static void any_size_fills_most_of_the_heap(void **state) {
    (void)state;
    for (uint32_t size = 8; size < SEGMENT_SIZE; size += 8 + size / 64 * 8) {
        Slabs *slabs = slabs_new(FIRST, FIRST + PAGES);
        uint32_t total = 0;
        while (slabs_take(slabs, size)) total += size;
        assert_true(total > HEAP_BYTES / 4 * 3);
        slabs_free(slabs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_never_overlap_and_all_room_comes_back),
                                       cmocka_unit_test(any_size_fills_most_of_the_heap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
