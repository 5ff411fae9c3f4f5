// Runs of pixels.
#include "pc/canvas.h"

#include "pc/state.h"

void canvas_prepare(Canvas *canvas, Pc *pc, int page) {
    const Video *video = &pc->video;
    const VideoMode *mode = video->mode;
    if (mode->layout == LAYOUT_TEXT) {
        *canvas = (Canvas){0};
        return;
    }
    uint32_t number = page ? (uint32_t)page % mode->pages : 0;
    bool is_planar = mode->layout == LAYOUT_PLANES;
    *canvas = (Canvas){mode->layout,
                       mode->width,
                       mode->height,
                       mode->colours,
                       .start = number * (is_planar ? mode->page_size : video->banked_pitch * mode->height),
                       .pitch = is_planar ? mode->width / 8U : video->banked_pitch,
                       .bank = video->bank,
                       .block = machine_segment(pc->machine, mode->layout == LAYOUT_CGA ? TEXT_SEGMENT : VIDEO_SEGMENT),
                       .memory = video->memory};
}

// How many of `count` pixels from here are bytes in a row.
static int run_of_bytes(const Canvas *canvas, int x, int y, int count) {
    return (int)least(count, SEGMENT_SIZE - (canvas->start + (uint32_t)y * canvas->pitch + (uint32_t)x) % SEGMENT_SIZE);
}

static void span_of_quads(const Canvas *canvas, int left, int right, int y, Quad value) {
    Quad *first = canvas_quad(canvas, left, y), *last = canvas_quad(canvas, right, y), first_was = *first;
    Quad last_was = *last;
    for (Quad *quad = first; quad <= last; quad++) *quad = value;
    *first ^= (*first ^ first_was) & ~quad_of_byte(0xFF >> (left & 7));
    *last ^= (*last ^ last_was) & quad_of_byte(0x7F >> (right & 7));
}

// Returns how many of `count` pixels it has put: all those of a byte, or else one.
static int put_cga_pixels(const Canvas *canvas, int x, int y, const uint8_t *pixels, int count) {
    int bits = canvas->colours / 2, per_byte = 8 / bits, byte = 0;
    if (x % per_byte || count < per_byte) {
        canvas_put(canvas, x, y, *pixels, INK_COPY);
        return 1;
    }
    for (int i = 0; i < per_byte; i++) byte = byte << bits | (pixels[i] & (canvas->colours - 1));
    *canvas_byte(canvas, x, y) = (uint8_t)byte;
    return per_byte;
}

void canvas_span(const Canvas *canvas, int left, int right, int y, uint8_t pattern, uint8_t colour, uint8_t gap) {
    if (left > right) return;
    if (canvas->layout == LAYOUT_PLANES) {
        Quad lit = quad_of_byte(pattern);
        span_of_quads(canvas, left, right, y, (quad_of_colour(colour) & lit) | (quad_of_colour(gap) & ~lit));
        return;
    }
    uint8_t eights[16];
    for (int i = 0; i < 16; i++) eights[i] = pattern << i % 8 & 0x80 ? colour : gap;
    for (int x = left, run; x <= right; x += run) {
        if (canvas->layout == LAYOUT_CGA) {
            run = put_cga_pixels(canvas, x, y, eights + (x & 7), right - x + 1);
            continue;
        }
        run = run_of_bytes(canvas, x, y, right - x + 1);
        uint8_t *bytes = canvas_byte(canvas, x, y);
        if (pattern == 0xFF || pattern == 0) {
            memset(bytes, eights[0], (size_t)run);
        } else {
            for (int i = 0; i + 8 <= run; i += 8) memcpy(bytes + i, eights + (x & 7), 8);
            memcpy(bytes + (run & ~7), eights + (x & 7), (size_t)run & 7);
        }
    }
}

void canvas_read_row(const Canvas *canvas, int x, int y, int count, uint8_t *pixels) {
    if (canvas->layout < LAYOUT_BYTES) {
        for (int i = 0; i < count; i++) pixels[i] = canvas_get(canvas, x + i, y);
        return;
    }
    for (int done = 0, run; done < count; done += run) {
        run = run_of_bytes(canvas, x + done, y, count - done);
        memcpy(pixels + done, canvas_byte(canvas, x + done, y), (size_t)run);
    }
}

void canvas_write_row(const Canvas *canvas, int x, int y, int count, const uint8_t *pixels, Ink ink) {
    if (canvas->layout < LAYOUT_BYTES) {
        for (int i = 0; i < count; i++) canvas_put(canvas, x + i, y, pixels[i], ink);
        return;
    }
    for (int done = 0, run; done < count; done += run) {
        run = run_of_bytes(canvas, x + done, y, count - done);
        uint8_t *bytes = canvas_byte(canvas, x + done, y);
        if (ink == INK_COPY)
            memcpy(bytes, pixels + done, (size_t)run);
        else
            for (int i = 0; i < run; i++) bytes[i] = (uint8_t)ink_apply(ink, bytes[i], pixels[done + i]);
    }
}
