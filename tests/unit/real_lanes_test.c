// Four Reals at once against one at a time. This file is compiled for x86-64-v3.
#include "ops/real_lanes.h"
#include "random_real.h"

#include <string.h>

enum { TRIALS = 300000, ROOM = 128 };

typedef enum { ADD, SUB, MUL, DIV, OPERATIONS } Operation;

static Lanes together(Operation operation, Lanes a, Lanes b, Doubt *doubt) {
    switch (operation) {
    case ADD: return lanes_add(a, b, doubt);
    case SUB: return lanes_sub(a, b, doubt);
    case MUL: return lanes_mul(a, b, doubt);
    default: return lanes_div(a, b, doubt);
    }
}

static int alone(Operation operation, double a, double b, double *result) {
    switch (operation) {
    case ADD: return real_add(a, b, result);
    case SUB: return real_sub(a, b, result);
    case MUL: return real_mul(a, b, result);
    default: return real_div(a, b, result);
    }
}

// An exponent of 0 or less makes a zero that keeps its other bytes.
static void store_random(uint8_t *at, uint64_t *seed, int exponent) {
    store_real(at, value_of(random_real(seed, 1)));
    at[0] = (uint8_t)(exponent < 0 ? 0 : exponent);
}

static void sure_results_are_those_of_single_operations(void **state) {
    (void)state;
    uint64_t seed = 1;
    int sure = 0;
    for (int trial = 0; trial < TRIALS * OPERATIONS; trial++) {
        Operation operation = (Operation)(trial % OPERATIONS);
        int64_t count = 1 + random_below(&seed, LANES), stride = REAL_SIZE * (1 + random_below(&seed, 2));
        uint8_t a[ROOM] = {0}, b[ROOM] = {0}, got[ROOM], wanted[ROOM];
        for (int64_t i = 0; i < LANES; i++) {
            int exponent = random_below(&seed, 256);
            store_random(b + i * stride, &seed, exponent);
            store_random(a + i * REAL_SIZE, &seed,
                         operation < MUL ? exponent - random_below(&seed, 45) : random_below(&seed, 256));
        }
        Doubt doubt = lanes_no_doubt();
        Lanes results = together(operation, lanes_load(a, REAL_SIZE, count), lanes_load(b, stride, count), &doubt);
        if (!lanes_are_sure(doubt, count)) continue;
        sure++;
        memset(got, trial, ROOM);
        memset(wanted, trial, ROOM);
        lanes_store(got, results, count);
        for (int64_t i = 0; i < count; i++) {
            double result = 0;
            assert_int_equal(alone(operation, load_real(a + i * REAL_SIZE), load_real(b + i * stride), &result), 0);
            store_real(wanted + i * REAL_SIZE, result);
        }
        assert_memory_equal(got, wanted, ROOM);
    }
    assert_true(sure > TRIALS);
}

static void a_load_after_a_store_of_its_bytes_is_dependent(void **state) {
    (void)state;
    uint8_t bytes[2 * ROOM], *store = bytes + ROOM;
    for (int64_t stride = -12; stride <= 12; stride += 2) {
        for (int64_t start = -60; start <= 60; start++) {
            bool overlaps = false;
            for (int64_t i = 1; i < LANES; i++)
                overlaps |= start + i * stride + REAL_SIZE > 0 && start + i * stride < i * REAL_SIZE;
            assert_int_equal(lanes_are_independent(store + start, stride, store), !overlaps);
        }
    }
}

int main(void) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) return 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(sure_results_are_those_of_single_operations),
                                       cmocka_unit_test(a_load_after_a_store_of_its_bytes_is_dependent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
