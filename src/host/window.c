// The window, through SDL2.
#include "host/window.h"

#include "base/alloc.h"
#include "base/bounds.h"
#include "base/utf8.h"
#include "host/sdl.h"

enum { CENTRED = 0x2FFF0000, RESIZABLE = 0x20, HIGH_DPI = 0x2000, FULL_DESKTOP = 0x1001 };
enum { XRGB_8888 = 0x16161804, STREAMING = 1, PEEK = 1, TAKE = 2, USAGE_ENTER = 40 };
enum { QUIT = 0x100, WINDOW_CHANGE = 0x200, KEY_DOWN = 0x300, KEY_UP, TEXT = 0x303, MOTION = 0x400, PRESS, RELEASE };

typedef struct {
    int x, y, width, height;
} Rectangle;

// SDL_Event
typedef struct {
    _Alignas(8) uint32_t type;
    uint32_t time, window;
    union {
        struct {
            uint8_t state, is_repeat, padding[2];
            uint32_t usage, label;
            uint16_t modifiers;
        } key;
        struct {
            uint32_t device;
            uint8_t button, padding[3];
            int32_t x, y;
        } mouse;
        uint8_t text[44];
    };
} SdlEvent;

struct Window {
    void *library, *window, *renderer, *texture;
    const char *title;
    Bitmap shown;
    bool is_stale, is_full, hides_pointer;
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

// Without a server SDL falls back on drivers that show nothing.
static bool has_real_driver(void *sdl) {
    const char *driver = SDL(sdl, const char *, GetCurrentVideoDriver, void)();
    return driver && (is_set("SDL_VIDEODRIVER") || strcmp(driver, "x11") == 0 || strcmp(driver, "wayland") == 0);
}

static void open_window(void *context) {
    Window *window = context;
    void *sdl = window->library;
    if (SDL(sdl, int, InitSubSystem, uint32_t)(SDL_VIDEO) != 0 || !has_real_driver(sdl)) return;
    Rectangle desktop = {0};
    SDL(sdl, int, GetDisplayUsableBounds, int, Rectangle *)(0, &desktop);
    int scale = (int)most(least(desktop.width / 640, (desktop.height - 40) / 480), 1);
    window->window = SDL(sdl, void *, CreateWindow, const char *, int, int, int, int,
                         uint32_t)(window->title, CENTRED, CENTRED, 640 * scale, 480 * scale, RESIZABLE | HIGH_DPI);
    if (window->window)
        window->renderer = SDL(sdl, void *, CreateRenderer, void *, int, uint32_t)(window->window, -1, 0);
}

Window *window_new(const char *title, Buffer *problem) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) {
        buffer_puts(problem, "there is no display");
        return NULL;
    }
    Window *window = alloc_zeroed(sizeof *window);
    window->library = sdl_load();
    window->title = title;
    if (window->library) sdl_start_quietly(open_window, window);
    if (window->renderer) return window;
    buffer_puts(problem, window->library ? "no window can be opened on the display"
                                         : "a window needs SDL2 (Debian's libsdl2-2.0-0), which is not installed");
    window_free(window);
    return NULL;
}

void window_free(Window *window) {
    if (!window) return;
    if (window->renderer) SDL(window->library, void, DestroyRenderer, void *)(window->renderer);
    if (window->window) SDL(window->library, void, DestroyWindow, void *)(window->window);
    if (window->library) SDL(window->library, void, QuitSubSystem, uint32_t)(SDL_VIDEO);
    buffer_free(&window->shown.pixels);
    free(window);
}

// The largest part of 4:3 in the middle.
static Rectangle picture_in(int width, int height) {
    int across = (int)most(least(width, height * 4LL / 3), 1), down = (int)most(across * 3LL / 4, 1);
    return (Rectangle){(width - across) / 2, (height - down) / 2, across, down};
}

static void upload(Window *window, const Bitmap *bitmap) {
    void *sdl = window->library;
    if (bitmap->width != window->shown.width || bitmap->height != window->shown.height) {
        if (window->texture) SDL(sdl, void, DestroyTexture, void *)(window->texture);
        window->texture = SDL(sdl, void *, CreateTexture, void *, uint32_t, int, int,
                              int)(window->renderer, XRGB_8888, STREAMING, bitmap->width, bitmap->height);
    }
    uint32_t colours[256], *row;
    for (int i = 0; i < 256; i++)
        colours[i] = (uint32_t)(bitmap->colours[i][0] << 16 | bitmap->colours[i][1] << 8 | bitmap->colours[i][2]);
    int pitch;
    if (SDL(sdl, int, LockTexture, void *, void *, uint32_t **, int *)(window->texture, NULL, &row, &pitch) != 0)
        return;
    const uint8_t *pixel = bitmap->pixels.bytes;
    for (int y = 0; y < bitmap->height; y++, row += pitch / 4)
        for (int x = 0; x < bitmap->width; x++) row[x] = colours[*pixel++];
    SDL(sdl, void, UnlockTexture, void *)(window->texture);
}

static bool is_same(const Bitmap *a, const Bitmap *b) {
    return a->width == b->width && a->height == b->height && memcmp(a->colours, b->colours, sizeof a->colours) == 0 &&
           memcmp(a->pixels.bytes, b->pixels.bytes, a->pixels.size) == 0;
}

void window_show(Window *window, const Bitmap *bitmap, bool hides_pointer) {
    void *sdl = window->library;
    if (hides_pointer != window->hides_pointer) SDL(sdl, int, ShowCursor, int)(!hides_pointer);
    window->hides_pointer = hides_pointer;
    if (!window->is_stale && is_same(bitmap, &window->shown)) return;
    upload(window, bitmap);
    Buffer kept = window->shown.pixels;
    kept.size = 0;
    buffer_append(&kept, bitmap->pixels.bytes, bitmap->pixels.size);
    window->shown = *bitmap;
    window->shown.pixels = kept;
    window->is_stale = false;

    int width = 0, height = 0;
    SDL(sdl, int, GetRendererOutputSize, void *, int *, int *)(window->renderer, &width, &height);
    Rectangle part = picture_in(width, height);
    SDL(sdl, int, RenderClear, void *)(window->renderer);
    SDL(sdl, int, RenderCopy, void *, void *, void *, Rectangle *)(window->renderer, window->texture, NULL, &part);
    SDL(sdl, void, RenderPresent, void *)(window->renderer);
}

void window_tend(Window *window) {
    SDL(window->library, void, PumpEvents, void)();
    window->is_stale = true;
}

static uint32_t first_character(const SdlEvent *text) {
    uint32_t character;
    return utf8_decode(text->text, UTF8_LONGEST, &character) > 0 ? character : 0;
}

// What a key has typed follows it as an event of its own.
static uint32_t take_typed(const Window *window) {
    __auto_type peep = SDL(window->library, int, PeepEvents, SdlEvent *, int, int, uint32_t, uint32_t);
    SdlEvent next;
    if (peep(&next, 1, PEEK, KEY_DOWN, TEXT) != 1 || next.type != TEXT) return 0;
    peep(&next, 1, TAKE, TEXT, TEXT);
    return first_character(&next);
}

static bool describe_key(Window *window, const SdlEvent *key, WindowEvent *event) {
    bool is_down = key->type == KEY_DOWN;
    if (is_down && key->key.usage == USAGE_ENTER && (key->key.modifiers & WINDOW_LEFT_ALT)) {
        if (key->key.is_repeat) return false;
        window->is_full = !window->is_full;
        SDL(window->library, int, SetWindowFullscreen, void *, uint32_t)
        (window->window, window->is_full * FULL_DESKTOP);
        return false;
    }
    *event = (WindowEvent){is_down ? WINDOW_KEY_DOWN : WINDOW_KEY_UP, key->key.usage, key->key.label,
                           .character = is_down ? take_typed(window) : 0, .modifiers = key->key.modifiers};
    return true;
}

static bool describe_mouse(const Window *window, const SdlEvent *mouse, WindowEvent *event) {
    int width = 0, height = 0, button = mouse->type == MOTION ? 1 : mouse->mouse.button;
    SDL(window->library, void, GetWindowSize, void *, int *, int *)(window->window, &width, &height);
    Rectangle part = picture_in(width, height);
    *event = (WindowEvent){mouse->type == MOTION  ? WINDOW_MOVE
                           : mouse->type == PRESS ? WINDOW_BUTTON_DOWN
                                                  : WINDOW_BUTTON_UP,
                           button == 1 ? 0 : (uint32_t)(4 - button), .x = (mouse->mouse.x - part.x + 0.5) / part.width,
                           .y = (mouse->mouse.y - part.y + 0.5) / part.height};
    return button >= 1 && button <= 3;
}

bool window_next_event(Window *window, WindowEvent *event) {
    for (SdlEvent next; SDL(window->library, int, PollEvent, SdlEvent *)(&next);) {
        window->is_stale |= next.type == WINDOW_CHANGE;
        *event = (WindowEvent){.kind = next.type == QUIT ? WINDOW_CLOSE : WINDOW_KEY_DOWN};
        if (next.type == TEXT) event->character = first_character(&next);
        if (next.type == QUIT || next.type == TEXT) return true;
        if ((next.type == KEY_DOWN || next.type == KEY_UP) && describe_key(window, &next, event)) return true;
        if (next.type >= MOTION && next.type <= RELEASE && describe_mouse(window, &next, event)) return true;
    }
    return false;
}
