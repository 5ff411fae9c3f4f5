// The keys of a US keyboard, and the two ways of spelling them: a terminal's bytes, and the text of --keys.
#ifndef MPA_PC_KEYS_H
#define MPA_PC_KEYS_H

#include <stdbool.h>

#include "base/alloc.h"
#include "base/buffer.h"

enum { WITH_SHIFT = 2, WITH_CONTROL = 4, WITH_ALT = 8 }; // as in the BIOS's byte of shifts

enum {
    SCAN_SLASH = 0x35,
    SCAN_SPACE = 0x39,
    SCAN_F1 = 0x3B,
    SCAN_F10 = 0x44,
    SCAN_HOME = 0x47,
    SCAN_DELETE = 0x53,
    SCAN_F11 = 0x57
};
enum { ESCAPE = 27 };

typedef struct {
    uint8_t scan, modifiers;
    uint16_t code; // what the BIOS makes of it
} Key;

Key key_of_scan(uint8_t scan, uint8_t modifiers);
Key key_of_byte(uint8_t byte, uint8_t modifiers);

typedef enum { EVENT_NONE, EVENT_CHARACTER, EVENT_KEY, EVENT_PRESS, EVENT_RELEASE, EVENT_MOVE, EVENT_PAUSE } EventKind;

enum { WHOLE_SCREEN = 1 << 14 };

typedef struct {
    EventKind kind;
    uint32_t value; // a character, a scan code, a mouse button or milliseconds
    uint8_t modifiers;
    int column, row;  // from 0: a cell, or in a graphics mode a pixel
    bool is_fraction; // or they are parts of WHOLE_SCREEN
} Event;

typedef ARRAY(Event) EventList;

// Returns how many bytes the first event takes, or 0 if more may follow and the rest of it has yet to come.
size_t event_parse(const uint8_t *bytes, size_t size, bool more_may_follow, Event *event);
// `source` is the text, or @ and a file's name.
bool script_read(const char *source, EventList *events, Buffer *problem);

#endif
