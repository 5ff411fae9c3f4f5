// The standard streams as the PC's console.
//
// Text is simply written out until the program treats a terminal as a screen, and always into a pipe.
#include <errno.h>

#include "host/terminal.h"
#include "pc/state.h"

static bool send_out(Pc *pc, const uint8_t *bytes, size_t size) {
    Console *console = &pc->console;
    if (console->is_terminal || pc->options.converts_streams) {
        console->converted.size = 0;
        glyphs_to_utf8(pc, bytes, size, &console->converted);
        bytes = console->converted.bytes;
        size = console->converted.size;
    }
    return size == 0 || stream_put(console->streams, console->streams->output, 0, bytes, size);
}

static void transcribe(Pc *pc, const void *bytes, size_t size) {
    if (size && !send_out(pc, bytes, size)) pc->console.failure = errno;
}

// A jump of the cursor becomes blanks or a new line, so that words stay apart.
static void transcribe_jump(Pc *pc, Place to) {
    Console *console = &pc->console;
    if (!console->line_is_begun) return;
    if (to.y != console->expected.y || to.x < console->expected.x) {
        console->line_is_begun = console->holds_return = false;
        transcribe(pc, "\n", 1);
    }
    for (int x = console->expected.x; console->line_is_begun && x < to.x; x++) transcribe(pc, " ", 1);
}

// CR LF becomes LF.
static void transcribe_text(Pc *pc, const uint8_t *bytes, size_t size) {
    Console *console = &pc->console;
    console->line_is_begun = bytes[size - 1] != '\n';
    for (const uint8_t *end = bytes + size; bytes < end;) {
        if (console->holds_return && *bytes != '\n') transcribe(pc, "\r", 1);
        const uint8_t *stop = memchr(bytes, '\r', (size_t)(end - bytes));
        console->holds_return = stop != NULL;
        transcribe(pc, bytes, (size_t)((stop ? stop : end) - bytes));
        bytes = stop ? stop + 1 : end;
    }
}

static bool needs_screen(const Pc *pc, Pen pen, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == 0x7F || (bytes[i] < ' ' && (!bytes[i] || !strchr("\a\b\n\r", bytes[i])))) return true;
    Area whole = video_whole(pc);
    return (pen.attribute != PLAIN && pen.attribute != KEEP_ATTRIBUTE) ||
           memcmp(&pen.window, &whole, sizeof whole) != 0;
}

static void draw_text(Pc *pc, Pen pen, const uint8_t *bytes, size_t size) {
    video_write(pc, pen, bytes, size);
    pc->console.expected = video_cursor(pc, pen.page);
    if (pc->console.is_terminal && !pc->console.painter) display_has_changed(pc);
}

static bool is_painted(Pc *pc) {
    if (pc->console.is_terminal && !pc->console.painter) display_update(pc);
    return pc->console.painter;
}

void console_write(Pc *pc, Pen pen, const uint8_t *bytes, size_t size) {
    if (size == 0) return;
    const Streams *streams = pc->console.streams;
    if (streams->overhear) streams->overhear(streams->listener, streams->output, bytes, size);
    if (pc->console.is_terminal && !is_painted(pc) && needs_screen(pc, pen, bytes, size)) display_open(pc);
    if (!pc->console.painter) {
        transcribe_jump(pc, video_cursor(pc, pen.page));
        transcribe_text(pc, bytes, size);
    }
    draw_text(pc, pen, bytes, size);
    if (pc->options.speed) pc_count_work(pc->machine, (uint32_t)size);
}

// The cursor moves as if a line had been typed.
void console_skip_line(Pc *pc, Pen pen) {
    draw_text(pc, pen, (const uint8_t *)"\r\n", 2);
}

void pc_teletype(Machine *machine, const uint8_t *bytes, uint32_t size) {
    console_write(machine->pc, video_teletype_pen(machine->pc), bytes, size);
}

// Sends a last byte that might have started a character of UTF-8.
void console_end_text(Pc *pc) {
    if (pc->console.sent.length) send_out(pc, (const uint8_t *)"", 0);
}

void console_flush(Pc *pc) {
    Console *console = &pc->console;
    if (!stream_flush(console->streams, console->streams->output)) console->failure = errno;
}

// DOS expands tabs, and has already dropped the CR of each CR LF.
static void draw_as_dos(Pc *pc, const uint8_t *bytes, size_t size) {
    Pen pen = video_teletype_pen(pc);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') video_write(pc, pen, (const uint8_t *)"\r", 1);
        if (bytes[i] == '\t')
            video_write(pc, pen, (const uint8_t *)"        ", (size_t)(8 - video_cursor(pc, pen.page).x % 8));
        else
            video_write(pc, pen, bytes + i, 1);
    }
    draw_text(pc, pen, bytes, 0);
}

static bool divert_output(void *context, const uint8_t *bytes, size_t size) {
    Pc *pc = context;
    if (pc->console.is_finished) return send_out(pc, bytes, size);
    bool is_shown = is_painted(pc);
    if (pc->console.is_terminal || pc->options.screenshot || pc->monitor.has_tried) draw_as_dos(pc, bytes, size);
    return is_shown || send_out(pc, bytes, size);
}

void console_watch_output(Pc *pc) {
    pc->console.streams->output->divert = divert_output;
}

static bool divert_errors(void *context, const uint8_t *bytes, size_t size) {
    Pc *pc = context;
    if (pc->console.painter) return divert_output(pc, bytes, size);
    return stream_put(pc->console.streams, pc->console.streams->error, 0, bytes, size);
}

// DOS reads a line of the keyboard in one go, so no Pascal handler runs meanwhile.
static ptrdiff_t read_edited_line(Pc *pc, uint8_t *bytes) {
    enum { DOS_LINE = 129, END_OF_INPUT = 'D' - '@' };
    Line line = {memset(bytes, 0, DOS_LINE), DOS_LINE, 0, END_OF_INPUT};
    while (!line_edit(pc, &line, video_teletype_pen(pc))) {
        if (pc->wants_halt || pc->typist.has_ended) return 0;
        console_flush(pc);
        if (!typist_offer(pc))
            terminal_wait(pc->typist.is_listening || pc->monitor.window ? FRAME : 0, pc->typist.is_listening);
        if (pc->typist.has_ended) keyboard_clear(pc);
        if (pc->clock.is_fixed) pc->clock.worked += FRAME;
        typist_update(pc, clock_now(pc));
        devices_update(pc);
        while (keyboard_is_empty(pc) && pc->keyboard.strokes.count) {
            keyboard_send_stroke(pc, 0);
            service_keystroke(pc->machine);
        }
    }
    return line.length - (bytes[line.length - 1] == END_OF_INPUT);
}

static size_t convert_input(Pc *pc, uint8_t *bytes, size_t size) {
    Fragment *held = &pc->console.received;
    size_t made = 0;
    for (size_t i = 0; i < size; i++) {
        uint32_t character;
        if (!utf8_is_continuation(bytes[i])) held->length = 0;
        held->bytes[held->length++] = bytes[i];
        int outcome = utf8_decode(held->bytes, (size_t)held->length, &character);
        if (outcome == UTF8_INCOMPLETE) continue;
        held->length = 0;
        uint8_t code[UTF8_LONGEST] = {bytes[i]};
        if (outcome != UTF8_INVALID) glyphs_from_character(pc, character, code);
        bytes[made++] = code[0];
    }
    return made;
}

static ptrdiff_t supply_input(void *context, uint8_t *bytes, size_t size) {
    Pc *pc = context;
    is_painted(pc);
    if (pc->typist.source == KEYS_FROM_TERMINAL && pc->monitor.window) typist_listen(pc);
    if (pc->typist.is_listening || pc->options.keys || pc->typist.source == KEYS_FROM_WINDOW)
        return read_edited_line(pc, bytes);
    bool is_typed = terminal_is_input(), converts = glyphs_are_bytes(pc) && (is_typed || pc->options.converts_streams);
    ptrdiff_t made = 0;
    for (ptrdiff_t got = 1; got > 0 && !made;) {
        got = stream_read_descriptor(pc->console.streams->input->descriptor, bytes, size);
        made = converts && got > 0 ? (ptrdiff_t)convert_input(pc, bytes, (size_t)got) : got;
    }
    if (is_typed && pc->console.is_terminal && made > 0) draw_as_dos(pc, bytes, (size_t)made);
    devices_update(pc); // the tick count may be read before the next poll
    return made;
}

// The terminal is taken again when the program next needs it.
static void lend_terminal(void *context) {
    Pc *pc = context;
    int hidden = pc->mouse.hidden;
    display_close(pc);
    pc->mouse.hidden = hidden;
    terminal_give_back();
    pc->typist.is_listening = pc->console.line_is_begun = false;
    pc->console.is_cut = false;
    free(pc->console.picture);
    pc->console.picture = NULL;
    if (pc->console.is_terminal) display_has_changed(pc);
}

void pc_connect(Machine *machine, Streams *streams, int64_t *position) {
    Pc *pc = machine->pc;
    Console *console = &pc->console;
    console->streams = streams;
    console->is_terminal = streams->output->is_prompt;
    pc->typist.position = position;
    streams->context = pc;
    streams->before_lending = lend_terminal;
    streams->input->supply = supply_input;
    if (console->is_terminal || pc->options.screenshot || pc->options.converts_streams) console_watch_output(pc);
    if (console->is_terminal && terminal_shows_errors()) streams->error->divert = divert_errors;
    if (console->is_terminal) display_has_changed(pc);
    if (pc->options.keys) typist_source(pc);
    if (pc->options.wants_window) monitor_open(pc);
}
