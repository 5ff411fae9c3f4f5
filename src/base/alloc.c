// Host memory: allocation that cannot fail, the arena, and the growable array.
#include "base/alloc.h"

#include <stdio.h>

enum { FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20 };

struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    char bytes[];
};

void *alloc_present(void *block) {
    if (block) return block;
    (void)fputs("mpa: out of memory\n", stderr);
    _Exit(ALLOC_FAILURE_STATUS);
}

char *alloc_string(const char *text) {
    return alloc_present(strdup(text));
}

void *alloc_zeroed(size_t size) {
    return alloc_present(calloc(1, size ? size : 1));
}

void *alloc_resize(void *block, size_t size) {
    return alloc_present(realloc(block, size ? size : 1));
}

void *arena_grow(Arena *arena, size_t size) {
    size_t room = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK;
    if (room > LARGEST_CHUNK) room = LARGEST_CHUNK;
    if (room < size) room = size;
#ifdef __SANITIZE_ADDRESS__ // which sees an overrun only at the end of a chunk
    room = size;
#endif
    struct ArenaChunk *chunk = alloc_resize(NULL, sizeof *chunk + room);
    *chunk = (struct ArenaChunk){arena->chunks, room};
    *arena = (Arena){chunk, chunk->bytes + size, chunk->bytes + room};
    return memset(chunk->bytes, 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

static void free_chunks(struct ArenaChunk *chunk) {
    while (chunk) {
        struct ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena) {
    if (!arena->chunks) return;
    free_chunks(arena->chunks->older);
    arena->chunks->older = NULL;
    arena->next = arena->chunks->bytes;
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}

void *array_grow(void *items, uint32_t *capacity, size_t item_size) {
    *capacity = *capacity ? 2 * *capacity : 8;
    return alloc_resize(items, *capacity * item_size);
}
