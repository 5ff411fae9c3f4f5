// Reaching the window sooner. The interpreter runs with a probe that counts the steps, and hands over to the stepper
// wherever there is more to note.
#include "engine/pauses.h"
#include "pc/run.h"
#include "trace/state.h"

enum { FUEL = 20000 }; // calls and jumps between looks at the devices

struct Scout {
    Probe probe; // first, so that it leads here
    Recorder *recorder;
    Interp *interp; // its own, since what it decodes has the probe in it
};

static const bool *site_flag(Probe *probe, Position at) {
    static const bool always = true;
    Recorder *recorder = ((Scout *)probe)->recorder;
    const Image *image = recorder->machine->image;
    Instruction end = frames_statement_end(image, at);
    bool needs_stepper = lines_at(recorder, at)->needs_stepper = builtins_need_stepper(&end);
    return needs_stepper || !inspect_is_standard(image, at.routine) ? &always : NULL;
}

static void reached(Probe *probe, Machine *machine, ProbeEvent event) {
    (void)machine, (void)event;
    Recorder *recorder = ((Scout *)probe)->recorder;
    LineNote *line = lines_at(recorder, probe->latest.at);
    probe->wants_pause = line->needs_stepper || !recorder_skip_statement(recorder, line);
}

Scout *scout_new(Recorder *recorder) {
    Scout *scout = alloc_zeroed(sizeof *scout);
    *scout = (Scout){{.countdown = INT64_MAX, .site = site_flag, .reached = reached}, .recorder = recorder};
    return scout;
}

// It must come before any change of process, while the frames that lead back into its code are the machine's.
static void retire(Scout *scout) {
    if (!scout->interp) return;
    Machine *machine = scout->recorder->machine;
    for (uint32_t i = 0; i < machine->depth; i++) machine->frames[i].resume = NULL;
    interp_free(scout->interp);
    scout->interp = NULL;
}

void scout_free(Scout *scout) {
    retire(scout);
    free(scout);
}

// The engines count work and the uses of pages differently, and a step must be the same in every window. An entry is
// left to the stepper because it may fail before its site, and a call of HeapError because its return allocates.
static bool may_run_ahead(const Machine *machine) {
    if (machine->image->supply || pc_counts_work(machine) || !frames_top(machine)->at.pc) return false;
    ARRAY_EACH (suspended, machine->suspended)
        if (suspended->builtin == BUILTIN_GET_MEM) return false;
    return true;
}

bool scout_run_ahead(Scout *scout) {
    Recorder *recorder = scout->recorder;
    Machine *machine = recorder->machine;
    bool is_over = recorder->is_recording || machine->scheduler;
    if (is_over) retire(scout);
    if (is_over || !may_run_ahead(machine)) return true;
    if (!scout->interp) scout->interp = interp_new(machine);
    machine->probe = &scout->probe;
    Pause pause = interp_run(scout->interp, FUEL);
    machine->probe = &recorder->probe;
    bool goes_on = pause_settle(machine, recorder->interp, pause);
    instructions_catch_up(recorder, goes_on);
    return goes_on;
}
