// Running a program, from a file or from a built executable.
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/output.h"
#include "pcode/image_file.h"

// Frees the image.
static int run_image(Image *image, const RunOptions *options) {
    Buffer problem = {0};
    int status;
    if (!engine_run(image, options, &status, &problem)) status = output_failure("%s", buffer_text(&problem));
    buffer_free(&problem);
    image_free(image);
    return status;
}

int command_run(Request *request) {
    Image *image = load_program(request, 0);
    return image ? run_image(image, &request->run) : STATUS_FAILED;
}

int command_run_bundle(const Bundle *bundle, const CommandLine *command) {
    RunOptions options = {.engine = ENGINE_NATIVE, .command = *command, .native_library = bundle->library};
    int status = options_read_environment(&options);
    if (status != STATUS_OK) return status;
    Buffer problem = {0};
    Image *image = image_file_read(bundle->image, &problem);
    status = image ? run_image(image, &options) : output_failure("%s: %s", command->program, buffer_text(&problem));
    buffer_free(&problem);
    return status;
}
