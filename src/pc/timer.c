// The 8253 timer at ports 40h to 43h, its ticks, and the speaker at port 61h.
#include "pc/state.h"

enum { SPEAKER_ON = 3, MOST_PENDING_TICKS = 256 };
enum { LATCH, LOW_BYTE, HIGH_BYTE, BOTH_BYTES }; // what a control word asks of a counter

static int64_t divisor_of(const Counter *counter) {
    return counter->divisor ? counter->divisor : 0x10000;
}

static int64_t tick_length(const Pc *pc) {
    return divisor_of(&pc->clock.counters[0]) * SECOND / TIMER_HERTZ;
}

void timer_start(Pc *pc) {
    pc->clock.next_tick = tick_length(pc);
    for (size_t i = 0; i < COUNT_OF(pc->clock.counters); i++) pc->clock.counters[i].access = BOTH_BYTES;
}

void timer_update(Pc *pc, int64_t now) {
    Clock *clock = &pc->clock;
    if (now < clock->next_tick) return;
    int64_t count = (now - clock->next_tick) / tick_length(pc) + 1;
    clock->next_tick += count * tick_length(pc);
    clock->pending_ticks += count;
    if (clock->pending_ticks <= MOST_PENDING_TICKS) return;
    // After a long stop, handlers are spared the backlog.
    if (!vector_is_hooked(pc, VECTOR_TIMER)) timer_add_ticks(pc, clock->pending_ticks - 1);
    clock->pending_ticks = 1;
}

void timer_add_ticks(Pc *pc, int64_t count) {
    int64_t ticks = (uint32_t)load_s32(pc->bios + BIOS_TICKS) + count;
    if (count == 0) return;
    if (ticks >= TICKS_IN_A_DAY) pc->bios[BIOS_MIDNIGHT] = 1;
    store_s32(pc->bios + BIOS_TICKS, (int32_t)(ticks % TICKS_IN_A_DAY));
}

Step service_timer(Machine *machine) {
    timer_add_ticks(machine->pc, 1);
    return pc_interrupt(machine, VECTOR_TICK);
}

static void update_speaker(Pc *pc) {
    Clock *clock = &pc->clock;
    bool is_on = (clock->speaker_port & SPEAKER_ON) == SPEAKER_ON;
    bool is_heard = (pc->console.is_terminal || pc->monitor.window) && !clock->is_fixed;
    if (is_on && !clock->speaker && is_heard) clock->speaker = speaker_new();
    if (clock->speaker)
        speaker_play(clock->speaker, is_on ? TIMER_HERTZ / (uint32_t)divisor_of(&clock->counters[2]) : 0);
}

void timer_sound(Pc *pc, uint16_t divisor) {
    if (divisor) pc->clock.counters[2].divisor = divisor;
    pc->clock.speaker_port = (uint8_t)((pc->clock.speaker_port & ~SPEAKER_ON) | (divisor ? SPEAKER_ON : 0));
    update_speaker(pc);
}

static uint16_t count_of(const Pc *pc, const Counter *counter) {
    int64_t pulses = (int64_t)((__int128)(clock_now(pc) - counter->loaded_at) * TIMER_HERTZ / SECOND);
    return (uint16_t)(divisor_of(counter) - pulses % divisor_of(counter));
}

// Whether this access to a counter is to its high byte.
static bool take_turn(Counter *counter) {
    if (counter->access != BOTH_BYTES) return counter->access == HIGH_BYTE;
    counter->is_at_high_byte = !counter->is_at_high_byte;
    return !counter->is_at_high_byte;
}

uint8_t timer_port_in(Pc *pc, uint16_t port) {
    enum { REFRESH = 0x10 }; // flips every 15 microseconds, and programs count the flips
    if (port == 0x61) return (uint8_t)(pc->clock.speaker_port | (clock_now(pc) / 15085 % 2 ? REFRESH : 0));

    if (port > 0x42) return 0xFF;
    Counter *counter = &pc->clock.counters[port - 0x40];
    uint16_t count = counter->is_latched ? counter->latch : count_of(pc, counter);
    bool is_high = take_turn(counter);
    if (!counter->is_at_high_byte) counter->is_latched = false;
    return (uint8_t)(is_high ? count >> 8 : count);
}

static void control_counter(Pc *pc, Counter *counter, uint8_t access) {
    counter->is_at_high_byte = false;
    counter->is_latched = access == LATCH;
    counter->latch = count_of(pc, counter);
    if (access != LATCH) counter->access = access;
    devices_update(pc); // the tick count is read with the latch, as its high part
}

static void load_counter(Pc *pc, Counter *counter, uint8_t value) {
    bool is_high = take_turn(counter);
    counter->latch =
        (uint16_t)(!is_high ? value : value << 8 | (counter->access == BOTH_BYTES ? counter->latch & 0xFF : 0));
    if (counter->is_at_high_byte) return;
    counter->divisor = counter->latch;
    counter->loaded_at = clock_now(pc);
    if (counter == pc->clock.counters) pc->clock.next_tick = counter->loaded_at + tick_length(pc);
}

void timer_port_out(Pc *pc, uint16_t port, uint8_t value) {

    if (port == 0x61) pc->clock.speaker_port = value & 0x0F;
    if (port == 0x43 && value >> 6 != 3) control_counter(pc, &pc->clock.counters[value >> 6], value >> 4 & 3);
    if (port < 0x43) load_counter(pc, &pc->clock.counters[port - 0x40], value);
    update_speaker(pc);
}
