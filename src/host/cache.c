// The user's cache. An entry is its contents and then their checksum.
#include "host/cache.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/alloc.h"
#include "host/file.h"
#include "host/path.h"

enum { MOST_BYTES = 128 << 20, MOST_ENTRIES = 2000 };

CacheKey host_cache_key(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    CacheKey key;
    (void)snprintf(key.digits, sizeof key.digits, "%016llx%016llx", (unsigned long long)hash.high64,
                   (unsigned long long)hash.low64);
    return key;
}

// The cache holds code that we run, so a folder that others can write to is not used.
static bool find_folder(Buffer *path, bool creates) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (base && *base == '/')
        buffer_puts(path, base);
    else if (home && *home == '/')
        buffer_printf(path, "%s/.cache", home);
    else
        return false;
    if (creates) mkdir(buffer_text(path), 0700);
    buffer_puts(path, "/megapascal");
    if (creates) mkdir(buffer_text(path), 0700);
    struct stat status;
    if (stat(buffer_text(path), &status) != 0 || status.st_uid != geteuid() || status.st_mode & (S_IWGRP | S_IWOTH))
        return false;
    // An entry gives away the program that it was made from.
    return !creates || !(status.st_mode & (S_IRWXG | S_IRWXO)) || chmod(buffer_text(path), S_IRWXU) == 0;
}

static XXH64_hash_t checksum(CacheKey key, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits(key.digits, sizeof key.digits));
}

bool host_cache_find(CacheKey key, const char *kind, Buffer *path) {
    bool has_folder = find_folder(path, false);
    buffer_printf(path, "/%s.%s", key.digits, kind);
    return has_folder && access(buffer_text(path), R_OK) == 0;
}

bool host_cache_read(CacheKey key, const char *kind, Buffer *contents) {
    Buffer path = {0};
    bool found = host_cache_find(key, kind, &path);
    found = found && host_read_file(buffer_text(&path), MOST_BYTES, contents) && contents->size >= sizeof(XXH64_hash_t);
    if (found) {
        contents->size -= sizeof(XXH64_hash_t);
        XXH64_hash_t expected = checksum(key, contents->bytes, contents->size);
        found = memcmp(&expected, contents->bytes + contents->size, sizeof expected) == 0;
    }
    if (found)
        utimensat(AT_FDCWD, buffer_text(&path), NULL, 0); // so that it is the last to go
    else
        contents->size = 0;
    buffer_free(&path);
    return found;
}

typedef struct {
    const char *path;
    struct stat status;
} Entry;

static int compare_newest_first(const void *a, const void *b) {
    time_t left = ((const Entry *)a)->status.st_mtime, right = ((const Entry *)b)->status.st_mtime;
    return (left < right) - (left > right);
}

static void drop_oldest(const char *folder) {
    FolderList list = {0};
    host_list_folder(NULL, folder, &list);
    ARRAY(Entry) entries = {0};
    ARRAY_EACH (name, list.names) {
        Entry entry = {.path = path_in(&list.text, folder, *name)};
        if (lstat(entry.path, &entry.status) == 0 && S_ISREG(entry.status.st_mode)) ARRAY_PUSH(entries, entry);
    }
    if (entries.count) qsort(entries.items, entries.count, sizeof(Entry), compare_newest_first);
    off_t total = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        total += entries.items[i].status.st_size;
        if (total > MOST_BYTES || i >= MOST_ENTRIES) unlink(entries.items[i].path);
    }
    ARRAY_FREE(entries);
    folder_list_free(&list);
}

void host_cache_write(CacheKey key, const char *kind, const void *bytes, size_t size) {
    Buffer path = {0}, entry = {0};
    if (find_folder(&path, true)) {
        drop_oldest(buffer_text(&path));
        XXH64_hash_t sum = checksum(key, bytes, size);
        buffer_append(&entry, bytes, size);
        buffer_append(&entry, &sum, sizeof sum);
        buffer_printf(&path, "/%s.%s", key.digits, kind);
        host_replace_file(buffer_text(&path), entry.bytes, entry.size, false);
    }
    buffer_free(&entry);
    buffer_free(&path);
}
