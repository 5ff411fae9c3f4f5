// The text of --keys: characters stand for themselves, and <Name> for other keys, the mouse and pauses.
#include <ctype.h>
#include <errno.h>
#include <strings.h>

#include "base/utf8.h"
#include "host/file.h"
#include "pc/keys.h"

enum { LONGEST_NAME = 32, LONGEST_SCRIPT = 1 << 24, CLICK_MILLISECONDS = 100 };

static bool take_word(const char **text, const char *word) {
    if (strncasecmp(*text, word, strlen(word)) != 0) return false;
    *text += strlen(word);
    return true;
}

static bool take_number(const char **text, int *number) {
    char *end;
    long value = strtol(*text, &end, 10);
    bool is_good = end != *text && value >= 0 && value <= INT32_MAX;
    *number = (int)value;
    *text = end;
    return is_good;
}

// clang-format off
static const char *const key_names[] = { // by scan code
    [0x01] = "Esc", [0x0E] = "Backspace", "Tab", [0x1C] = "Enter", [SCAN_SPACE] = "Space",
    [SCAN_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", [SCAN_F11] = "F11", "F12",
    [SCAN_HOME] = "Home", "Up", "PgUp", [0x4B] = "Left", [0x4D] = "Right", [0x4F] = "End", "Down", "PgDn", "Ins", "Del"};
// clang-format on

static bool add_key(const char *name, EventList *events) {
    Event event = {.kind = EVENT_CHARACTER};
    for (uint8_t more = 1; more; event.modifiers |= more)
        more = take_word(&name, "Shift-")  ? WITH_SHIFT
               : take_word(&name, "Ctrl-") ? WITH_CONTROL
               : take_word(&name, "Alt-")  ? WITH_ALT
                                           : 0;
    if (strlen(name) == 1) event.value = (uint32_t)tolower((uint8_t)*name);
    if (strcasecmp(name, "lt") == 0) event.value = '<';
    for (uint32_t scan = 0; scan < COUNT_OF(key_names); scan++)
        if (key_names[scan] && strcasecmp(name, key_names[scan]) == 0)
            event = (Event){.kind = EVENT_KEY, .value = scan, .modifiers = event.modifiers};
    ARRAY_PUSH(*events, event);
    return event.value != 0;
}

static bool add_named(const char *name, EventList *events) {
    int first, second;
    if (take_word(&name, "Wait ")) {
        if (!take_number(&name, &first) || *name) return false;
        ARRAY_PUSH(*events, (Event){.kind = EVENT_PAUSE, .value = (uint32_t)first});
        return true;
    }
    bool is_right = take_word(&name, "RightClick "), is_click = is_right || take_word(&name, "Click ");
    if (!is_click && !take_word(&name, "Move ")) return add_key(name, events);
    if (!take_number(&name, &first) || !take_word(&name, ",") || !take_number(&name, &second) || *name) return false;
    for (int i = 0; i <= is_click; i++) {
        EventKind kind = !is_click ? EVENT_MOVE : i ? EVENT_RELEASE : EVENT_PRESS;
        ARRAY_PUSH(*events, (Event){kind, is_right, 0, first - 1, second - 1, false});
        ARRAY_PUSH(*events, (Event){.kind = EVENT_PAUSE, .value = CLICK_MILLISECONDS});
    }
    return true;
}

static bool parse_script(const char *text, size_t size, EventList *events, Buffer *problem) {
    for (size_t at = 0; at < size;) {
        size_t length = text[at] == '<' && isalpha((uint8_t)text[at + 1]) ? strcspn(text + at + 1, "<>\r\n") : 0;
        if (length < 2 || length >= LONGEST_NAME || text[at + 1 + length] != '>') {
            // An Esc before a character is a key of its own here, since nothing marks a pause between them.
            bool is_escape = text[at] == '\033' && text[at + 1] != '[' && text[at + 1] != 'O';
            Event event;
            at += event_parse((const uint8_t *)text + at, is_escape ? 1 : size - at, false, &event);
            ARRAY_PUSH(*events, event);
            continue;
        }
        char name[LONGEST_NAME] = {0};
        memcpy(name, text + at + 1, length);
        if (!add_named(name, events)) {
            buffer_printf(problem, "--keys has no key <%s>; write <lt> for a plain '<'", name);
            return false;
        }
        at += length + 2;
    }
    return true;
}

bool script_read(const char *source, EventList *events, Buffer *problem) {
    if (*source != '@') return parse_script(source, strlen(source), events, problem);
    Buffer text = {0};
    bool is_good = host_read_file(source + 1, LONGEST_SCRIPT, &text);
    if (!is_good) buffer_printf(problem, "cannot read the keys in %s: %s", source + 1, strerror(errno));
    if (is_good && utf8_is_wide(text.bytes, text.size)) {
        buffer_printf(problem, "%s " WIDE_TEXT_ADVICE, source + 1);
        is_good = false;
    }
    uint32_t mark = utf8_mark_length(text.bytes, text.size);
    is_good = is_good && parse_script(buffer_text(&text) + mark, text.size - mark, events, problem);
    buffer_free(&text);
    return is_good;
}
