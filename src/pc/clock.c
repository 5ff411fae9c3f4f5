// Time: the clock, real or fixed; the 8253 timer with the speaker; and the real-time clock.
#include <time.h>

#include "host/terminal.h"
#include "pc/state.h"

enum { USUAL_SPEED = 10000000, USUAL_START = 720187200 }; // of a fixed clock, which starts at noon on 27 October 1992
enum { SPEAKER_ON = 3, MOST_PENDING_TICKS = 256 };
static const int64_t day = 86400LL * 1000000;

static int64_t divisor_of(const Counter *counter) {
    return counter->divisor ? counter->divisor : 0x10000;
}

static int64_t tick_length(const Pc *pc) {
    return divisor_of(&pc->clock.counters[0]) * SECOND / TIMER_HERTZ;
}

int64_t clock_now(const Pc *pc) {
    return pc->clock.is_fixed ? pc->clock.worked : host_steady_nanoseconds() - pc->clock.began;
}

int64_t pc_local_time(Machine *machine) {
    return machine->pc->clock.local_time + clock_now(machine->pc) / MICROSECOND;
}

int64_t pc_time_of_last_tick(Machine *machine) {
    const Clock *clock = &machine->pc->clock;
    int64_t now = clock_now(machine->pc), tick = 0x10000LL * SECOND / TIMER_HERTZ;
    return clock->local_time + most(now - now % tick, clock->set_at) / MICROSECOND;
}

void pc_set_local_time(Machine *machine, int64_t microseconds) {
    Clock *clock = &machine->pc->clock;
    clock->set_at = clock_now(machine->pc);
    clock->local_time = microseconds - clock->set_at / MICROSECOND;
    store_s32(machine->pc->bios + BIOS_TICKS, (int32_t)(microseconds % day * TICKS_IN_A_DAY / day));
}

static bool is_unattended(const PcOptions *options) {
    return options->keys || (options->screenshot && !terminal_is_input());
}

void clock_start(Pc *pc) {
    const PcOptions *options = &pc->options;
    Clock *clock = &pc->clock;
    clock->is_fixed =
        options->clock == CLOCK_IS_FIXED || (options->clock == CLOCK_BY_DEFAULT && is_unattended(options));
    clock->began = host_steady_nanoseconds();
    clock->next_tick = tick_length(pc);
    for (size_t i = 0; i < COUNT_OF(clock->counters); i++) clock->counters[i].access = 3;
    int64_t fixed = (options->start_time ? options->start_time : USUAL_START) * 1000000;
    pc_set_local_time(pc->machine, clock->is_fixed ? fixed : host_local_microseconds());
}

// A window has opened, so time must pass for someone to see, unless a fixed clock was asked for.
void clock_note_audience(Pc *pc) {
    Clock *clock = &pc->clock;
    if (!clock->is_fixed || pc->options.clock != CLOCK_BY_DEFAULT) return;
    clock->began = host_steady_nanoseconds() - clock->worked;
    clock->is_fixed = false;
}

int32_t pc_seed(Machine *machine) {
    const PcOptions *options = &machine->pc->options;
    if (options->has_seed) return options->seed;
    // Finer than DOS's clock, and scrambled, because many runs can start within one of its ticks.
    return (int32_t)((uint64_t)pc_local_time(machine) * 0x9E3779B97F4A7C15 >> 32);
}

bool pc_counts_work(const Machine *machine) {
    return machine->pc->clock.is_fixed || machine->pc->options.speed;
}

void pc_count_work(Machine *machine, uint32_t jumps) {
    Pc *pc = machine->pc;
    Clock *clock = &pc->clock;
    if (!pc_counts_work(machine)) return;
    clock->worked += (int64_t)jumps * SECOND / (pc->options.speed ? pc->options.speed : USUAL_SPEED);
    int64_t ahead = clock->worked - clock_now(pc);
    if (ahead < -FRAME / 4) clock->worked -= ahead; // time spent waiting earns no burst of speed
    if (ahead > MILLISECOND) terminal_wait(ahead, false);
}

void clock_update(Pc *pc, int64_t now) {
    Clock *clock = &pc->clock;
    if (now < clock->next_tick) return;
    int64_t count = (now - clock->next_tick) / tick_length(pc) + 1;
    clock->next_tick += count * tick_length(pc);
    clock->pending_ticks += count;
    if (clock->pending_ticks <= MOST_PENDING_TICKS) return;
    // After a long stop, handlers are spared the backlog.
    if (!vector_is_hooked(pc, VECTOR_TIMER)) clock_add_ticks(pc, clock->pending_ticks - 1);
    clock->pending_ticks = 1;
}

void clock_add_ticks(Pc *pc, int64_t count) {
    int64_t ticks = (uint32_t)load_s32(pc->bios + BIOS_TICKS) + count;
    if (count == 0) return;
    if (ticks >= TICKS_IN_A_DAY) pc->bios[BIOS_MIDNIGHT] = 1;
    store_s32(pc->bios + BIOS_TICKS, (int32_t)(ticks % TICKS_IN_A_DAY));
}

Step service_timer(Machine *machine) {
    clock_add_ticks(machine->pc, 1);
    return pc_interrupt(machine, VECTOR_TICK);
}

Step clock_delay(Pc *pc, int64_t span) {
    BuiltinCall *call = &pc->machine->call;
    int64_t now = clock_now(pc), end = now + span;
    if (call->stage)
        memcpy(&end, call->saved, sizeof end);
    else
        memcpy(call->saved, &end, sizeof end);
    return now < end ? pc_wait_until(pc, end) : STEP_DONE;
}

static void update_speaker(Pc *pc) {
    Clock *clock = &pc->clock;
    bool is_on = (clock->speaker_port & SPEAKER_ON) == SPEAKER_ON;
    bool is_heard = (pc->console.is_terminal || pc->monitor.window) && !clock->is_fixed;
    if (is_on && !clock->speaker && is_heard) clock->speaker = speaker_new();
    if (clock->speaker)
        speaker_play(clock->speaker, is_on ? TIMER_HERTZ / (uint32_t)divisor_of(&clock->counters[2]) : 0);
}

void clock_sound(Pc *pc, uint16_t divisor) {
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
    if (counter->access != 3) return counter->access == 2;
    counter->is_at_high_byte = !counter->is_at_high_byte;
    return !counter->is_at_high_byte;
}

static uint8_t decimal(int value) {
    return (uint8_t)(value / 10 % 10 << 4 | value % 10);
}

static uint8_t cmos_byte(Pc *pc, uint8_t index) {
    time_t seconds = pc_local_time(pc->machine) / 1000000;
    struct tm now;
    gmtime_r(&seconds, &now);
    switch (index) {
    case 0x00: return decimal(now.tm_sec);
    case 0x02: return decimal(now.tm_min);
    case 0x04: return decimal(now.tm_hour);
    case 0x06: return decimal(now.tm_wday + 1);
    case 0x07: return decimal(now.tm_mday);
    case 0x08: return decimal(now.tm_mon + 1);
    case 0x09: return decimal(now.tm_year);
    case 0x0B: return 0x02; // 24 hours
    case 0x0D: return 0x80; // the battery is good
    case 0x15: return pc->bios[BIOS_MEMORY];
    case 0x16: return pc->bios[BIOS_MEMORY + 1];
    case 0x32: return decimal(19 + now.tm_year / 100);
    default: return 0;
    }
}

uint8_t clock_port_in(Pc *pc, uint16_t port) {
    enum { REFRESH = 0x10 }; // flips every 15 microseconds, and programs count the flips
    if (port == 0x61) return (uint8_t)(pc->clock.speaker_port | (clock_now(pc) / 15085 % 2 ? REFRESH : 0));
    if (port == 0x71) return cmos_byte(pc, pc->clock.cmos_index);
    if (port > 0x42) return 0xFF;
    Counter *counter = &pc->clock.counters[port - 0x40];
    uint16_t count = counter->is_latched ? counter->latch : count_of(pc, counter);
    bool is_high = take_turn(counter);
    if (!counter->is_at_high_byte) counter->is_latched = false;
    return (uint8_t)(is_high ? count >> 8 : count);
}

static void control_counter(Pc *pc, Counter *counter, uint8_t access) {
    counter->is_at_high_byte = false;
    counter->is_latched = access == 0;
    counter->latch = count_of(pc, counter);
    if (access) counter->access = access;
    devices_update(pc); // the tick count is read with the latch, as its high part
}

static void load_counter(Pc *pc, Counter *counter, uint8_t value) {
    bool is_high = take_turn(counter);
    counter->latch = (uint16_t)(!is_high ? value : value << 8 | (counter->access == 3 ? counter->latch & 0xFF : 0));
    if (counter->is_at_high_byte) return;
    counter->divisor = counter->latch;
    counter->loaded_at = clock_now(pc);
    if (counter == pc->clock.counters) pc->clock.next_tick = counter->loaded_at + tick_length(pc);
}

void clock_port_out(Pc *pc, uint16_t port, uint8_t value) {
    if (port == 0x70) pc->clock.cmos_index = value & 0x7F;
    if (port == 0x61) pc->clock.speaker_port = value & 0x0F;
    if (port == 0x43 && value >> 6 != 3) control_counter(pc, &pc->clock.counters[value >> 6], value >> 4 & 3);
    if (port < 0x43) load_counter(pc, &pc->clock.counters[port - 0x40], value);
    update_speaker(pc);
}

Step service_time(Machine *machine) {
    Pc *pc = machine->pc;
    Registers *r = &machine->registers;
    devices_update(pc);
    registers_set_flag(r, FLAG_CARRY, r->ah == 3 || r->ah > 4);
    if (r->ah == 0) {
        r->dx = (uint16_t)load_u16(pc->bios + BIOS_TICKS);
        r->cx = (uint16_t)load_u16(pc->bios + BIOS_TICKS + 2);
        r->al = pc->bios[BIOS_MIDNIGHT];
        pc->bios[BIOS_MIDNIGHT] = 0;
    } else if (r->ah == 1) {
        store_s32(pc->bios + BIOS_TICKS, (int32_t)far_make(r->cx, r->dx));
    } else if (r->ah == 2) {
        r->cx = (uint16_t)(cmos_byte(pc, 0x04) << 8 | cmos_byte(pc, 0x02));
        r->dx = (uint16_t)(cmos_byte(pc, 0x00) << 8);
    } else if (r->ah == 4) {
        r->cx = (uint16_t)(cmos_byte(pc, 0x32) << 8 | cmos_byte(pc, 0x09));
        r->dx = (uint16_t)(cmos_byte(pc, 0x08) << 8 | cmos_byte(pc, 0x07));
    }
    return STEP_DONE;
}
