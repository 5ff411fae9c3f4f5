// The PC's devices, and what they ask of each other. Times are nanoseconds since the start of the run.
#ifndef MPA_PC_STATE_H
#define MPA_PC_STATE_H

#include "base/bounds.h"
#include "base/utf8.h"
#include "host/codepage.h"
#include "host/painter.h"
#include "host/speaker.h"
#include "host/surroundings.h"
#include "pc/keys.h"
#include "pc/run.h"
#include "pc/vga.h"

// Offsets in the BIOS data area.
enum {
    BIOS_EQUIPMENT = 0x10,
    BIOS_MEMORY = 0x13,
    BIOS_SHIFTS = 0x17,
    BIOS_KEYS_HEAD = 0x1A,
    BIOS_KEYS_TAIL = 0x1C,
    BIOS_MODE = 0x49,
    BIOS_COLUMNS = 0x4A,
    BIOS_PAGE_SIZE = 0x4C,
    BIOS_PAGE_START = 0x4E,
    BIOS_CURSORS = 0x50,
    BIOS_CURSOR_SHAPE = 0x60,
    BIOS_PAGE = 0x62,
    BIOS_CRTC_PORT = 0x63,
    BIOS_MODE_CONTROL = 0x65, // as the CGA's port 3D8h
    BIOS_TICKS = 0x6C,
    BIOS_MIDNIGHT = 0x70,
    BIOS_BREAK = 0x71,
    BIOS_KEYS_START = 0x80,
    BIOS_KEYS_END = 0x82,
    BIOS_LAST_ROW = 0x84,
    BIOS_CHARACTER_HEIGHT = 0x85,
    BIOS_VIDEO_FLAGS = 0x87
};

enum { VECTOR_TIMER = 0x08, VECTOR_KEYBOARD = 0x09, VECTOR_BREAK = 0x1B, VECTOR_TICK = 0x1C };
enum { LINE_TIMER = 1, LINE_KEYBOARD = 2, LINE_MOUSE = 4 }; // as bits of the interrupt controller
enum { FRAME = SECOND / 70, TIMER_HERTZ = 1193182, TICKS_IN_A_DAY = 0x1800B0 };
enum { MONOCHROME_MODE = 7, PLAIN = 7, KEEP_ATTRIBUTE = -1 };
enum { KEPT_MEMORY = 0x80 };       // added to a mode's number, and in BIOS_VIDEO_FLAGS
enum { CONTROL_BLINKS = 0x20 };    // in BIOS_MODE_CONTROL
enum { POINTER_INVERSION = 0x77 }; // the bits of an attribute that the mouse pointer flips

typedef struct {
    uint16_t divisor, latch;
    uint8_t access; // which of its bytes the port reaches
    bool is_at_high_byte, is_latched;
    int64_t loaded_at;
} Counter;

typedef struct {
    bool is_fixed;
    int64_t began;      // by the host's steady clock
    int64_t worked;     // the time by a fixed clock; under --speed, when the work done so far is due
    int64_t local_time; // in microseconds, at time 0
    int64_t set_at;     // when that was last set
    int64_t next_tick, next_frame;
    int64_t pending_ticks;
    Counter counters[3];
    uint8_t speaker_port, cmos_index;
    Speaker *speaker;
} Clock;

enum { KEY_RELEASED = 0x80 };

typedef struct {
    uint8_t scan;  // perhaps with KEY_RELEASED
    uint16_t code; // for the BIOS buffer, or 0
} Stroke;

typedef struct {
    ARRAY(Stroke) strokes; // on their way to port 60h, from `next` on
    uint32_t next;
    Stroke latest;
    Key held; // a terminal reports no releases, so one is made up at `release_at`
    int64_t release_at, next_stroke_at;
    bool port_is_read, has_break;
    uint32_t impatience; // Ctrl-Cs in a row
} Keyboard;

typedef enum { KEYS_UNKNOWN, KEYS_FROM_TERMINAL, KEYS_FROM_SCRIPT, KEYS_FROM_PIPE, KEYS_FROM_WINDOW } KeySource;

typedef struct {
    KeySource source;
    bool is_listening; // to the terminal
    bool has_ended;
    EventList script;
    EventList mouse_events; // from the terminal, that wait their turn
    int64_t next_mouse_event;
    uint32_t next_event;
    int64_t paused_until;
    int64_t *position; // in standard input
    uint32_t polls;    // that have found no key
    int64_t first_poll, last_typed;
    uint32_t offered;  // bytes of the pipe that the latest key stands for
    bool has_offered;  // that key came from the pipe
    uint32_t requests; // for keys, since they ended
} Typist;

typedef struct {
    uint16_t count;
    int x, y;
} Clicks;

typedef struct {
    bool is_used;
    int x, y, hidden;
    int left, right, top, bottom;
    int moved_x, moved_y;
    uint16_t buttons, handler_mask, pending;
    Clicks presses[3], releases[3];
    Far handler;
    bool has_been_shown;
    int hot_x, hot_y;
    uint16_t shape[2][16]; // of the pointer in graphics modes: what it keeps of the screen, and what it inverts
} Mouse;

typedef struct {
    int x, y;
} Place;

typedef struct {
    int left, top, right, bottom;
} Area;

typedef struct {
    Area window;
    int attribute; // or KEEP_ATTRIBUTE
    int page;
} Pen;

// The start of what may be a character of UTF-8.
typedef struct {
    uint8_t bytes[UTF8_LONGEST];
    int length;
} Fragment;

typedef struct {
    bool is_loaded;
    CodePage page;
    CodePage shown; // with the codes that are lent to other characters
    uint32_t loans;
    Fragment drawn;
    Place drawn_until;
} Glyphs;

typedef struct {
    Streams *streams;
    bool is_terminal; // standard output is
    bool is_cut, is_finished, holds_return, line_is_begun;
    Painter *painter; // NULL while text is simply written out
    Picture *picture;
    Buffer seen;    // all that the picture depended on when it was last looked at
    Place expected; // where the text written out so far left the cursor
    int64_t next_paint;
    int failure; // the errno of a write that no built-in has reported yet
    Fragment sent, received;
    Buffer converted;
} Console;

typedef struct {
    int64_t next_probe, patience;
    int polls_left, repeats;
    bool counts; // the loop changes one variable
    Position at;
    uint32_t depth, key_polls;
    uint64_t activity;
    Buffer snapshot;
} Idleness;

// The program's latest offer of the processor to others, and how many like it came before.
typedef struct {
    uint32_t key_polls, count;
    uint16_t cursor;
} Yields;

typedef struct {
    Bitmap last_drawn;        // in a graphics mode, for a screenshot
    bool has_drawing;         // it is not all of one colour
    uint8_t palette[256 * 3]; // at the last look
    int64_t next_look;
    int64_t next_save; // by the host's steady clock
} Album;

typedef struct {
    bool has_tried;
    struct Window *window; // NULL in a headless run
    Bitmap bitmap;
    int64_t next_show; // by the host's steady clock
    Buffer notice;     // why there is no window, until the user has been told
} Monitor;

struct Pc {
    Machine *machine;
    PcOptions options;
    uint8_t *bios;
    Service services[256];
    uint8_t masked, in_service;
    int64_t wake_at; // for the built-in that waits
    bool wants_key, wants_halt;
    Far check_break; // Crt's variable, or nil
    Clock clock;
    Keyboard keyboard;
    Typist typist;
    Mouse mouse;
    Video video;
    Glyphs glyphs;
    Console console;
    Idleness idleness;
    Yields yields;
    Monitor monitor;
    Album album;
};

// interrupts.c
void interrupts_start(Pc *pc);
bool vector_is_hooked(const Pc *pc, uint8_t number);

// events.c
void devices_update(Pc *pc);
void devices_sleep(Pc *pc, int64_t until);
Step pc_wait_until(Pc *pc, int64_t time);

// clock.c
void clock_start(Pc *pc);
void clock_note_audience(Pc *pc);
int64_t clock_now(const Pc *pc);
Step clock_delay(Pc *pc, int64_t span);

// timer.c
void timer_start(Pc *pc);
void timer_update(Pc *pc, int64_t now);
void timer_add_ticks(Pc *pc, int64_t count);
void timer_sound(Pc *pc, uint16_t divisor); // 0 is silence
uint8_t timer_port_in(Pc *pc, uint16_t port);
void timer_port_out(Pc *pc, uint16_t port, uint8_t value);
Step service_timer(Machine *machine);

// cmos.c
uint8_t cmos_byte(Pc *pc, uint8_t index);
Step service_time(Machine *machine);

// keyboard.c
void keyboard_press(Pc *pc, Key key);
void keyboard_type(Pc *pc, uint32_t character, uint8_t modifiers);
void keyboard_strike(Pc *pc, Stroke stroke); // for a keyboard that reports releases itself
bool keyboard_break(Pc *pc);                 // returns false if the program takes no notice
void keyboard_update(Pc *pc, int64_t now);
bool keyboard_has_stroke(const Pc *pc, int64_t now);
void keyboard_send_stroke(Pc *pc, int64_t now);
bool keyboard_is_empty(const Pc *pc);
void keyboard_clear(Pc *pc);
Step service_keystroke(Machine *machine);
Step service_keyboard(Machine *machine);

// typist.c
KeySource typist_source(Pc *pc);
void typist_listen(Pc *pc);
void typist_note_window(Pc *pc);
void typist_update(Pc *pc, int64_t now);
void typist_note_poll(Pc *pc);
bool typist_offer(Pc *pc);
Step typist_check_requests(Pc *pc);
bool typist_has_line_in_pipe(Pc *pc);
Step typist_read_line(Pc *pc, uint8_t *bytes, uint32_t size, uint32_t *length);

// line_editor.c
typedef struct {
    uint8_t *bytes;
    uint32_t size, length;
    uint8_t end_key; // ends the input, or 0
} Line;
bool line_edit(Pc *pc, Line *line, Pen pen);

// mouse.c
void mouse_report(Pc *pc, const Event *event);
void mouse_fit_screen(Pc *pc);
int mouse_pointed_cell(const Pc *pc); // counted from the top left; -1 if no pointer is shown
void mouse_draw_pointer(const Pc *pc, Bitmap *bitmap);
Far mouse_prepare_call(Pc *pc);
Step service_mouse(Machine *machine);

// video.c
void video_set_height(Pc *pc, int character_height);
Area video_whole(const Pc *pc);
uint8_t *video_memory(const Pc *pc);
uint8_t *video_cell(const Pc *pc, int page, Place place);
Place video_cursor(const Pc *pc, int page);
void video_set_cursor(Pc *pc, int page, Place place);
void video_set_cursor_shape(Pc *pc, uint16_t shape);
void video_set_page(Pc *pc, int page);
void video_scroll(Pc *pc, Pen pen, int up); // down if negative; 0 clears
void video_write(Pc *pc, Pen pen, const uint8_t *bytes, size_t size);
Pen video_teletype_pen(const Pc *pc);
Step service_video(Machine *machine);

// lettering.c
void lettering_draw(Pc *pc, int page, Place place, uint8_t code, uint8_t colour);
uint8_t lettering_read(Pc *pc, int page, Place place);
void lettering_scroll(Pc *pc, Pen pen, int up);

// glyphs.c
bool glyphs_are_bytes(const Pc *pc); // the program's text is never UTF-8
const Glyphs *glyphs_loaded(Pc *pc);
uint8_t glyphs_code(Pc *pc, uint32_t character);
int glyphs_decode(const Pc *pc, const Fragment *fragment, uint32_t *character);
void glyphs_to_utf8(Pc *pc, const uint8_t *bytes, size_t size, Buffer *text);
int glyphs_from_character(Pc *pc, uint32_t character, uint8_t bytes[UTF8_LONGEST]);

// console.c
void console_write(Pc *pc, Pen pen, const uint8_t *bytes, size_t size);
void console_skip_line(Pc *pc, Pen pen);
void console_end_text(Pc *pc);
void console_flush(Pc *pc);
void console_watch_output(Pc *pc); // from now on, what DOS writes to standard output is drawn too

// display.c
void display_open(Pc *pc);
bool display_has_changed(Pc *pc);
void display_update(Pc *pc);
void display_close(Pc *pc);
void display_describe(Pc *pc, Picture *picture);

Cell display_cell(const Pc *pc, uint32_t character, uint8_t attribute, bool is_grey);
typedef struct {
    const uint8_t *memory, *cells; // the start of the text memory, and the top left cell of the screen
    bool is_grey;
} ShownText;
ShownText display_text(const Pc *pc);
size_t display_size(const Pc *pc); // of the cells, in bytes

// monitor.c
void monitor_open(Pc *pc);
void monitor_read_events(Pc *pc);
void monitor_update(Pc *pc);
void monitor_close(Pc *pc, Buffer *report); // which may be NULL

// screenshot.c
void screenshot_remember(Pc *pc); // the picture, in case it is the last
void screenshot_update(Pc *pc, int64_t now);
bool screenshot_save(Pc *pc);
bool screenshot_write(Pc *pc, const char *path, const Bitmap *remembered); // without that, a PNG shows the present
void screenshot_text(Pc *pc, Buffer *file);

#endif
