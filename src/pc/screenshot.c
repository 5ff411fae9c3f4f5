// --screenshot: the screen as text, as the bytes of video memory, or as a picture.
#include <strings.h>

#include "host/file.h"
#include "host/png.h"
#include "pc/state.h"

// Blanks at the end of a row are left out.
static void write_text(const Picture *picture, Buffer *file) {
    for (int y = 0; y < picture->rows; y++) {
        int width = picture->columns;
        while (width > 0 && picture->cells[y][width - 1].character == ' ') width--;
        for (int x = 0; x < width; x++) utf8_append(file, picture->cells[y][x].character);
        buffer_byte(file, '\n');
    }
}

static bool write_png(const Pc *pc, const Picture *picture, Buffer *file) {
    uint8_t colours[16 * 3];
    for (int i = 0; i < 16 * 3; i++)
        colours[i] =
            (uint8_t)((pc->video.palette[pc->video.attributes.values[i / 3] % 64 * 3 + i % 3] & 63) * 255 / 63);
    return png_of_picture(picture, colours, pc->bios[BIOS_CHARACTER_HEIGHT] <= 8, file);
}

bool screenshot_save(Pc *pc) {
    const char *path = pc->options.screenshot, *kind = strrchr(path, '.');
    Picture *picture = alloc_zeroed(sizeof *picture);
    display_describe(pc, picture);
    Buffer file = {0};
    bool is_made = true;
    if (kind && strcasecmp(kind, ".bin") == 0)
        buffer_append(&file, display_cells(pc), display_size(pc));
    else if (kind && strcasecmp(kind, ".png") == 0)
        is_made = write_png(pc, picture, &file);
    else
        write_text(picture, &file);
    is_made = is_made && host_replace_file(path, file.bytes, file.size, false);
    buffer_free(&file);
    free(picture);
    return is_made;
}
