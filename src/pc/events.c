// The passing of time: bringing the devices up to date, raising their interrupts, and sleeping.
#include "host/terminal.h"
#include "pc/state.h"

static bool accepts(const Pc *pc, uint8_t line) {
    uint8_t refused = (pc->masked & ~LINE_MOUSE) | pc->in_service; // the mouse's line is ours, and no bit of the mask
    return (pc->machine->registers.flags & FLAG_INTERRUPTS) && !(refused & line);
}

static uint8_t pending_line(const Pc *pc, int64_t now) {
    if (pc->clock.pending_ticks && accepts(pc, LINE_TIMER)) return LINE_TIMER;
    if ((pc->keyboard.has_break || keyboard_has_stroke(pc, now)) && accepts(pc, LINE_KEYBOARD)) return LINE_KEYBOARD;
    return pc->mouse.pending && accepts(pc, LINE_MOUSE) ? LINE_MOUSE : 0;
}

static int64_t next_event(const Pc *pc) {
    bool has_frames = pc->console.is_terminal || pc->typist.source != KEYS_UNKNOWN || pc->options.screenshot;
    return has_frames ? least(pc->clock.next_tick, pc->clock.next_frame) : pc->clock.next_tick;
}

// What needs no Pascal handler is done at once, so that built-ins can call this.
void devices_update(Pc *pc) {
    int64_t now = clock_now(pc);
    timer_update(pc, now);
    if (accepts(pc, LINE_TIMER) && !vector_is_hooked(pc, VECTOR_TIMER) && !vector_is_hooked(pc, VECTOR_TICK)) {
        timer_add_ticks(pc, pc->clock.pending_ticks);
        pc->clock.pending_ticks = 0;
    }
    if (now >= pc->clock.next_frame) {
        pc->clock.next_frame = now - now % FRAME + FRAME;
        typist_update(pc, now);
        display_update(pc);
        monitor_update(pc);
        screenshot_update(pc, now);
    }
    keyboard_update(pc, now);
}

int64_t pc_next_attention(const Machine *machine) {
    return machine->pc->clock.began + least(next_event(machine->pc), machine->pc->idleness.next_probe);
}

bool pc_needs_attention(Machine *machine) {
    const Pc *pc = machine->pc;
    int64_t now = clock_now(pc);
    return now >= next_event(pc) || pending_line(pc, now) || pc->wants_halt;
}

bool pc_only_waits(const Machine *machine) {
    const Pc *pc = machine->pc;
    return !pending_line(pc, INT64_MAX) && !pc->wants_halt && !pc->idleness.polls_left;
}

static Step raise_line(Pc *pc, uint8_t line, int64_t now) {
    Machine *machine = pc->machine;
    if (line == LINE_TIMER) {
        pc->clock.pending_ticks--;
        return pc_interrupt(machine, VECTOR_TIMER);
    }
    if (line == LINE_MOUSE) {
        Step step = machine_callback(machine, PC_HANDLED, mouse_prepare_call(pc), 0, 0);
        machine->callback.is_interrupt = pc_is_handler(machine, machine->callback.routine);
        return step;
    }
    if (pc->keyboard.has_break) {
        pc->keyboard.has_break = false;
        return pc_interrupt(machine, VECTOR_BREAK);
    }
    keyboard_send_stroke(pc, now);
    return pc_interrupt(machine, VECTOR_KEYBOARD);
}

Step pc_attend(Machine *machine, uint8_t *line) {
    Pc *pc = machine->pc;
    devices_update(pc);
    if (pc->wants_halt) {
        pc->wants_halt = false;
        return STEP_BREAK;
    }
    int64_t now = clock_now(pc);
    *line = pending_line(pc, now);
    Step step = *line ? raise_line(pc, *line, now) : STEP_DONE;
    if (step == STEP_CALLBACK) pc->in_service |= *line;
    return step == STEP_WAIT ? STEP_DONE : step;
}

// A handler that forgets to acknowledge its interrupt is forgiven.
void pc_end_interrupt(Machine *machine, uint8_t line) {
    machine->pc->in_service &= (uint8_t)~line;
}

// A fixed clock jumps ahead, unless the program waits for a person or a pipe.
void devices_sleep(Pc *pc, int64_t until) {
    Typist *typist = &pc->typist;
    int64_t now = clock_now(pc);
    until = least(until, next_event(pc));
    if (until <= now || pending_line(pc, now) || pc->wants_halt) return;
    bool is_listening = typist->is_listening && !typist->has_ended;
    bool awaits_pipe = pc->wants_key && typist->source == KEYS_FROM_PIPE && !typist->has_ended;
    if (!pc->clock.is_fixed || is_listening || awaits_pipe || pc->monitor.window) {
        console_flush(pc);
        if (terminal_wait(until - now, is_listening || awaits_pipe) && is_listening) typist_update(pc, now);
    }
    if (pc->clock.is_fixed && !awaits_pipe) pc->clock.worked = until;
}

void pc_sleep(Machine *machine) {
    devices_sleep(machine->pc, machine->pc->wake_at);
    machine->pc->wants_key = false;
}

Step pc_wait_until(Pc *pc, int64_t time) {
    pc->wake_at = time;
    pc->machine->call.stage = PC_WAITED;
    return STEP_WAIT;
}
