// Typed values as text, in the form of Pascal's constants.
#include <math.h>
#include <stdio.h>

#include "base/utf8.h"
#include "inspect/inspector.h"
#include "system/file_record.h"

enum { DELETE = 0x7F, FIRST_PRINTABLE_BEYOND_ASCII = 0xA0, LONGEST_TEXT = 255, LEAST_REPEAT = 10, DEEPEST_VALUE = 40 };

typedef struct {
    Inspector *inspector;
    Buffer *out;
    size_t limit; // of out->size
    uint32_t depth;
} Writer;

void inspect_address_text(Far address, Buffer *out) {
    buffer_printf(out, "$%04X:$%04X", far_segment(address), far_offset(address));
}

const CodePage *inspect_code_page(Inspector *inspector) {
    const Image *image = inspector->image;
    if (!inspector->code_page && (image->encoding != ENCODING_UTF8 || image->code_page)) {
        inspector->code_page = alloc_zeroed(sizeof(CodePage));
        codepage_load(inspector->code_page, image->code_page ? image->code_page : DEFAULT_CODE_PAGE);
    }
    return inspector->code_page;
}

// Returns how many bytes the character has, or 0 if the first is to be shown by its number.
static int printable_character(Inspector *inspector, const uint8_t *bytes, size_t size, uint32_t *character) {
    *character = bytes[0];
    if (bytes[0] <= DELETE) return bytes[0] >= ' ' && bytes[0] != DELETE;
    const CodePage *page = inspect_code_page(inspector);
    int length = page ? 1 : utf8_decode(bytes, size, character);
    if (page) *character = page->characters[bytes[0]];
    return length > 0 && *character > FIRST_PRINTABLE_BEYOND_ASCII && *character != REPLACEMENT_CHARACTER ? length : 0;
}

static void write_characters(Writer *writer, const uint8_t *bytes, size_t size) {
    Buffer *out = writer->out;
    bool is_quoted = false;
    size_t at = 0;
    if (!size) buffer_puts(out, "''");
    while (at < size && (!at || out->size < writer->limit)) {
        uint32_t character;
        int length = printable_character(writer->inspector, bytes + at, size - at, &character);
        if (is_quoted != (length > 0)) buffer_byte(out, '\'');
        is_quoted = length > 0;
        if (character == '\'') buffer_byte(out, '\'');
        if (is_quoted) utf8_append(out, character);
        if (!is_quoted) buffer_printf(out, "#%u", bytes[at]);
        at += is_quoted ? (size_t)length : 1;
    }
    if (is_quoted) buffer_byte(out, '\'');
    if (at < size) buffer_puts(out, "...");
}

void inspect_ordinal_text(Inspector *inspector, const ImageType *type, int32_t value, Buffer *out) {
    const ImageType *host = type->kind == TYPE_ENUMERATION ? inspect_type(inspector, type->base) : type;
    if (type->kind == TYPE_CHAR)
        write_characters(&(Writer){inspector, out, SIZE_MAX, 0}, &(uint8_t){(uint8_t)value}, 1);
    else if (type->kind == TYPE_BOOLEAN && (value == 0 || value == 1))
        buffer_puts(out, value ? "True" : "False");
    else if (type->kind == TYPE_ENUMERATION && (uint32_t)value < host->member_count)
        buffer_puts(out, inspector->image->symbols[host->first_member + (uint32_t)value].name);
    else if (type->kind == TYPE_BOOLEAN || type->kind == TYPE_ENUMERATION)
        buffer_printf(out, "%s(%d)", host->name, value);
    else
        buffer_printf(out, "%d", value);
}

// With the fewest digits that tell it from its neighbours.
static void write_real(Writer *writer, Datum datum) {
    enum { MOST_DIGITS = 21, PLAIN_DIGITS = 15 };
    static const int bits[DATA_TYPE_COUNT] = {
        [DATA_REAL] = 40, [DATA_SINGLE] = 24, [DATA_DOUBLE] = 53, [DATA_EXTENDED] = 64, [DATA_COMP] = 64};
    long double value = datum_real(writer->inspector, datum);
    if (!isfinite(value)) {
        buffer_puts(writer->out, isnan(value) ? "NaN" : value < 0 ? "-Inf" : "+Inf");
        return;
    }
    if (value == truncl(value) && (fabsl(value) < powl(10, PLAIN_DIGITS) || datum.type->data == DATA_COMP)) {
        buffer_printf(writer->out, "%.1Lf", value);
        return;
    }
    char text[2 * MOST_DIGITS];
    long double tolerance = ldexpl(1, ilogbl(value) - bits[datum.type->data]);
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
        (void)snprintf(text, sizeof text, "%.*LG", digits, value);
        if (fabsl(strtold(text, NULL) - value) <= tolerance) break;
    }
    buffer_puts(writer->out, text);
}

static void write_pointer(Writer *writer, Datum datum) {
    const Image *image = writer->inspector->image;
    Far address = (Far)datum_integer(writer->inspector, datum);
    if (!address) {
        buffer_puts(writer->out, "nil");
        return;
    }
    for (const Routine *routine = image->routines; routine < image->routines + image->routine_count; routine++) {
        if (routine->address != address) continue;
        buffer_printf(writer->out, "%s%s", datum.type->kind == TYPE_POINTER ? "@" : "", routine->name);
        return;
    }
    inspect_address_text(address, writer->out);
    if (strcmp(datum.type->name, "PChar") != 0 || !writer->inspector->machine) return;
    char text[LONGEST_TEXT];
    machine_read(writer->inspector->machine, address, text, sizeof text);
    buffer_byte(writer->out, ' ');
    write_characters(writer, (const uint8_t *)text, strnlen(text, sizeof text));
}

static void write_string(Writer *writer, Datum datum) {
    uint8_t bytes[LONGEST_TEXT + 1];
    datum_read(writer->inspector, datum, 0, bytes, 1);
    datum_read(writer->inspector, datum, 1, bytes + 1, bytes[0]);
    write_characters(writer, bytes + 1, bytes[0]);
}

// The NULs at the end are left out.
static void write_char_array(Writer *writer, Datum datum) {
    uint32_t size = datum_size(writer->inspector, datum);
    uint8_t *bytes = alloc_zeroed(size + 1);
    datum_read(writer->inspector, datum, 0, bytes, size);
    while (size && !bytes[size - 1]) size--;
    write_characters(writer, bytes, size);
    free(bytes);
}

// Returns false, having written dots, if there is no room for another item.
static bool start_item(Writer *writer, bool is_first, const char *separator) {
    if (!is_first) buffer_puts(writer->out, separator);
    bool has_room = writer->out->size < writer->limit && writer->depth < DEEPEST_VALUE;
    if (!has_room) buffer_puts(writer->out, "...");
    return has_room;
}

static bool has_member(const Set *members, int32_t member) {
    return member <= UINT8_MAX && members->word[member / 64] >> (member % 64) & 1;
}

static void write_set(Writer *writer, Datum datum) {
    const ImageType *element =
        inspect_type(writer->inspector, datum.type->base == NO_TYPE ? BASIC_BYTE : datum.type->base);
    Set members = datum_members(writer->inspector, datum);
    buffer_byte(writer->out, '[');
    for (int32_t member = 0, written = 0; member <= UINT8_MAX; member++) {
        if (!has_member(&members, member)) continue;
        if (!start_item(writer, !written++, ", ")) break;
        int32_t last = member;
        while (has_member(&members, last + 1)) last++;
        inspect_ordinal_text(writer->inspector, element, member, writer->out);
        if (last - member < 2) continue;
        buffer_puts(writer->out, "..");
        inspect_ordinal_text(writer->inspector, element, member = last, writer->out);
    }
    buffer_byte(writer->out, ']');
}

static void write_datum(Writer *writer, Datum datum);

// How many elements from `index` on have the same bytes.
static uint32_t repeats(const Inspector *inspector, Datum array, uint32_t index, uint32_t count) {
    uint32_t stride = inspect_type(inspector, array.type->base)->size, same = 1;
    uint8_t *pair = alloc_zeroed(2 * (size_t)stride + 1);
    for (; index + same < count; same++) {
        datum_read(inspector, array, (index + same - 1) * stride, pair, 2 * stride);
        if (memcmp(pair, pair + stride, stride) != 0) break;
    }
    free(pair);
    return same;
}

static void write_array(Writer *writer, Datum datum) {
    uint32_t count = datum_child_count(writer->inspector, datum);
    buffer_byte(writer->out, '(');
    for (uint32_t i = 0; i < count && start_item(writer, !i, ", "); i++) {
        write_datum(writer, datum_child(writer->inspector, datum, i, NULL));
        uint32_t same = repeats(writer->inspector, datum, i, count);
        if (same < LEAST_REPEAT) continue;
        buffer_printf(writer->out, " {%u times}", same);
        i += same - 1;
    }
    buffer_byte(writer->out, ')');
}

static void write_record(Writer *writer, Datum datum) {
    Buffer label = {0};
    if (datum.type->kind == TYPE_OBJECT) buffer_puts(writer->out, datum_actual(writer->inspector, datum).type->name);
    buffer_byte(writer->out, '(');
    for (uint32_t i = 0, count = datum_child_count(writer->inspector, datum); i < count && start_item(writer, !i, "; ");
         i++) {
        label.size = 0;
        Datum field = datum_child(writer->inspector, datum, i, &label);
        buffer_printf(writer->out, "%s: ", buffer_text(&label) + 1);
        write_datum(writer, field);
    }
    buffer_byte(writer->out, ')');
    buffer_free(&label);
}

static void write_file(Writer *writer, Datum datum) {
    static const char *const modes[] = {"closed", "open for input", "open for output", "open"};
    FileRecord file;
    datum_read(writer->inspector, datum, 0, &file, sizeof file);
    if (file.mode < FM_CLOSED || file.mode > FM_IN_OUT) {
        buffer_puts(writer->out, "(file)");
        return;
    }
    buffer_printf(writer->out, "(%s, ", modes[file.mode - FM_CLOSED]);
    write_characters(writer, (const uint8_t *)file.name, strnlen(file.name, sizeof file.name));
    buffer_byte(writer->out, ')');
}

static void write_datum(Writer *writer, Datum datum) {
    Inspector *inspector = writer->inspector;
    writer->depth++;
    switch (datum.type->kind) {
    case TYPE_REAL: write_real(writer, datum); break;
    case TYPE_POINTER:
    case TYPE_PROCEDURE: write_pointer(writer, datum); break;
    case TYPE_STRING: write_string(writer, datum); break;
    case TYPE_SET: write_set(writer, datum); break;
    case TYPE_ARRAY:
        (inspect_type(inspector, datum.type->base)->kind == TYPE_CHAR ? write_char_array : write_array)(writer, datum);
        break;
    case TYPE_RECORD:
    case TYPE_OBJECT: write_record(writer, datum); break;
    case TYPE_FILE:
    case TYPE_TEXT: write_file(writer, datum); break;
    case TYPE_UNTYPED:
        buffer_puts(writer->out, "untyped at ");
        inspect_address_text(datum.address, writer->out);
        break;
    default: inspect_ordinal_text(inspector, datum.type, datum_integer(inspector, datum), writer->out); break;
    }
    writer->depth--;
}

void datum_text(Inspector *inspector, Datum datum, size_t room, Buffer *out) {
    if (datum.type)
        write_datum(&(Writer){inspector, out, out->size + room, 0}, datum);
    else
        buffer_byte(out, '?');
}
