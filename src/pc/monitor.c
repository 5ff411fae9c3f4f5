// The window as the PC's monitor, keyboard and mouse. It opens with the first graphics mode, and stays until the end.
#include "host/terminal.h"
#include "host/window.h"
#include "pc/state.h"

enum { USAGE_PAUSE = 72, USAGE_LEFT_CONTROL = 224 };

// The keys that a 101-key keyboard has twice send the same code, without its prefix.
static uint8_t scan_of(uint32_t usage) {
    static const uint8_t usual[] = {
        0,    0,    0,    0,    0x1E, 0x30, 0x2E, 0x20, 0x12, 0x21, 0x22, 0x23, 0x17, 0x24, 0x25, 0x26, 0x32,
        0x31, 0x18, 0x19, 0x10, 0x13, 0x1F, 0x14, 0x16, 0x2F, 0x11, 0x2D, 0x15, 0x2C, 0x02, 0x03, 0x04, 0x05,
        0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B, 0x1C, 0x01, 0x0E, 0x0F, 0x39, 0x0C, 0x0D, 0x1A, 0x1B, 0x2B, 0x2B,
        0x27, 0x28, 0x29, 0x33, 0x34, 0x35, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E, 0x3F, 0x40, 0x41, 0x42, 0x43, 0x44,
        0x57, 0x58, 0,    0x46, 0,    0x52, 0x47, 0x49, 0x53, 0x4F, 0x51, 0x4D, 0x4B, 0x50, 0x48, 0x45, 0x35,
        0x37, 0x4A, 0x4E, 0x1C, 0x4F, 0x50, 0x51, 0x4B, 0x4C, 0x4D, 0x47, 0x48, 0x49, 0x52, 0x53, 0x56};
    static const uint8_t shifts[] = {0x1D, 0x2A, 0x38, 0, 0x1D, 0x36, 0x38};
    if (usage - USAGE_LEFT_CONTROL < sizeof shifts) return shifts[usage - USAGE_LEFT_CONTROL];
    return usage < sizeof usual ? usual[usage] : 0;
}

// What the BIOS makes of a key that has typed no text. A letter with Ctrl or Alt goes by the user's layout.
static uint16_t code_of(uint8_t scan, uint32_t label, uint8_t modifiers) {
    bool is_special =
        (scan >= SCAN_F1 && scan <= SCAN_F10) || (scan >= SCAN_HOME && scan <= SCAN_DELETE) || scan >= SCAN_F11;
    if (is_special) return key_of_scan(scan, modifiers).code;
    if (scan > SCAN_SLASH && scan != SCAN_SPACE) return 0;
    if (label >= 'a' && label <= 'z') scan = key_of_byte((uint8_t)label, 0).scan;
    uint8_t plain = (uint8_t)key_of_scan(scan, 0).code;
    bool is_silent = plain == 0 || (plain >= ' ' && !(modifiers & (WITH_CONTROL | WITH_ALT)));
    return is_silent ? 0 : key_of_scan(scan, modifiers).code;
}

static void press_key(Pc *pc, const WindowEvent *event) {
    enum { NUM_LOCK = 0x20, CAPS_LOCK = 0x40 };
    uint32_t held = event->modifiers, character = event->character;
    if (event->which)
        pc->bios[BIOS_SHIFTS] = (pc->bios[BIOS_SHIFTS] & ~(NUM_LOCK | CAPS_LOCK)) |
                                (held & WINDOW_NUM_LOCK ? NUM_LOCK : 0) | (held & WINDOW_CAPS_LOCK ? CAPS_LOCK : 0);
    if (event->which == USAGE_PAUSE && (held & WINDOW_CONTROL)) keyboard_break(pc);
    // The right Alt key is AltGr where it types something else.
    bool is_alt = (held & WINDOW_LEFT_ALT) || ((held & WINDOW_RIGHT_ALT) && (!character || character == event->label));
    uint8_t modifiers =
        (held & WINDOW_SHIFT ? WITH_SHIFT : 0) | (held & WINDOW_CONTROL ? WITH_CONTROL : 0) | (is_alt ? WITH_ALT : 0);
    uint8_t scan = scan_of(event->which), bytes[UTF8_LONGEST];
    int length = character && !is_alt ? glyphs_from_character(pc, character, bytes) : 0;
    if (!length && scan) keyboard_strike(pc, (Stroke){scan, code_of(scan, event->label, modifiers)});
    for (int i = 0; i < length; i++)
        keyboard_strike(pc, (Stroke){scan, (uint16_t)((bytes[i] < 0x80 ? scan << 8 : 0) | bytes[i])});
}

static void close_window(Monitor *monitor) {
    window_free(monitor->window);
    monitor->window = NULL;
}

static void perform(Pc *pc, const WindowEvent *event) {
    static const EventKind kinds[] = {
        [WINDOW_BUTTON_DOWN] = EVENT_PRESS, [WINDOW_BUTTON_UP] = EVENT_RELEASE, [WINDOW_MOVE] = EVENT_MOVE};
    switch (event->kind) {
    case WINDOW_KEY_DOWN: press_key(pc, event); break;
    case WINDOW_KEY_UP:
        if (scan_of(event->which)) keyboard_strike(pc, (Stroke){scan_of(event->which) | KEY_RELEASED, 0});
        break;
    case WINDOW_CLOSE:
        close_window(&pc->monitor);
        pc->typist.has_ended |= pc->typist.source == KEYS_FROM_WINDOW;
        pc->wants_halt = true;
        break;
    default:
        ARRAY_PUSH(pc->typist.mouse_events, (Event){kinds[event->kind], event->which, 0, (int)(event->x * WHOLE_SCREEN),
                                                    (int)(event->y * WHOLE_SCREEN), true});
    }
}

void monitor_read_events(Pc *pc) {
    for (WindowEvent event; pc->monitor.window && window_next_event(pc->monitor.window, &event);) perform(pc, &event);
}

// A slow display gets fewer frames, so that showing them takes at most half of the time.
void monitor_update(Pc *pc) {
    Monitor *monitor = &pc->monitor;
    if (!monitor->window || host_steady_nanoseconds() < monitor->next_show) return;
    int64_t began = host_steady_nanoseconds();
    scanout_draw(pc, &monitor->bitmap, true);
    window_show(monitor->window, &monitor->bitmap, pc->mouse.is_used);
    monitor->next_show = began + least(2 * (host_steady_nanoseconds() - began), SECOND / 10);
}

// While the terminal is being painted, the notice waits for the end.
static void give_notice(Pc *pc) {
    Buffer *notice = &pc->monitor.notice;
    buffer_puts(notice, pc->options.screenshot ? ", so the run is headless\n"
                                               : ", so the run is headless; --screenshot FILE.png saves its picture\n");
    if (pc->console.painter) return;
    stream_put(pc->console.streams, pc->console.streams->error, 0, notice->bytes, notice->size);
    notice->size = 0;
}

void monitor_open(Pc *pc) {
    Monitor *monitor = &pc->monitor;
    const PcOptions *options = &pc->options;
    if (monitor->has_tried) return;
    monitor->has_tried = true;
    console_watch_output(pc);
    if (options->is_headless || (options->keys && !options->wants_window)) return;
    const Image *image = pc->machine->image;
    Buffer title = {0};
    buffer_printf(&title, "%s - Megapascal", image->routines[image->main].name);
    buffer_puts(&monitor->notice, "mpa: ");
    monitor->window = window_new(buffer_text(&title), &monitor->notice);
    buffer_free(&title);
    if (!monitor->window) return give_notice(pc);
    monitor->notice.size = 0;
    clock_note_audience(pc);
    typist_note_window(pc);
}

void monitor_close(Pc *pc, Buffer *report) {
    Monitor *monitor = &pc->monitor;
    close_window(monitor);
    if (report && monitor->notice.size) buffer_append(report, monitor->notice.bytes, monitor->notice.size);
    buffer_free(&monitor->notice);
    buffer_free(&monitor->bitmap.pixels);
}
