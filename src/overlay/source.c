// Where overlays are read from: the file that OvrInit finds, or its copy in expanded memory.
#include "overlay/placement.h"
#include "overlay/state.h"
#include "pc/ems.h"
#include "system/state.h"

enum { OVR_OK, OVR_ERROR = -1, OVR_NOT_FOUND = -2, OVR_IO_ERROR = -4, OVR_NO_EMS_DRIVER = -5, OVR_NO_EMS_MEMORY = -6 };

typedef struct {
    uint32_t handle;
    int64_t start;
    int result; // an OvrResult; the handle is open if it is OVR_OK
    bool is_ours;
} Opened;

// Returns the cause of a failure, or NULL.
static const char *read_at(Dos *dos, uint32_t handle, int64_t position, uint8_t *bytes, uint32_t size) {
    uint32_t done;
    if (dos_seek(dos, handle, position) || dos_read(dos, handle, bytes, size, &done)) return dos->cause;
    return done == size ? NULL : "the file is too short";
}

// The overlays are the whole file, or were appended to it.
static Opened examine_file(Dos *dos, uint32_t handle) {
    Opened opened = {.handle = handle};
    uint8_t head[OVERLAY_MARKED_HEAD], tail[OVERLAY_TAIL];
    int64_t position, size = 0;
    if (!dos_is_device(dos, opened.handle)) dos_measure(dos, opened.handle, &position, &size);
    if (size >= OVERLAY_TAIL && !read_at(dos, opened.handle, size - OVERLAY_TAIL, tail, OVERLAY_TAIL)) {
        uint32_t appended = overlay_file_size_by_tail(tail);
        if (appended && appended <= size) opened.start = size - appended;
    }
    Code first = {head, (uint32_t)(size < OVERLAY_MARKED_HEAD ? size : OVERLAY_MARKED_HEAD)};
    if (!read_at(dos, opened.handle, opened.start, head, first.size) && overlay_file_recognize(first)) {
        opened.is_ours = overlay_file_is_ours(first);
        return opened;
    }
    dos_close(dos, opened.handle);
    return (Opened){.result = OVR_ERROR};
}

static Opened open_file(Dos *dos, const char *name, uint32_t mode) {
    uint32_t handle;
    return dos_open(dos, name, mode, &handle) ? (Opened){.result = OVR_NOT_FOUND} : examine_file(dos, handle);
}

static Opened find_file(Machine *machine, const char *name, uint32_t mode) {
    Dos *dos = machine->dos;
    const char *program = machine->overlays->options.program, *base = name + dos_folder_length(name);
    if (!program) program = machine->system->command.program;
    Buffer path = {0};
    Opened opened = open_file(dos, name, mode);
    // The sandbox has ours in its own folder, wherever the program is.
    bool may_have_moved = dos->fence && placement_is_own_name(machine->image, base);
    if (opened.result == OVR_NOT_FOUND && (base == name || may_have_moved)) {
        // The program may have changed its folder. The sandbox has no absolute paths, but C: is where it began.
        buffer_puts(&path, dos->fence && *program != '/' ? "C:\\" : "");
        (dos->fence ? placement_folder : placement_true_folder)(program, &path);
        buffer_puts(&path, base);
        opened = open_file(dos, buffer_text(&path), mode);
    }
    // Where ours could not be put beside the program, its name stands for the spare one, or the one in the cache.
    path.size = 0;
    buffer_puts(&path, machine->overlays->options.spare);
    if (!opened.is_ours && placement_is_own_name(machine->image, base) &&
        (path.size || placement_find_cached(machine->image, program, &path))) {
        if (opened.result == OVR_OK) dos_close(dos, opened.handle);
        uint32_t handle;
        opened = dos_open_own(dos, buffer_text(&path), &handle) ? (Opened){.result = OVR_NOT_FOUND}
                                                                : examine_file(dos, handle);
    }
    buffer_free(&path);
    return opened;
}

Step builtin_overlay_open(Machine *machine) {
    Overlays *overlays = machine->overlays;
    char name[STRING_SIZE];
    if (!name_argument(machine, 0, name)) return STEP_DECLINED;
    if (!overlays) return done_with(machine, OVR_ERROR);
    Opened opened = find_file(machine, name, (uint8_t)integer_argument(machine, 1));
    if (opened.result != OVR_OK) return done_with(machine, opened.result);
    overlay_variables(machine)->dos_handle = (uint16_t)opened.handle;
    overlays->file_start = opened.start;
    overlays->is_in_ems = false;
    overlays->settings = far_argument(machine, 2);
    overlays->standard_reader = far_argument(machine, 3);
    return done_with(machine, OVR_OK);
}

static const char *read_unit(Machine *machine, const Unit *unit, uint8_t *target) {
    const OverlayVariables *variables = overlay_variables(machine);
    if (!machine->overlays->is_in_ems)
        return read_at(machine->dos, variables->dos_handle, machine->overlays->file_start + unit->file_position, target,
                       unit->code_size);
    const uint8_t *source = ems_bytes(machine, variables->ems_handle, unit->file_position, unit->code_size);
    if (!source) return "its expanded memory has been released";
    memcpy(target, source, unit->code_size);
    return NULL;
}

int overlay_read(Machine *machine, uint32_t stub_segment) {
    const Image *image = machine->image;
    for (const Unit *unit = image->units; unit < image->units + image->unit_count; unit++) {
        if (!unit->is_overlaid || unit->segment != stub_segment) continue;
        uint8_t *target = machine_segment(machine, overlay_stub(machine, unit)->load_segment);
        if (target == machine->memory) return OVR_ERROR;
        machine->overlays->read_failure = read_unit(machine, unit, target);
        return machine->overlays->read_failure ? OVR_IO_ERROR : OVR_OK;
    }
    return OVR_ERROR;
}

Step builtin_overlay_read(Machine *machine) {
    if (machine->cache.top) return STEP_DECLINED;
    return done_with(machine, overlay_read(machine, (uint16_t)integer_argument(machine, 0)));
}

// Each unit lies in expanded memory where it does in the file.
static int copy_to_ems(Machine *machine) {
    const Image *image = machine->image;
    const Unit *end = image->units + image->unit_count;
    uint64_t size = 0;
    for (const Unit *unit = image->units; unit < end; unit++)
        if (unit->is_overlaid && (uint64_t)unit->file_position + unit->code_size > size)
            size = (uint64_t)unit->file_position + unit->code_size;
    uint32_t handle, pages = (uint32_t)((size + EMS_PAGE_SIZE - 1) / EMS_PAGE_SIZE);
    if (ems_allocate(machine, pages, &handle)) return OVR_NO_EMS_MEMORY;
    for (const Unit *unit = image->units; unit < end; unit++) {
        if (!unit->is_overlaid) continue;
        if (!read_unit(machine, unit, ems_bytes(machine, handle, unit->file_position, unit->code_size))) continue;
        ems_release(machine, handle);
        return OVR_IO_ERROR;
    }
    dos_close(machine->dos, overlay_variables(machine)->dos_handle);
    overlay_variables(machine)->ems_handle = (uint16_t)handle;
    machine->overlays->is_in_ems = true;
    word_result(machine, far_argument(machine, 0), pages);
    return OVR_OK;
}

Step builtin_overlay_use_ems(Machine *machine) {
    if (machine->cache.top) return STEP_DECLINED;
    if (!machine->overlays || !machine->overlays->settings) return done_with(machine, OVR_ERROR);
    if (!machine->ems) return done_with(machine, OVR_NO_EMS_DRIVER);
    return done_with(machine, machine->overlays->is_in_ems ? OVR_OK : copy_to_ems(machine));
}
