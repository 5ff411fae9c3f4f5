// link/object_file.c on damaged files: each is refused with a reason, or keeps every number and offset in range.
#include "link/object_file.h"

#include "host/file.h"
#include "seeded.h"

enum { MUTANTS = 50000 };

static Buffer read_sample(void) {
    Buffer sample = {0};
    assert_true(host_read_file(MPA_SOURCE_DIR "/../tests/cases/assembler/object-files/counter.obj", 1 << 16, &sample));
    return sample;
}

static void assert_in_range_of(const ObjectFile *object) {
    ARRAY_EACH (public, object->publics) {
        if (public->segment == NO_SEGMENT) continue;
        assert_true(public->segment < object->segments.count);
        assert_true(public->offset <= object->segments.items[public->segment].size);
    }
    ARRAY_EACH (fixup, object->fixups) {
        assert_true(fixup->segment < object->segments.count);
        assert_true(fixup->at + (fixup->part != PART_OF_OTHER_SIZE) < object->segments.items[fixup->segment].size);
        if (fixup->is_external)
            assert_true(fixup->target < object->externals.count);
        else
            assert_true(fixup->target == NO_SEGMENT || fixup->target < object->segments.count);
    }
}

// The copy has no bytes to spare, so that a sanitizer sees a read past its end.
static bool reads(const uint8_t *bytes, size_t size) {
    uint8_t *copy = memcpy(alloc_zeroed(size + !size), bytes, size);
    ObjectFile object = {0};
    Buffer problem = {0};
    bool is_read = object_file_read(&object, (Code){copy, (uint32_t)size}, &problem);
    assert_true(is_read == (problem.size == 0));
    if (is_read) assert_in_range_of(&object);
    object_file_free(&object);
    buffer_free(&problem);
    free(copy);
    return is_read;
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    Buffer sample = read_sample();
    for (size_t size = 0; size <= sample.size; size++) assert_true(reads(sample.bytes, size) == (size == sample.size));
    buffer_free(&sample);
}

static void mutants_stay_in_range(void **state) {
    (void)state;
    Buffer sample = read_sample(), mutant = {0};
    uint64_t seed = 1;
    int refused = 0;
    for (int i = 0; i < MUTANTS; i++) {
        mutant.size = 0;
        buffer_append(&mutant, sample.bytes, sample.size);
        for (int changes = 1 + i % 3; changes; changes--)
            mutant.bytes[random_below(&seed, (int)mutant.size)] = (uint8_t)random_below(&seed, i % 2 ? 256 : 4);
        refused += !reads(mutant.bytes, mutant.size);
    }
    assert_true(refused > 0 && refused < MUTANTS);
    buffer_free(&sample);
    buffer_free(&mutant);
}

static void local_names_are_numbered_with_the_others(void **state) {
    (void)state;
    static const uint8_t file[] = "\x80\2\0\0\0"         // THEADR
                                  "\xCA\3\0\1L\0"        // LLNAMES
                                  "\x96\3\0\1N\0"        // LNAMES
                                  "\x98\5\0\x20\0\0\2\0" // SEGDEF, with the second name
                                  "\x8A\2\0\0";          // MODEND
    ObjectFile object = {0};
    Buffer problem = {0};
    assert_true(object_file_read(&object, (Code){file, sizeof file}, &problem));
    assert_string_equal(object.segments.items[0].name, "N");
    object_file_free(&object);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(local_names_are_numbered_with_the_others),
                                       cmocka_unit_test(every_truncation_is_refused),
                                       cmocka_unit_test(mutants_stay_in_range)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
