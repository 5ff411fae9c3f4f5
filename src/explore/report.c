// What an exploration has found, as text.
#include <inttypes.h>

#include "base/bounds.h"
#include "explore/explore.h"
#include "inspect/quotes.h"
#include "inspect/text.h"

enum { MOST_EPISODES = 300, WIDEST_SOURCE = 44 };

static int compare_outcomes(const void *a, const void *b) {
    Outcome *left = (Outcome *)a, *right = (Outcome *)b;
    int order = strverscmp((const char *)left->output.bytes, (const char *)right->output.bytes);
    return order ? order : left->status - right->status;
}

static void put_outcomes(Exploration *exploration, Buffer *out) {
    ARRAY_EACH (outcome, exploration->outcomes) buffer_text(&outcome->output); // for the NUL after it
    if (exploration->outcomes.count)
        qsort(exploration->outcomes.items, exploration->outcomes.count, sizeof(Outcome), compare_outcomes);
    ARRAY_EACH (outcome, exploration->outcomes) {
        Buffer *text = &outcome->output;
        buffer_puts(out, "--- outcome");
        if (outcome->status) buffer_printf(out, ", with exit status %d", outcome->status);
        bool is_unended = text->size && text->bytes[text->size - 1] != '\n';
        buffer_puts(out, !text->size ? ", with no output\n" : is_unended ? ", with no line end\n" : "\n");
        buffer_append(out, text->bytes, text->size);
        if (is_unended) buffer_byte(out, '\n');
    }
    if (exploration->outcomes.count) buffer_puts(out, "---\n");
}

static void put_source(const Quotes *quotes, SourceLine source, Buffer *out) {
    Code text = quotes_line(quotes, source);
    text_append_printable(out, (const char *)text.bytes, text.size);
}

enum { COLUMN_PROCESS, COLUMN_PLACE, COLUMN_SOURCE, COLUMN_EFFECTS, COLUMN_COUNT };

static void put_cell(const Quotes *quotes, Episode *episode, int column, Buffer *out) {
    SourceLine source = episode->source;
    if (column == COLUMN_PROCESS) buffer_printf(out, "%u %s", episode->process, buffer_text(&episode->name));
    if (column == COLUMN_PLACE && source.file) buffer_printf(out, "%s:%u", basename(source.file), source.line);
    if (column == COLUMN_SOURCE) put_source(quotes, source, out);
    if (column == COLUMN_EFFECTS) buffer_puts(out, buffer_text(&episode->effects));
}

static void put_episodes(Exploration *exploration, const Image *image, const Buffer *sources, Buffer *out) {
    Quotes quotes = quotes_new(image, sources);
    Episode *end = exploration->episodes.items + exploration->episodes.count;
    Episode *first = end - least(exploration->episodes.count, MOST_EPISODES);
    int64_t widths[COLUMN_COUNT] = {0};
    Buffer cell = {0};
    for (Episode *episode = first; episode < end; episode++) {
        for (int column = 0; column < COLUMN_COUNT; column++, cell.size = 0) {
            put_cell(&quotes, episode, column, &cell);
            widths[column] = most(widths[column], least((int64_t)cell.size, WIDEST_SOURCE));
        }
    }
    buffer_puts(out, "The steps that lead to the failure, by process and line:\n");
    if (first != exploration->episodes.items)
        buffer_printf(out, "  ... %u earlier lines ...\n", exploration->episodes.count - MOST_EPISODES);
    for (Episode *episode = first; episode < end; episode++) {
        for (int column = 0; column < COLUMN_COUNT; column++, cell.size = 0) {
            put_cell(&quotes, episode, column, &cell);
            buffer_printf(out, "  %-*s", (int)widths[column], buffer_text(&cell));
        }
        while (out->bytes[out->size - 1] == ' ') out->size--;
        buffer_byte(out, '\n');
    }
    buffer_byte(out, '\n');
    buffer_free(&cell);
    quotes_free(&quotes);
}

static void put_verdict(const Exploration *exploration, Buffer *out) {
    static const char *const limits[] = {[CUT_BY_STATES] = "--max-states",
                                         [CUT_BY_MEMORY] = "--max-memory",
                                         [CUT_BY_PREEMPTIONS] = "--preemptions",
                                         [CUT_BY_STEPS] = "--max-steps",
                                         [CUT_BY_ENDLESS_STEP] = "an atomic routine seems never to end"};
    if (exploration->verdict == VERDICT_FAILURE)
        buffer_printf(out, "\nFound a failure, with %u preemption%s", exploration->preemptions,
                      text_plural(exploration->preemptions));
    else if (exploration->verdict == VERDICT_CUT)
        buffer_printf(out, "The search was cut by a limit (%s). No run that was tried fails", limits[exploration->cut]);
    else
        buffer_puts(out, "The search is complete. No run fails");
    buffer_printf(out, ": %" PRIu64 " state%s, %" PRIu64 " move%s", exploration->states,
                  text_plural(exploration->states), exploration->transitions, text_plural(exploration->transitions));
    if (exploration->options->wants_outcomes)
        buffer_printf(out, ", %u outcome%s", exploration->outcomes.count, text_plural(exploration->outcomes.count));
    buffer_puts(out, ".\n");
    if (exploration->options->critical.count && !exploration->has_met_critical &&
        exploration->verdict != VERDICT_FAILURE)
        buffer_puts(out, "But no process took a step on the lines of --critical, so nothing was checked there.\n");
}

void exploration_describe(Exploration *exploration, const Image *image, const Buffer *sources, Buffer *out) {
    put_outcomes(exploration, out);
    if (exploration->episodes.count) put_episodes(exploration, image, sources, out);
    if (exploration->verdict == VERDICT_FAILURE)
        buffer_printf(out, "Runtime error %d.\n%s", exploration->error, buffer_text(&exploration->report));
    put_verdict(exploration, out);
}
