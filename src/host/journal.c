// The journal's entries: a byte that names the call, what the call gave, and errno.
#include "host/journal.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { INTERRUPTION = UINT8_MAX, MORE = 0x80 };

// It stands in for the C library, whose callers have no way to pass it along.
static _Thread_local Journal *attached;

void journal_attach(Journal *journal) {
    attached = journal;
}

Journal *journal_current(void) {
    return attached && !attached->holds ? attached : NULL;
}

void journal_exchange(Journal *journal, void *bytes, size_t size) {
    for (size_t done = 0, run; done < size; done += run, journal->position += run) {
        size_t at = journal->position % JOURNAL_CAPACITY;
        run = size - done < JOURNAL_CAPACITY - at ? size - done : JOURNAL_CAPACITY - at;
        if (journal->is_replaying)
            memcpy((uint8_t *)bytes + done, journal->ring + at, run);
        else
            memcpy(journal->ring + at, (uint8_t *)bytes + done, run);
    }
}

static uint8_t exchange_byte(Journal *journal, uint8_t byte) {
    uint8_t *at = &journal->ring[journal->position++ % JOURNAL_CAPACITY];
    return journal->is_replaying ? *at : (*at = byte);
}

// LEB128 of the number plus one, which makes the usual failure short.
void journal_exchange_number(Journal *journal, int64_t *number) {
    uint64_t rest = (uint64_t)*number + 1, value = 0;
    uint8_t byte = MORE;
    for (unsigned shift = 0; (byte & MORE) && shift < 64; shift += 7, rest >>= 7) {
        byte = exchange_byte(journal, (uint8_t)(rest % MORE | (rest >= MORE ? MORE : 0)));
        value |= (uint64_t)(byte % MORE) << shift;
    }
    *number = (int64_t)(value - 1);
}

static void interrupt(Journal *journal) {
    exchange_byte(journal, INTERRUPTION);
    journal->ignored = 0;
    journal->interrupt(journal->context);
}

void journal_offer_pause(Journal *journal) {
    if (!journal->is_replaying && *journal->wants_pause) interrupt(journal);
}

bool journal_begin(Journal *journal, uint8_t call) {
    while (journal->is_replaying && journal->ring[journal->position % JOURNAL_CAPACITY] == INTERRUPTION)
        interrupt(journal);
    if (exchange_byte(journal, call) != call) _exit(1);
    journal->holds++;
    return !journal->is_replaying;
}

void journal_end(Journal *journal) {
    errno = exchange_byte(journal, (uint8_t)errno);
    journal->holds--;
}
