// Machine code in the disassembly. Nothing marks data in it, so decoding starts afresh with each line of source.
#include "inspect/machine_listing.h"

#include "base/bounds.h"
#include "inspect/listing.h"
#include "pcode/machine_code.h"

enum { TEXT_COLUMN = 44, BYTES_IN_A_ROW = 8 };

static void read_next_line(MachineListing *listing) {
    const Routine holder = {.lines = listing->unit->machine_lines};
    listing->has_next_line = holder.lines.size && image_next_line(listing->image, &holder, &listing->next_line);
}

MachineListing machine_listing_start(const Image *image, const Routine *routine, const Instruction *instruction) {
    const Unit *unit = &image->units[routine->unit];
    // An overlay's routines point into a copy of the whole unit.
    const uint8_t *bytes =
        unit->is_overlaid ? routine->code.bytes - far_offset(routine->overlay_address) : unit->machine_code.bytes;
    uint32_t start = (uint32_t)instruction->operands[0];
    MachineListing listing = {image, unit, bytes, start, .end = start + (uint32_t)instruction->operands[1]};
    read_next_line(&listing);
    return listing;
}

bool machine_listing_continues(MachineListing *listing) {
    for (; listing->has_next_line && listing->next_line.pc <= listing->offset; read_next_line(listing))
        listing->line = listing->next_line;
    return listing->offset < listing->end;
}

// A prefix on a line of its own, such as `db 66h`, belongs to the instruction on the next.
static uint32_t room_on_line(const MachineListing *listing) {
    static const uint8_t prefixes[] = {0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65, 0x66, 0x67, 0xF0, 0xF2, 0xF3};
    bool may_cross = !listing->has_next_line || memchr(prefixes, listing->bytes[listing->offset], sizeof prefixes);
    return (uint32_t)(may_cross ? listing->end : least(listing->end, listing->next_line.pc)) - listing->offset;
}

static uint32_t put_text(const MachineListing *listing, X86Text *decoder, Buffer *text) {
    const uint8_t *at = listing->bytes + listing->offset;
    uint32_t room = room_on_line(listing);
    if (room >= MACHINE_EXIT_SIZE && at[0] == MACHINE_EXIT_FIRST && at[1] == MACHINE_EXIT_SECOND) {
        buffer_printf(text, "exit %u", at[2]);
        return MACHINE_EXIT_SIZE;
    }
    uint32_t size = x86_text_append(decoder, at, room, listing->offset, text);
    return size ? size : decoder ? 1 : (uint32_t)least(room, BYTES_IN_A_ROW);
}

void machine_listing_put(MachineListing *listing, X86Text *decoder, Buffer *out) {
    Buffer text = {0};
    uint32_t size = put_text(listing, decoder, &text);
    size_t start = out->size;
    buffer_printf(out, "%14s%04X ", "", listing->offset);
    for (; size; size--) buffer_printf(out, " %02X", listing->bytes[listing->offset++]);
    if (text.size) listing_pad(out, start, TEXT_COLUMN);
    buffer_printf(out, "%s\n", buffer_text(&text));
    buffer_free(&text);
}
