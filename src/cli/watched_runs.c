// `mpa run --check` and `mpa run --profile`.
#include <stdio.h>

#include "audit/audit.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/names.h"
#include "cli/output.h"
#include "host/file.h"
#include "inspect/text.h"
#include "profile/profile.h"

int watch_check_options(const Request *request) {
    bool checks = watch_checks(&request->watch), profiles = watch_profiles(&request->watch);
    if (checks && profiles) return output_mistake("run", "--check and --profile cannot be given together");
    if ((checks || profiles) && (request->run.engine > ENGINE_INTERP || request->run.switch_every))
        return output_mistake("run",
                              "--check and --profile interpret the whole program, and cannot have another engine");
    return STATUS_OK;
}

int watch_run_checked(const Request *request, Image *image, RunOptions *options) {
    if (!image->type_count) {
        image_free(image);
        return output_failure("--check needs the program's symbols, and this image has none; build it again");
    }
    options->driver = (Driver){.run = audit_run, .context = &(AuditOptions){request->watch.wants_only_errors}};
    return run_image(image, options);
}

static bool report_profile(const Profile *profile, const char *path) {
    Buffer text = {0}, folded = {0}, *sources = load_sources(profile->image);
    profile_describe(profile, sources, &text);
    load_free_sources(profile->image, sources);
    (void)fputs(buffer_text(&text), stderr);
    profile_fold(profile, &folded);
    bool is_written = host_replace_file(path, folded.bytes, folded.size, false);
    text.size = 0;
    text_append_printable(&text, path, strlen(path));
    if (is_written)
        (void)fprintf(stderr, "\nThe stacks for a flame graph are in %s\n", buffer_text(&text));
    else
        output_failure("cannot write %s: %s", path, host_cause());
    buffer_free(&text);
    buffer_free(&folded);
    return is_written;
}

static int run_profiled(const Image *image, RunOptions *options, const char *path) {
    Profile profile;
    profile_start(&profile, image);
    options->probe = &profile.probe;
    options->engine = ENGINE_INTERP;
    Buffer problem = {0};
    int status;
    if (!engine_run(image, options, &status, &problem))
        status = output_failure("%s", buffer_text(&problem));
    else if (!report_profile(&profile, path) && status == STATUS_OK)
        status = STATUS_FAILED;
    buffer_free(&problem);
    profile_free(&profile);
    return status;
}

int watch_run_profiled(const Request *request, Image *image, RunOptions *options) {
    Buffer beside = {0};
    name_beside(request->operand, ".folded", &beside);
    const char *path = request->watch.profile_output ? request->watch.profile_output : buffer_text(&beside);
    int status = name_is_input(path, request, image) ? output_failure("'%s' is one of the program's own files", path)
                                                     : run_profiled(image, options, path);
    buffer_free(&beside);
    image_free(image);
    return status;
}
