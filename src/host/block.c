// Mapping memory.
#include "host/block.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/alloc.h"

uint8_t *host_block_new(size_t size) {
    void *wanted = (void *)NATIVE_BLOCK_ADDRESS; // NOLINT(performance-no-int-to-ptr)
    void *block = mmap(wanted, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block != MAP_FAILED) return block;
    perror("mpa: cannot map the machine's memory");
    _Exit(1);
}

void host_block_free(uint8_t *block, size_t size) {
    munmap(block, size);
}

void *host_shared_new(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return alloc_present(memory == MAP_FAILED ? NULL : memory);
}

void host_shared_free(void *memory, size_t size) {
    munmap(memory, size);
}
