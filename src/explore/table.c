// The table of strings, by open addressing.
#include "explore/table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 256 };

static uint32_t room_of(const Table *table) {
    return table->mask / 4 * 3;
}

static void grow(Table *table) {
    size_t size = table->slots ? 2 * ((size_t)table->mask + 1) : FIRST_SLOTS;
    uint64_t *slots = alloc_zeroed(size * sizeof *slots);
    for (size_t i = 0; table->slots && i <= table->mask; i++) {
        if (!table->slots[i]) continue;
        size_t place = table->slots[i] >> 32 & (size - 1);
        while (slots[place]) place = (place + 1) & (size - 1);
        slots[place] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->mask = (uint32_t)(size - 1);
}

uint32_t table_intern(Table *table, const void *bytes, size_t size) {
    if (table->ends.count >= room_of(table)) grow(table);
    uint64_t hash = XXH3_64bits(bytes, size) >> 32;
    size_t place = hash & table->mask;
    for (uint64_t slot; (slot = table->slots[place]); place = (place + 1) & table->mask)
        if (slot >> 32 == hash && code_equal(table_string(table, (uint32_t)slot - 1), (Code){bytes, (uint32_t)size}))
            return (uint32_t)slot - 1;
    buffer_reserve(&table->bytes, size + 1);
    buffer_append(&table->bytes, bytes, size);
    ARRAY_PUSH(table->ends, (uint32_t)table->bytes.size);
    table->slots[place] = hash << 32 | table->ends.count;
    return table->ends.count - 1;
}

size_t table_memory(const Table *table) {
    size_t slots = ((size_t)table->mask + 1) * sizeof *table->slots;
    bool is_about_to_grow = table->ends.count >= room_of(table) / 16 * 15;
    return table->bytes.size + table->ends.count * sizeof(uint32_t) + (is_about_to_grow ? 3 : 1) * slots;
}

void table_free(Table *table) {
    buffer_free(&table->bytes);
    ARRAY_FREE(table->ends);
    free(table->slots);
    *table = (Table){0};
}
