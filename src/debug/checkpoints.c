// Choosing which checkpoints to keep.
#include "debug/checkpoints.h"

#include <math.h>

#include "host/journal.h"
#include "host/scratch.h"

static void remove_at(Checkpoints *checkpoints, uint32_t index) {
    Copy *copy = &checkpoints->copies.items[index];
    host_close(copy->link);
    memmove(copy, copy + 1, (--checkpoints->copies.count - index) * sizeof *copy);
}

// The one that leaves the smallest gap for its distance from the focus; never the first or the last.
static uint32_t least_missed(const Checkpoints *checkpoints, Moment focus) {
    const Copy *copies = checkpoints->copies.items;
    uint32_t best = 1;
    double least_loss = INFINITY;
    for (uint32_t i = 1; i + 1 < checkpoints->copies.count; i++) {
        double gap = (double)(copies[i + 1].moment - copies[i - 1].moment);
        double loss = gap / (fabs((double)focus - (double)copies[i].moment) + 1);
        if (loss < least_loss) least_loss = loss, best = i;
    }
    return best;
}

void checkpoints_add(Checkpoints *checkpoints, Copy copy, Moment focus) {
    const Copy *before = checkpoints_before(checkpoints, copy.moment);
    if (before && before->moment == copy.moment) {
        host_close(copy.link);
        return;
    }
    uint32_t index = before ? (uint32_t)(before - checkpoints->copies.items) + 1 : 0;
    ARRAY_PUSH(checkpoints->copies, copy);
    Copy *place = &checkpoints->copies.items[index];
    memmove(place + 1, place, (checkpoints->copies.count - 1 - index) * sizeof copy);
    *place = copy;
    if (checkpoints->copies.count > checkpoints->limit) remove_at(checkpoints, least_missed(checkpoints, focus));
}

void checkpoints_forget(Checkpoints *checkpoints, uint64_t journal_end) {
    while (checkpoints->copies.count && journal_end - checkpoints->copies.items[0].journal_position > JOURNAL_CAPACITY)
        remove_at(checkpoints, 0);
}

const Copy *checkpoints_before(const Checkpoints *checkpoints, Moment moment) {
    uint32_t count = checkpoints->copies.count;
    while (count && checkpoints->copies.items[count - 1].moment > moment) count--;
    return count ? &checkpoints->copies.items[count - 1] : NULL;
}

void checkpoints_free(Checkpoints *checkpoints) {
    ARRAY_EACH (copy, checkpoints->copies) host_close(copy->link);
    ARRAY_FREE(checkpoints->copies);
}
