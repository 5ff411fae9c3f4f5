// What the commands do about a program's overlay file.
#include "cli/overlays.h"

#include "cli/output.h"
#include "host/folder.h"
#include "overlay/placement.h"

bool overlays_fetch(Image *image, const char *program) {
    Buffer problem = {0};
    bool fetched = !image->overlay_size || placement_fetch(image, program, &problem);
    if (!fetched) output_failure("%s", buffer_text(&problem));
    buffer_free(&problem);
    return fetched;
}

// A run passes `spare`: its overlays need not outlast it.
static bool place(const Image *image, const char *program, char *spare) {
    Buffer problem = {0};
    Placed placed = placement_write(image, program, &problem);
    Code file = image->overlay_file;
    bool is_kept = placed != PLACED_NOWHERE || (spare && host_scratch_hold(file.bytes, file.size, spare));
    if (!is_kept) output_failure("%s; there is no cache to hold the overlays", buffer_text(&problem));
    if (placed == PLACED_IN_CACHE && !spare)
        output_note("warning: %s; the overlays are in the cache, so the program runs only here", buffer_text(&problem));
    buffer_free(&problem);
    return is_kept;
}

// Nothing belongs beside a device or a pipe.
static bool is_special(const char *path) {
    FileFacts facts;
    return host_examine(NULL, path, &facts) && !facts.is_regular;
}

bool overlays_build(const Image *image, const char *output) {
    return !image->overlay_size || is_special(output) || place(image, output, NULL);
}

bool overlays_prepare_run(Image *image, RunOptions *options) {
    const char *program = options->command.program;
    if (image->overlay_file.size) {
        // The sandbox may write only in the current folder.
        if (options->command.dos.sandbox || is_special(program)) program = options->overlays.program = "";
        if (!place(image, program, options->overlays.spare)) return false;
    }
    if (image->overlay_size && (options->engine == ENGINE_NATIVE || options->switch_every)) {
        // The translator needs the code now. If it is not to be had, the program finds that out when it loads it.
        Buffer ignored = {0};
        placement_fetch(image, program, &ignored);
        buffer_free(&ignored);
    }
    return true;
}
