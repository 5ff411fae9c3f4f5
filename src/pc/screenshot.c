// --screenshot: the screen as text, as the bytes of video memory, or as a picture.
#include <strings.h>

#include "host/file.h"
#include "host/png.h"
#include "pc/state.h"

// Blanks at the end of a row are left out.
void screenshot_text(Pc *pc, Buffer *file) {
    Picture *picture = alloc_zeroed(sizeof *picture);
    display_describe(pc, picture);
    for (int y = 0; y < picture->rows; y++) {
        int width = picture->columns;
        while (width > 0 && picture->cells[y][width - 1].character == ' ') width--;
        for (int x = 0; x < width; x++) utf8_append(file, picture->cells[y][x].character);
        buffer_byte(file, '\n');
    }
    free(picture);
}

static bool is_of_kind(const char *path, const char *extension) {
    const char *kind = path ? strrchr(path, '.') : NULL;
    return kind && strcasecmp(kind, extension) == 0;
}

static bool is_blank(const Bitmap *bitmap) {
    const uint8_t *pixels = bitmap->pixels.bytes;
    for (size_t i = 1; i < bitmap->pixels.size; i++)
        if (memcmp(bitmap->colours[pixels[i]], bitmap->colours[pixels[0]], sizeof *bitmap->colours) != 0) return false;
    return true;
}

// Programs clear the screen, fade it out or go back to text before they end, and that is not what anyone wants to see.
void screenshot_remember(Pc *pc) {
    Bitmap *last = &pc->album.last_drawn, now = {0};
    if (!vga_is_graphic(&pc->video) || !is_of_kind(pc->options.screenshot, ".png")) return;
    scanout_draw(pc, &now, false);
    if (pc->album.has_drawing && is_blank(&now)) {
        buffer_free(&now.pixels);
        return;
    }
    pc->album.has_drawing = !is_blank(&now);
    buffer_free(&last->pixels);
    *last = now;
}

// A look in the middle of a fade is passed over. The file is written now and then, since many animations end only
// when they are killed.
void screenshot_update(Pc *pc, int64_t now) {
    Album *album = &pc->album;
    if (now < album->next_look || !vga_is_graphic(&pc->video) || !is_of_kind(pc->options.screenshot, ".png")) return;
    album->next_look = now + SECOND / 2;
    bool is_steady = memcmp(album->palette, pc->video.palette, sizeof album->palette) == 0;
    memcpy(album->palette, pc->video.palette, sizeof album->palette);
    if (is_steady || !album->has_drawing) screenshot_remember(pc);
    int64_t real_time = host_steady_nanoseconds();
    if (real_time < album->next_save || pc->typist.requests) return;
    screenshot_save(pc);
    album->next_save = real_time + SECOND;
}

static bool write_present_png(Pc *pc, Buffer *file) {
    Bitmap now = {0};
    scanout_draw(pc, &now, false);
    bool is_made = png_of_bitmap(&now, file);
    buffer_free(&now.pixels);
    return is_made;
}

bool screenshot_write(Pc *pc, const char *path, const Bitmap *remembered) {
    Buffer file = {0};
    bool is_made = true;
    if (is_of_kind(path, ".bin"))
        buffer_append(&file, display_text(pc).cells, display_size(pc));
    else if (is_of_kind(path, ".png"))
        is_made = remembered ? png_of_bitmap(remembered, &file) : write_present_png(pc, &file);
    else
        screenshot_text(pc, &file);
    is_made = is_made && host_replace_file(path, file.bytes, file.size, false);
    buffer_free(&file);
    return is_made;
}

// A graphics mode that stayed black counts for less than text.
bool screenshot_save(Pc *pc) {
    screenshot_remember(pc);
    const Bitmap *last = &pc->album.last_drawn;
    bool is_painted = last->pixels.size && memcmp(last->colours[last->pixels.bytes[0]], "\0\0", 3) != 0;
    return screenshot_write(pc, pc->options.screenshot, pc->album.has_drawing || is_painted ? last : NULL);
}
