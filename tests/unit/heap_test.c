// The heap manager against a map of the granules in use, and under a program that damages its free list.
#include "seeded.h"
#include "system/system.h"

enum { HEAP_SEGMENT = 0x2000, GRANULES = 20000, BLOCKS = 1500, TRIALS = 30000 };

typedef struct {
    Image image;
    Machine *machine;
    struct {
        Far pointer;
        int size;
    } blocks[BLOCKS];
    uint8_t used[GRANULES];
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = alloc_zeroed(sizeof *fixture);
    fixture->image = (Image){.data_segment = 0x1000,
                             .stack_segment = 0x1800,
                             .stack_size = 1024,
                             .heap_segment = HEAP_SEGMENT,
                             .heap_end_segment = HEAP_SEGMENT + GRANULES / 2};
    fixture->image.routines = &(Routine){0};
    fixture->image.data.bytes = fixture->used;
    for (uint32_t i = 0; i < ANCHOR_COUNT; i++) fixture->image.anchors[i] = far_make(0x1000, 256 * i);
    fixture->machine = machine_new(&fixture->image);
    fixture->image.routines = NULL;
    return !system_start(fixture->machine, &(CommandLine){.program = "test"}, NULL);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    system_stop(fixture->machine);
    machine_free(fixture->machine);
    free(fixture);
    return 0;
}

static Step call(Machine *machine, BuiltinFunction builtin, uint32_t first, int second) {
    machine->call.arguments[0].p = first;
    machine->call.arguments[1].i = second;
    return builtin(machine);
}

static size_t granules(int size) {
    return ((size_t)size + 7) / 8;
}

static void check_free_space(Fixture *fixture) {
    int total = 0, largest = 0;
    for (int i = 0, run = 0; i < GRANULES; i++) {
        run = fixture->used[i] ? 0 : run + 8;
        total += run ? 8 : 0;
        if (run > largest) largest = run;
    }
    assert_int_equal(builtin_mem_avail(fixture->machine), STEP_DONE);
    assert_int_equal(fixture->machine->result.i, total);
    assert_int_equal(builtin_max_avail(fixture->machine), STEP_DONE);
    assert_int_equal(fixture->machine->result.i, largest);
}

static void allocation_is_first_fit(void **state) {
    static const uint8_t unused[256];
    Fixture *fixture = *state;
    Machine *machine = fixture->machine;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        __typeof__(&fixture->blocks[0]) block = &fixture->blocks[random_below(&seed, BLOCKS)];
        if (block->pointer) {
            assert_int_equal(call(machine, builtin_free_mem, block->pointer, block->size), STEP_DONE);
            memset(fixture->used + far_linear(block->pointer, REAL_MODE_SHIFT) / 8 - (size_t)HEAP_SEGMENT * 2, 0,
                   granules(block->size));
            block->pointer = 0;
            continue;
        }
        block->size = 1 + random_below(&seed, random_below(&seed, 5) ? 40 : 2000);
        uint8_t *fit = memmem(fixture->used, GRANULES, unused, granules(block->size));
        assert_int_equal(call(machine, builtin_get_mem, (uint32_t)block->size, 0), fit ? STEP_DONE : STEP_ERROR);
        if (!fit) continue;
        block->pointer = machine->result.p;
        assert_int_equal(far_linear(block->pointer, REAL_MODE_SHIFT),
                         (size_t)HEAP_SEGMENT * 16 + 8 * (size_t)(fit - fixture->used));
        memset(fit, 1, granules(block->size));
        if (trial % 64 == 0) check_free_space(fixture);
    }
}

static Far random_pointer(uint64_t *seed) {
    if (random_below(seed, 20) == 0) return (Far)random_bits(seed);
    return far_make(HEAP_SEGMENT + (uint32_t)random_below(seed, 40), 8 * (uint32_t)random_below(seed, 2));
}

static void damage_ends_in_an_error_at_worst(void **state) {
    Machine *machine = ((Fixture *)*state)->machine;
    uint64_t seed = 2;
    for (int trial = 0; trial < 20 * TRIALS; trial++) {
        int choice = random_below(&seed, 100), size = 1 + random_below(&seed, 40);
        Far junk = random_below(&seed, 2) ? random_pointer(&seed) : far_make((uint32_t)size / 8, 0);
        if (choice < 45)
            call(machine, builtin_get_mem, (uint32_t)size, 0);
        else if (choice < 90)
            call(machine, builtin_free_mem, random_pointer(&seed), size);
        else if (choice < 93)
            builtin_max_avail(machine);
        else if (choice < 96)
            call(machine, builtin_release, random_pointer(&seed), 0);
        else if (choice < 97)
            store_s32(machine_anchor(machine, size % 2 ? ANCHOR_FREE_LIST : ANCHOR_HEAP_PTR), (int32_t)junk);
        else
            machine_write(machine, far_make(HEAP_SEGMENT, 4 * (uint32_t)random_below(&seed, 160)), &junk, 4);
        assert_true(machine->error == 0 || machine->error == ERROR_HEAP_OVERFLOW ||
                    machine->error == ERROR_INVALID_POINTER);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(allocation_is_first_fit, set_up, tear_down),
        cmocka_unit_test_setup_teardown(damage_ends_in_an_error_at_worst, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
