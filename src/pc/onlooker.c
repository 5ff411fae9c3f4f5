// Showing a stopped run's output. Only the host's side changes, which a replay does without.
#include "pc/onlooker.h"

#include "host/terminal.h"
#include "host/window.h"
#include "pc/state.h"

void pc_flush_output(Machine *machine) {
    Streams *streams = machine->pc->console.streams;
    stream_flush(streams, streams->output);
}

// If the terminal has been lent since the last picture, what it shows is unknown.
void pc_show_output(Machine *machine, Picture *shown) {
    Pc *pc = machine->pc;
    Console *console = &pc->console;
    pc_flush_output(machine);
    if (!console->painter) return;
    Picture *picture = alloc_zeroed(sizeof *picture);
    display_describe(pc, picture);
    if (memcmp(picture, shown, sizeof *picture) != 0) {
        if (terminal_was_disturbed()) painter_start_over(console->painter);
        painter_paint(console->painter, picture, false);
    }
    *shown = *picture;
    free(picture);
}

bool pc_tend_window(Machine *machine) {
    Pc *pc = machine->pc;
    if (!pc->monitor.window) return false;
    Bitmap bitmap = {0};
    scanout_draw(pc, &bitmap, false);
    window_tend(pc->monitor.window);
    window_show(pc->monitor.window, &bitmap, pc->mouse.is_used);
    buffer_free(&bitmap.pixels);
    return true;
}

void pc_screen_text(Machine *machine, Buffer *text) {
    screenshot_text(machine->pc, text);
}

bool pc_save_screen(Machine *machine, const char *path) {
    return screenshot_write(machine->pc, path, NULL);
}
