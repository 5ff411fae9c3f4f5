// Memory that does not come from malloc: a machine's block, and what processes share.
#ifndef MPA_HOST_BLOCK_H
#define MPA_HOST_BLOCK_H

#include <stddef.h>
#include <stdint.h>

// Native code has this address built in, which saves it a register and an addition on every access. The first block
// of a process lies here; a machine whose block lies elsewhere can only be interpreted.
#define NATIVE_BLOCK_ADDRESS 0x20000000

uint8_t *host_block_new(size_t size); // of zeros; only the pages that are written take memory
void host_block_free(uint8_t *block, size_t size);

// Zeroed memory that this process shares with those that it starts. It too takes room only where it is touched.
void *host_shared_new(size_t size);
void host_shared_free(void *memory, size_t size);

#endif
