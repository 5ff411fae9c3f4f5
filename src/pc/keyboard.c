// The keyboard: scan codes on port 60h, the BIOS's handler and buffer, and INT 16h.
#include "host/terminal.h"
#include "pc/state.h"

enum { RIGHT_SHIFT = 1, HOLD = 120 * MILLISECOND, CONTROL_C = 0x2E03, MOST_IMPATIENCE = 3 };

static const struct {
    uint8_t modifier, scan;
} shift_keys[] = {{WITH_SHIFT, 0x2A}, {WITH_CONTROL, 0x1D}, {WITH_ALT, 0x38}, {RIGHT_SHIFT, 0x36}};

static int32_t slot_after(const Pc *pc, int32_t slot) {
    return slot + 2 >= load_u16(pc->bios + BIOS_KEYS_END) ? load_u16(pc->bios + BIOS_KEYS_START) : slot + 2;
}

static bool is_full(const Pc *pc) {
    return slot_after(pc, load_u16(pc->bios + BIOS_KEYS_TAIL)) == load_u16(pc->bios + BIOS_KEYS_HEAD);
}

bool keyboard_is_empty(const Pc *pc) {
    return load_u16(pc->bios + BIOS_KEYS_HEAD) == load_u16(pc->bios + BIOS_KEYS_TAIL);
}

void keyboard_clear(Pc *pc) {
    store_u16(pc->bios + BIOS_KEYS_HEAD, load_u16(pc->bios + BIOS_KEYS_TAIL));
}

static bool put_in_buffer(Pc *pc, uint16_t code) {
    if (is_full(pc)) return false;
    int32_t tail = load_u16(pc->bios + BIOS_KEYS_TAIL);
    store_u16(pc->bios + tail, code);
    store_u16(pc->bios + BIOS_KEYS_TAIL, slot_after(pc, tail));
    return true;
}

static void add_shifts(Keyboard *keyboard, uint8_t modifiers, uint8_t released) {
    for (size_t i = 0; i < COUNT_OF(shift_keys); i++)
        if (modifiers & shift_keys[i].modifier)
            ARRAY_PUSH(keyboard->strokes, (Stroke){shift_keys[i].scan | released, 0});
}

static void release(Keyboard *keyboard) {
    if (keyboard->held.scan) ARRAY_PUSH(keyboard->strokes, (Stroke){keyboard->held.scan | KEY_RELEASED, 0});
    add_shifts(keyboard, keyboard->held.modifiers, KEY_RELEASED);
    keyboard->held = (Key){0};
}

void keyboard_strike(Pc *pc, Stroke stroke) {
    enum { MOST_WAITING = 256 };
    // A program that never reads keys must not store up a held one for ever.
    if (pc->keyboard.strokes.count - pc->keyboard.next < MOST_WAITING) ARRAY_PUSH(pc->keyboard.strokes, stroke);
}

bool keyboard_break(Pc *pc) {
    if (vector_is_hooked(pc, VECTOR_BREAK)) {
        pc->bios[BIOS_BREAK] |= 0x80;
        pc->keyboard.has_break = true;
        return true;
    }
    if (!pc->check_break || !*machine_at(pc->machine, pc->check_break)) return false;
    keyboard_clear(pc);
    pc->wants_halt = true;
    return true;
}

// Ctrl-C stands for Ctrl-Break, which terminals lack. Returns false if the program wants it as a key.
static bool press_break(Pc *pc) {
    bool is_typed = pc->typist.is_listening, is_hooked = vector_is_hooked(pc, VECTOR_BREAK);
    if (is_typed && (++pc->keyboard.impatience == MOST_IMPATIENCE || (!is_hooked && !pc->check_break)))
        terminal_interrupt();
    return keyboard_break(pc);
}

void keyboard_press(Pc *pc, Key key) {
    Keyboard *keyboard = &pc->keyboard;
    if (key.code != CONTROL_C) keyboard->impatience = 0;
    if (key.code == CONTROL_C && pc->typist.source != KEYS_FROM_PIPE && press_break(pc)) return;
    if (key.code != keyboard->held.code || !pc->typist.is_listening) {
        release(keyboard);
        add_shifts(keyboard, key.modifiers, 0);
    }
    ARRAY_PUSH(keyboard->strokes, (Stroke){key.scan, key.code});
    keyboard->held = key;
    keyboard->release_at = clock_now(pc) + HOLD;
}

void keyboard_type(Pc *pc, uint32_t character, uint8_t modifiers) {
    uint8_t bytes[UTF8_LONGEST];
    for (int i = 0, length = glyphs_from_character(pc, character, bytes); i < length; i++)
        keyboard_press(pc, key_of_byte(bytes[i], modifiers));
}

// A program that looks at the hardware gets a frame to see each stroke. For others a long paste waits for room.
bool keyboard_has_stroke(const Pc *pc, int64_t now) {
    const Keyboard *keyboard = &pc->keyboard;
    if (keyboard->next == keyboard->strokes.count) return false;
    return keyboard->port_is_read || vector_is_hooked(pc, VECTOR_KEYBOARD) ? now >= keyboard->next_stroke_at
                                                                           : !is_full(pc);
}

void keyboard_send_stroke(Pc *pc, int64_t now) {
    Keyboard *keyboard = &pc->keyboard;
    keyboard->latest = keyboard->strokes.items[keyboard->next++];
    keyboard->next_stroke_at = now + FRAME / 2;
    if (keyboard->next == keyboard->strokes.count) keyboard->next = keyboard->strokes.count = 0;
}

Step service_keystroke(Machine *machine) {
    Pc *pc = machine->pc;
    Stroke *stroke = &pc->keyboard.latest;
    for (size_t i = 0; i < COUNT_OF(shift_keys); i++) {
        if (stroke->scan == shift_keys[i].scan) pc->bios[BIOS_SHIFTS] |= shift_keys[i].modifier;
        if (stroke->scan == (shift_keys[i].scan | KEY_RELEASED))
            pc->bios[BIOS_SHIFTS] &= (uint8_t)~shift_keys[i].modifier;
    }
    if (stroke->code) put_in_buffer(pc, stroke->code);
    stroke->code = 0;
    pc_end_interrupt(machine, LINE_KEYBOARD);
    return STEP_DONE;
}

void keyboard_update(Pc *pc, int64_t now) {
    if (pc->keyboard.held.code && now >= pc->keyboard.release_at) release(&pc->keyboard);
    while (keyboard_has_stroke(pc, now) && !vector_is_hooked(pc, VECTOR_KEYBOARD)) {
        keyboard_send_stroke(pc, now);
        service_keystroke(pc->machine);
    }
}

static bool look(const Pc *pc, uint16_t *key) {
    *key = (uint16_t)load_u16(pc->bios + load_u16(pc->bios + BIOS_KEYS_HEAD));
    return !keyboard_is_empty(pc);
}

bool pc_peek_key(Machine *machine, uint16_t *key) {
    if (keyboard_is_empty(machine->pc)) typist_note_poll(machine->pc);
    return look(machine->pc, key);
}

bool pc_take_key(Machine *machine, uint16_t *key) {
    Pc *pc = machine->pc;
    if (!look(pc, key)) return false;
    store_u16(pc->bios + BIOS_KEYS_HEAD, slot_after(pc, load_u16(pc->bios + BIOS_KEYS_HEAD)));
    pc->typist.has_offered = false;
    pc->typist.polls = 0;
    if (pc->keyboard.strokes.count) keyboard_update(pc, clock_now(pc));
    return true;
}

Step pc_wait_for_key(Machine *machine) {
    Pc *pc = machine->pc;
    registers_set_flag(&machine->registers, FLAG_INTERRUPTS, true);
    typist_listen(pc);
    if (machine->call.stage != PC_WAITED) screenshot_remember(pc);
    bool has_come = typist_offer(pc);
    if (typist_check_requests(pc) != STEP_DONE) return STEP_ERROR;
    pc->wants_key = !has_come;
    return pc_wait_until(pc, has_come ? 0 : INT64_MAX);
}

bool pc_echoes_keys(const Machine *machine) {
    return typist_source(machine->pc) != KEYS_FROM_PIPE;
}

Step service_keyboard(Machine *machine) {
    Pc *pc = machine->pc;
    Registers *r = &machine->registers;
    uint16_t key;
    switch (r->ah & ~0x10) { // the enhanced functions are 10h higher
    case 0:
        if (!pc_take_key(machine, &key)) return pc_wait_for_key(machine);
        r->ax = key;
        break;
    case 1:
        registers_set_flag(r, FLAG_ZERO, !pc_peek_key(machine, &key));
        if (!(r->flags & FLAG_ZERO)) r->ax = key;
        break;
    case 2:
        typist_listen(pc);
        r->al = pc->bios[BIOS_SHIFTS];
        if (r->ah == 0x12) r->ah = (r->al & 0x70) | (r->al >> 2 & 3);
        break;
    case 5: r->al = !put_in_buffer(pc, r->cx); break;
    default: break; // the repeat rate is the terminal's, and the BIOS ignores what it does not know
    }
    return STEP_DONE;
}
