// Virtual code swapping: an image whose P-code lies in a temporary file, and is read into a few buffers as it runs.
//
// With a buffer for every page nothing can be evicted. Unless the counts are wanted, the pager then keeps none, and
// reads a routine's pages together when it is first called.
#ifndef MPA_PAGING_PAGER_H
#define MPA_PAGING_PAGER_H

#include "machine/machine.h"
#include "paging/swap_file.h"
#include "paging/swap_trials.h"

enum { ERROR_OUT_OF_BUFFERS = MACHINE_ERROR + 207, ERROR_SWAP_FILE = MACHINE_ERROR + 100 };

#define SWAP_FILE_FAILURE "cannot read the swap file: %s"

typedef struct {
    uint32_t buffers;   // 0 for the default, which is one for every page
    bool takes_request; // the default is instead what the image asks for, or the least
    bool wants_counts, wants_trials;
} PagingOptions;

typedef struct {
    uint32_t number; // UINT32_MAX while the buffer holds nothing
    Page page;
} ResidentPage;

typedef struct {
    CodeSupply supply; // first, so that the image leads here
    Image *image;
    SwapFile file;
    bool is_counting;
    SwapBuffers buffers;
    ARRAY(ResidentPage *) resident; // by buffer
    SwapTrials *trials;             // NULL unless wanted
    uint64_t changes;               // rises whenever a buffer's contents do

    void (*on_eviction)(void *context, uint32_t buffer);
    void *eviction_context;
    int breakdown; // the errno of a failed read that nothing could refuse; no code runs after it
    bool has_raised_failure;
} Pager;

// Returns a verified image that owns its pager, and has no P-code or lines in memory; or NULL, with `problem` set.
Image *pager_load(ImageInput input, const PagingOptions *options, SwapFileOutcome *outcome, Buffer *problem);

// NULL if the image is whole.
static inline Pager *pager_of(const Image *image) {
    return (Pager *)image->supply;
}

// An overlaid routine has none: the overlay manager supplies its code.
static inline bool pager_has_pages_of(const Pager *pager, uint32_t routine) {
    return pager && pager->file.routines[routine].constants > pager->file.routines[routine].code;
}

// A read has failed, and the program has not been told.
static inline bool pager_has_broken_down(const Image *image) {
    return image->supply && pager_of(image)->breakdown && !pager_of(image)->has_raised_failure;
}

static inline uint32_t pager_buffers_for(uint32_t bytes) {
    return bytes / PAGE_BYTES > LEAST_BUFFERS ? bytes / PAGE_BYTES : LEAST_BUFFERS;
}

// These return the page's buffer, or NO_BUFFER after setting the machine's error. A lock is the activation's at
// `depth`.
int32_t pager_enter(Pager *pager, Machine *machine, uint32_t page);
int32_t pager_lock(Pager *pager, Machine *machine, uint32_t page, uint32_t depth);
// Drops the locks of the activations that are deeper than this.
void pager_release(Pager *pager, uint32_t depth);
// Halt and errors end the routines below an exit procedure, though their frames stay. `at` is the top frame's.
void pager_release_halted(Pager *pager, const Machine *machine, Position at);

typedef struct {
    uint32_t first, end;
} PageRange;

// Those that using a constant of a routine locks.
PageRange pager_constant_pages(const Pager *pager, uint32_t routine, uint32_t offset, uint32_t size);

// While it is not counting: gives a routine its code. Returns false, with the cause in errno.
bool pager_load_routine(Pager *pager, uint32_t routine);
void pager_raise_read_failure(Pager *pager, Machine *machine, int cause);

// The room that arguments take when this statement starts, as body_stack_depth counts it. It is no event.
uint32_t pager_pushed_at(Pager *pager, Position at);

#endif
