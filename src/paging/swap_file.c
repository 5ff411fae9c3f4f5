// Writing and reading the temporary file.
#include "paging/swap_file.h"

#include <errno.h>

#include "host/file.h"
#include "host/scratch.h"

enum { WRITE_SIZE = 32 << 10 };

static uint32_t pages_for(uint32_t bytes) {
    return (bytes + PAGE_BYTES - 1) / PAGE_BYTES;
}

void swap_file_start(SwapFile *file, const Image *image) {
    *file = (SwapFile){.descriptor = -1, .routines = alloc_zeroed(image->routine_count * sizeof(RoutinePages))};
    uint32_t record = 0;
    for (uint32_t i = 0; i < image->routine_count; i++) {
        const Routine *routine = &image->routines[i];
        RoutinePages *pages = &file->routines[i];
        pages->code = record;
        pages->constants = pages->code + pages_for(routine->code.size);
        // OS-9's library is machine code, so the standard units' strings must not use up a program's buffers.
        pages->lines = pages->constants + (routine->flags & ROUTINE_STANDARD ? 0 : pages_for(routine->constants.size));
        record = pages->lines + 1;
    }
    file->page_count = record - image->routine_count;
    file->offsets = alloc_zeroed((record + 1) * sizeof *file->offsets);
}

typedef struct {
    SwapFile *file;
    uint32_t records;
    Buffer unwritten;
    int failure; // an errno
} Writer;

static void flush(Writer *writer) {
    Buffer *unwritten = &writer->unwritten;
    if (!writer->failure &&
        host_write_all(writer->file->descriptor, unwritten->bytes, unwritten->size) < unwritten->size)
        writer->failure = errno;
    unwritten->size = 0;
}

static void put_record(Writer *writer, const void *bytes, size_t size) {
    uint32_t *offset = &writer->file->offsets[writer->records++];
    if (__builtin_add_overflow(offset[0], size, &offset[1])) writer->failure = EFBIG;
    buffer_append(&writer->unwritten, bytes, size);
    if (writer->unwritten.size >= WRITE_SIZE) flush(writer);
}

static void put_pages(Writer *writer, Code code, const Survey *survey) {
    Page page = {0};
    for (uint32_t start = 0, next = 0; start < code.size; start += PAGE_BYTES) {
        memset(&page, 0, offsetof(Page, notes));
        memcpy(page.bytes, code.bytes + start, code.size - start < PAGE_BYTES ? code.size - start : PAGE_BYTES);
        for (; next < survey->notes.count && survey->notes.items[next].pc < start + PAGE_BYTES; next++) {
            const StatementNote *note = &survey->notes.items[next];
            if (!note->is_reachable) continue;
            page.notes[page.note_count++] =
                (PageNote){note->pushed, note->after, (uint8_t)note->pc, note->is_target, note->is_loop_head};
            page.last_end = note->end;
        }
        put_record(writer, &page, offsetof(Page, notes) + page.note_count * sizeof(PageNote));
    }
}

SwapFileOutcome swap_file_fill(SwapFile *file, ImageReader *reader, bool wants_notes, Buffer *problem) {
    const Image *image = reader->image;
    file->descriptor = host_scratch_new();
    Writer writer = {.file = file, .failure = file->descriptor < 0 ? errno : 0};
    Survey survey = {0};
    bool is_valid = true;
    for (uint32_t i = 0; i < image->routine_count && !writer.failure; i++) {
        Routine routine;
        RoutinePages *pages = &file->routines[i];
        is_valid = image_reader_routine(reader, i, &routine, problem);
        if (!is_valid) break;
        if (wants_notes && routine.code.size) part_survey(image, routine.code, &survey);
        pages->most_pushed = survey.most_pushed;
        put_pages(&writer, routine.code, &survey);
        if (pages->lines > pages->constants) put_pages(&writer, routine.constants, &(Survey){0});
        put_record(&writer, routine.lines.bytes, routine.lines.size);
    }
    flush(&writer);
    ARRAY_FREE(survey.notes);
    buffer_free(&writer.unwritten);
    if (!is_valid) return SWAP_FILE_BAD_IMAGE;
    if (!writer.failure) return SWAP_FILE_WRITTEN;
    buffer_printf(problem, "cannot write the swap file in %s: %s", host_scratch_folder(), strerror(writer.failure));
    return SWAP_FILE_UNWRITABLE;
}

void swap_file_stop(SwapFile *file) {
    host_close(file->descriptor);
    free(file->routines);
    free(file->offsets);
}

bool swap_file_read(const SwapFile *file, uint32_t record, void *target) {
    const uint32_t *offset = &file->offsets[record];
    return host_read_at(file->descriptor, offset[0], target, offset[1] - offset[0]);
}
