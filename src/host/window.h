// A window on the desktop, which shows a picture at 4:3 and reports the keyboard and the mouse.
#ifndef MPA_HOST_WINDOW_H
#define MPA_HOST_WINDOW_H

#include <stdbool.h>

#include "host/bitmap.h"

typedef struct Window Window;

typedef enum {
    WINDOW_KEY_DOWN,
    WINDOW_KEY_UP,
    WINDOW_BUTTON_DOWN,
    WINDOW_BUTTON_UP,
    WINDOW_MOVE,
    WINDOW_CLOSE
} WindowEventKind;

enum {
    WINDOW_SHIFT = 0x0003,
    WINDOW_CONTROL = 0x00C0,
    WINDOW_LEFT_ALT = 0x0100,
    WINDOW_RIGHT_ALT = 0x0200,
    WINDOW_NUM_LOCK = 0x1000,
    WINDOW_CAPS_LOCK = 0x2000
};

typedef struct {
    WindowEventKind kind;
    uint32_t which;     // a key's place, as its USB usage, or 0 for text alone; or 0, 1, 2 for left, right and middle
    uint32_t label;     // what the user's layout has on that key
    uint32_t character; // what it typed, or 0
    uint32_t modifiers;
    double x, y; // from 0 to 1 within the picture
} WindowEvent;

// Returns NULL, with the reason in `problem`, if there is no display or no SDL2.
Window *window_new(const char *title, Buffer *problem);
void window_free(Window *window);

// It takes little time if the picture has not changed.
void window_show(Window *window, const Bitmap *bitmap, bool hides_pointer);
// For a run that is stopped: answers the desktop and keeps the events. The next picture is shown even if it is the
// same.
void window_tend(Window *window);
// Never waits.
bool window_next_event(Window *window, WindowEvent *event);

#endif
