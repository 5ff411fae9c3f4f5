// The source line of each place in the code.
#include <strings.h>

#include "trace/state.h"

LineNote *lines_at(Recorder *recorder, Position at) {
    LineNote *notes = recorder->lines[at.routine];
    if (notes) return &notes[at.pc];
    const Image *image = recorder->machine->image;
    const Routine *routine = &image->routines[at.routine];
    notes = recorder->lines[at.routine] = alloc_zeroed(routine->code.size * sizeof *notes);
    for (LineEntry entry = {0}; image_next_line(image, routine, &entry) && entry.pc < routine->code.size;)
        notes[entry.pc] = (LineNote){entry.file, .line = entry.line};
    for (uint32_t pc = 1; pc < routine->code.size; pc++)
        if (!notes[pc].line) notes[pc] = notes[pc - 1];
    return &notes[at.pc];
}

int32_t recording_find_line(const Image *image, const TraceWindow *window) {
    const char *wanted = window->file ? window->file : image_source_line(image, &image->routines[image->main], 0).file;
    for (const Routine *routine = image->routines; wanted && routine < image->routines + image->routine_count;
         routine++)
        for (LineEntry entry = {0}; !(routine->flags & ROUTINE_STANDARD) && image_next_line(image, routine, &entry);) {
            const char *path = image->files[entry.file];
            if (entry.line == window->line && (strcmp(path, wanted) == 0 || strcasecmp(basename(path), wanted) == 0))
                return (int32_t)entry.file;
        }
    return -1;
}
