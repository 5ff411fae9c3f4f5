// A text screen, ready to be shown.
#ifndef MPA_HOST_PICTURE_H
#define MPA_HOST_PICTURE_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_COLUMNS = 132, MOST_ROWS = 64 };

typedef struct {
    uint32_t character;
    uint8_t foreground, background; // the PC's sixteen colours
    bool blinks, is_underlined;
} Cell;

typedef enum { CURSOR_HIDDEN, CURSOR_LINE, CURSOR_BLOCK } CursorShape;

typedef struct {
    int columns, rows;
    int cursor_column, cursor_row;
    CursorShape cursor;
    Cell cells[MOST_ROWS][MOST_COLUMNS];
} Picture;

static inline bool cell_is_blank(Cell cell) {
    return (cell.character == ' ' || cell.foreground == cell.background) && cell.background == 0;
}

#endif
