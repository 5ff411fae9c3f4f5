// Painting with ncurses. It is used for output alone: terminal.c has the modes and the signals.
#include "host/painter.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

#include "base/alloc.h"
#include "base/buffer.h"
#include "host/codepage.h"
#include "host/file.h"
#include "host/terminal.h"

// term.h takes these names for capabilities.
#undef columns
#undef lines

// Terminfo has no standard names for these. A terminal that lacks them ignores them.
#define MOUSE_ON "\033[?1000h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1003l\033[?1000l"

struct Painter {
    SCREEN *screen;
    int left, top; // the picture's cell that is in the terminal's corner
    bool reports_mouse, has_block_cursor;
    bool has_pair[16 * 16];
};

static void send_text(const char *text) {
    host_write_all(STDOUT_FILENO, text, strlen(text));
}

// Leaves out the delays that some terminals' descriptions ask for.
static void add_capability(Buffer *text, const char *capability) {
    for (const char *at = capability; at && *at; at++) {
        const char *end = at[0] == '$' && at[1] == '<' ? strchr(at, '>') : NULL;
        if (end)
            at = end;
        else
            buffer_byte(text, (uint8_t)*at);
    }
}

// What the terminal shows already is scrolled into its history, rather than lost.
static void scroll_away(void) {
    Buffer text = {0};
    for (int i = 0; i < LINES; i++) buffer_byte(&text, '\n');
    send_text(buffer_text(&text));
    buffer_free(&text);
}

Painter *painter_new(void) {
    if (!setlocale(LC_CTYPE, "C.UTF-8")) (void)setlocale(LC_CTYPE, "");
    int problem;
    if (setupterm(NULL, STDOUT_FILENO, &problem) != OK) return NULL;
    bool is_capable = cursor_address != NULL;
    del_curterm(cur_term);
    if (!is_capable) return NULL;

    terminal_set_farewell(""); // ncurses leaves alone the signals that are caught already
    use_tioctl(true);
    // It would switch to the alternate screen, which vanishes at the end, before there is a chance to forbid that.
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen) return NULL;
    Painter *painter = alloc_zeroed(sizeof *painter);
    painter->screen = screen;
    reset_shell_mode();
    if (exit_ca_mode) putp(exit_ca_mode);
    (void)fflush(stdout);
    enter_ca_mode = exit_ca_mode = NULL;
    scroll_away();
    if (has_colors()) start_color();
    use_default_colors();
    typeahead(-1);
    idlok(stdscr, true);
    return painter;
}

void painter_free(Painter *painter) {
    delscreen(painter->screen);
    free(painter);
}

void painter_start_over(Painter *painter) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, true);
    curs_set(1);
    painter->reports_mouse = painter->has_block_cursor = false;
}

static void set_style(Painter *painter, Cell cell) {
    static const short ansi[] = {0, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15};
    // With more than 256 colours, the numbers from 8 up are levels of red, green and blue.
    int shades = COLORS >= 16 && COLORS <= 256 && COLOR_PAIRS > 16 * 16 ? 16 : 8;
    int foreground = cell.foreground % shades, background = cell.background % shades;
    attr_t style =
        (cell.blinks ? A_BLINK : 0) | (cell.is_underlined ? A_UNDERLINE : 0) | (cell.foreground >= shades ? A_BOLD : 0);
    // Pair 0 is fixed, so where there are only 64 it stands for grey on black.
    int index = (background * shades + foreground) ^ 7, pair = index + (COLOR_PAIRS > shades * shades);
    if (!has_colors()) {
        attr_set(style | (background > foreground ? A_REVERSE : 0), 0, NULL);
        return;
    }
    if (pair && !painter->has_pair[index]) init_pair((short)pair, ansi[foreground], ansi[background]);
    painter->has_pair[index] = true;
    attr_set(style, (short)pair, NULL);
}

// A wide character moves the rest of its row to the right. Returns the terminal's column for the picture's cursor.
static int paint_row(Painter *painter, const Picture *picture, int row) {
    int cursor = 0, at = 0;
    for (int column = painter->left; column < picture->columns; column++) {
        Cell cell = picture->cells[row][column];
        wchar_t character = (wchar_t)cell.character;
        if (wcwidth(character) < 1) character = wcwidth(REPLACEMENT_CHARACTER) == 1 ? REPLACEMENT_CHARACTER : '?';
        if (at + wcwidth(character) > COLS) break;
        if (column <= picture->cursor_column) cursor = at;
        set_style(painter, cell);
        mvaddnwstr(row - painter->top, at, &character, 1);
        at += wcwidth(character);
    }
    return cursor;
}

typedef struct {
    int first, last; // `last` is below `first` if there is nothing
} Stretch;

static void find_content(const Picture *picture, Stretch *across, Stretch *down) {
    *across = *down = (Stretch){MOST_COLUMNS, -1};
    for (int row = 0; row < picture->rows; row++)
        for (int column = 0; column < picture->columns; column++) {
            if (cell_is_blank(picture->cells[row][column])) continue;
            if (column < across->first) across->first = column;
            if (column > across->last) across->last = column;
            if (row < down->first) down->first = row;
            down->last = row;
        }
}

// Where a view of `room` cells starts: it holds the cursor, then as much content as it can, and moves reluctantly.
static int place_view(int start, int room, int size, Stretch content, int cursor) {
    if (content.last - content.first < room) start = content.last < room ? 0 : content.last - room + 1;
    if (start > cursor) start = cursor;
    if (start < cursor - room + 1) start = cursor - room + 1;
    if (start > size - room) start = size - room;
    return start < 0 ? 0 : start;
}

// The cursor ends at the start of a fresh line, below all that is shown.
static void prepare_farewell(const Painter *painter, int last_row) {
    Buffer text = {0};
    if (painter->reports_mouse) buffer_puts(&text, MOUSE_OFF);
    if (painter->has_block_cursor) buffer_puts(&text, "\033[0 q");
    add_capability(&text, exit_attribute_mode);
    add_capability(&text, orig_pair);
    add_capability(&text, cursor_normal);
    add_capability(&text, tiparm(cursor_address, last_row < 0 ? 0 : last_row < LINES ? last_row : LINES - 1, 0));
    if (last_row >= 0) buffer_puts(&text, "\r\n");
    add_capability(&text, clr_eos);
    terminal_set_farewell(buffer_text(&text));
    buffer_free(&text);
}

static void set_modes(Painter *painter, CursorShape cursor, bool reports_mouse) {
    if (reports_mouse && !painter->reports_mouse) send_text(MOUSE_ON);
    painter->reports_mouse |= reports_mouse;
    if (cursor != CURSOR_HIDDEN && (cursor == CURSOR_BLOCK) != painter->has_block_cursor) {
        painter->has_block_cursor = cursor == CURSOR_BLOCK;
        send_text(painter->has_block_cursor ? "\033[1 q" : "\033[0 q");
    }
}

bool painter_paint(Painter *painter, const Picture *picture, bool reports_mouse) {
    Stretch across, down;
    find_content(picture, &across, &down);
    painter->left = place_view(painter->left, COLS, picture->columns, across, picture->cursor_column);
    painter->top = place_view(painter->top, LINES, picture->rows, down, picture->cursor_row);
    set_modes(painter, picture->cursor, reports_mouse);
    prepare_farewell(painter, down.last - painter->top);

    erase();
    int cursor = 0;
    for (int row = painter->top; row < picture->rows && row < painter->top + LINES; row++) {
        int found = paint_row(painter, picture, row);
        if (row == picture->cursor_row) cursor = found;
    }
    move(picture->cursor_row - painter->top, cursor);
    curs_set(picture->cursor != CURSOR_HIDDEN);
    refresh();
    return across.first >= painter->left && across.last < painter->left + COLS && down.first >= painter->top &&
           down.last < painter->top + LINES;
}

void painter_locate(const Painter *painter, int *column, int *row) {
    *column += painter->left;
    *row += painter->top;
}

void painter_ring(Painter *painter) {
    (void)painter;
    send_text("\a");
}
