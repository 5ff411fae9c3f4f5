// The loop that runs a program, and hands it to and fro between the interpreter and native code.
#include "engine/pauses.h"
#include "engine/run.h"
#include "engine/stepping.h"
#include "gate/gate.h"
#include "host/processor.h"
#include "host/terminal.h"
#include "pc/run.h"

// Fuel counts the interpreter's calls and jumps.
enum {
    SLICE = 20000,           // between samples
    COUNTED_SLICE = 200,     // where time goes by the work that is done
    SHORT_SLICE = 100,       // where native code may be near, but cannot start here
    EAGER_TRIES = 200,       // polls in a row at which it is tried first
    HANDOVERS = 512,         // between looks at how long native code stays in charge
    BRISK_HANDOVERS = 64,    // microseconds for that many, below which the interpreter alone is faster
    BRISK_WITH_PLANES = 400, // the same, once the VGA's planes are in use
    RESPITE = 400000         // for the interpreter alone, after such a spell
};

// A guard that fails on every turn of a loop makes native code slower than the interpreter.
static bool is_thrashing(Run *run) {
    if (++run->handovers % HANDOVERS != 0) return false;
    uint64_t began = run->handovers_began;
    run->handovers_began = host_processor_microseconds();
    // Every access to the VGA's planes is a handover, however deep the calls.
    return run->handovers_began - began < (run->machine->cache.has_planes ? BRISK_WITH_PLANES : BRISK_HANDOVERS);
}

// At first every poll is tried, or the interpreter would pass the loop's head or the call where native code could take
// over for long. After that, a fixed slice could end at the same poll of a loop every time.
static int32_t fuel_after_refusal(Run *run) {
    return ++run->refusals < EAGER_TRIES ? 0 : (int32_t)(run->refusals % SHORT_SLICE);
}

// Gives native code its turn at a poll. Returns the interpreter's fuel for the next one, or -1 if the program ended.
static int32_t offer_to_native(Run *run) {
    int32_t polls = run->options->switch_every > INT32_MAX ? INT32_MAX : (int32_t)run->options->switch_every;
    Pause pause;
    if (!run->runner) return pc_counts_work(run->machine) ? COUNTED_SLICE : SLICE;
    alarm_watch(&run->alarm, pc_next_attention(run->machine), runner_floor(run->runner));
    bool has_run = runner_run(run->runner, polls, &pause);
    alarm_look_away();
    if (!has_run) return polls ? polls - 1 : fuel_after_refusal(run);
    run->refusals = 0;

    if (!pause_settle(run->machine, run->interp, pause)) return -1;
    if (polls) return polls - 1;
    return is_thrashing(run) ? RESPITE : 0;
}

static void count_work(Machine *machine, int32_t jumps) {
    pc_count_work(machine, (uint32_t)jumps + machine->unfuelled_jumps);
    machine->unfuelled_jumps = 0;
}

static uint64_t file_activity(const Machine *machine) {
    const Dos *dos = machine->dos;
    uint64_t sum = (uint64_t)(dos->keyboard.position + (dos->paper ? dos->paper->size : 0));
    for (size_t i = 0; i < COUNT_OF(dos->handles); i++)
        sum += dos->handles[i] ? (uint64_t)dos->handles[i]->position : 0;
    return sum + gate_activity(machine);
}

// While there are processes, the stepper runs them.
static Pause interpret(Run *run, int32_t fuel, bool *goes_on) {
    *goes_on = !run->machine->pace.is_scheduled || engine_run_processes(run->machine, run->interp, &run->stepper);
    return *goes_on ? interp_run(run->interp, fuel) : (Pause){0};
}

// Where native code keeps leaving, reading the clock at each poll would take half of the time.
static bool is_uneventful(const Run *run, Pause pause) {
    return pause.reason == PAUSE_POLL && run->runner && pc_only_waits(run->machine) &&
           alarm_is_waiting_for(&run->alarm, pc_next_attention(run->machine));
}

void run_to_end(Run *run) {
    // With nobody at the keyboard, an endless loop in the sandbox must use up its processor time.
    bool may_doze = !run->options->command.dos.sandbox || terminal_is_input();
    bool counts_work = pc_counts_work(run->machine);
    bool dumps = run->options->scheduling.dump_place.first;
    bool goes_on = !dumps || engine_run_to_dump(run->machine, run->interp);
    Pause pause = {.reason = run->machine->pace.is_scheduled || dumps ? PAUSE_GUARD : PAUSE_POLL};
    for (int32_t fuel = 0, most_fuel = INT32_MAX; goes_on; pause = interpret(run, fuel, &goes_on)) {
        bool is_quiet = is_uneventful(run, pause);
        if (!pause_settle(run->machine, run->interp, is_quiet ? (Pause){.reason = PAUSE_GUARD} : pause)) return;
        if (counts_work) count_work(run->machine, pause.reason == PAUSE_POLL ? fuel + 1 : 1);
        if (pause.reason != PAUSE_POLL) {
            run->unsampled += SHORT_SLICE;
            bool is_resting = fuel == RESPITE; // the return from a routine that native code has left must not end that
            if (counts_work || (run->runner && !is_resting) || run->unsampled >= SLICE) fuel = 0;
            continue;
        }
        if (may_doze && !(is_quiet && most_fuel)) most_fuel = pc_watch_for_idling(run->machine, file_activity);
        if (most_fuel == 0) {
            fuel = 0;
            continue;
        }
        run->unsampled += fuel > SHORT_SLICE ? fuel : SHORT_SLICE;
        if (run->unsampled >= SLICE) {
            run->unsampled = 0;
            tiering_sample(&run->tiering, run->machine, &run->runner);
        }
        fuel = offer_to_native(run);
        if (fuel < 0) return;
        if (fuel > most_fuel) fuel = most_fuel;
    }
}
