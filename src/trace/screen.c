// The screen, as far as the block does not tell it: pictures of the graphics modes, and the characters of the others.
#include "host/png.h"
#include "pc/state.h"
#include "trace/state.h"

// Pictures are dear. They thin out as the window goes on, to some hundreds in all.
enum { PICTURES_IN_A_DOUBLING = 40, LEAST_PICTURES_IN_A_WINDOW = 100 };

static bool is_same(const Bitmap *a, const Bitmap *b) {
    return a->width == b->width && memcmp(a->colours, b->colours, sizeof a->colours) == 0 &&
           code_equal(events_in(&a->pixels), events_in(&b->pixels));
}

static void take_picture(Recorder *recorder) {
    NotedScreen *screen = &recorder->screen;
    Pc *pc = recorder->machine->pc;
    Bitmap now = {0};
    if (vga_is_graphic(&pc->video)) scanout_draw(pc, &now, false);
    Buffer *file = &recorder->text;
    file->size = 0;
    if (!is_same(&now, &screen->picture) && (!now.pixels.size || png_of_bitmap(&now, file)))
        PUT_EVENT(&recorder->events, TRACE_PICTURE, field_buffer(file));
    buffer_free(&screen->picture.pixels);
    screen->picture = now;
    screen->may_have_changed = false;
}

void screen_update(Recorder *recorder, bool is_urgent) {
    NotedScreen *screen = &recorder->screen;
    Pc *pc = recorder->machine->pc;
    Tape *tape = recorder->recording->tape;
    if (pc->glyphs.loans != screen->loans) tape->characters = glyphs_loaded(pc)->shown;
    screen->loans = pc->glyphs.loans;
    bool is_graphic = vga_is_graphic(&pc->video), was_graphic = screen->picture.pixels.size;
    if (!is_graphic && !was_graphic) return;
    screen->steps++;
    if (is_graphic == was_graphic && !(screen->may_have_changed && (is_urgent || screen->steps >= screen->due))) return;
    take_picture(recorder);
    int64_t longest = most(recorder->recording->window.steps, DEFAULT_TRACE_STEPS) / LEAST_PICTURES_IN_A_WINDOW;
    screen->due = screen->steps + least(screen->steps / PICTURES_IN_A_DOUBLING, longest);
}

void screen_put_keyframe(Recorder *recorder) {
    screen_stop(recorder);
    recorder->screen.picture = (Bitmap){0};
    take_picture(recorder);
}

void screen_stop(Recorder *recorder) {
    buffer_free(&recorder->screen.picture.pixels);
}
