// Where keys come from: the terminal, the window, the script of --keys, or piped input.
//
// The last two type only for a program that waits, so that a loop which empties the keyboard does not eat them.
#include "host/terminal.h"
#include "pc/state.h"

enum {
    SEQUENCE_GAP = 15 * MILLISECOND, // after which an Esc is only that
    BUTTON_TIME = 40 * MILLISECOND,
    WAITING_POLLS = 8,
    WAITING_TIME = 200 * MILLISECOND,
    REQUESTS_PER_KEY = 32,
    ERROR_INPUT_ENDED = 100, // as for reading past the end of a file
    MOST_REQUESTS = 32 * REQUESTS_PER_KEY
};

bool pc_has_keyboard(const Machine *machine) {
    return machine->pc->options.keys || terminal_is_input();
}

KeySource typist_source(Pc *pc) {
    if (pc->typist.source == KEYS_UNKNOWN)
        pc->typist.source = pc->options.keys      ? KEYS_FROM_SCRIPT
                            : terminal_is_input() ? KEYS_FROM_TERMINAL
                                                  : KEYS_FROM_PIPE;
    return pc->typist.source;
}

void typist_listen(Pc *pc) {
    if (typist_source(pc) != KEYS_FROM_TERMINAL || pc->typist.is_listening) return;
    pc->typist.is_listening = true;
    terminal_take_keyboard();
}

// Unless there is piped input still to be read, a program that has a window waits for keys from there.
void typist_note_window(Pc *pc) {
    const Stream *input = pc->console.streams->input;
    bool has_input = *pc->typist.position < input->start + input->length || terminal_input_has_bytes();
    typist_listen(pc);
    if (pc->typist.source != KEYS_FROM_PIPE || has_input) return;
    pc->typist.source = KEYS_FROM_WINDOW;
    pc->typist.has_ended = false;
}

static void perform(Pc *pc, const Event *event) {
    if (event->kind == EVENT_CHARACTER)
        keyboard_type(pc, event->value, event->modifiers);
    else if (event->kind == EVENT_KEY)
        keyboard_press(pc, key_of_scan((uint8_t)event->value, event->modifiers));
    else if (event->kind == EVENT_PAUSE)
        pc->typist.paused_until = clock_now(pc) + (int64_t)event->value * MILLISECOND;
    else if (event->kind != EVENT_NONE)
        mouse_report(pc, event);
}

static void read_terminal(Pc *pc) {
    uint8_t bytes[512];
    size_t size = 0;
    for (bool has_more = terminal_wait(0, true); has_more;) {
        ptrdiff_t got =
            stream_read_descriptor(pc->console.streams->input->descriptor, bytes + size, sizeof bytes - size);
        pc->typist.has_ended = got <= 0;
        size += got > 0 ? (size_t)got : 0;
        has_more = false;
        while (size && !has_more) {
            Event event;
            size_t length = event_parse(bytes, size, true, &event);
            has_more = !length && got > 0 && size < sizeof bytes && terminal_wait(SEQUENCE_GAP, true);
            if (has_more) break;
            if (!length) length = event_parse(bytes, size, false, &event);
            if (pc->console.painter) painter_locate(pc->console.painter, &event.column, &event.row);
            if (event.kind <= EVENT_KEY)
                perform(pc, &event);
            else if (!vga_is_graphic(&pc->video))
                ARRAY_PUSH(pc->typist.mouse_events, event);
            memmove(bytes, bytes + length, size -= length);
        }
    }
}

// A tap on a touchpad presses and releases at once. The buttons stay as they are for long enough to be seen.
static void pass_on_mouse_events(Pc *pc, int64_t now) {
    EventList *events = &pc->typist.mouse_events;
    uint32_t done = 0;
    for (; done < events->count && now >= pc->typist.next_mouse_event; done++) {
        mouse_report(pc, &events->items[done]);
        if (events->items[done].kind != EVENT_MOVE) pc->typist.next_mouse_event = now + BUTTON_TIME;
    }
    events->count -= done;
    if (done) memmove(events->items, events->items + done, events->count * sizeof(Event));
}

// Programs that take the keyboard's interrupt, or watch the mouse, never ask.
void typist_update(Pc *pc, int64_t now) {
    Typist *typist = &pc->typist;
    bool is_hooked = vector_is_hooked(pc, VECTOR_KEYBOARD) || vector_is_hooked(pc, VECTOR_BREAK);
    if (is_hooked) typist_listen(pc);
    if (typist->is_listening && !typist->has_ended) read_terminal(pc);
    monitor_read_events(pc);
    pass_on_mouse_events(pc, now);
    bool is_scripted = typist->next_event < typist->script.count;
    // So do animations that watch the BIOS's buffer themselves.
    bool is_deaf = vga_is_graphic(&pc->video) && typist->polls == 0 && now >= typist->last_typed + 5LL * SECOND;
    if (is_scripted && now >= typist->last_typed + WAITING_TIME &&
        (is_hooked || is_deaf || typist->script.items[typist->next_event].kind > EVENT_KEY))
        typist_offer(pc);
}

void typist_note_poll(Pc *pc) {
    Typist *typist = &pc->typist;
    typist_listen(pc);
    devices_update(pc);
    int64_t now = clock_now(pc);
    if (typist->polls++ == 0) typist->first_poll = now;
    if (typist->polls < WAITING_POLLS || now < typist->first_poll + WAITING_TIME) return;
    typist->first_poll = now;
    typist_offer(pc);
}

static ptrdiff_t peek_pipe(Pc *pc, const uint8_t **bytes) {
    Stream *input = pc->console.streams->input;
    if (*pc->typist.position >= input->start + input->length && !terminal_wait(0, true)) return -1;
    ptrdiff_t size = stream_peek(pc->console.streams, input, *pc->typist.position, bytes);
    pc->typist.has_ended = size <= 0;
    return size < 0 ? 0 : size;
}

static void offer_from_pipe(Pc *pc) {
    const uint8_t *bytes;
    ptrdiff_t size = peek_pipe(pc, &bytes);
    pc->typist.has_offered = size >= 0;
    pc->typist.offered = size <= 0 ? 0 : size > 1 && bytes[0] == '\r' && bytes[1] == '\n' ? 2 : 1;
    *pc->typist.position += pc->typist.offered;
    if (size > 0) keyboard_press(pc, key_of_byte(bytes[0] == '\n' ? '\r' : bytes[0], 0));
}

// Types a key for a program that waits, if one is to be had. When they have ended, that is Enter.
bool typist_offer(Pc *pc) {
    Typist *typist = &pc->typist;
    int64_t now = clock_now(pc);
    bool is_event =
        typist->next_event < typist->script.count && typist->script.items[typist->next_event].kind > EVENT_KEY;
    bool has_unread = !keyboard_is_empty(pc) && !pc->keyboard.port_is_read && !vector_is_hooked(pc, VECTOR_KEYBOARD);
    if (now < typist->paused_until || pc->keyboard.strokes.count || (has_unread && !is_event)) return false;
    uint32_t next_event = typist->next_event;
    if (typist_source(pc) == KEYS_FROM_PIPE) offer_from_pipe(pc);
    if (typist->source == KEYS_FROM_SCRIPT) typist->has_ended = next_event == typist->script.count;
    if (next_event < typist->script.count) perform(pc, &typist->script.items[typist->next_event++]);
    if (typist->has_ended) {
        if (typist->requests == 0 && pc->options.screenshot) screenshot_save(pc);
        typist->requests += REQUESTS_PER_KEY;
        keyboard_type(pc, '\r', 0);
    }
    if (!pc->keyboard.strokes.count && next_event == typist->next_event) return false;
    typist->polls = 0;
    typist->last_typed = now;
    screenshot_remember(pc);
    keyboard_update(pc, now);
    return true;
}

Step typist_check_requests(Pc *pc) {
    if (pc->typist.requests <= MOST_REQUESTS) return STEP_DONE;
    return machine_error(pc->machine, ERROR_INPUT_ENDED, "the program keeps asking for keys, but %s ended",
                         pc->typist.source == KEYS_FROM_SCRIPT ? "those of --keys have" : "its input has");
}

// A key that KeyPressed has only seen goes back into the pipe.
bool typist_has_line_in_pipe(Pc *pc) {
    if (typist_source(pc) != KEYS_FROM_PIPE) return false;
    if (pc->typist.has_offered && !keyboard_is_empty(pc)) {
        *pc->typist.position -= pc->typist.offered;
        keyboard_clear(pc);
    }
    pc->typist.has_offered = false;
    pc->typist.polls = 0;
    return keyboard_is_empty(pc);
}

// Takes no more than one line, so that ReadKey finds the rest. `size` is at least 2.
Step typist_read_line(Pc *pc, uint8_t *bytes, uint32_t size, uint32_t *length) {
    const uint8_t *next;
    ptrdiff_t available = peek_pipe(pc, &next);
    *length = 0;
    pc->wants_key = available < 0;
    if (available < 0) return pc_wait_until(pc, INT64_MAX);
    if (available == 0) {
        pc->typist.requests++;
        return typist_check_requests(pc);
    }
    uint32_t taken = (uint32_t)least(available, size - 1);
    const uint8_t *end = memchr(next, '\n', taken);
    if (end) taken = (uint32_t)(end - next) + 1;
    memcpy(bytes, next, taken);
    *length = taken;
    if (end && (taken == 1 || end[-1] != '\r')) {
        bytes[taken - 1] = '\r';
        bytes[(*length)++] = '\n';
    } else if (!end && taken > 1 && next[taken - 1] == '\r') {
        *length = --taken; // it stays with its LF
    }
    *pc->typist.position += taken;
    return STEP_DONE;
}
