// Stored images: what is written comes back, and no bytes can do harm. Offsets are those of docs/image-format.md.
#include "paging/pager.h"
#include "pcode/image_file.h"

#include "inspect/listing.h"
#include "sample_image.h"
#include "testing.h"

enum { VERSION_OFFSET = 16, DIRECTORY_OFFSET = 28, MUTANTS = 30000 };

static Buffer sample_file(void) {
    Image *image = sample_image_new();
    Buffer file = {0};
    image_file_write(image, &file);
    image_free(image);
    return file;
}

// Reads an exact copy, so that the sanitizer sees any access past its end.
static Image *read_copy(const uint8_t *bytes, size_t size, Buffer *problem) {
    uint8_t *copy = memcpy(alloc_zeroed(size), bytes, size);
    Image *image = image_file_read((Code){copy, (uint32_t)size}, problem);
    free(copy);
    return image;
}

static void expect_refusal(const Buffer *file, size_t size, const char *reason) {
    Buffer problem = {0};
    assert_null(read_copy(file->bytes, size, &problem));
    if (!strstr(buffer_text(&problem), reason)) fail_msg("wanted '%s', got '%s'", reason, buffer_text(&problem));
    buffer_free(&problem);
}

static void list(const Image *image, Buffer *text) {
    ListingOptions options = {.with_standard_units = true};
    listing_disassemble(image, &options, text);
    listing_map(image, &options, text);
}

static void test_round_trip(void **state) {
    (void)state;
    Buffer file = sample_file(), problem = {0}, before = {0}, after = {0};
    Image *original = sample_image_new(), *copy = read_copy(file.bytes, file.size, &problem);
    assert_non_null(copy);
    list(original, &before);
    list(copy, &after);
    assert_string_equal(buffer_text(&before), buffer_text(&after));
    assert_memory_equal(copy->anchors, original->anchors, sizeof original->anchors);
    assert_memory_equal(copy->data.bytes, original->data.bytes, original->data.size);
    image_free(original);
    image_free(copy);
    buffer_free(&file);
    buffer_free(&before);
    buffer_free(&after);
}

static void test_every_truncation_and_bit_flip_is_refused(void **state) {
    (void)state;
    Buffer file = sample_file();
    for (size_t size = 0; size < file.size; size++)
        expect_refusal(&file, size, size < 4 ? "not an image" : "truncated");
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.bytes[bit / 8] ^= 1 << bit % 8;
        expect_refusal(&file, file.size, "image");
        file.bytes[bit / 8] ^= 1 << bit % 8;
    }
    buffer_byte(&file, 0);
    expect_refusal(&file, file.size, "after its end");
    buffer_free(&file);
}

static void rename_section(Buffer *file, const char *tag, const char *new_tag) {
    uint8_t *entry = memmem(file->bytes + DIRECTORY_OFFSET, file->size - DIRECTORY_OFFSET, tag, 4);
    assert_non_null(entry);
    memmove(entry, new_tag, 4);
    image_file_seal(file->bytes, file->size);
}

static void test_later_releases(void **state) {
    (void)state;
    Buffer file = sample_file(), problem = {0};
    rename_section(&file, "vars", "anew");
    Image *image = read_copy(file.bytes, file.size, &problem);
    assert_non_null(image);
    assert_int_equal(image->variable_count, 0);
    image_free(image);

    rename_section(&file, "anew", "OVLY");
    expect_refusal(&file, file.size, "later version");
    rename_section(&file, "OVLY", "vars");
    rename_section(&file, "CODE", "code");
    expect_refusal(&file, file.size, "CODE is missing");
    file.bytes[VERSION_OFFSET]++;
    expect_refusal(&file, file.size, "later version");
    buffer_free(&file);
}

static void mutate(Buffer *file, unsigned short seed[3]) {
    static const int32_t edges[] = {0, 1, -1, 2, 255, 65535, 65536, INT32_MAX, INT32_MIN};
    size_t at = (size_t)nrand48(seed) % (file->size - sizeof(int32_t));
    long choice = nrand48(seed);
    switch (nrand48(seed) % 3) {
    case 0: file->bytes[at] = (uint8_t)choice; break;
    case 1: file->bytes[at] += choice % 2 ? 1 : -1; break;
    default: store_s32(file->bytes + at, edges[choice % COUNT_OF(edges)]); break;
    }
}

// Reading routine by routine must give the same verdict, and the notes of any valid code must be safe to take.
static void assert_paged_alike(const Buffer *file, bool is_valid) {
    Buffer problem = {0};
    SwapFileOutcome outcome;
    ImageInput input = {{file->bytes, (uint32_t)file->size}, -1};
    Image *image = pager_load(input, &(PagingOptions){.wants_counts = true}, &outcome, &problem);
    assert_int_equal(outcome, is_valid ? SWAP_FILE_WRITTEN : SWAP_FILE_BAD_IMAGE);
    image_free(image);
    buffer_free(&problem);
}

static void test_mutants_are_refused_or_harmless(void **state) {
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    int accepted = 0;
    for (int i = 0; i < MUTANTS; i++) {
        Buffer file = sample_file(), text = {0};
        for (int changes = 0; changes <= i % 3; changes++) mutate(&file, seed);
        image_file_seal(file.bytes, file.size);
        Image *image = read_copy(file.bytes, file.size, &text);
        assert_true(!image == (text.size > 0));
        if (image) list(image, &text);
        assert_null(memchr(text.bytes, image ? '\033' : 0, text.size));
        if (i % 4 == 0) assert_paged_alike(&file, image != NULL);
        accepted += image != NULL;
        image_free(image);
        buffer_free(&file);
        buffer_free(&text);
    }
    assert_in_range(accepted, MUTANTS / 50, MUTANTS / 2); // or the mutants test little
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_round_trip),
        cmocka_unit_test(test_every_truncation_and_bit_flip_is_refused),
        cmocka_unit_test(test_later_releases),
        cmocka_unit_test(test_mutants_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
