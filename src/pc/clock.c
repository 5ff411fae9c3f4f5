// The time of a run, which is real or fixed, and the date on the wall.

#include "host/terminal.h"
#include "pc/state.h"

enum { USUAL_SPEED = 10000000, USUAL_START = 720187200 }; // of a fixed clock, which starts at noon on 27 October 1992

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
    store_s32(machine->pc->bios + BIOS_TICKS,
              (int32_t)(microseconds % MICROSECONDS_IN_A_DAY * TICKS_IN_A_DAY / MICROSECONDS_IN_A_DAY));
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

Step clock_delay(Pc *pc, int64_t span) {
    BuiltinCall *call = &pc->machine->call;
    int64_t now = clock_now(pc), end = now + span;
    if (call->stage)
        memcpy(&end, call->saved, sizeof end);
    else
        memcpy(call->saved, &end, sizeof end);
    return now < end ? pc_wait_until(pc, end) : STEP_DONE;
}
