// The user's cache, under XDG_CACHE_HOME. It is private and bounded, and a damaged entry counts as missing.
// Where there can be no cache, nothing is found and nothing is kept.
#ifndef MPA_HOST_CACHE_H
#define MPA_HOST_CACHE_H

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    char digits[33];
} CacheKey;

CacheKey host_cache_key(const void *bytes, size_t size);
// `kind` is the entry's extension. `contents` starts empty.
bool host_cache_read(CacheKey key, const char *kind, Buffer *contents);
// Gives the path of an entry that exists, for a reader that checks the contents itself. Eight bytes follow them.
bool host_cache_find(CacheKey key, const char *kind, Buffer *path);
void host_cache_write(CacheKey key, const char *kind, const void *bytes, size_t size);

#endif
