// What the monitor shows, and keeping the terminal in step with it.
#include "host/terminal.h"
#include "pc/state.h"

size_t display_size(const Pc *pc) {
    Area whole = video_whole(pc);
    return 2 * (size_t)((whole.right + 1) * (whole.bottom + 1));
}

static bool has_text(const uint8_t *cells, size_t size) {
    for (size_t at = 0; at < size; at += 2)
        if (cells[at] & ~' ') return true;
    return false;
}

// A program that was written for a monochrome card may draw there without asking for its mode.
static bool is_monochrome(const Pc *pc) {
    if (pc->bios[BIOS_MODE] == MONOCHROME_MODE) return true;
    return !has_text(video_memory(pc), display_size(pc)) &&
           has_text(machine_segment(pc->machine, MONOCHROME_SEGMENT), display_size(pc));
}

ShownText display_text(const Pc *pc) {
    if (vga_is_graphic(&pc->video)) return (ShownText){video_memory(pc), video_memory(pc), false};
    bool is_grey = is_monochrome(pc);
    const uint8_t *memory = machine_segment(pc->machine, is_grey ? MONOCHROME_SEGMENT : TEXT_SEGMENT);
    return (ShownText){memory, memory + 2 * vga_pair(&pc->video, CRTC_START) % VIDEO_SIZE, is_grey};
}

Cell display_cell(const Pc *pc, uint32_t character, uint8_t attribute, bool is_grey) {
    bool blinks = (attribute & 0x80) && (pc->video.attributes.values[ATTRIBUTE_MODE] & BLINKING);
    Cell cell = {character, attribute & 15, attribute >> 4 & (blinks ? 7 : 15), blinks, false};
    if (!is_grey) return cell;
    cell.background = (attribute & 0x77) == 0x70 ? 7 : 0;
    cell.foreground = attribute & 0x77 && !cell.background ? 7 | (attribute & 8) : 0;
    cell.is_underlined = (attribute & 0x77) == 1;
    return cell;
}

void display_describe(Pc *pc, Picture *picture) {
    Area whole = video_whole(pc);
    picture->columns = whole.right + 1;
    picture->rows = whole.bottom + 1;
    ShownText text = display_text(pc);
    const uint8_t *cell = text.cells;
    const CodePage *shown = &glyphs_loaded(pc)->shown;

    int pointer = vga_is_graphic(&pc->video) ? -1 : mouse_pointed_cell(pc);
    for (int y = 0; y < picture->rows; y++)
        for (int x = 0; x < picture->columns; x++, cell += 2) {
            bool is_pointed = y * picture->columns + x == pointer;
            picture->cells[y][x] = display_cell(pc, shown->characters[cell[0]],
                                                cell[1] ^ (is_pointed ? POINTER_INVERSION : 0), text.is_grey);
        }
    int at = vga_pair(&pc->video, CRTC_CURSOR) - vga_pair(&pc->video, CRTC_START);
    int top = vga_pair(&pc->video, CRTC_CURSOR_TOP) >> 8 & 0x3F, bottom = vga_pair(&pc->video, CRTC_CURSOR_TOP) & 0x1F;
    int height = pc->bios[BIOS_CHARACTER_HEIGHT];
    bool is_on_screen = at >= 0 && at < picture->columns * picture->rows;
    picture->cursor_column = is_on_screen ? at % picture->columns : 0;
    picture->cursor_row = is_on_screen ? at / picture->columns : 0;
    picture->cursor = !is_on_screen || top > bottom || top >= height ? CURSOR_HIDDEN
                      : 2 * (bottom - top + 1) > height              ? CURSOR_BLOCK
                                                                     : CURSOR_LINE;
}

// Since the last call. Until the terminal is painted, only the cells matter.
bool display_has_changed(Pc *pc) {
    Buffer *seen = &pc->console.seen;
    const Mouse *mouse = &pc->mouse;
    int rest[] = {vga_pair(&pc->video, CRTC_CURSOR),
                  vga_pair(&pc->video, CRTC_CURSOR_TOP),
                  mouse->is_used,
                  mouse->hidden,
                  mouse->x,
                  mouse->y,
                  (int)pc->glyphs.loans,
                  pc->video.attributes.values[ATTRIBUTE_MODE],
                  video_whole(pc).right};
    const uint8_t *cells = display_text(pc).cells;
    size_t size = display_size(pc), rest_size = pc->console.painter ? sizeof rest : 0;
    if (seen->size == size + rest_size && memcmp(seen->bytes, cells, size) == 0 &&
        memcmp(seen->bytes + size, rest, rest_size) == 0)
        return false;
    seen->size = 0;
    buffer_append(seen, cells, size);
    buffer_append(seen, rest, rest_size);
    return true;
}

void display_open(Pc *pc) {
    Console *console = &pc->console;
    if (!console->is_terminal || console->picture || console->is_finished) return;
    console_end_text(pc);
    console_flush(pc);
    console->picture = alloc_zeroed(sizeof *console->picture);
    console->painter = painter_new();
    if (console->painter) typist_listen(pc);
}

// A slow terminal gets fewer frames, so that painting takes at most a fifth of the time.
void display_update(Pc *pc) {
    Console *console = &pc->console;
    if (!console->is_terminal || console->is_finished) return;
    if (!console->painter && display_has_changed(pc)) display_open(pc);
    int64_t began = host_steady_nanoseconds();
    if (!console->painter || began < console->next_paint) return;
    bool was_disturbed = terminal_was_disturbed();
    if (was_disturbed) painter_start_over(console->painter);
    if (!display_has_changed(pc) && !was_disturbed) return;
    display_describe(pc, console->picture);
    console->is_cut = !painter_paint(console->painter, console->picture, pc->mouse.is_used && pc->typist.is_listening);
    console->next_paint = began + least(5 * (host_steady_nanoseconds() - began), SECOND / 2);
}

void display_close(Pc *pc) {
    pc->console.next_paint = 0;
    pc->mouse.hidden = 1;
    display_update(pc);
    if (pc->console.painter) painter_free(pc->console.painter);
    pc->console.painter = NULL;
}
