// The fast paths of ops/real.h against TP7's rules, worked out in plain integers.
#include <math.h>
#include <string.h>

#include "ops/extended.h"
#include "random_real.h"

enum { TRIALS = 1000000 };

typedef unsigned __int128 Wide;

static Model model_round(bool is_negative, int exponent, Wide digits) {
    if (!digits) return (Model){0};
    for (; digits >> 41; digits >>= 1) exponent++;
    for (; !(digits >> 40); digits <<= 1) exponent--;
    digits = (digits + 1) >> 1;
    bool carried = digits >> 40;
    return (Model){is_negative, exponent + 1 + carried, (uint64_t)(digits >> carried)};
}

static Model model_add(Model a, Model b) {
    if (a.exponent < b.exponent || (a.exponent == b.exponent && a.mantissa < b.mantissa)) return model_add(b, a);
    if (b.exponent < 1 || a.exponent - b.exponent > 40) return a;
    uint64_t larger = a.mantissa << 8, smaller = b.mantissa << 8 >> (a.exponent - b.exponent);
    return model_round(a.is_negative, a.exponent - 8,
                       a.is_negative == b.is_negative ? larger + smaller : larger - smaller);
}

static Model model_sub(Model a, Model b) {
    b.is_negative = !b.is_negative;
    return model_add(a, b);
}

static Model model_mul(Model a, Model b) {
    if (a.exponent < 1 || b.exponent < 1) return (Model){0};
    return model_round(a.is_negative != b.is_negative, a.exponent + b.exponent - 168, (Wide)a.mantissa * b.mantissa);
}

static Model model_div(Model a, Model b) {
    if (a.exponent < 1) return (Model){0};
    return model_round(a.is_negative != b.is_negative, a.exponent - b.exponent + 168 - 60,
                       ((Wide)a.mantissa << 60) / b.mantissa);
}

static Model model_sqrt(Model a) {
    int half = a.exponent / 2 + 64;
    for (Model guess = {false, half, a.mantissa}, next;; guess = next) {
        next = model_add(guess, model_div(a, guess));
        next.exponent--;
        if (model_sub(next, guess).exponent < half - 20) return next;
    }
}

static void check(int (*operation)(double, double, double *), Model a, Model b, Model expected) {
    double result = 0;
    int error = operation(value_of(a), value_of(b), &result);
    if (expected.exponent > 255 ? error != ERROR_FLOAT_OVERFLOW
                                : error || float_bits(result) != float_bits(value_of(expected)))
        fail_msg("%a and %a gave %a, error %d, not %a", value_of(a), value_of(b), result, error, value_of(expected));
}

// The operations themselves must always be inlined, so they have no address.
#define CALLABLE(name)                                    \
    static int name(double a, double b, double *result) { \
        return real_##name(a, b, result);                 \
    }
CALLABLE(add)
CALLABLE(sub)
CALLABLE(mul)
CALLABLE(div)
CALLABLE(mul_short)
CALLABLE(mul_power)

static int mul_integer(double a, double b, double *result) {
    return real_mul_integer(a, (int32_t)b, result);
}

static Model with_digits(Model a, int digits) {
    a.mantissa = a.mantissa >> (40 - digits) << (40 - digits);
    return a;
}

static void arithmetic_follows_the_rules(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        Model a = random_real(&seed, random_below(&seed, 256));
        Model near = random_real(&seed, a.exponent - random_below(&seed, 45));
        Model any = random_real(&seed, 1 + random_below(&seed, 255));
        check(add, a, near, model_add(a, near));
        check(sub, near, a, model_sub(near, a));
        check(add, any, a, model_add(any, a));
        check(mul, a, any, model_mul(a, any));
        check(div, a, any, model_div(a, any));
    }
}

static void known_factors_follow_the_rules(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        Model a = random_real(&seed, random_below(&seed, 256)), any = random_real(&seed, 1 + random_below(&seed, 255));
        check(mul_power, a, with_digits(any, 1), model_mul(a, with_digits(any, 1)));
        check(mul_short, a, with_digits(any, REAL_SPARE_BITS), model_mul(a, with_digits(any, REAL_SPARE_BITS)));
        int digits = random_below(&seed, 32);
        Model integer = with_digits(random_real(&seed, digits ? 128 + digits : 0), digits);
        check(mul_integer, a, integer, model_mul(a, integer));
    }
}

static void square_root_is_the_iteration(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        Model a = random_real(&seed, 1 + random_below(&seed, 255));
        a.is_negative = false;
        double root;
        if (real_sqrt(value_of(a), &root) || root != value_of(model_sqrt(a)))
            fail_msg("Sqrt(%a) gave %a", value_of(a), root);
    }
}

static void extended_is_rounded_once(void **state) {
    (void)state;
    double result;
    assert_int_equal(ext_to_real(1 + 0x1p-40L - 0x1p-63L, &result), 0);
    assert_true(result == 1);
    assert_int_equal(ext_to_real(-1 - 0x1p-40L, &result), 0);
    assert_true(result == -1 - 0x1p-39);
    assert_int_equal(ext_to_real(1e4000L, &result), ERROR_FLOAT_OVERFLOW);
}

static void stored_bytes_survive(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS / 10; trial++) {
        uint64_t bytes = random_bits(&seed) >> 16, copy = 0;
        uint8_t stored[sizeof bytes];
        memcpy(stored, &bytes, sizeof bytes);
        store_real((uint8_t *)&copy, load_real(stored));
        assert_int_equal(copy, bytes & 0xFF ? bytes : bytes & 1ULL << 47);
    }
}

static void sines_are_close_and_zero_at_pi(void **state) {
    (void)state;
    double sine, cosine;
    for (int step = -2000; step <= 2000; step++) {
        double angle = real_nearest(step * 0.00731);
        assert_int_equal(real_sin(angle, &sine) | real_cos(angle, &cosine), 0);
        assert_true(fabs(sine - sin(angle)) < 1e-11 && fabs(cosine - cos(angle)) < 1e-11);
    }
    assert_int_equal(real_sin(2 * REAL_PI, &sine) | real_cos(REAL_PI / 2, &cosine), 0);
    assert_int_equal(float_bits(sine) | float_bits(cosine), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_follows_the_rules),   cmocka_unit_test(square_root_is_the_iteration),
        cmocka_unit_test(extended_is_rounded_once),       cmocka_unit_test(stored_bytes_survive),
        cmocka_unit_test(sines_are_close_and_zero_at_pi), cmocka_unit_test(known_factors_follow_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
