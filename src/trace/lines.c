// The source line of each place in the code.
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
