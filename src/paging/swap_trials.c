// Page reads against the number of buffers.
#include "paging/swap_trials.h"

#include <inttypes.h>

enum {
    EVERY_SIZE_BELOW = 255, // all that option S can ask for; beyond it, the sizes grow by a quarter
    LARGEST_TRIAL = 1024,   // the search for a victim makes larger ones slow
    BAR_WIDTH = 40,
    NEGLIGIBLE_READS = 100 // about a millisecond
};

SwapTrials *swap_trials_new(void) {
    SwapTrials *trials = alloc_zeroed(sizeof *trials);
    swap_buffers_start(&trials->unlimited, UINT32_MAX);
    trials->next_size = LEAST_BUFFERS;
    return trials;
}

void swap_trials_free(SwapTrials *trials) {
    if (!trials) return;
    ARRAY_EACH (trial, trials->trials) swap_buffers_stop(&trial->buffers);
    ARRAY_FREE(trials->trials);
    swap_buffers_stop(&trials->unlimited);
    free(trials);
}

static bool touch(SwapBuffers *buffers, uint32_t page, uint32_t depth) {
    return (depth ? swap_buffers_lock(buffers, page, depth) : swap_buffers_enter(buffers, page)) != NO_BUFFER;
}

void swap_trials_touch(SwapTrials *trials, uint32_t page, uint32_t depth) {
    SwapBuffers *unlimited = &trials->unlimited;
    if (unlimited->used.count == trials->next_size && swap_buffers_find(unlimited, page) == NO_BUFFER) {
        SwapTrial trial = {0};
        swap_buffers_copy(&trial.buffers, unlimited);
        trial.buffers.limit = trials->next_size;
        ARRAY_PUSH(trials->trials, trial);
        trials->next_size += trials->next_size < EVERY_SIZE_BELOW ? 1 : trials->next_size / 4;
        if (trials->next_size > LARGEST_TRIAL) trials->next_size = UINT32_MAX;
    }
    touch(unlimited, page, depth);
    ARRAY_EACH (trial, trials->trials) trial->has_run_out = trial->has_run_out || !touch(&trial->buffers, page, depth);
}

void swap_trials_release(SwapTrials *trials, uint32_t depth) {
    swap_buffers_release(&trials->unlimited, depth);
    ARRAY_EACH (trial, trials->trials) swap_buffers_release(&trial->buffers, depth);
}

// Consecutive sizes with the same outcome.
typedef struct {
    uint32_t first, last;
    uint64_t reads; // 0 for error 207
} Step;

static void put_step(Step step, uint64_t most_reads, Buffer *out) {
    buffer_printf(out, "%7u", step.first);
    if (step.last == UINT32_MAX)
        buffer_puts(out, " or more");
    else if (step.last > step.first)
        buffer_printf(out, " to %-4u", step.last);
    else
        buffer_printf(out, "%8s", "");
    if (!step.reads) {
        buffer_printf(out, "%12s\n", "error 207");
        return;
    }
    buffer_printf(out, "%12" PRIu64 "  ", step.reads);
    for (uint64_t i = 0; i * most_reads < step.reads * BAR_WIDTH; i++) buffer_byte(out, '#');
    buffer_byte(out, '\n');
}

uint32_t swap_trials_describe(const SwapTrials *trials, Buffer *out) {
    ARRAY(Step) steps = {0};
    uint64_t fewest = trials->unlimited.reads, most = fewest;
    uint32_t all = trials->unlimited.used.count > LEAST_BUFFERS ? trials->unlimited.used.count : LEAST_BUFFERS;
    for (uint32_t i = 0; i <= trials->trials.count; i++) {
        Step step = {all, UINT32_MAX, fewest};
        if (i < trials->trials.count) {
            const SwapTrial *trial = &trials->trials.items[i];
            step = (Step){trial->buffers.limit, trial->buffers.limit, trial->has_run_out ? 0 : trial->buffers.reads};
        }
        if (step.reads > most) most = step.reads;
        if (steps.count && steps.items[steps.count - 1].reads == step.reads)
            steps.items[steps.count - 1].last = step.last;
        else
            ARRAY_PUSH(steps, step);
    }
    uint32_t enough = 0;
    buffer_printf(out, "%-15s%12s\n", "Buffers", "Page reads");
    ARRAY_EACH (step, steps) {
        put_step(*step, most, out);
        if (!step->reads || step->reads > fewest + fewest / 2 + NEGLIGIBLE_READS)
            enough = 0;
        else if (!enough)
            enough = step->first;
    }
    ARRAY_FREE(steps);
    return enough ? enough : all;
}
