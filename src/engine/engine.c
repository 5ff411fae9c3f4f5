// The loop that runs a program, and hands it to and fro between the interpreter and native code.
#include "engine/engine.h"

#include "engine/pauses.h"
#include "engine/stepping.h"
#include "engine/tiering.h"
#include "gate/gate.h"
#include "host/alarm.h"
#include "host/processor.h"
#include "host/terminal.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "os9/runtime/rules.h"
#include "paging/pager.h"
#include "pc/ems.h"
#include "pc/run.h"
#include "process/schedule.h"
#include "process/scheduler.h"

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

typedef struct {
    const RunOptions *options;
    Machine *machine;
    Interp *interp;
    Stepper *stepper; // NULL until there are processes
    Runner *runner;   // NULL while there is no native code
    Tiering tiering;
    Alarm alarm;       // brings native code back when the devices need attention
    int32_t unsampled; // fuel given since the last sample
    uint32_t refusals; // in a row
    uint32_t handovers;
    uint64_t handovers_began;
} Run;

static bool load_whole_library(Run *run, Buffer *problem) {
    Machine *machine = run->machine;
    bool counts_polls = run->options->switch_every != 0;
    CacheKey key = library_key(machine->image, counts_polls);
    run->runner = library_from_cache(machine, key);
    if (run->runner && runner_is_whole(run->runner)) return true;
    runner_free(run->runner);
    HostBuild build;
    bool started = library_start_build(&build, machine->image, (TranslateOptions){.counts_polls = counts_polls},
                                       FOR_THIS_PROCESSOR, problem);
    run->runner = started ? library_from_build(machine, key, &build, problem) : NULL;
    return run->runner != NULL;
}

static bool choose_engine(Run *run, Buffer *problem) {
    const RunOptions *options = run->options;
    run->tiering.is_over = true;
    if (options->engine == ENGINE_PAGED || options->usage || options->driver.run) return true;
    if (os9_revises_code(&options->os9)) return true;
    if (options->native_library.size) {
        // The executable has the interpreter, so it runs wherever its native code cannot.
        Buffer ignored = {0};
        if (host_processor_is_x86_64_v3()) run->runner = runner_new(run->machine, options->native_library, &ignored);
        buffer_free(&ignored);
        return true;
    }
    if (options->engine == ENGINE_NATIVE || options->switch_every) return load_whole_library(run, problem);
    run->tiering.is_over = options->engine != ENGINE_AUTO;
    return true;
}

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

// Only the interpreter can count the work by which a fixed clock and --speed go.
static bool start_machine(Run *run, Buffer *problem) {
    CommandLine command = run->options->command;
    if (run->runner && command.pc.clock == CLOCK_BY_DEFAULT) command.pc.clock = CLOCK_IS_REAL;
    if (!system_start(run->machine, &command, problem)) return false;
    if (!pc_counts_work(run->machine)) return true;
    run->tiering.is_over = true;
    if (run->runner) buffer_puts(problem, "a fixed clock and --speed need the interpreter, not native code");
    return !run->runner;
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

static void run_to_end(Run *run) {
    // With nobody at the keyboard, an endless loop in the sandbox must use up its processor time.
    bool may_doze = !run->options->command.dos.sandbox || terminal_is_input();
    bool counts_work = pc_counts_work(run->machine);
    bool goes_on = !run->options->scheduling.dump_place.first || engine_run_to_dump(run->machine, run->interp);
    Pause pause = {.reason = run->machine->pace.is_scheduled || run->options->scheduling.dump_place.first ? PAUSE_GUARD
                                                                                                          : PAUSE_POLL};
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

// What a program may use besides unit System: expanded memory, the overlay manager and the scheduler.
static void start_managers(Machine *machine, const RunOptions *options) {
    if (!options->lacks_ems && !machine->image->is_protected) {
        ems_start(machine);
        machine->dos->driver_name = EMS_DRIVER_NAME;
    }
    overlay_start(machine, options->overlays);
    scheduler_start(machine, &options->scheduling);
}

static void stop_managers(Machine *machine) {
    gate_stop(machine);
    scheduler_stop(machine);
    overlay_stop(machine);
    ems_stop(machine);
}

// Returns the exit status.
static int run_program(Run *run) {
    Machine *machine = run->machine;
    MemoryUsage *usage = run->options->usage;
    run->interp = interp_new(machine);
    uint32_t stack_top = frames_stack_base(machine->image) + machine->image->stack_size, lowest_sp = stack_top;
    if (usage) interp_measure_stack(run->interp, &lowest_sp);
    start_managers(machine, run->options);
    Driver driver = run->options->engine == ENGINE_STEP ? (Driver){.run = engine_step_to_end} : run->options->driver;
    if (driver.run) driver.run(driver.context, machine, run->interp);
    if (!driver.run || (driver.hands_back && *driver.hands_back)) run_to_end(run);
    probe_report(machine, PROBE_END);
    stop_managers(machine);
    if (usage) {
        usage->peak_stack = stack_top - lowest_sp;
        system_measure_heap(machine, usage);
    }
    if (run->stepper) stepper_free(run->stepper);
    interp_free(run->interp);
    return machine->exit_status;
}

bool engine_run(const Image *image, const RunOptions *options, int *exit_status, Buffer *problem) {
    Run run = {.options = options, .machine = machine_new(image)};
    run.machine->os9 = &options->os9;
    run.machine->probe = options->probe;
    bool started = schedule_fits(options->scheduling.replay, image, problem) && choose_engine(&run, problem) &&
                   start_machine(&run, problem);
    if (started) *exit_status = run_program(&run);
    alarm_stop(&run.alarm);
    tiering_stop(&run.tiering, image);
    runner_free(run.runner);
    system_stop(run.machine);
    os9_run_free(run.machine->os9_run);
    machine_free(run.machine);
    if (!pager_has_broken_down(image)) return started;
    buffer_printf(problem, SWAP_FILE_FAILURE, strerror(pager_of(image)->breakdown));
    return false;
}

bool engine_build_library(const Image *image, Buffer *library, Buffer *problem) {
    HostBuild build;
    return library_start_build(&build, image, (TranslateOptions){0}, FOR_X86_64_V3, problem) &&
           host_build_finish(&build, library, problem);
}

void engine_translate(const Image *image, Buffer *c_source) {
    native_translate(image, (TranslateOptions){0}, c_source);
}
