// Loading a program with its symbols, and giving it its streams.
#include "cli/debug/target.h"

#include <errno.h>

#include "cli/load.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/prompt.h"
#include "host/scratch.h"

static bool open_streams(Target *target, const DebugOptions *options, int standard[3]) {
    if (options->terminal) {
        target->terminal = standard[0] = standard[1] = standard[2] = prompt_open_terminal(options->terminal);
        if (target->terminal < 0) return !output_failure("cannot use %s: %s", options->terminal, strerror(errno));
    }
    if (!options->input && standard[0] >= 0) return true;
    const char *path = options->input ? options->input : "/dev/null";
    target->input = standard[0] = prompt_open_input(path);
    return target->input >= 0 || !output_failure("cannot read %s: %s", path, strerror(errno));
}

bool target_open(Target *target, const Request *request, DebugSetup setup) {
    *target = (Target){.options = request->run, .input = -1, .terminal = -1};
    target->image = load_program(request, LOAD_SYMBOLS);
    if (!target->image || !overlays_prepare_run(target->image, &target->options) ||
        !open_streams(target, &request->debug, setup.standard))
        return false;
    setup.image = target->image;
    setup.options = &target->options;
    target->debugger = debugger_new(setup);
    return target_restart(target) || !output_failure("%s", buffer_text(&target->debugger->answer));
}

bool target_restart(Target *target) {
    if (target->input >= 0) prompt_rewind(target->input);
    return debugger_start(target->debugger);
}

void target_close(Target *target) {
    debugger_free(target->debugger);
    image_free(target->image);
    host_close(target->input);
    host_close(target->terminal);
    *target = (Target){.input = -1, .terminal = -1};
}
