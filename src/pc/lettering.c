// Text in a graphics mode, as the BIOS draws it.
#include "pc/canvas.h"
#include "pc/state.h"

enum { WIDTH = 8, BY_XOR = 0x80, WIDEST_ROW = 1280 };

static int height_of(const Pc *pc) {
    return clamp(pc->bios[BIOS_CHARACTER_HEIGHT], 1, FONT_SLOT);
}

static bool has_cell(const Pc *pc, const Canvas *canvas, Place place) {
    return place.x < canvas->width / WIDTH && place.y < canvas->height / height_of(pc);
}

void lettering_draw(Pc *pc, int page, Place place, uint8_t code, uint8_t colour) {
    Canvas canvas = canvas_of(pc, page);
    if (!has_cell(pc, &canvas, place)) return;
    const uint8_t *shape = fonts_graphic_shape(pc, code);
    bool is_xor = (colour & BY_XOR) && canvas.colours < 256;
    for (int row = 0, left = place.x * WIDTH, y = place.y * height_of(pc); row < height_of(pc); row++, y++) {
        if (!is_xor) canvas_span(&canvas, left, left + WIDTH - 1, y, shape[row], colour, 0);
        for (int i = 0; is_xor && i < WIDTH; i++)
            if (shape[row] << i & 0x80) canvas_put(&canvas, left + i, y, colour, INK_XOR);
    }
}

uint8_t lettering_read(Pc *pc, int page, Place place) {
    Canvas canvas = canvas_of(pc, page);
    if (!has_cell(pc, &canvas, place)) return 0;
    uint8_t shape[FONT_SLOT] = {0};
    for (int i = 0; i < height_of(pc) * WIDTH; i++)
        if (canvas_get(&canvas, place.x * WIDTH + i % WIDTH, place.y * height_of(pc) + i / WIDTH))
            shape[i / WIDTH] |= 0x80 >> i % WIDTH;
    for (int code = 0; code < 256; code++)
        if (memcmp(shape, fonts_graphic_shape(pc, (uint8_t)code), (size_t)height_of(pc)) == 0) return (uint8_t)code;
    return 0;
}

// Cells start and end at whole bytes.
static size_t cga_bytes(const Canvas *canvas, int width) {
    return (size_t)width * canvas->colours / 16;
}

static void copy_row(const Canvas *canvas, int left, int width, int from, int to) {
    uint8_t pixels[WIDEST_ROW];
    if (canvas->layout == LAYOUT_PLANES) {
        memcpy(canvas_quad(canvas, left, to), canvas_quad(canvas, left, from), (size_t)width / WIDTH * sizeof(Quad));
    } else if (canvas->layout == LAYOUT_CGA) {
        memcpy(canvas_byte(canvas, left, to), canvas_byte(canvas, left, from), cga_bytes(canvas, width));
    } else {
        canvas_read_row(canvas, left, from, width, pixels);
        canvas_write_row(canvas, left, to, width, pixels, INK_COPY);
    }
}

// The attribute is the colour of the new rows. In the CGA's modes it is a byte of pixels.
void lettering_scroll(Pc *pc, Pen pen, int up) {
    Canvas canvas = canvas_of(pc, pen.page);
    int height = height_of(pc), left = pen.window.left * WIDTH, top = pen.window.top * height;
    int right = (int)least((pen.window.right + 1LL) * WIDTH, canvas.width) - 1;
    int bottom = (int)least((pen.window.bottom + 1LL) * height, canvas.height) - 1;
    int kept = up ? bottom - top + 1 - abs(up) * height : 0;
    for (int i = 0; i <= bottom - top && left <= right; i++) {
        int y = up < 0 ? bottom - i : top + i;
        if (i < kept)
            copy_row(&canvas, left, right - left + 1, y + up * height, y);
        else if (canvas.layout == LAYOUT_CGA)
            memset(canvas_byte(&canvas, left, y), pen.attribute, cga_bytes(&canvas, right - left + 1));
        else
            canvas_span(&canvas, left, right, y, 0xFF, (uint8_t)pen.attribute, 0);
    }
}
