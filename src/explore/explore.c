// Setting the explorer up as a run's driver.
#include "explore/state.h"

static bool is_machine_code(void *context, uint32_t routine, const Instruction *instruction) {
    (void)context, (void)routine;
    return runs_machine_code(instruction->op);
}

static void explore(void *context, Machine *machine, Interp *interp) {
    Exploration *exploration = context;
    const Image *image = machine->image;
    if (image->is_protected || image->overlay_size) {
        exploration->verdict = VERDICT_REFUSED;
        buffer_puts(&exploration->report,
                    image->is_protected ? "the program is for protected mode" : "the program has overlays");
        return;
    }
    Explorer *explorer = alloc_zeroed(sizeof *explorer);
    explorer->exploration = exploration;
    explorer->options = exploration->options;
    explorer->machine = machine;
    explorer->interp = interp;
    explorer->scheduler = scheduler_of(machine);
    StepObserver observer = {.context = explorer,
                             .on_access = sharing_on_access,
                             .on_hand_over = sharing_on_hand_over,
                             .is_stop = is_machine_code,
                             .call_builtin = explorer_call_builtin,
                             .clears_frames = true};
    explorer->stepper = stepper_new(machine, observer);
    world_start(explorer);
    sharing_start(explorer);
    search_all(explorer);
    liveness_free(explorer);
    sharing_stop(explorer);
    world_stop(explorer);
    snapshots_free(&explorer->snapshots);
    stepper_free(explorer->stepper);
    free(explorer);
}

void exploration_prepare(Exploration *exploration, RunOptions *run) {
    PcOptions *pc = &run->command.pc;
    if (!pc->has_seed) pc->seed = DEFAULT_SEED;
    pc->has_seed = true;
    exploration->schedule.seed = pc->seed;
    run->engine = ENGINE_INTERP;
    run->scheduling = (ScheduleOptions){.is_explored = true};
    run->driver = (Driver){.run = explore, .context = exploration};
}

void exploration_forget_outcomes(Exploration *exploration) {
    ARRAY_EACH (outcome, exploration->outcomes) buffer_free(&outcome->output);
    ARRAY_FREE(exploration->outcomes);
}

void exploration_free(Exploration *exploration) {
    exploration_forget_outcomes(exploration);
    ARRAY_EACH (episode, exploration->episodes) {
        buffer_free(&episode->name);
        buffer_free(&episode->effects);
    }
    ARRAY_FREE(exploration->episodes);
    ARRAY_FREE(exploration->schedule.moves);
    buffer_free(&exploration->report);
}
