// `mpa trace`: runs a program and writes its trace, or writes a stored trace in another form.
#include "trace/trace.h"

#include <errno.h>
#include <strings.h>

#include "cli/commands.h"
#include "cli/limits.h"
#include "cli/load.h"
#include "cli/names.h"
#include "cli/option_values.h"
#include "cli/output.h"
#include "cli/overlays.h"
#include "host/apart.h"
#include "host/file.h"
#include "host/folder.h"
#include "inspect/sources.h"
#include "trace/recorder.h"

// By TraceForm. The names are also the extensions.
static const char *const form_names[] = {"html", "json", "txt", "dot"};

typedef struct {
    Request *request;
    Image *image;
    Recording recording;
    TraceForm form;
    Buffer output;     // its path
    Buffer first_file; // as --from names it; empty for the main program's
} Tracing;

static bool is_stored_trace(const Request *request) {
    return name_has_extension(request->operand, ".json");
}

static int choose_output(Tracing *tracing) {
    const Request *request = tracing->request;
    const char *extension = request->output ? name_extension(request->output) : ".html";
    const char *wanted = request->trace.form ? request->trace.form : extension + (*extension == '.');
    while (tracing->form < COUNT_OF(form_names) && strcasecmp(wanted, form_names[tracing->form]) != 0) tracing->form++;
    if (tracing->form == COUNT_OF(form_names) && request->trace.form)
        return output_mistake("trace", "--format must be html, json, txt or dot");
    if (tracing->form == COUNT_OF(form_names))
        return output_mistake("trace",
                              "the output must end in .html, .json, .txt or .dot, or else --format must say which");
    if (request->output) {
        buffer_puts(&tracing->output, request->output);
    } else {
        name_beside(request->operand, is_stored_trace(request) ? "." : ".trace.", &tracing->output);
        buffer_puts(&tracing->output, form_names[tracing->form]);
    }
    return STATUS_OK;
}

// --from is a step, :LINE or FILE:LINE.
static bool parse_start(const char *text, TraceWindow *window, Buffer *file) {
    const char *colon = strrchr(text, ':');
    uint32_t number;
    if (value_count(colon ? colon + 1 : text, &number)) return false;
    if (colon) buffer_append(file, text, (size_t)(colon - text));
    window->line = colon ? number : 0;
    window->first = colon ? 0 : number;
    return true;
}

static int choose_window(const TraceOptions *options, TraceWindow *window, Buffer *file) {
    if (options->last && (options->steps || options->from))
        return output_mistake("trace", "--last cannot be given with --from or --steps");
    *window = (TraceWindow){options->last    ? options->last
                            : options->steps ? options->steps
                                             : DEFAULT_TRACE_STEPS,
                            .keeps_last = options->last != 0};
    if (options->from && !parse_start(options->from, window, file))
        return output_mistake("trace", "--from must be a step's number, :LINE or FILE:LINE");
    return STATUS_OK;
}

static bool is_to_standard_output(Tracing *tracing) {
    return strcmp(buffer_text(&tracing->output), "-") == 0;
}

static int save(Tracing *tracing, Buffer *contents) {
    const char *path = buffer_text(&tracing->output);
    if (is_to_standard_output(tracing)) return output_result(contents);
    int status = host_replace_file(path, contents->bytes, contents->size, false)
                     ? STATUS_OK
                     : output_failure("cannot write %s: %s", path, strerror(errno));
    buffer_free(contents);
    return status;
}

// A mistake in the output's name should not cost the run.
static int check_output(Tracing *tracing, const Image *image) {
    const char *path = buffer_text(&tracing->output);
    if (name_is_input(path, tracing->request, image))
        return output_failure("%s is an input of this trace; choose another name with -o", path);
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", (int)(basename(path) - path), path);
    int status = host_examine(NULL, buffer_text(&folder), &(FileFacts){0})
                     ? STATUS_OK
                     : output_failure("cannot write %s: %s", path, strerror(errno));
    buffer_free(&folder);
    return status;
}

static int run_recorded(void *context, Allowance *allowance) {
    Tracing *tracing = context;
    RunOptions options = tracing->request->run;
    options.command.dos.sandbox = allowance;
    options.driver = recording_driver(&tracing->recording);
    return overlays_prepare_run(tracing->image, &options) ? run_image(tracing->image, &options) : STATUS_FAILED;
}

static int run_apart(void *context) {
    Tracing *tracing = context;
    if (is_to_standard_output(tracing)) host_send_output_to_errors();
    return tracing->request->wants_sandbox ? run_in_sandbox(tracing->request, run_recorded, tracing)
                                           : run_recorded(tracing, NULL);
}

// Returns the program's exit status, if its trace can be written.
static int record_and_save(Tracing *tracing) {
    Ending ending;
    const Tape *tape = tracing->recording.tape;
    if (!host_run_apart(run_apart, tracing, &ending))
        return output_failure("cannot start the run: %s", strerror(errno));
    if (!tape->steps) return ending.status; // it could not start, and has said why
    overlays_fetch(tracing->image, tracing->request->operand);
    Buffer *sources = load_sources(tracing->image), contents = {0}, notice = {0};
    bool was_stopped = ending.was_interrupted || (tracing->request->wants_sandbox && ending.status == STATUS_LIMIT);
    trace_write_run(
        &(RecordedRun){tracing->image, sources, tape, tracing->recording.window, ending.status, was_stopped},
        tracing->form, &contents, &notice);
    load_free_sources(tracing->image, sources);
    bool is_empty = !tape->keyframe_count;
    if (notice.size) output_note("%s", buffer_text(&notice));
    buffer_free(&notice);
    if (is_empty) buffer_free(&contents);
    if (is_empty || save(tracing, &contents) != STATUS_OK) return STATUS_FAILED;
    if (!tracing->request->output) output_note("the trace is in %s", buffer_text(&tracing->output));
    return ending.status;
}

static Image *load_fenced(const Request *request) {
    Request fenced = *request;
    Fence fence = {0};
    if (request->wants_sandbox) limit_fence_compiler(&fence, &fenced.compile);
    fenced.paging.wants_counts = true;
    Image *image = load_program(&fenced, LOAD_SYMBOLS);
    fence_free(&fence);
    return image;
}

// As for a breakpoint, a line without code stands for the next that has some.
static int place_window(Tracing *tracing) {
    TraceWindow *window = &tracing->recording.window;
    const char *from = tracing->request->trace.from;
    int32_t file =
        sources_find_file(tracing->image, tracing->first_file.size ? buffer_text(&tracing->first_file) : NULL);
    if (file < 0) return output_failure("--from %s: that is not one of the program's sources", from);
    window->file = (uint32_t)file;
    window->line = sources_find_code(tracing->image, window->file, window->line, 0, &(Position){0});
    return window->line ? STATUS_OK : output_failure("--from %s: there is no code at or after that line", from);
}

static int trace_program(Tracing *tracing) {
    Request *request = tracing->request;
    const TraceWindow *window = &tracing->recording.window;
    request->run.switch_every = 0; // whatever the environment says
    if (request->run.engine != ENGINE_PAGED) request->run.engine = ENGINE_INTERP;
    tracing->image = load_fenced(request);
    if (!tracing->image) return STATUS_FAILED;
    int status = check_output(tracing, tracing->image);
    if (status == STATUS_OK && window->line) status = place_window(tracing);
    if (status == STATUS_OK) {
        tracing->recording.tape = tape_new(window);
        status = record_and_save(tracing);
        tape_free(tracing->recording.tape);
    }
    image_free(tracing->image);
    return status;
}

static int convert_trace(Tracing *tracing) {
    const Request *request = tracing->request;
    if (request->trace.from || request->trace.steps || request->trace.last)
        return output_mistake("trace", "a stored trace keeps its window");
    Buffer file = {0}, problem = {0}, contents = {0};
    Trace trace = {0};
    int status = check_output(tracing, &(Image){0});
    if (status == STATUS_OK && !host_read_file(request->operand, UINT32_MAX, &file))
        buffer_puts(&problem, strerror(errno));
    if (status == STATUS_OK && !problem.size && trace_read_json(events_in(&file), &trace, &problem)) {
        trace_write(&trace, tracing->form, &contents);
        status = save(tracing, &contents);
    }
    if (problem.size) status = output_failure("cannot read %s: %s", request->operand, buffer_text(&problem));
    trace_free(&trace);
    buffer_free(&file);
    buffer_free(&problem);
    return status;
}

int command_trace(Request *request) {
    Tracing tracing = {.request = request};
    int status = choose_output(&tracing);
    if (status == STATUS_OK) status = choose_window(&request->trace, &tracing.recording.window, &tracing.first_file);
    if (status == STATUS_OK) status = is_stored_trace(request) ? convert_trace(&tracing) : trace_program(&tracing);
    buffer_free(&tracing.first_file);
    buffer_free(&tracing.output);
    return status;
}
