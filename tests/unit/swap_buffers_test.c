// The swap buffers against a plain model of the replacement rule, on seeded random runs.
#include "paging/swap_trials.h"
#include "seeded.h"

enum { PAGES = 48, CODE_PAGES = 30, DEEPEST = 12, STEPS = 6000, RUNS = 60 };
enum { STRIDE = SWAP_CHAINS / 4 }; // between page numbers, so that they share chains

typedef struct {
    bool is_resident[PAGES], is_locked[DEEPEST + 1][PAGES];
    uint32_t counts[PAGES], last_used[PAGES];
    uint32_t limit, resident, events, reads, peak_locked;
    int executing;
} Model;

static bool model_is_locked(const Model *model, int page) {
    for (int depth = 1; depth <= DEEPEST; depth++)
        if (model->is_locked[depth][page]) return true;
    return false;
}

static bool model_evict(Model *model) {
    int victim = -1;
    for (int page = 0; page < PAGES; page++) {
        if (!model->is_resident[page] || page == model->executing || model_is_locked(model, page)) continue;
        if (victim < 0 || model->counts[page] < model->counts[victim] ||
            (model->counts[page] == model->counts[victim] && model->last_used[page] < model->last_used[victim]))
            victim = page;
    }
    if (victim < 0) return false;
    model->is_resident[victim] = false;
    model->resident--;
    return true;
}

// Enters the page if `depth` is 0, and otherwise locks it. Returns false for error 207.
static bool model_touch(Model *model, int page, int depth) {
    if (page == model->executing) return true;
    if (!model->is_resident[page]) {
        if (model->resident == model->limit && !model_evict(model)) return false;
        model->is_resident[page] = true;
        model->counts[page] = 0;
        model->resident++;
        model->reads++;
    }
    model->counts[page]++;
    model->last_used[page] = ++model->events;
    for (int i = 0; i < PAGES && model->events % 256 == 0; i++) model->counts[i] /= 2;
    if (depth)
        model->is_locked[depth][page] = true;
    else
        model->executing = page;
    uint32_t locked = 0;
    for (int i = CODE_PAGES; i < PAGES; i++) locked += model_is_locked(model, i);
    if (locked > model->peak_locked) model->peak_locked = locked;
    return true;
}

static void assert_alike(const Model *model, const SwapBuffers *buffers) {
    for (int page = 0; page < PAGES; page++) {
        int32_t number = swap_buffers_find(buffers, (uint32_t)page * STRIDE);
        assert_int_equal(number != NO_BUFFER, model->is_resident[page]);
        if (number == NO_BUFFER) continue;
        assert_int_equal(swap_buffers_count(buffers, &buffers->used.items[number]), model->counts[page]);
    }
    assert_int_equal(buffers->reads, model->reads);
    assert_int_equal(buffers->peak_locked, model->peak_locked);
}

// A trial of the same size must have come to the same end, though it was copied midway.
static void assert_foretold(const SwapTrials *trials, const Model *model, bool has_run_out) {
    bool is_tried = model->limit - LEAST_BUFFERS < trials->trials.count;
    const SwapTrial *trial = is_tried ? &trials->trials.items[model->limit - LEAST_BUFFERS] : NULL;
    assert_int_equal(trial && trial->has_run_out, has_run_out);
    assert_alike(model, trial ? &trial->buffers : &trials->unlimited);
}

// Returns whether it ran out of buffers.
static bool run_at_random(uint64_t seed) {
    Model model = {.limit = LEAST_BUFFERS + (uint32_t)random_below(&seed, 24), .executing = -1};
    SwapBuffers buffers;
    swap_buffers_start(&buffers, model.limit);
    SwapTrials *trials = swap_trials_new();
    int depth = 1, locks_in_100 = random_below(&seed, 12);
    bool has_buffer = true;
    for (int step = 0; step < STEPS && has_buffer; step++) {
        int choice = random_below(&seed, 100);
        if (choice >= 90 && depth < DEEPEST) depth++;
        if (choice >= 78 && choice < 90 && depth > 1) {
            memset(model.is_locked[depth--], 0, PAGES);
            swap_buffers_release(&buffers, (uint32_t)depth);
            swap_trials_release(trials, (uint32_t)depth);
        }
        // Low numbers are likelier, and the favourites move, so that both the counts and their halving matter.
        int skewed = random_below(&seed, 1 + random_below(&seed, CODE_PAGES));
        int holder = depth > 1 && choice < locks_in_100 ? depth : 0;
        int page = holder ? CODE_PAGES + skewed % (PAGES - CODE_PAGES) : (skewed + step / 700) % CODE_PAGES;
        uint32_t number = (uint32_t)page * STRIDE;
        has_buffer = model_touch(&model, page, holder);
        int32_t buffer =
            holder ? swap_buffers_lock(&buffers, number, (uint32_t)holder) : swap_buffers_enter(&buffers, number);
        swap_trials_touch(trials, number, (uint32_t)holder);
        assert_int_equal(buffer != NO_BUFFER, has_buffer);
        assert_alike(&model, &buffers);
    }
    assert_foretold(trials, &model, !has_buffer);
    swap_trials_free(trials);
    swap_buffers_stop(&buffers);
    return !has_buffer;
}

static void test_buffers_follow_the_model(void **state) {
    (void)state;
    int ran_out = 0;
    for (uint64_t seed = 1; seed <= RUNS; seed++) ran_out += run_at_random(seed);
    assert_in_range(ran_out, 1, RUNS / 2); // or one of the two ends is not tested
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_buffers_follow_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
