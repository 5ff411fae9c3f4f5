// The keyboard's layout, and the escape sequences of xterm, rxvt and the Linux console.
#include "pc/keys.h"

#include "base/utf8.h"

// By scan code.
static const char plain[] = "\0\0331234567890-=\b\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";
static const char shifted[] = "\0\033!@#$%^&*()_+\b\0QWERTYUIOP{}\r\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0\0\0 ";

// The scan code that the BIOS reports for a key without a character.
static int special_code(uint8_t scan, uint8_t modifiers) {
    static const uint8_t controlled[] = {0x77, 0x8D, 0x84, 0x8E, 0x73, 0x8F, 0x74, 0x90, 0x75, 0x91, 0x76, 0x92, 0x93};
    int level = modifiers & WITH_ALT ? 3 : modifiers & WITH_CONTROL ? 2 : modifiers & WITH_SHIFT ? 1 : 0;
    if (scan >= SCAN_F11) return 0x85 + (scan - SCAN_F11) + 2 * level;
    if (scan <= SCAN_F10) return level ? scan + 15 + 10 * level : scan;
    return level == 3 ? scan + 0x50 : level == 2 ? controlled[scan - SCAN_HOME] : scan;
}

Key key_of_scan(uint8_t scan, uint8_t modifiers) {
    if (scan >= SCAN_F1) return (Key){scan, modifiers, (uint16_t)(special_code(scan, modifiers) << 8)};
    int high = scan, low = (uint8_t)(modifiers & WITH_SHIFT ? shifted : plain)[scan];
    if ((modifiers & WITH_ALT) && low != ' ') {
        low = 0;
        if (scan >= 2 && scan <= 13) high += 0x76;
    } else if (modifiers & WITH_CONTROL) {
        low = low >= '@' ? low & 0x1F : low == '\r' ? '\n' : low == '\b' ? 0x7F : low;
    }
    return (Key){scan, modifiers, (uint16_t)(high << 8 | low)};
}

Key key_of_byte(uint8_t byte, uint8_t modifiers) {
    if (byte >= 0x7F) return (Key){0, 0, byte};
    const char *found = byte ? memchr(plain, byte, sizeof plain) : NULL;
    if (found) return key_of_scan((uint8_t)(found - plain), modifiers);
    if (byte < ' ') return key_of_byte(byte >= 1 && byte <= 26 ? byte + 0x60 : byte + 0x40, modifiers | WITH_CONTROL);
    found = memchr(shifted, byte, sizeof shifted);
    return key_of_scan((uint8_t)(found - shifted), modifiers | WITH_SHIFT);
}

static Event mouse_event(const int numbers[3], bool is_release) {
    enum { MOTION = 32, WHEEL = 64 };
    static const uint8_t buttons[] = {0, 2, 1, 0}; // the driver has the right button second
    if (numbers[0] >= WHEEL) return (Event){0};
    EventKind kind = numbers[0] & MOTION ? EVENT_MOVE : is_release ? EVENT_RELEASE : EVENT_PRESS;
    return (Event){kind, buttons[numbers[0] & 3], 0, numbers[1] - 1, numbers[2] - 1, false};
}

static Event sequence_event(const int numbers[3], uint8_t last) {
    static const uint8_t by_letter[26] = {
        0x48, 0x50, 0x4D, 0x4B, 0x4C, 0x4F, 0, 0x47, ['P' - 'A'] = 0x3B, 0x3C, 0x3D, 0x3E, ['Z' - 'A'] = 0x0F};
    static const uint8_t by_number[] = {0,    0x47, 0x52, 0x53, 0x4F, 0x49, 0x51, 0x47, 0x4F, 0, 0,    0x3B, 0x3C,
                                        0x3D, 0x3E, 0x3F, 0,    0x40, 0x41, 0x42, 0x43, 0x44, 0, 0x57, 0x58};
    int held = numbers[1] > 0 ? numbers[1] - 1 : last == '^' ? 4 : 0;
    uint8_t modifiers = (held & 1 || last == 'Z' ? WITH_SHIFT : 0) | (held & 2 ? WITH_ALT : 0) | (held & WITH_CONTROL);
    uint8_t scan = last >= 'A' && last <= 'Z' ? by_letter[last - 'A'] : 0;
    if ((last == '~' || last == '^') && (size_t)numbers[0] < sizeof by_number) scan = by_number[numbers[0]];
    return (Event){.kind = scan ? EVENT_KEY : EVENT_NONE, .value = scan, .modifiers = modifiers};
}

// Returns 0 if the sequence is not complete.
static size_t parse_sequence(const uint8_t *bytes, size_t size, Event *event) {
    int numbers[3] = {0}, count = 0;
    size_t at = 2;
    for (; at < size && bytes[at] >= '0' && bytes[at] <= '?'; at++) {
        if (bytes[at] == ';' && count < 2) count++;
        if (bytes[at] <= '9' && numbers[count] < 10000) numbers[count] = numbers[count] * 10 + bytes[at] - '0';
    }
    if (at == size || (bytes[at] == '[' && at + 1 == size)) return 0;
    if (bytes[at] == '[') // the Linux console's F1 to F5
        *event = sequence_event((int[3]){11 + (uint8_t)(bytes[++at] - 'A')}, '~');
    else
        *event = bytes[2] == '<' ? mouse_event(numbers, bytes[at] == 'm') : sequence_event(numbers, bytes[at]);
    return at + 1;
}

size_t event_parse(const uint8_t *bytes, size_t size, bool more_may_follow, Event *event) {
    if (bytes[0] == ESCAPE && size > 1 && bytes[1] != ESCAPE) {
        bool is_sequence = bytes[1] == '[' || bytes[1] == 'O';
        size_t length = is_sequence ? parse_sequence(bytes, size, event) : 0;
        if (length || (is_sequence && more_may_follow)) return length;
        length = event_parse(bytes + 1, size - 1, more_may_follow, event);
        event->modifiers |= WITH_ALT;
        return length ? length + 1 : 0;
    }
    *event = (Event){.kind = EVENT_CHARACTER};
    int length = utf8_decode(bytes, size, &event->value);
    if (more_may_follow && (length == UTF8_INCOMPLETE || (bytes[0] == ESCAPE && size == 1))) return 0;
    if (bytes[0] == 0x7F) event->value = '\b';
    if (bytes[0] == '\n') event->value = '\r';
    if (bytes[0] == '\r' && size > 1 && bytes[1] == '\n') return 2;
    return length > 0 ? (size_t)length : 1;
}
