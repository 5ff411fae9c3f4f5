// Sampling. An alarm asks the probe to stop at the next statement, and the one that was running is charged with the
// processor's time since the last sample. So waiting costs nothing, and a slow built-in is charged to its own line.
#include "host/processor.h"
#include "host/surroundings.h"
#include "inspect/inspector.h"
#include "inspect/sources.h"
#include "inspect/text.h"
#include "profile/profile.h"

enum {
    PERIOD = 200 * MICROSECOND,
    JITTER = 97,        // microseconds, so that the samples cannot keep step with a loop
    DEEPEST_STACK = 200 // the rest of a chain is left out, up to its last call
};

// Every statement is a site, and none is flagged: the alarm stops at them by raising Probe.floor.
static const bool *watch_site(Probe *probe, Position at) {
    (void)probe, (void)at;
    static const bool never = false;
    return &never;
}

// A semicolon would end the frame, and a line's end the stack.
static void add_frame(Buffer *stack, const char *name) {
    if (stack->size) buffer_byte(stack, ';');
    size_t start = stack->size;
    text_append_printable(stack, name, strlen(name));
    for (size_t i = start; i < stack->size; i++)
        if (stack->bytes[i] == ';') stack->bytes[i] = ',';
}

static void add_routine_frame(Profile *profile, uint32_t number) {
    Buffer name = {0};
    profile_name_routine(profile->image, number, &name);
    add_frame(&profile->stack, buffer_text(&name));
    buffer_free(&name);
}

static void charge_stack(Profile *profile, Position leaf, uint64_t time) {
    SourceLine source = sources_line_at(profile->image, leaf);
    if (source.file && !inspect_is_standard(profile->image, leaf.routine)) {
        add_frame(&profile->stack, basename(source.file));
        buffer_printf(&profile->stack, ":%u", source.line);
    }
    const char *key = buffer_text(&profile->stack);
    json_object_set_new(profile->stacks, key,
                        json_integer(json_integer_value(json_object_get(profile->stacks, key)) + (json_int_t)time));
}

// `leaf` is in the frame after `callers`. A routine that calls itself shows as one frame.
static void charge(Profile *profile, const Frame *callers, uint32_t count, Position leaf, uint64_t time) {
    profile->samples++;
    profile->total += time;
    profile->routines[leaf.routine].self += time;
    profile->stack.size = 0;
    Position written = leaf; // the innermost place in the user's own source
    for (uint32_t i = 0, shown = 0; i <= count; i++) {
        Position at = i < count ? callers[i].at : leaf;
        RoutineTimes *times = &profile->routines[at.routine];
        if (times->last_sample != profile->samples) times->total += time;
        times->last_sample = profile->samples;
        if (!inspect_is_standard(profile->image, at.routine)) written = at;
        bool repeats = i < count && at.routine == (i + 1 < count ? callers[i + 1].at : leaf).routine;
        if (!repeats && (++shown <= DEEPEST_STACK || i == count)) add_routine_frame(profile, at.routine);
    }
    charge_stack(profile, leaf, time);
    RoutineTimes *times = &profile->routines[written.routine];
    uint32_t size = profile->image->routines[written.routine].code.size;
    if (!times->by_pc && written.pc < size) times->by_pc = alloc_zeroed(size * sizeof *times->by_pc);
    if (written.pc < size) times->by_pc[written.pc] += time;
}

static void take_sample(Probe *probe, Machine *machine, ProbeEvent event) {
    Profile *profile = (Profile *)probe;
    if (event == PROBE_ERROR) return;
    Passage passage = event == PROBE_END ? probe->latest : probe->previous;
    // The frame may be another process's.
    uintptr_t index = ((uintptr_t)passage.frame - (uintptr_t)machine->frames) / sizeof(Frame);
    if (index > machine->depth) {
        index = machine->depth - 1;
        passage.at = machine->frames[index].at;
    }
    if (profile->clock)
        charge(profile, machine->frames, (uint32_t)index, passage.at, host_processor_microseconds() - profile->clock);
    probe->floor = NULL;
    probe->countdown = INT64_MAX;
    if (event == PROBE_END) return;
    int64_t delay = PERIOD + (int64_t)(profile->samples * profile->samples % JITTER) * MICROSECOND;
    alarm_watch(&profile->alarm, host_steady_nanoseconds() + delay, (volatile uintptr_t *)&probe->floor);
    profile->clock = host_processor_microseconds();
}

void profile_start(Profile *profile, const Image *image) {
    *profile = (Profile){.probe = {.site = watch_site, .reached = take_sample},
                         .image = image,
                         .routines = alloc_zeroed(image->routine_count * sizeof(RoutineTimes)),
                         .stacks = json_object()};
}

void profile_free(Profile *profile) {
    alarm_stop(&profile->alarm);
    alarm_look_away();
    for (uint32_t i = 0; i < profile->image->routine_count; i++) free(profile->routines[i].by_pc);
    free(profile->routines);
    json_decref(profile->stacks);
    buffer_free(&profile->stack);
}
