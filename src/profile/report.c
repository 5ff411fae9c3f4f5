// A profile as tables, and as folded stacks.
#include <inttypes.h>

#include "base/utf8.h"
#include "inspect/listing.h"
#include "inspect/quotes.h"
#include "inspect/text.h"
#include "profile/profile.h"

enum { MOST_ROWS = 15, MOST_QUOTED = 60, SOURCE_COLUMN = 42 };

typedef struct {
    uint64_t time, total;
    uint32_t number; // of a routine, or a line's file
    uint32_t line;
} Row;

typedef ARRAY(Row) Rows;

void profile_name_routine(const Image *image, uint32_t number, Buffer *out) {
    if (number == image->main)
        buffer_puts(out, "(main program)");
    else
        listing_put_routine(out, image, &image->routines[number]);
}

static int compare_places(const void *first, const void *second) {
    const Row *a = first, *b = second;
    return a->number != b->number ? (int)(a->number - b->number) : (int)(a->line - b->line);
}

static int compare_times(const void *first, const void *second) {
    const Row *a = first, *b = second;
    if (a->time != b->time) return a->time < b->time ? 1 : -1;
    return a->total != b->total ? (a->total < b->total ? 1 : -1) : compare_places(a, b);
}

static void sort_rows(Rows *rows, int (*compare)(const void *, const void *)) {
    if (rows->count) qsort(rows->items, rows->count, sizeof(Row), compare);
}

static void put_time(const Profile *profile, uint64_t time, Buffer *out) {
    buffer_printf(out, "%9.1f %5.1f%%  ", (double)time / 1000,
                  profile->total ? 100.0 * (double)time / (double)profile->total : 0);
}

static void describe_routines(const Profile *profile, Buffer *out) {
    Rows rows = {0};
    for (uint32_t i = 0; i < profile->image->routine_count; i++)
        if (profile->routines[i].last_sample)
            ARRAY_PUSH(rows, (Row){profile->routines[i].self, profile->routines[i].total, i, 0});
    sort_rows(&rows, compare_times);
    buffer_puts(out, "\n   Own ms         With callees     Routine\n");
    for (uint32_t i = 0; i < rows.count && i < MOST_ROWS; i++) {
        put_time(profile, rows.items[i].time, out);
        put_time(profile, rows.items[i].total, out);
        profile_name_routine(profile->image, rows.items[i].number, out);
        buffer_byte(out, '\n');
    }
    ARRAY_FREE(rows);
}

static void add_lines(const Profile *profile, uint32_t number, Rows *rows) {
    const Routine *routine = &profile->image->routines[number];
    const uint64_t *by_pc = profile->routines[number].by_pc;
    LineEntry entry = {0};
    for (bool has_entry = by_pc && image_next_line(profile->image, routine, &entry); has_entry;) {
        Row row = {.number = entry.file, .line = entry.line};
        uint32_t pc = entry.pc;
        has_entry = image_next_line(profile->image, routine, &entry);
        for (; pc < routine->code.size && (!has_entry || pc < entry.pc); pc++) row.time += by_pc[pc];
        if (row.time) ARRAY_PUSH(*rows, row);
    }
}

static void put_line(const Profile *profile, const Quotes *quotes, const Row *row, Buffer *out) {
    size_t start = out->size;
    put_time(profile, row->time, out);
    listing_put_name(out, basename(profile->image->files[row->number]));
    buffer_printf(out, ":%u", row->line);
    Code text = quotes_line(quotes, (SourceLine){profile->image->files[row->number], row->line});
    uint32_t length = text.size < MOST_QUOTED ? text.size : MOST_QUOTED;
    while (length < text.size && utf8_is_continuation(text.bytes[length])) length++;
    if (length) listing_pad(out, start, SOURCE_COLUMN);
    text_append_printable(out, (const char *)text.bytes, length);
    buffer_byte(out, '\n');
}

static void describe_lines(const Profile *profile, const Buffer *sources, Buffer *out) {
    Rows pieces = {0}, rows = {0};
    for (uint32_t i = 0; i < profile->image->routine_count; i++) add_lines(profile, i, &pieces);
    sort_rows(&pieces, compare_places);
    ARRAY_EACH (piece, pieces) {
        if (rows.count && compare_places(piece, piece - 1) == 0)
            rows.items[rows.count - 1].time += piece->time;
        else
            ARRAY_PUSH(rows, *piece);
    }
    sort_rows(&rows, compare_times);
    if (rows.count) buffer_puts(out, "\n   Own ms         Line\n");
    Quotes quotes = quotes_new(profile->image, sources);
    for (uint32_t i = 0; i < rows.count && i < MOST_ROWS; i++) put_line(profile, &quotes, &rows.items[i], out);
    quotes_free(&quotes);
    ARRAY_FREE(pieces);
    ARRAY_FREE(rows);
}

void profile_describe(const Profile *profile, const Buffer *sources, Buffer *out) {
    enum { FEW_SAMPLES = 100 };
    buffer_printf(out, "The interpreter took %.1f ms of the processor's time, in %" PRIu64 " sample%s%s.\n",
                  (double)profile->total / 1000, profile->samples, text_plural(profile->samples),
                  profile->samples < FEW_SAMPLES ? ": too few to tell much" : "");
    describe_routines(profile, out);
    describe_lines(profile, sources, out);
}

void profile_fold(const Profile *profile, Buffer *out) {
    const char *stack;
    json_t *time;
    json_object_foreach(profile->stacks, stack, time) {
        buffer_printf(out, "%s %" JSON_INTEGER_FORMAT "\n", stack, json_integer_value(time));
    }
}
