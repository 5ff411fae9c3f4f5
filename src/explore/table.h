// A set of byte strings, numbered from 0 in the order of their arrival. Whole strings are compared, never just hashes.
#ifndef MPA_EXPLORE_TABLE_H
#define MPA_EXPLORE_TABLE_H

#include "pcode/image.h"

// A zeroed one is empty and ready. All its strings together must stay below 4 GB.
typedef struct {
    Buffer bytes;
    ARRAY(uint32_t) ends;
    uint64_t *slots; // 32 bits of the hash, then the number plus 1
    uint32_t mask;
} Table;

uint32_t table_intern(Table *table, const void *bytes, size_t size);
size_t table_memory(const Table *table); // with what its next growth would take
void table_free(Table *table);

// It lasts until the next string arrives.
static inline Code table_string(const Table *table, uint32_t number) {
    uint32_t start = number ? table->ends.items[number - 1] : 0;
    return (Code){table->bytes.bytes + start, table->ends.items[number] - start};
}

#endif
