// The targets whose input is for a running program: fonts, schedules, the debugger's expressions, and wild scripts.
#include "debug/expression.h"
#include "engine/stepping.h"
#include "fuzz.h"
#include "pcode/image_file.h"
#include "pcode/overlay_file.h"
#include "process/schedule.h"

void fuzz_font(Code input) {
    static Image *image;
    if (!image) image = program_compile("font.pas", (CompileOptions){0});
    folder_put("INPUT.CHR", input);
    program_run(image, (RunOptions){.engine = ENGINE_INTERP});
}

void fuzz_schedule(Code input) {
    static Image *image;
    if (!image) image = program_compile("schedule.pas", (CompileOptions){0});
    char *text = text_of(input);
    Schedule schedule = {0};
    Buffer problem = {0};
    if (schedule_read(text, &schedule, &problem)) {
        schedule.program = schedule_fingerprint(image);
        program_run(image, (RunOptions){.engine = ENGINE_INTERP, .scheduling.replay = &schedule});
    }
    ARRAY_FREE(schedule.moves);
    buffer_free(&problem);
    free(text);
}

// As `print`, `set` and a breakpoint's condition would.
static void evaluate(Viewpoint viewpoint, const char *text) {
    Buffer out = {0};
    Datum value;
    Code bytes;
    bool holds;
    const char *assigned = expression_split(viewpoint.arena, &text, ":=");
    if (expression_evaluate(viewpoint, text, &value, &out)) {
        datum_text(viewpoint.inspector, value, UINT8_MAX, &out);
        uint32_t children = datum_child_count(viewpoint.inspector, value);
        if (children) datum_child(viewpoint.inspector, value, children - 1, &out);
        if (assigned && datum_is_variable(value)) expression_convert(viewpoint, value, assigned, &bytes, &out);
    }
    if (expression_check_condition(viewpoint, text, &out)) expression_test(viewpoint, text, &holds, &out);
    buffer_free(&out);
}

static void evaluate_in_innermost_routine(void *context, Machine *machine, Interp *interp) {
    Inspector *inspector = inspector_new(machine->image, machine);
    Stepper *stepper = stepper_new(machine, (StepObserver){0});
    ExpressionStack stack = {0};
    for (int64_t budget = 1;
         strcmp(machine->image->routines[machine->frames[machine->depth - 1].at.routine].name, "Stop") != 0; budget = 1)
        if (!engine_step(machine, interp, stepper, &stack, &budget)) fuzz_fail("expression.pas", "it did not stop");
    Arena arena = {0};
    evaluate((Viewpoint){inspector, inspect_activation(inspector, machine->depth - 2), &arena}, context);
    arena_free(&arena);
    stepper_free(stepper);
    inspector_free(inspector);
}

void fuzz_expression(Code input) {
    static Image *image;
    if (!image) image = program_compile("expression.pas", (CompileOptions){.wants_symbols = true});
    char *text = text_of(input);
    program_run(image,
                (RunOptions){.engine = ENGINE_INTERP, .driver = {evaluate_in_innermost_routine, .context = text}});
    free(text);
}

typedef struct {
    Image *image;
    Buffer stored, library;
} Wild;

static Wild *wild_program(bool is_protected) {
    static Wild both[2];
    Wild *wild = &both[is_protected];
    if (wild->image) return wild;
    wild->image = program_compile("wild.pas", (CompileOptions){.is_protected = is_protected});
    image_file_write(wild->image, &wild->stored);
    buffer_append(&wild->stored, wild->image->overlay_file.bytes, wild->image->overlay_file.size);
    return wild;
}

static Code library_of(Wild *wild) {
    Buffer problem = {0};
    if (!wild->library.size && !(overlay_supply_all(wild->image, wild->image->overlay_file, &problem) &&
                                 engine_build_library(wild->image, &wild->library, &problem)))
        fuzz_fail("wild.pas", buffer_text(&problem));
    return code_of(wild->library);
}

// The first byte chooses the engine and the processor's mode. The rest is the script that programs/wild.pas follows.
void fuzz_machine(Code input) {
    static const EngineKind engines[] = {ENGINE_INTERP, ENGINE_PAGED, ENGINE_STEP, ENGINE_NATIVE};
    enum { IS_PROTECTED = 4 };
    uint8_t choice = take_byte(&input);
    Wild *wild = wild_program(choice & IS_PROTECTED);
    RunOptions options = {.engine = engines[choice % COUNT_OF(engines)]};
    if (options.engine == ENGINE_NATIVE) options.native_library = library_of(wild);
    Image *paged = options.engine == ENGINE_PAGED ? program_page(code_of(wild->stored)) : NULL;
    folder_put("SCRIPT", input);
    program_run(paged ? paged : wild->image, options);
    image_free(paged);
}
