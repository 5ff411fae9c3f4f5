// Setting up a run: the machine, its managers and the engines. And taking it down again.
#include "engine/engine.h"

#include "engine/run.h"
#include "engine/stepping.h"
#include "gate/gate.h"
#include "host/processor.h"
#include "machine/frames.h"
#include "machine/probe.h"
#include "os9/runtime/rules.h"
#include "paging/pager.h"
#include "pc/ems.h"
#include "pc/run.h"
#include "process/schedule.h"
#include "process/scheduler.h"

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
