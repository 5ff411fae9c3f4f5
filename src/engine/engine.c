// The loop that runs a program.
#include "engine/engine.h"

#include "engine/pauses.h"

enum { SLICE = 20000 };

bool engine_run(const Image *image, const RunOptions *options, int *exit_status, Buffer *problem) {
    Machine *machine = machine_new(image);
    bool started = system_start(machine, &options->command, problem);
    if (started) {
        Interp *interp = interp_new(machine);
        while (pause_settle(machine, interp, interp_run(interp, SLICE))) continue;
        interp_free(interp);
        *exit_status = machine->exit_status;
    }
    system_stop(machine);
    machine_free(machine);
    return started;
}

bool engine_build_library(const Image *image, Buffer *library, Buffer *problem) {
    (void)image;
    (void)library;
    buffer_puts(problem, "the translator is not part of this build");
    return false;
}
