// Host memory: allocation that cannot fail, the arena, and the growable array.
#ifndef MPA_BASE_ALLOC_H
#define MPA_BASE_ALLOC_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// These end the process with a message when the host has no memory left. Release the result with free().
enum { ALLOC_FAILURE_STATUS = 1 };
void *alloc_present(void *block); // returns it, unless it is NULL
char *alloc_string(const char *text) __attribute__((returns_nonnull));
void *alloc_zeroed(size_t size);
void *alloc_resize(void *block, size_t size);

// Many small objects that die together. A zeroed Arena is empty and ready.
typedef struct {
    struct ArenaChunk *chunks;
    char *next, *end;
} Arena;

void *arena_grow(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
void arena_reset(Arena *arena); // frees every object, and keeps the newest chunk for reuse
void arena_free(Arena *arena);

// Returns zeroed bytes, aligned for any type.
static inline void *arena_alloc(Arena *arena, size_t size) {
    size = (size + 15) & ~(size_t)15;
    if (size >= (size_t)((uintptr_t)arena->end - (uintptr_t)arena->next)) return arena_grow(arena, size);
    void *object = arena->next;
    arena->next += size;
    return memset(object, 0, size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

// A growable array. A zeroed one is empty and ready; pushing may move the items.
#define ARRAY(Type)               \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

void *array_grow(void *items, uint32_t *capacity, size_t item_size);

#define ARRAY_PUSH(array, ...)                                                                                \
    do {                                                                                                      \
        if ((array).count == (array).capacity)                                                                \
            (array).items = array_grow((array).items, &(array).capacity, sizeof(__typeof__(*(array).items))); \
        (array).items[(array).count] = (__VA_ARGS__);                                                         \
        (array).count++;                                                                                      \
    } while (0)
#define ARRAY_EACH(item, array) \
    for (__typeof__(&*(array).items) item = (array).items; item && item != (array).items + (array).count; item++)
#define ARRAY_FREE(array) (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

#endif
