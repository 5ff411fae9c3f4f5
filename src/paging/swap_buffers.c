// The replacement rule, and the locks on pages of constants.
#include "paging/swap_buffers.h"

void swap_buffers_start(SwapBuffers *buffers, uint32_t limit) {
    *buffers = (SwapBuffers){.limit = limit, .executing = NO_BUFFER};
    for (int i = 0; i < SWAP_CHAINS; i++) buffers->chains[i] = NO_BUFFER;
}

void swap_buffers_copy(SwapBuffers *copy, const SwapBuffers *original) {
    *copy = *original;
    memset(&copy->used, 0, sizeof copy->used);
    memset(&copy->locks, 0, sizeof copy->locks);
    ARRAY_EACH (buffer, original->used) ARRAY_PUSH(copy->used, *buffer);
    ARRAY_EACH (lock, original->locks) ARRAY_PUSH(copy->locks, *lock);
}

void swap_buffers_stop(SwapBuffers *buffers) {
    ARRAY_FREE(buffers->used);
    ARRAY_FREE(buffers->locks);
}

static int32_t choose_victim(const SwapBuffers *buffers) {
    const SwapBuffer *victim = NULL;
    uint32_t lowest = 0;
    ARRAY_EACH (buffer, buffers->used) {
        if (buffer->holder || buffer - buffers->used.items == buffers->executing) continue;
        uint32_t count = swap_buffers_count(buffers, buffer);
        if (victim && (count > lowest || (count == lowest && buffer->last_used > victim->last_used))) continue;
        victim = buffer;
        lowest = count;
    }
    return victim ? (int32_t)(victim - buffers->used.items) : NO_BUFFER;
}

static int32_t vacate(SwapBuffers *buffers) {
    if (buffers->used.count < buffers->limit) {
        ARRAY_PUSH(buffers->used, (SwapBuffer){0});
        return (int32_t)buffers->used.count - 1;
    }
    int32_t victim = choose_victim(buffers);
    if (victim == NO_BUFFER) return NO_BUFFER;
    SwapBuffer *items = buffers->used.items;
    int32_t *link = &buffers->chains[items[victim].page % SWAP_CHAINS];
    while (*link != victim) link = &items[*link].next;
    *link = items[victim].next;
    return victim;
}

static int32_t provide(SwapBuffers *buffers, uint32_t page) {
    int32_t number = swap_buffers_find(buffers, page);
    if (number != NO_BUFFER) return number;
    number = vacate(buffers);
    if (number == NO_BUFFER) return NO_BUFFER;
    int32_t *chain = &buffers->chains[page % SWAP_CHAINS];
    buffers->used.items[number] = (SwapBuffer){.page = page, .last_used = 1, .next = *chain};
    *chain = number;
    buffers->reads++;
    return number;
}

int32_t swap_buffers_enter(SwapBuffers *buffers, uint32_t page) {
    int32_t number = provide(buffers, page);
    if (number != NO_BUFFER) swap_buffers_enter_resident(buffers, number);
    return number;
}

int32_t swap_buffers_lock(SwapBuffers *buffers, uint32_t page, uint32_t depth) {
    int32_t number = provide(buffers, page);
    if (number == NO_BUFFER) return NO_BUFFER;
    swap_buffers_use(buffers, number);
    SwapBuffer *buffer = &buffers->used.items[number];
    if (buffer->holder == depth) return number;
    if (!buffer->holder && ++buffers->locked > buffers->peak_locked) buffers->peak_locked = buffers->locked;
    ARRAY_PUSH(buffers->locks, (SwapLock){(uint32_t)number, depth, buffer->holder});
    buffer->holder = depth;
    return number;
}

void swap_buffers_release(SwapBuffers *buffers, uint32_t depth) {
    while (swap_buffers_has_locks_above(buffers, depth)) {
        SwapLock lock = buffers->locks.items[--buffers->locks.count];
        buffers->used.items[lock.buffer].holder = lock.older_holder;
        if (!lock.older_holder) buffers->locked--;
    }
}
