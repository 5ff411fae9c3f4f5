// The temporary file that holds a program's pages while it runs.
//
// A routine's code and its constants each start a page. With a page of code go the notes that let it be decoded alone.
#ifndef MPA_PAGING_SWAP_FILE_H
#define MPA_PAGING_SWAP_FILE_H

#include "lift/part.h"
#include "pcode/image_file.h"

enum { PAGE_BYTES = 256 };

// A StatementNote, as it is stored.
typedef struct {
    uint16_t pushed, after;
    uint8_t start; // within the page
    uint8_t is_target : 1, is_loop_head : 1;
} PageNote;

typedef struct {
    uint8_t bytes[PAGE_BYTES];
    uint32_t last_end; // the pc where the last noted statement ends, perhaps in a later page
    uint32_t note_count;
    PageNote notes[PAGE_BYTES]; // the reachable statements that start in it; only `note_count` are stored
} Page;

// The numbers of a routine's pages. After those of its constants comes one more record, with its line table.
typedef struct {
    uint32_t code, constants, lines;
    uint32_t most_pushed; // known only if the file has notes
} RoutinePages;

typedef struct {
    int descriptor;
    RoutinePages *routines;
    uint32_t *offsets; // of each record, and then of the end
    uint32_t page_count;
} SwapFile;

typedef enum { SWAP_FILE_WRITTEN, SWAP_FILE_BAD_IMAGE, SWAP_FILE_UNWRITABLE } SwapFileOutcome;

// Numbers the pages, from the image's descriptors alone.
void swap_file_start(SwapFile *file, const Image *image);
// Verifies the routines one by one, and copies them to the file. A failure is described in `problem`.
SwapFileOutcome swap_file_fill(SwapFile *file, ImageReader *reader, bool wants_notes, Buffer *problem);
void swap_file_stop(SwapFile *file);

// Reads a Page, or a line table. A failure leaves its cause in errno.
bool swap_file_read(const SwapFile *file, uint32_t record, void *target);

#endif
